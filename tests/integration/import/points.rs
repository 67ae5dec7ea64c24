//! The score of a contest package. Each expected value is worked out from the format's specification.

use crate::import::package::{NEW, package};
use crate::import::shell;
use crate::support::workspace::Workspace;

const CASES: [&str; 5] = [
    "sample/a",
    "secret/g/a",
    "secret/g/b",
    "secret/h/a",
    "secret/h/b",
];
const PARTIAL: &str = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
const NO_SAMPLES: &str = "on_reject: continue\ngrader_flags: ignore_sample";

/// A package with [`CASES`], and a file of keys in each of these folders of `data/`.
fn with_keys(problem: &str, keys: &[(&str, &str)]) -> Workspace {
    let workspace = package(problem, &CASES, "1");
    for case in CASES {
        workspace.write(format!("ex/data/{case}.in"), case);
    }
    let file = if problem.starts_with(NEW) {
        "test_group.yaml"
    } else {
        "testdata.yaml"
    };
    for (folder, text) in keys {
        workspace.write(format!("ex/data/{folder}/{file}"), text);
    }
    workspace
}

/// The score of a program that fails the cases whose names match this shell pattern.
#[track_caller]
fn failing(workspace: &Workspace, pattern: &str) -> f64 {
    let checked = shell(
        workspace,
        &format!("case $(cat) in {pattern}) echo 2;; *) echo 1;; esac"),
    );
    assert_eq!(checked.stderr, "");
    checked.report["score"].as_f64().unwrap()
}

#[test]
fn samples_earn_nothing_in_a_pass_fail_problem() {
    let workspace = with_keys("", &[]);
    assert_eq!(failing(&workspace, "none"), 100.0);
    assert_eq!(failing(&workspace, "secret/*"), 0.0);
    assert_eq!(failing(&workspace, "secret/g/a"), 50.0);
    assert_eq!(failing(&workspace, "sample/a"), 50.0);
    workspace.write(
        "ex/exercise.toml",
        "[[group]]\nname = 'data/sample'\nrule = 'Ejemplos'",
    );
    assert_eq!(failing(&workspace, "secret/*"), 0.0);
    assert_eq!(failing(&workspace, "sample/a"), 50.0);
}

#[test]
fn a_package_with_only_samples_is_graded_on_them() {
    let workspace = package("", &["sample/a"], "1");
    assert_eq!(shell(&workspace, "echo 1").report["score"], 100.0);
}

#[test]
fn groups_score_as_2025_09_says() {
    let problem = format!("{NEW}type: scoring");
    for (secret, h, pattern, score) in [
        ("", "", "secret/h/b", 30.0),
        ("", "", "sample/a", 100.0),
        ("", "score_aggregation: sum", "secret/h/b", 65.0),
        ("", "score_aggregation: min", "secret/h/b", 30.0),
        ("score_aggregation: pass-fail", "", "secret/h/b", 0.0),
        ("score_aggregation: pass-fail", "", "none", 100.0),
        ("score_aggregation: min", "", "secret/h/b", 0.0),
        ("require_pass: sample", "", "sample/a", 0.0),
    ] {
        let h = format!("max_score: 70\n{h}");
        let keys = [
            ("secret", secret),
            ("secret/g", "max_score: 30"),
            ("secret/h", &h),
        ];
        assert_eq!(
            failing(&with_keys(&problem, &keys), pattern),
            score,
            "{keys:?}"
        );
    }
    assert_eq!(failing(&with_keys(&problem, &[]), "secret/h/b"), 75.0);
    let whole = with_keys(&problem, &[("secret", "score_aggregation: pass-fail")]);
    assert_eq!(failing(&whole, "secret/h/b"), 0.0);
}

#[test]
fn a_case_with_its_own_flags_stays_in_its_group() {
    let keys = [("secret/g", "max_score: 30"), ("secret/h", "max_score: 70")];
    let workspace = with_keys(&format!("{NEW}type: scoring"), &keys);
    workspace.write(
        "ex/data/secret/h/a.yaml",
        "output_validator_args: [float_tolerance, '5']",
    );
    assert_eq!(failing(&workspace, "secret/h/a"), 100.0);
    assert_eq!(failing(&workspace, "secret/h/b"), 30.0);
}

#[test]
fn groups_score_as_the_legacy_grader_does() {
    let subtask = "grader_flags: min\non_reject: break\naccept_score: 70";
    let summed = format!("{PARTIAL}\naccept_score: 35");
    let averaged = format!("{PARTIAL} avg\naccept_score: 70");
    for (root, secret, h, pattern, score) in [
        (NO_SAMPLES, PARTIAL, subtask, "secret/g/a", 70.0),
        (NO_SAMPLES, PARTIAL, subtask, "sample/a", 100.0),
        (NO_SAMPLES, PARTIAL, &summed, "secret/h/a", 65.0),
        (NO_SAMPLES, PARTIAL, &averaged, "secret/h/a", 65.0),
        (
            "grader_flags: ignore_sample",
            PARTIAL,
            subtask,
            "sample/a",
            0.0,
        ),
        // By default the first rejection ends the judging, and a rejected program has no score.
        ("", "", subtask, "secret/g/a", 0.0),
        ("", "", subtask, "sample/a", 0.0),
        ("", "", subtask, "none", 100.0),
    ] {
        let g = "grader_flags: min\naccept_score: 30";
        let keys = [
            (".", root),
            ("secret", secret),
            ("secret/g", g),
            ("secret/h", h),
        ];
        assert_eq!(
            failing(&with_keys("type: scoring", &keys), pattern),
            score,
            "{keys:?}"
        );
    }
}

#[test]
fn groups_score_as_the_drafts_say() {
    let keys = [
        ("secret/g", "scoring: {score: 30, aggregation: min}"),
        ("secret/h", "scoring: {score: 35}"),
    ];
    let workspace = with_keys(&format!("{NEW}type: scoring"), &keys);
    assert_eq!(failing(&workspace, "secret/?/a"), 35.0);
}

#[test]
fn scoring_that_cannot_be_honoured_names_its_key_until_the_teacher_gives_weights() {
    let (legacy, current) = ("type: scoring", &*format!("{NEW}type: scoring"));
    let best = format!("{PARTIAL} max");
    let of_groups = |h| vec![("secret/g", "max_score: 30"), ("secret/h", h)];
    for (problem, keys, cause) in [
        (
            current,
            of_groups("max_score: 70\nrequire_pass: secret/g"),
            "require_pass",
        ),
        (
            current,
            of_groups("max_score: unbounded"),
            "max_score: unbounded",
        ),
        (current, of_groups(""), "without max_score"),
        (current, of_groups("accept_score: 1"), "different versions"),
        (
            current,
            vec![("secret/g", "max_score: 30")],
            "secret/h is in no group",
        ),
        (
            legacy,
            vec![("secret", "grader_flags: always_accept\non_reject: break")],
            "on_reject",
        ),
        (legacy, vec![("secret", &best)], "max of partial scores"),
        (
            legacy,
            vec![("secret", "grading: custom")],
            "grading: custom",
        ),
        (legacy, vec![("secret", "reject_score: 1")], "reject_score"),
        (legacy, vec![("secret", PARTIAL)], "ignore_sample"),
    ] {
        let workspace = with_keys(problem, &keys);
        shell(&workspace, "echo 1").is_refused(cause);
        workspace.write(
            "ex/exercise.toml",
            "[[group]]\nname = 'data/secret/h'\nweight = 3",
        );
        assert_eq!(failing(&workspace, "secret/g/a"), 75.0);
    }
}
