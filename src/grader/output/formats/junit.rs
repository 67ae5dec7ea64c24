//! `check --format junit`: a suite for each rule and a test for each case. A hidden rule is one test.

use quick_junit::TestCaseStatus;

use super::rubric;
use crate::grader::model::{Outcome, Report};
use crate::grader::output::junit;
use crate::grader::text::{Locale, plain};

pub fn render(report: &Report) -> anyhow::Result<String> {
    let (exercise, mut suites) = (plain::text(&report.exercise), Vec::new());
    if let Some(obstacle) = &report.obstacle {
        let status = status(
            report.outcome,
            report.lang,
            &mut rubric::paragraphs([obstacle]),
        );
        suites.push(junit::suite(&exercise, [("submission", status)]));
    }
    let mut cases = report.cases.iter();
    for mut row in rubric::rows(report) {
        let own = cases.by_ref().take(row.rule.cases);
        let mut tests: Vec<_> = own.map(|case| (&*case.name, case.outcome)).collect();
        if row.rule.hidden {
            tests = vec![(&row.rule.name, row.outcome)];
        }
        let tests = tests.into_iter().map(|(name, outcome)| {
            (
                name,
                status(
                    rubric::counted(report, outcome),
                    report.lang,
                    &mut row.details,
                ),
            )
        });
        let mut suite = junit::suite(&row.name, tests);
        suite.add_property(("score", &*row.score.to_string()));
        suite.add_property(("max_score", &*row.max_score.to_string()));
        suites.push(suite);
    }
    let notes = rubric::notes(report);
    if let Some(first) = suites.first_mut().filter(|_| !notes.is_empty()) {
        first.set_system_out(notes);
    }
    junit::document(&exercise, suites)
}

/// A rule has one example however many of its cases fail, so the first failure takes the `details` away.
fn status(outcome: Outcome, lang: Locale, details: &mut String) -> TestCaseStatus {
    let mut status = match outcome {
        Outcome::Passed => return TestCaseStatus::success(),
        Outcome::Skipped => TestCaseStatus::skipped(),
        _ => junit::failure("", std::mem::take(details)),
    };
    if outcome.is_fault() {
        status.set_type(outcome.code());
    }
    status.set_message(lang.outcome(outcome));
    status
}
