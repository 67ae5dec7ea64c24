//! `--format junit`: a suite for each rule and a test for each case. A hidden rule is one test.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::rubric::{self, Row};
use crate::grader::model::{CaseResult, Outcome, Report};
use crate::grader::text::{Locale, plain};

pub fn render(report: &Report) -> anyhow::Result<String> {
    let exercise = plain::text(&report.exercise);
    let mut suites = Vec::new();
    if let Some(obstacle) = &report.obstacle {
        let status = status(report.outcome, report.lang, || {
            rubric::paragraphs([obstacle])
        });
        suites.push(suite(&exercise, [TestCase::new("submission", status)]));
    }
    let mut cases = report.cases.iter();
    for row in rubric::rows(report) {
        let own = Vec::from_iter(cases.by_ref().take(row.rule.cases));
        let mut suite = suite(&row.name, tests(report, &row, &own));
        suite.add_property(("score", &*row.score.to_string()));
        suite.add_property(("max_score", &*row.max_score.to_string()));
        suites.push(suite);
    }
    let notes = rubric::notes(report);
    if let (Some(first), false) = (suites.first_mut(), notes.is_empty()) {
        first.set_system_out(notes);
    }
    let mut junit = quick_junit::Report::new(exercise);
    Ok(junit.add_test_suites(suites).to_string()?)
}

fn suite(name: &str, tests: impl IntoIterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(name);
    for mut test in tests {
        // Most viewers group by class, and show no suite.
        test.set_classname(name);
        suite.add_test_case(test);
    }
    suite
}

/// A rule has one example however many of its cases fail, and the first failure carries it.
fn tests(report: &Report, row: &Row, cases: &[&CaseResult]) -> Vec<TestCase> {
    let mut details = row.details.clone();
    let mut test = |name: &str, outcome| {
        let outcome = rubric::counted(report, outcome);
        let status = status(outcome, report.lang, || std::mem::take(&mut details));
        TestCase::new(plain::text(name), status)
    };
    match row.rule.hidden {
        true => vec![test(&row.rule.name, row.outcome)],
        false => Vec::from_iter(cases.iter().map(|case| test(&case.name, case.outcome))),
    }
}

/// Whatever a submission does wrong is a failure. JUnit's errors would be the grader's own.
fn status(outcome: Outcome, lang: Locale, details: impl FnOnce() -> String) -> TestCaseStatus {
    let mut status = match outcome {
        Outcome::Passed => return TestCaseStatus::success(),
        Outcome::Skipped => TestCaseStatus::skipped(),
        _ => {
            let mut failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
            failure.set_type(outcome.code()).set_description(details());
            failure
        }
    };
    status.set_message(lang.outcome(outcome));
    status
}
