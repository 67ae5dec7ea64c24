//! Keeps the teacher's support code out of feedback, where it may hold the hidden tests.
//!
//! Compilers and interpreters quote the line at fault, and that may be a line of the teacher's `main.c`.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::grader::exercise::Exercise;
use crate::grader::language;
use crate::grader::text;
use crate::grader::text::draw::CUT;

/// Long lines are drawn without their middle, so a line is known by its start.
const KNOWN_BY: usize = 60;

/// The support code of an exercise that has hidden cases. For any other exercise it is empty.
#[derive(Default)]
pub struct Redaction {
    names: Vec<String>,
    lines: HashSet<String>,
}

impl Redaction {
    pub fn of(exercise: &Exercise) -> Self {
        let mut redaction = Self::default();
        if !exercise.has_hidden_cases() {
            return redaction;
        }
        for (name, bytes) in exercise
            .support
            .contents
            .iter()
            .filter(|(name, _)| is_code(name, exercise))
        {
            redaction.names.push(name.clone());
            let code = text::read(bytes);
            let lines = code
                .lines()
                .filter(|line| line.contains(char::is_alphanumeric));
            redaction.lines.extend(lines.map(essence));
        }
        redaction
    }

    /// Takes the support code out of a text that is laid out for the student.
    pub fn apply(&self, feedback: &str) -> String {
        if self.names.is_empty() {
            return feedback.into();
        }
        let lines: Vec<String> = feedback.split('\n').map(|line| self.line(line)).collect();
        lines.join("\n")
    }

    fn line(&self, line: &str) -> String {
        // Our own bar, and a compiler's line number before its quotation.
        static MARGIN: LazyLock<Regex> = LazyLock::new(|| regex(r"^[ │]*(\d+ +\|)?"));
        // A message may repeat a constant of the line, as in "changes value from '123456'", or the condition
        // of an `assert`. A quoted name or type has no digit at the start of a word, and no string.
        static QUOTED_VALUE: LazyLock<Regex> = LazyLock::new(|| regex(r#"['‘`]([^'’]*)['’]"#));
        static CONSTANT: LazyLock<Regex> = LazyLock::new(|| regex(r#"\b\d|""#));

        let (margin, rest) = line.split_at(MARGIN.find(line).map_or(0, |margin| margin.end()));
        if self.lines.contains(&essence(rest)) {
            return format!("{} {CUT}", margin.trim_end());
        }
        if !self
            .names
            .iter()
            .any(|name| rest.contains(&format!("{name}:")))
        {
            return line.into();
        }
        let without_constant = |found: &regex::Captures| {
            if CONSTANT.is_match(&found[1]) {
                CUT.to_owned()
            } else {
                found[0].to_owned()
            }
        };
        QUOTED_VALUE.replace_all(line, without_constant).into()
    }
}

fn is_code(name: &str, exercise: &Exercise) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    let known =
        language::profiles().flat_map(|profile| profile.extensions.iter().chain(profile.headers));
    let mut all = known
        .map(OsStr::new)
        .chain(exercise.settings.custom_extension());
    all.any(|known| extension.eq_ignore_ascii_case(known))
}

/// What is left of a line however it is indented, encoded or drawn.
fn essence(line: &str) -> String {
    line.chars()
        .filter(char::is_ascii_graphic)
        .take(KNOWN_BY)
        .collect()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}
