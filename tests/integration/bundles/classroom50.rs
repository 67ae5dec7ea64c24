//! Classroom 50 publishes the assignment's folder as one archive. Its runner unpacks that, runs
//! `autograder.py` in the student's checkout, and checks the `result.json` that is left there.

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

use crate::bundles::course::{Files, Graded, Job, Platform, bare, pack, stdout, succeed};
use crate::bundles::packing::refusal;
use crate::support::platforms::total;
use crate::support::workspace::Workspace;

pub const CLASSROOM50: Platform = Platform {
    name: "classroom50",
    grade,
    rounds: true,
};
const LARGEST_FETCH: u64 = 10 << 20;
/// Each field that is the runner's to give, its variable and its value.
const IDENTITY: [(&str, &str, &str); 6] = [
    ("classroom", "CLASSROOM", "algo1"),
    ("assignment", "ASSIGNMENT", "tp"),
    (
        "submission",
        "SUBMISSION_TAG",
        "submit/2026-06-01T14-32-05Z-a1b2c3d",
    ),
    ("commit", "COMMIT_URL", "https://example.org/commit"),
    ("release", "RELEASE_URL", "https://example.org/release"),
    ("review", "REVIEW_URL", "https://example.org/compare"),
];

fn grade(workspace: &Workspace, files: Files) -> Graded {
    let job = Job::new("checkout", files);
    job.0.write("checkout/.classroom50.yaml", "");
    // A student may commit anything, and none of it may pass for the grade.
    job.0.write("checkout/result.json", "{\"score\": 100}");
    let mut publish = Command::new("sh");
    publish.args([
        "-c",
        "tar -czf tp.tar.gz -C \"$0\" . && mkdir tp && tar -xzf tp.tar.gz -C tp",
    ]);
    succeed(
        publish
            .arg(workspace.path("bundle"))
            .current_dir(job.0.root()),
    );
    assert!(job.0.path("tp.tar.gz").metadata().unwrap().len() < LARGEST_FETCH);

    let output = bare("/usr/bin/env", &job)
        .args(["python3".into(), job.0.path("tp/autograder.py")])
        .current_dir(job.0.path("checkout"))
        .envs(IDENTITY.map(|(_, variable, value)| (variable, value)))
        .output()
        .unwrap();
    let result = fs::read(job.0.path("checkout/result.json")).ok();
    // Any other code is the platform's error, and no score.
    assert_eq!(output.status.success(), result.is_some(), "{output:?}");
    match result {
        Some(result) => Graded {
            score: Some(collect(&serde_json::from_slice(&result).unwrap())),
            feedback: job.0.read("checkout/release-body.md"),
        },
        None => Graded {
            score: None,
            feedback: stdout(&output),
        },
    }
}

/// The score of a result that the collector takes.
fn collect(result: &Value) -> f64 {
    assert_eq!(result["schema"], "classroom50/result/v1");
    for (field, _, value) in IDENTITY {
        assert_eq!(result[field], value);
    }
    let instant = regex::Regex::new(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$").unwrap();
    assert!(instant.is_match(result["datetime"].as_str().unwrap()));
    let points = |of: &Value| ["score", "max-score"].map(|key| of[key].as_u64().unwrap());
    let ([score, most], tests) = (points(result), result["tests"].as_array().unwrap());
    for test in tests {
        let [score, most] = points(test);
        assert!(!test["test-name"].as_str().unwrap().is_empty());
        assert!(
            score == most || score < most && test["passed"] == false,
            "{test}"
        );
    }
    let all_passed = tests.iter().all(|test| test["passed"].as_bool().unwrap());
    assert_eq!((most, all_passed), (100, score == 100));
    assert_eq!(
        [total(result, "score"), total(result, "max-score")],
        [score as f64, 100.0]
    );
    score as f64
}

#[test]
#[ignore = "slow"]
fn grades_a_right_a_wrong_an_uncompilable_and_an_endless_program_as_check_does() {
    CLASSROOM50.grades_caliz_as_check_does();
}

#[test]
#[ignore = "slow"]
fn carries_a_folder_and_its_options() {
    CLASSROOM50.carries_a_folder_and_its_options();
}

#[test]
#[ignore = "slow"]
fn gives_no_grade_for_its_own_fault() {
    CLASSROOM50.gives_no_grade_for_its_own_fault();
}

#[test]
#[ignore = "slow"]
fn rounding_gives_no_full_marks_and_a_students_text_stays_in_its_fence() {
    let workspace = Workspace::with_sum();
    workspace
        .write(
            "ex/exercise.toml",
            "[[group]]\nname = 'poco'\nweight = 0.001",
        )
        .write("ex/poco/b.in", "")
        .write("ex/poco/b.out", "0\n");
    succeed(&mut pack(&workspace, "classroom50", &["ex"]));
    let program = "#!/bin/sh\nread a b && echo 7 || echo '````<b>'";
    let graded = grade(&workspace, &[("sum", program)]);
    graded.is(Some(99.0), "│ ````<b>");
    assert!(graded.feedback.starts_with("```````text\n"));
}

#[test]
#[ignore = "slow"]
fn a_deadline_past_the_jobs_end_is_refused() {
    let workspace = Workspace::with_sum();
    let mut pack = pack(&workspace, "classroom50", &["ex", "--deadline=900"]);
    assert!(refusal(&workspace, &mut pack).contains("at most 840"));
}

#[test]
#[ignore = "slow"]
fn a_teachers_own_autograder_is_not_overwritten() {
    let workspace = Workspace::with_sum();
    workspace.write("bundle/autograder.py", "mine");
    let said = pack(&workspace, "classroom50", &["ex"]).output().unwrap();
    assert!(String::from_utf8_lossy(&said.stderr).contains("autograder.py exists already"));
    assert_eq!(workspace.read("bundle/autograder.py"), "mine");
}

#[test]
#[ignore = "slow"]
fn a_sheet_in_one_file_gets_its_grade() {
    CLASSROOM50.grades_a_sheet_in_one_file(true);
}
