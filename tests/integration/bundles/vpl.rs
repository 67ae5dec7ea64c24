//! VPL runs `vpl_evaluate.sh` among the student's files, deletes it, and parses `vpl_execution`.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::bundles::course::{Files, Graded, Job, Platform, bare, pack, stdout, succeed};
use crate::support::platforms::Vpl;
use crate::support::workspace::{Workspace, zip};

pub const VPL: Platform = Platform {
    name: "vpl",
    grade,
    rounds: false,
};
const SUM: &str = "#!/bin/sh\nread a b; echo $((a + b))";

/// The activity is graded from 1 to 10, and has the usual 128 MiB.
fn grade(workspace: &Workspace, files: Files) -> Graded {
    let job = Job::new("home", files);
    let names = Vec::from_iter(files.iter().map(|file| file.0)).join("\n");
    let environment = format!(
        "#!/bin/bash\nexport VPL_GRADEMIN=\"1.00000\"\nexport VPL_GRADEMAX='10.00000'\n\
         export VPL_MAXMEMORY=134217728\n\
         export VPL_SUBFILES=\"{names}\n\"\n"
    );
    let teachers = [
        ("vpl_evaluate.sh", workspace.read("bundle/vpl_evaluate.sh")),
        ("vpl_run.sh", "#!/bin/bash\necho run".into()),
        ("vpl_debug.sh", "#!/bin/bash\necho debug".into()),
        ("common_script.sh", "#!/bin/bash\necho common".into()),
        ("vpl_environment.sh", environment),
    ];
    for (name, contents) in &teachers {
        job.0.write(format!("home/{name}"), contents);
    }
    let run = |program: &str| {
        let mut command = bare(program, &job);
        command.current_dir(job.0.path("home"));
        command
    };
    let compilation = run("/bin/bash").arg("vpl_evaluate.sh").output().unwrap();
    if !job.0.path("home/vpl_execution").exists() {
        let (score, feedback) = (None, stdout(&compilation));
        return Graded { score, feedback };
    }
    for (name, _) in teachers {
        fs::remove_file(job.0.path("home").join(name)).unwrap();
    }
    let Vpl { grade, comments } = Vpl::parse(&succeed(&mut run("./vpl_execution")));
    let hundredths = (grade.unwrap() - 1.0) / 9.0 * 10_000.0;
    Graded {
        score: Some(hundredths.round() / 100.0),
        feedback: comments.join("\n"),
    }
}

#[test]
#[ignore = "slow"]
fn grades_caliz_as_check_does() {
    VPL.grades_caliz_as_check_does();
}

#[test]
#[ignore = "slow"]
fn carries_a_folder_and_its_options() {
    VPL.carries_a_folder_and_its_options();
}

#[test]
#[ignore = "slow"]
fn gives_no_grade_for_its_own_fault() {
    VPL.gives_no_grade_for_its_own_fault();
}

#[test]
#[ignore = "slow"]
fn no_file_or_name_of_a_students_sets_the_grade() {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "vpl", &["ex"]));
    let own_result = ("vpl_execution", "#!/bin/sh\necho 'Grade :=>>10'");
    let own_scale = ("a\"\nexport VPL_GRADEMIN=10\n\"", "");
    grade(&workspace, &[own_result, own_scale]).is(Some(0.0), "entrega no válida");
}

#[test]
#[ignore = "slow"]
fn a_program_is_stopped_before_the_jail_runs_out_of_memory() {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "vpl", &["ex"]));
    let large = "char a[200 << 20]; int main(void) { __builtin_memset(a, 1, sizeof a); }";
    grade(&workspace, &[("a.c", large)]).is(None, "give it more memory");
}

#[test]
#[ignore = "slow"]
fn a_zip_that_arrives_in_base64_is_graded() {
    let workspace = Workspace::with_sum();
    succeed(&mut pack(&workspace, "vpl", &["ex"]));
    let encoded = BASE64_STANDARD.encode(zip(&[("sum", SUM)]));
    grade(&workspace, &[("tp.zip.b64", &encoded)]).is(Some(100.0), "todo correcto");
}

#[test]
#[ignore = "slow"]
fn carries_a_contest_package_with_its_validator_and_flags() {
    let workspace = Workspace::new();
    let validator = "import sys\nsys.exit(42 if input() == sys.argv[4] else 43)\n";
    workspace
        .write("ex/problem.yaml", "validation: custom\nvalidator_flags: 7")
        .write("ex/output_validators/v/v.py", validator)
        .write("ex/data/secret/a.in", "3 4\n")
        .write("ex/data/secret/a.ans", "unused\n");
    succeed(&mut pack(&workspace, "vpl", &["ex"]));
    grade(&workspace, &[("sum", SUM)]).is(Some(100.0), "todo correcto");
}

#[test]
#[ignore = "slow"]
fn a_sheet_in_one_file_gets_its_grade() {
    VPL.grades_a_sheet_in_one_file(false);
}
