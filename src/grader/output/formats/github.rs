//! `--format github`: the step output that GitHub Classroom's reporter reads, JSON in base64.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;

use super::{rubric, text};
use crate::grader::model::{Outcome, Report};

/// The result travels in an environment variable, and Linux takes none of 128 KiB.
const LONGEST_RESULT: usize = 120_000;
/// Text that fits in that twice over, escaped and encoded.
const LONGEST_SUMMARY: usize = 20_000;

#[derive(Default, Serialize)]
struct Test {
    name: String,
    status: &'static str,
    score: f64,
    message: &'static str,
    /// The feedback: this is the one text that the reporter prints for a failed test.
    test_code: String,
    filename: &'static str,
    line_no: u32,
}

pub fn render(report: &Report) -> Result<String> {
    let mut result = encode(report, &test_for_each_rule(report))?;
    if result.len() > LONGEST_RESULT {
        let summary = rubric::paragraphs([text::render(report)]);
        let summary = rubric::shortened(&summary, LONGEST_SUMMARY);
        result = encode(report, &[Test::of_whole(report, &summary)])?;
    }
    Ok(result + "\n")
}

fn encode(report: &Report, tests: &[Test]) -> Result<String> {
    let result = json!({
        "version": 1,
        "status": status(report.outcome),
        "max_score": 100,
        "tests": tests,
    });
    Ok(BASE64_STANDARD.encode(serde_json::to_vec(&result)?))
}

/// The reporter prints nothing but tests, so an obstacle is one and the notes follow the last.
fn test_for_each_rule(report: &Report) -> Vec<Test> {
    let obstacle = report.obstacle.iter();
    let mut tests = Vec::from_iter(obstacle.map(|cause| Test::of_whole(report, cause)));
    let rows = rubric::rows(report);
    for (index, row) in rows.iter().enumerate() {
        let details = row.outcome.is_fault().then(|| row.details.clone());
        let notes = (index + 1 == rows.len()).then(|| rubric::notes(report));
        tests.push(Test {
            name: row.title(),
            status: status(row.outcome),
            score: row.score,
            message: row.verdict,
            test_code: inert(details.into_iter().chain(notes)),
            ..Test::default()
        });
    }
    absorb_rounding(&mut tests, report.score);
    tests
}

/// The reporter adds floats and prints every digit: full marks must not come out as 99.99999999.
fn absorb_rounding(tests: &mut [Test], total: f64) {
    if let Some(last) = tests.iter().rposition(|test| test.score > 0.0) {
        tests[last].score = total - tests[..last].iter().map(|test| test.score).sum::<f64>();
    }
}

impl Test {
    fn of_whole(report: &Report, feedback: &str) -> Self {
        Self {
            name: text::headline(report),
            status: status(report.outcome),
            score: report.score,
            message: report.lang.verdict(report.outcome, &report.rules),
            test_code: inert([feedback]),
            ..Test::default()
        }
    }
}

fn status(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Passed => "pass",
        _ => "fail",
    }
}

/// Actions obeys a log line that starts with `::`, however far it is indented.
fn inert(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let barred = |line: &str| match line.trim_start().starts_with("::") {
        true => format!("│ {line}"),
        false => line.into(),
    };
    Vec::from_iter(rubric::paragraphs(texts).lines().map(barred)).join("\n")
}
