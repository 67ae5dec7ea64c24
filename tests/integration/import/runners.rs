//! Folders of cases that were written for other runners.

use crate::import::{has_all, shell};
use crate::support::workspace::Workspace;

fn folder(names: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    for name in names {
        workspace.write(format!("ex/{name}"), "0\n");
    }
    workspace
}

#[test]
fn the_files_of_another_runners_cases_are_named_and_there_is_no_grade() {
    for (names, advice) in [
        (
            &["1.run", "1.rc", "1.in", "1.out"][..],
            &[
                "1.run: put the arguments in 1.args",
                "1.rc: name it 1.status",
            ][..],
        ),
        (
            &["a.inp", "a.cor"],
            &["a.inp: name it a.in", "a.cor: name it a.out"],
        ),
        (
            &["a.in", "a.out", "g/b.stdin", "g/b.stdout"],
            &["g/b.stdin: name it g/b.in"],
        ),
        (&["a.in", "a.out", "a.pre"], &["a.pre: remove it"]),
    ] {
        let checked = shell(&folder(names), "echo 0");
        checked.is_refused("another runner");
        has_all(&checked.stderr, advice);
    }
}

#[test]
fn a_file_that_no_case_lacks_is_left_alone() {
    let workspace = folder(&[
        "a.in",
        "a.out",
        "a.stdout",
        "a.desc",
        "icons.rc",
        "compile.cmd",
    ]);
    assert_eq!(shell(&workspace, "echo 0").is("passed").stderr, "");
}
