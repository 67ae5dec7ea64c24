//! What of an exercise travels in a bundle, and what must not.

use assert_cmd::Command;
use proptest::prelude::*;

use crate::bundles::classroom50::CLASSROOM50;
use crate::bundles::course::{pack, succeed};
use crate::bundles::github::GITHUB;
use crate::bundles::gradescope::GRADESCOPE;
use crate::bundles::kwyjibo::KWYJIBO;
use crate::bundles::packing::refusal;
use crate::bundles::vpl::VPL;
use crate::support::nesting::any_nesting;
use crate::support::workspace::Workspace;

#[test]
#[ignore = "slow"]
fn a_checker_an_interactor_and_support_files_travel_in_every_bundle() {
    let settings = "support = ['extra/catedra.h']\n\
                    [[group]]\nname = 'juzgado'\nchecker = 'juez.sh'\n\
                    [[group]]\nname = 'hablado'\ninteractor = 'charla/anfitrion.sh'";
    let program = "#include <stdio.h>\n#include \"catedra.h\"\n\
                   int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", DOBLE(n)); }";
    for platform in [KWYJIBO, GRADESCOPE, CLASSROOM50, GITHUB, VPL] {
        let workspace = Workspace::new();
        workspace
            .write("ex/exercise.toml", settings)
            .write("ex/extra/catedra.h", "#define DOBLE(n) (2 * (n))\n")
            .write("ex/juzgado/a.in", "4\n")
            .write("ex/hablado/a.in", "")
            .script("ex/juez.sh", "read n; [ $n = 8 ] && exit 42; exit 43")
            .script(
                "ex/charla/anfitrion.sh",
                "echo 5; read n; [ $n = 10 ] && exit 42; exit 43",
            );
        succeed(&mut pack(&workspace, platform.name, &["ex"]));
        std::fs::remove_dir_all(workspace.path("ex")).unwrap();
        (platform.grade)(&workspace, &[("doble.c", program)]).is(Some(100.0), "todo correcto");
    }
}

#[test]
#[ignore = "slow"]
fn the_modes_and_the_empty_folders_of_a_case_travel_in_every_bundle() {
    for platform in [KWYJIBO, GRADESCOPE, CLASSROOM50, GITHUB, VPL] {
        let workspace = Workspace::with_given_files();
        succeed(&mut pack(&workspace, platform.name, &["ex"]));
        (platform.grade)(&workspace, &[("sum", Workspace::USES_GIVEN_FILES)])
            .is(Some(100.0), "todo correcto");
    }
}

#[test]
#[ignore = "slow"]
fn what_students_can_read_holds_no_reference_no_comment_and_no_hidden_golden() {
    for (platform, folder) in [(CLASSROOM50, "bundle"), (GITHUB, "bundle/.github/cotejo")] {
        let workspace = Workspace::with_sum();
        workspace
            .script("ex/solucion.sh", "echo 7 # tesoro")
            .write("ex/casos.gen", "3 4{# tesoro}")
            .write("ex/exercise.toml", "reference = 'solucion.sh' # tesoro")
            .write("ex/secret/half.out", "tesoro");
        succeed(&mut pack(&workspace, platform.name, &["ex"]));
        let mut read = Command::new("sh");
        read.args([
            "-c",
            "tar -tzf *.gz && tar -xzOf *.gz exercise && cat *.sh *.py",
        ]);
        let readable = succeed(read.current_dir(workspace.path(folder)));
        assert!(
            readable.contains("ex/a.out") && !readable.contains("tesoro"),
            "{readable}"
        );
        (platform.grade)(&workspace, &[("sum", "#!/bin/sh\necho 8")]).is(Some(0.0), "3 4⏎");

        workspace
            .write("ex/secret/b.in", "")
            .write("ex/secret/b.out", "7\n");
        let message = refusal(&workspace, &mut pack(&workspace, platform.name, &["ex"]));
        assert!(message.contains("\"secret\" is hidden"), "{message}");
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(40))]

    #[test]
    #[ignore = "slow"]
    fn whatever_the_groups_and_their_nesting_no_public_bundle_has_a_hidden_case(
        nesting in any_nesting(),
        platform in prop::sample::select(&["github", "classroom50"][..]),
    ) {
        let workspace = Workspace::new();
        nesting.write(&workspace);
        let packed = pack(&workspace, platform, &["ex"]).output().unwrap();
        let is_public = nesting.marks(true).is_empty();
        prop_assert_eq!(packed.status.code(), Some(if is_public { 0 } else { 2 }));
        prop_assert_eq!(workspace.path("bundle").exists(), is_public);
    }
}

#[test]
#[ignore = "slow"]
fn the_reference_is_tried_with_the_paths_that_the_bundle_may_read() {
    let workspace = Workspace::with_sum();
    let data = workspace.path("data/seven").display().to_string();
    workspace
        .write("ex/exercise.toml", "reference = 'r.sh'")
        .script("ex/r.sh", &format!("cat '{data}'"));
    let pack_it = || pack(&workspace, "kwyjibo", &["ex", "--allow-read", &data]);
    let said = pack_it().assert().success().get_output().stderr.clone();
    assert!(String::from_utf8(said).unwrap().contains("not checked"));
    workspace.write("data/seven", "7\n");
    pack_it().assert().success().stderr("");
}
