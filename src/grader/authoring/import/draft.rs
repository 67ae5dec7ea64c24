//! The cases that were read from a file, what could not be kept of it, and the files that they become.

use std::collections::HashSet;
use std::fmt::Write;

use indexmap::IndexMap;
use toml::Value;

use crate::grader::compare::{Matcher, Mode};
use crate::grader::model::{Case, Files, Input};
use crate::grader::text::{composed, plain};

/// The line number of a note on a folder, whose text names the file.
pub const NO_LINE: usize = 0;
const LONGEST_NAME: usize = 40;
const MOST_LINES_NAMED: usize = 20;

#[derive(Default)]
pub struct Draft {
    pub cases: Vec<DraftCase>,
    pub left_out: usize,
    /// The exercise would test less than the file does, so it is written only with `--partial`.
    pub is_partial: bool,
    /// Lines for the top of `exercise.toml`.
    pub settings: Vec<String>,
    /// Warnings about the imported file, each with the numbers of the lines that it is about.
    notes: IndexMap<String, Vec<usize>>,
}

#[derive(Default)]
pub struct DraftCase {
    pub title: String,
    /// Its number where it came from. With `None`, the cases are numbered as they come.
    pub number: Option<usize>,
    /// All of the case but its `goldens`, each of which has its own way to compare.
    pub stored: Case,
    pub goldens: Vec<(Mode, Vec<u8>)>,
    /// The rule that it shares with the cases around it. With `None` it is a rule by itself.
    pub rule: Option<String>,
    /// The other keys of its group.
    pub keys: IndexMap<&'static str, Value>,
}

impl DraftCase {
    pub fn new(title: &str, script: impl Into<Vec<u8>>, arguments: Vec<String>) -> Self {
        let input = Input {
            args: arguments,
            ..Input::script(script)
        };
        Self {
            title: title.into(),
            stored: Case {
                input,
                ..Case::default()
            },
            ..Self::default()
        }
    }
}

impl Draft {
    pub fn note(&mut self, line: usize, text: impl Into<String>) {
        let lines = self.notes.entry(text.into()).or_default();
        lines.extend((lines.last() != Some(&line)).then_some(line));
    }

    /// Notes something that the file tests and the exercise will not.
    pub fn lose(&mut self, line: usize, text: impl Into<String>) {
        self.is_partial = true;
        self.note(line, text);
    }

    pub fn leave_out(&mut self, line: usize, cause: impl std::fmt::Display) {
        self.left_out += 1;
        self.lose(line, format!("the case is left out: {cause}"));
    }

    pub fn add(&mut self, line: usize, case: DraftCase) {
        let arguments = &case.stored.input.args;
        if arguments
            .iter()
            .any(|word| word.contains(['\n', '\r', '\0']))
        {
            return self.leave_out(line, "an argument has a line break or a NUL");
        }
        if arguments.last().is_some_and(String::is_empty) {
            self.lose(line, "an empty argument at the end is not kept");
        }
        self.cases.push(case);
    }

    /// The warnings in the order of the file, each as `FILE:LINE: text` on one line.
    pub fn notes(&self, file: &str) -> Vec<String> {
        let mut notes = Vec::from_iter(&self.notes);
        notes.sort_by_key(|(_, lines)| lines[0]);
        let word = |(text, lines): (&String, &Vec<usize>)| {
            let named = lines.iter().take(MOST_LINES_NAMED).map(usize::to_string);
            let more = (lines.len() > MOST_LINES_NAMED).then(|| "…".into());
            let place = match lines[..] {
                [NO_LINE] => file.into(),
                _ => format!("{file}:{}", named.chain(more).collect::<Vec<_>>().join(",")),
            };
            plain::text(&format!("{place}: {text}").replace('\n', " "))
        };
        notes.into_iter().map(word).collect()
    }

    /// A whole exercise, in which each case is a rule unless it names one. The notes stay in it as comments.
    pub fn exercise(&self, file: &str) -> Files {
        let mut settings = String::new();
        for note in self.notes(file) {
            let _ = writeln!(settings, "# {note}");
        }
        settings +=
            "\n# A case that fails only for its wording earns nothing, as where it came from.\n";
        settings += "wording_credit = 0\n";
        for line in &self.settings {
            let _ = writeln!(settings, "{line}");
        }
        let mut groups = HashSet::new();
        let (mut files, width) = (Files::default(), self.cases.len().to_string().len().max(2));
        for (number, case) in (1..).zip(&self.cases) {
            let number = case.number.unwrap_or(number);
            let name = slug(&format!("{number:0width$} {}", case.title));
            let rule = case.rule.as_ref().unwrap_or(&case.title);
            let group = case.rule.as_deref().map_or(name.clone(), slug);
            let name = if case.rule.is_some() {
                format!("{group}/{name}")
            } else {
                name
            };
            let mut stored = case.stored.clone();
            for (_, golden) in &case.goldens {
                stored.expected.push(Matcher::Exact.expect(golden.clone()));
            }
            files.add_renamed(stored.to_files(&name), |path| Some(path.into()));
            if !groups.insert(group.clone()) {
                continue;
            }
            let modes = case
                .goldens
                .iter()
                .flat_map(|(mode, _)| Value::try_from(mode));
            let modes: Vec<_> = modes.collect();
            let mut keys = IndexMap::<_, Value>::from([("name", group.into())]);
            keys.extend((!rule.is_empty()).then(|| ("rule", rule.clone().into())));
            keys.insert("compare", modes[0].clone());
            if modes.iter().any(|mode| *mode != modes[0]) {
                keys.insert("compare_alternatives", modes[1..].to_vec().into());
            }
            keys.extend(case.keys.clone());
            settings += "\n[[group]]\n";
            for (key, value) in keys {
                let _ = writeln!(settings, "{key} = {value}");
            }
        }
        let settings = settings.trim_start().into();
        files.contents.insert("exercise.toml".into(), settings);
        files
    }
}

/// A file name of letters, digits and hyphens.
pub fn slug(title: &str) -> String {
    let title = composed(&title.to_lowercase());
    let words = title.split(|c: char| !c.is_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let name = String::from_iter(name.chars().take(LONGEST_NAME));
    name.trim_end_matches('-').into()
}
