//! `--format vpl`: comments and a grade, as Moodle's Virtual Programming Lab parses them.
//!
//! VPL reads a line by how it starts. Each comment here starts with `-` (a title, which holds no
//! word of the student's) or `>` (preformatted), so none can end the block or set the grade.

use anyhow::{Context, Result, ensure};

use super::{rubric, text};
use crate::grader::grading::score::rounded;
use crate::grader::model::Report;

/// An execution server cuts a result at 32 KiB unless told otherwise.
const LONGEST_COMMENTS: usize = 30_000;

fn bound(variable: &str, default: f64) -> Result<f64> {
    let Some(value) = std::env::var_os(variable).filter(|value| !value.is_empty()) else {
        return Ok(default);
    };
    let number = value.to_str().and_then(|text| text.trim().parse().ok());
    number
        .filter(|number: &f64| number.is_finite())
        .with_context(|| format!("{variable} is {}, which is no number", value.display()))
}

pub fn render(report: &Report) -> Result<String> {
    let (least, most) = (bound("VPL_GRADEMIN", 0.0)?, bound("VPL_GRADEMAX", 100.0)?);
    ensure!(
        least <= most,
        "VPL_GRADEMIN ({least}) is above VPL_GRADEMAX ({most})"
    );
    // Moodle keeps five decimals.
    let grade = rounded(least + (most - least) * report.score / 100.0, 5);
    let summary = [
        report.obstacle.clone().unwrap_or_default(),
        rubric::notes(report),
    ];
    let mut comments = section(&text::headline(report), &rubric::paragraphs(summary));
    for row in rubric::rows(report) {
        if row.outcome.is_fault() {
            comments += &section(&row.title(), &row.details);
        }
    }
    // Teachers' own scripts often look for the grade anywhere in a line.
    let comments = comments.replace(":=>>", ":=>\\>");
    let comments = rubric::shortened(&comments, LONGEST_COMMENTS);
    let comments = comments.trim_end();
    Ok(format!("<|--\n{comments}\n--|>\nGrade :=>>{grade}\n"))
}

fn section(title: &str, body: &str) -> String {
    let lines = body.lines().map(|line| format!(">{line}\n"));
    format!("-{title}\n{}", String::from_iter(lines))
}
