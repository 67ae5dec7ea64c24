//! The names of a case's files.

use crate::grader::model::CALL_RESULT;
const QUESTIONS: &str = "questions";

/// What a file is to its case. They are read in this order.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part<'a> {
    Input,
    /// `NAME.call`, which stands in place of a script.
    Call,
    Arguments,
    /// Number 0 is `NAME.out`, and the others are `NAME.alt1.out` and so on.
    Golden(u32),
    /// The `.questions` file of the golden with this number.
    Questions(u32),
    Environment,
    /// The random seed that the case was captured or recorded with.
    Seed,
    Status,
    Stderr,
    Before(&'a str),
    After(&'a str),
    /// The list of the files that the program deletes. No grade depends on it.
    Deleted,
}

/// The case that a file belongs to, and as what.
pub fn part_of(path: &str) -> Option<(&str, Part<'_>)> {
    let within = |marker| path.split_once(marker);
    let before = within(".before/").map(|(name, file)| (name, Part::Before(file)));
    let after = within(".after/").map(|(name, file)| (name, Part::After(file)));
    if let Some(outermost) = before.into_iter().chain(after).min() {
        return Some(outermost);
    }
    let (name, suffix) = path.rsplit_once('.')?;
    let part = match suffix.to_ascii_lowercase().as_str() {
        "in" => Part::Input,
        "call" => Part::Call,
        "value" => Part::After(CALL_RESULT),
        "args" => Part::Arguments,
        "env" => Part::Environment,
        "seed" => Part::Seed,
        "deleted" => Part::Deleted,
        "status" => Part::Status,
        "err" => Part::Stderr,
        kind @ ("out" | "ans" | QUESTIONS) => {
            let part = if kind == QUESTIONS {
                Part::Questions
            } else {
                Part::Golden
            };
            let (stem, number) = name.rsplit_once(".alt").unwrap_or_default();
            match number.parse() {
                Ok(number @ 1..) => return Some((stem, part(number))),
                _ => part(0),
            }
        }
        _ => return None,
    };
    Some((name, part))
}

/// The file of a case's golden number `index`, given that of number 0.
pub fn alternative_name(first: &str, index: usize) -> String {
    match first.rsplit_once('.') {
        Some((name, suffix)) if index > 0 => format!("{name}.alt{index}.{suffix}"),
        _ => first.into(),
    }
}

/// What follows a case's name and a dot in the path of the golden for a `file` that the program leaves.
pub fn after_suffix(file: &str) -> String {
    if file == CALL_RESULT {
        "value".into()
    } else {
        format!("after/{file}")
    }
}

/// The file that says which parts of this golden are questions.
pub fn questions_name(golden: &str) -> String {
    let stem = golden.rsplit_once('.').map_or(golden, |(stem, _)| stem);
    format!("{stem}.{QUESTIONS}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_name_says_its_case_and_its_part() {
        for (path, expected) in [
            ("g/a.b.in", Some(("g/a.b", Part::Input))),
            ("A.IN", Some(("A", Part::Input))),
            ("a.ans", Some(("a", Part::Golden(0)))),
            ("a.alt12.out", Some(("a", Part::Golden(12)))),
            ("a.alto.out", Some(("a.alto", Part::Golden(0)))),
            (
                "a.after/x.before/y.in",
                Some(("a", Part::After("x.before/y.in"))),
            ),
            ("README.md", None),
            ("in", None),
        ] {
            assert_eq!(part_of(path), expected, "{path}");
        }
    }
}
