//! Writes JUnit XML, for `check` and for `test`.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::rubric;
use crate::grader::model::{Outcome, Report};
use crate::grader::text::{Locale, plain};

/// A suite for each rule and a test for each case. A hidden rule is one test.
pub fn render(report: &Report) -> anyhow::Result<String> {
    let (exercise, mut suites) = (plain::text(&report.exercise), Vec::new());
    if let Some(obstacle) = &report.obstacle {
        let mut details = rubric::paragraphs([obstacle]);
        let status = status(report.outcome, report.lang, &mut details);
        suites.push(suite(&exercise, [("submission", status)]));
    }
    let mut cases = report.cases.iter();
    for mut row in rubric::rows(report) {
        let own = cases.by_ref().take(row.rule.cases);
        let mut tests: Vec<_> = own.map(|case| (&*case.name, case.outcome)).collect();
        if row.rule.hidden {
            tests = vec![(&row.rule.name, row.outcome)];
        }
        let tests = tests.into_iter().map(|(name, outcome)| {
            let outcome = rubric::counted(report, outcome);
            (name, status(outcome, report.lang, &mut row.details))
        });
        let mut suite = suite(&row.name, tests);
        suite.add_property(("score", &*row.score.to_string()));
        suite.add_property(("max_score", &*row.max_score.to_string()));
        suites.push(suite);
    }
    let notes = rubric::notes(report);
    if let Some(first) = suites.first_mut().filter(|_| !notes.is_empty()) {
        first.set_system_out(notes);
    }
    document(&exercise, suites)
}

/// A rule has one example however many of its cases fail, so the first failure takes the `details` away.
fn status(outcome: Outcome, lang: Locale, details: &mut String) -> TestCaseStatus {
    let mut status = match outcome {
        Outcome::Passed => return TestCaseStatus::success(),
        Outcome::Skipped => TestCaseStatus::skipped(),
        _ => failure("", std::mem::take(details)),
    };
    if outcome.is_fault() {
        status.set_type(outcome.code());
    }
    status.set_message(lang.outcome(outcome));
    status
}

/// The status of a test that failed. JUnit's errors would be the grader's own, so none is ever written.
pub fn failure(message: &str, details: String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(message).set_description(details);
    status
}

/// A suite of `tests`, each given by its name and its status.
pub fn suite<'a>(
    name: &str,
    tests: impl IntoIterator<Item = (&'a str, TestCaseStatus)>,
) -> TestSuite {
    let mut suite = TestSuite::new(name);
    for (own, status) in tests {
        let mut test = TestCase::new(plain::text(own), status);
        // Most viewers group by class, and show no suite.
        test.set_classname(name);
        suite.add_test_case(test);
    }
    suite
}

pub fn document(name: &str, suites: Vec<TestSuite>) -> anyhow::Result<String> {
    let mut report = quick_junit::Report::new(name);
    Ok(report.add_test_suites(suites).to_string()?)
}
