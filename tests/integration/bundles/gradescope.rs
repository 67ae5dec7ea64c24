//! Gradescope unpacks the zip in `source`, runs `setup.sh` once, and then a copy of `run_autograder`.

use std::fs::{self, File};
use std::io::Read;

use serde_json::Value;
use zip::ZipArchive;

use crate::bundles::course::{Files, Graded, Job, Platform, bare, pack, stdout, succeed};
use crate::support::workspace::Workspace;

pub const GRADESCOPE: Platform = Platform {
    name: "gradescope",
    grade,
    rounds: false,
};

/// The files lose their modes, as they may in an upload.
fn unpack(workspace: &Workspace, files: Files) -> Job {
    let job = Job::new("submission", files);
    let mut zip = ZipArchive::new(File::open(workspace.path("bundle")).unwrap()).unwrap();
    for index in 0..zip.len() {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        job.0
            .write(format!("source/{}", entry.name().unwrap()), bytes);
    }
    job
}

fn grade(workspace: &Workspace, files: Files) -> Graded {
    let job = unpack(workspace, files);
    job.0.write("results/results.json", r#"{"score": 55}"#);
    let output = bare("/bin/sh", &job)
        .args(["-c", "install source/run_autograder . && ./run_autograder"])
        .env("AUTOGRADER_ROOT", job.0.root())
        .output()
        .unwrap();
    let results = fs::read(job.0.path("results/results.json")).ok();
    assert_eq!(output.status.success(), results.is_some(), "{output:?}");
    let Some(results) = results else {
        let (score, feedback) = (None, stdout(&output));
        return Graded { score, feedback };
    };
    let results: Value = serde_json::from_slice(&results).unwrap();
    let parts = [&results]
        .into_iter()
        .chain(results["tests"].as_array().unwrap());
    Graded {
        score: results["score"].as_f64(),
        feedback: parts.map(|part| part["output"].as_str().unwrap()).collect(),
    }
}

#[test]
#[ignore = "slow"]
fn grades_caliz_as_check_does() {
    GRADESCOPE.grades_caliz_as_check_does();
}

#[test]
#[ignore = "slow"]
fn carries_a_folder_and_its_options() {
    GRADESCOPE.carries_a_folder_and_its_options();
}

#[test]
#[ignore = "slow"]
fn gives_no_grade_for_its_own_fault() {
    GRADESCOPE.gives_no_grade_for_its_own_fault();
}

/// What `setup.sh` asks of `apt-get` in an image that has only these programs.
fn setup(workspace: &Workspace, args: &[&str], programs: &[&str]) -> String {
    succeed(&mut pack(workspace, "gradescope", args));
    let job = unpack(workspace, &[]);
    job.0.script("bin/apt-get", "echo \"$@\"");
    for program in programs {
        job.0.script(&format!("bin/{program}"), "");
    }
    let mut setup = bare("/bin/bash", &job);
    succeed(setup.arg("source/setup.sh").env("PATH", job.0.path("bin")))
}

#[test]
#[ignore = "slow"]
fn setup_installs_the_missing_compilers_and_no_more() {
    let workspace = Workspace::with_sum();
    let installs = |packages| format!("update\ninstall --yes --no-install-recommends {packages}\n");
    assert_eq!(setup(&workspace, &["caliz"], &["gcc"]), "");
    assert_eq!(
        setup(&workspace, &["caliz"], &[]),
        installs("gcc libc6-dev")
    );
    assert_eq!(
        setup(
            &workspace,
            &["caliz", "--any-language"],
            &["gcc", "python3"]
        ),
        installs("g++ default-jdk-headless rustc")
    );
    let settings = "languages = ['c']\nbuild = ['make']\nrun = ['./sum']";
    workspace.write("ex/exercise.toml", settings);
    assert_eq!(setup(&workspace, &["ex"], &["gcc"]), installs("make"));
}

#[test]
#[ignore = "slow"]
fn a_sheet_in_one_file_gets_its_grade() {
    GRADESCOPE.grades_a_sheet_in_one_file(false);
}
