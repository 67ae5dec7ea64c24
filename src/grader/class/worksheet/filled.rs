//! What filling in any course site's sheet takes: its numbers, and the lists of those who were left out.

use crate::grader::text::plain;

pub struct Filled {
    pub bytes: Vec<u8>,
    /// Who could not be matched, and how to upload the rest.
    pub warnings: Vec<String>,
}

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

/// A warning for each title that has any names under it.
pub fn lists<const N: usize>(lists: [(String, Vec<String>); N]) -> impl Iterator<Item = String> {
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    lists.map(|(title, names)| {
        let names: Vec<_> = names.iter().map(|name| plain::text(name)).collect();
        format!("{title}:\n{}", names.join("\n"))
    })
}
