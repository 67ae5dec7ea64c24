//! What filling in any course site's sheet takes: its numbers, and the lists of those who were left out.

use crate::grader::text::plain;
use crate::grader::warnings::Warnings;

/// A score out of 100 as points out of `maximum`: to the nearest hundredth, but never past the maximum, which Moodle
/// would refuse.
pub fn points(score: f64, maximum: f64, decimal_mark: &str) -> String {
    let hundredths = (score * maximum).round();
    let points = hundredths.min((100.0 * maximum + 1e-6).floor()) / 100.0;
    format!("{points:.2}").replace('.', decimal_mark)
}

/// The decimal mark in a sheet's `numbers`. With none there, a spreadsheet splits at `;` where the mark is a comma.
pub fn decimal_mark<'a>(
    mut numbers: impl Iterator<Item = &'a str>,
    delimiter: char,
) -> &'static str {
    let used = numbers.find_map(|number| number.chars().rfind(|c| [',', '.'].contains(c)));
    match (used, delimiter) {
        (Some(','), _) | (None, ';') => ",",
        _ => ".",
    }
}

/// Warns of the rows of a `sheet` that were `left` as they were, each list after its reason, and of the students who are `unlisted` in it.
pub fn warn(sheet: &str, left: &[(&str, Vec<String>)], unlisted: &[String], warnings: &Warnings) {
    let list = |title: String, names: &[String]| {
        if !names.is_empty() {
            let names: Vec<_> = names.iter().map(|name| plain::text(name)).collect();
            warnings.add(format!("{title}:\n{}", names.join("\n")));
        }
    };
    for (why, rows) in left {
        list(format!("in the {sheet} {why}, and left as they were"), rows);
    }
    list(
        format!("with a submission but not in the {sheet}"),
        unlisted,
    );
}
