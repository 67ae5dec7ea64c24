//! `--format gradescope`: its `results.json`, with a test for each rule.

use serde_json::{Value, json};

use super::rubric::{self, Row};
use super::text;
use crate::grader::model::Report;

/// Said of every text, since Gradescope takes some for HTML otherwise.
const PLAIN: &str = "text";

pub fn render(report: &Report) -> anyhow::Result<String> {
    let summary = [
        text::headline(report),
        report.obstacle.clone().unwrap_or_default(),
        rubric::notes(report),
    ];
    let results = json!({
        "score": report.score,
        "output": rubric::paragraphs(summary),
        "output_format": PLAIN,
        "tests": Vec::from_iter(rubric::rows(report).iter().map(test)),
    });
    Ok(serde_json::to_string_pretty(&results)? + "\n")
}

fn test(row: &Row) -> Value {
    json!({
        "name": row.name,
        "name_format": PLAIN,
        "score": row.score,
        "max_score": row.max_score,
        "status": if row.is_kept() { "passed" } else { "failed" },
        "output": rubric::paragraphs([&row.title(), &row.details]),
        "output_format": PLAIN,
        // A hidden rule's row holds only its outcome, which its student is meant to see.
        "visibility": "visible",
    })
}
