//! A test of GitHub Classroom, which its two formats spell differently.

use anyhow::{Context, Result, ensure};
use indexmap::{IndexMap, IndexSet};

use super::draft::{Draft, DraftCase};
use super::{command, expression};
use crate::grader::compare::Mode;

/// The keys are those of `autograding.json`. Each has its line and its text, which is not empty.
pub struct Test {
    pub line: usize,
    pub keys: IndexMap<String, (usize, String)>,
}

impl Test {
    fn text(&self, key: &str) -> &str {
        self.keys.get(key).map_or("", |(_, text)| text)
    }

    fn has_streams(&self) -> bool {
        !(self.text("input").is_empty() && self.text("output").is_empty())
    }

    fn points(&self) -> Result<f64> {
        let text = self.text("points").trim();
        let points = if text.is_empty() {
            Ok(0.0)
        } else {
            text.parse()
        };
        (points.ok().filter(|points| (0.0..=1e6).contains(points)))
            .with_context(|| format!("its points, {text}, are no number from 0 to 1000000"))
    }

    /// `programs` are those that some test gives an input or holds to an output.
    fn case(&self, programs: &IndexSet<String>) -> Result<DraftCase> {
        let command = command::read(self.text("run"))?;
        ensure!(
            programs.contains(&command.program),
            "only the exit code of `{}` decides it, and that may not be the submission",
            self.text("run")
        );
        let output = self.text("output").replace("\r\n", "\n");
        let (mode, golden) = match self.text("comparison") {
            _ if !self.has_streams() => (Mode::Contains, output),
            "regex" => (
                Mode::TrimmedRegex,
                expression::from_javascript(self.text("output"))?,
            ),
            "exact" => (Mode::Trimmed, format!("{}\n", output.trim())),
            _ => (Mode::Contains, format!("{}\n", output.trim())),
        };
        let title = self.text("name").trim();
        Ok(DraftCase {
            goldens: vec![(mode, golden.into())],
            keys: [("weight", self.points()?.into())].into(),
            ..DraftCase::new(title, self.text("input"), command.arguments)
        })
    }
}

pub fn add(tests: &[Test], draft: &mut Draft) {
    let with_streams = tests.iter().filter(|test| test.has_streams());
    let commands = with_streams.flat_map(|test| command::read(test.text("run")));
    let programs = IndexSet::from_iter(commands.map(|command| command.program));
    for test in tests {
        match test.case(&programs) {
            Ok(case) => draft.add(test.line, case),
            Err(cause) => {
                draft.leave_out(test.line, cause);
                continue;
            }
        }
        for (key, (line, text)) in &test.keys {
            let note = match &key[..] {
                "name" | "input" | "output" | "points" => continue,
                "comparison" if ["exact", "regex", "included", "contains"].contains(&&**text) => {
                    continue;
                }
                "comparison" => format!("the comparison {text:?} is taken as \"contains\""),
                "run" if programs.len() > 1 => {
                    draft.lose(*line, format!(
                        "`{text}` is not run: the tests name several programs, and every case is put to one submission"
                    ));
                    continue;
                }
                "run" if command::read(text).is_ok_and(|command| !command.is_understood) => {
                    format!("`{text}` is not run: the submission is, with no arguments")
                }
                "run" => {
                    "the command is not run: the submission is, with the same arguments".into()
                }
                "setup" => format!(
                    "`{text}` is not run: the submission is built as its language usually is"
                ),
                "timeout" => {
                    "the timeout is not kept: a case has 2 s of CPU, unless you set [limits]".into()
                }
                _ => format!("{key} is not kept"),
            };
            draft.note(*line, note);
        }
    }
    // Without any points, every test counts the same.
    if (draft.cases.iter()).all(|case| case.keys["weight"].as_float() == Some(0.0)) {
        draft.cases.iter_mut().for_each(|case| case.keys.clear());
    }
}
