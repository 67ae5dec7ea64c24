//! Keeps the teacher's support files out of feedback, where they may hold the hidden tests.
//!
//! Compilers and interpreters quote the line at fault, and that may be a line of the teacher's `main.c`.

use std::collections::HashSet;

use regex::{Captures, regex};

use crate::grader::compare::is_binary;
use crate::grader::exercise::Exercise;
use crate::grader::model::Case;
use crate::grader::text;
use crate::grader::text::draw::CUT;

/// Long lines are drawn without their middle, so a line is known by its start.
const KNOWN_BY: usize = 60;

/// The support text of an exercise that has hidden cases. For any other exercise it is empty.
#[derive(Clone, Default)]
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
        for (name, bytes) in &exercise.support.contents {
            if !is_binary(bytes) {
                redaction.names.push(name.clone());
                redaction.lines.extend(essences(bytes));
            }
        }
        redaction
    }

    /// The redaction for the example of a visible case. The lines of that case, and those that the program
    /// `printed`, are no secret even if a support file has them too.
    pub fn for_example(&self, case: &Case, printed: &[u8]) -> Self {
        let mut redaction = self.clone();
        if !redaction.lines.is_empty() {
            for text in case.input.texts().chain(case.goldens()).chain([printed]) {
                for line in essences(text) {
                    redaction.lines.remove(&line);
                }
            }
        }
        redaction
    }

    /// Takes the support text out of a text that is laid out for the student.
    ///
    /// A line is cut if a support file has it. A compiler also rewrites lines to suggest a fix, and repeats their
    /// constants, so from the mention of a support file to that of another file, those are cut too.
    pub fn apply(&self, feedback: &str) -> String {
        if self.names.is_empty() {
            return feedback.into();
        }
        let place = regex!(r"\w\.\w+:\d");
        let (mut lines, mut is_about_support, mut was_quoted) = (Vec::new(), false, false);
        for line in feedback.split('\n') {
            let is_quoted = line.trim_start().starts_with('│');
            if self
                .names
                .iter()
                .any(|name| line.contains(&format!("{name}:")))
            {
                is_about_support = true;
            } else if place.is_match(line) || (was_quoted && !is_quoted) {
                is_about_support = false;
            }
            was_quoted = is_quoted;
            lines.push(self.line(line, is_about_support));
        }
        lines.join("\n")
    }

    fn line(&self, line: &str, is_about_support: bool) -> String {
        // Our own bar, and a compiler's line number before its quotation.
        let any_margin = regex!(r"^[ │]*(\d+ +[|+~-](?: |$))?");
        // The condition of an `assert`, or a quotation in gcc's marks or in rustc's.
        let quotation = regex!(r"`.*' failed|['‘`]([^'’`]*)['’`]");
        // A quoted name or type has no digit at the start of a word, and no string.
        let constant = regex!(r#"\b\d|""#);

        let (margin, rest) = line.split_at(any_margin.find(line).map_or(0, |margin| margin.end()));
        let is_numbered = margin.contains(|c: char| c.is_ascii_digit());
        if self.lines.contains(&essence(rest)) || (is_about_support && is_numbered) {
            return format!("{} {CUT}", margin.trim_end());
        }
        if !is_about_support {
            return line.into();
        }
        let without_secret = |found: &Captures| match found.get(1) {
            Some(quoted) if !constant.is_match(quoted.as_str()) => found[0].to_owned(),
            Some(_) => CUT.to_owned(),
            None => format!("{CUT} failed"),
        };
        quotation.replace_all(line, without_secret).into()
    }
}

/// The [`essence`] of each line that has a letter or a digit.
fn essences(bytes: &[u8]) -> Vec<String> {
    let text = text::read(bytes);
    let lines = text
        .lines()
        .filter(|line| line.contains(char::is_alphanumeric));
    lines.map(essence).collect()
}

/// What is left of a line however it is indented, encoded or drawn. rustc marks a long span with `/` and `|`.
fn essence(line: &str) -> String {
    let characters = line.chars().filter(char::is_ascii_graphic);
    characters
        .skip_while(|&mark| mark == '/' || mark == '|')
        .take(KNOWN_BY)
        .collect()
}

#[test]
fn a_quotation_is_cut_however_a_tool_marks_it() {
    let redaction = Redaction {
        names: vec!["t.inc".into()],
        lines: essences(b"assert_eq!(\n\tsuma(48213, 7771),\n")
            .into_iter()
            .collect(),
    };
    for (line, expected) in [
        ("  │ 4 | |     suma(48213, 7771),", "  │ 4 | […]"),
        ("  │     suma(48213,  7771),", "  │ […]"),
        (
            "p: t.inc:1: f: Assertion `f('U')' failed.",
            "p: t.inc:1: f: Assertion […] failed.",
        ),
        (
            "t.inc:2:1: ‘int32_t’ from ‘48213’",
            "t.inc:2:1: ‘int32_t’ from […]",
        ),
        (
            " --> t.inc:4:1\n4 + f(\"x\".into())\n = note: `48213` is no `u8`\n --> a.rs:1:1\n1 | g(2)",
            " --> t.inc:4:1\n4 + […]\n = note: […] is no `u8`\n --> a.rs:1:1\n1 | g(2)",
        ),
        ("a.c:2:1: ‘48213’", "a.c:2:1: ‘48213’"),
    ] {
        assert_eq!(redaction.apply(line), expected);
    }
}
