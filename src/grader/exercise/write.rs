//! The one writer of cases: the files that a case is stored as. `case.rs` reads them back.

use super::part::after_suffix;
use super::part::{alternative_name, questions_name};
use crate::grader::model::{Case, Files};

impl Case {
    /// The path of the golden with this number, from 0. It keeps the suffix of the first, which may be `.ans`.
    pub fn golden_name(&self, number: usize) -> String {
        let first = self.golden_files.first().cloned();
        alternative_name(
            &first.unwrap_or_else(|| format!("{}.out", self.name)),
            number,
        )
    }

    /// The files of a new case called `name`: its input, its goldens with their questions, and its exit code.
    pub fn to_files(&self, name: &str) -> Files {
        let suffix = if self.input.is_call { "call" } else { "in" };
        let mut files = vec![(format!("{name}.{suffix}"), self.input.stdin.clone())];
        for (file, golden) in self.files_left() {
            files.push((format!("{name}.{}", after_suffix(file)), golden.clone()));
        }
        if !self.input.args.is_empty() {
            files.push((
                format!("{name}.args"),
                (self.input.args.join("\n") + "\n").into(),
            ));
        }
        if let Some(seed) = self.input.stored_seed {
            files.push((format!("{name}.seed"), format!("{seed}\n").into()));
        }
        for (number, expected) in self
            .expected
            .iter()
            .enumerate()
            .filter(|_| !self.is_a_silent_call())
        {
            let golden = alternative_name(&format!("{name}.out"), number);
            if let Some(questions) = &expected.questions {
                files.push((questions_name(&golden), questions.to_file(&expected.golden)));
            }
            files.push((golden, expected.golden.clone()));
        }
        files.extend(
            self.status
                .to_file()
                .map(|bytes| (format!("{name}.status"), bytes)),
        );
        if let Some(stderr) = &self.stderr {
            files.push((format!("{name}.err"), stderr.golden.clone()));
        }
        let mut files: Files = files.into_iter().collect();
        files.add_renamed(self.input.files.clone(), |path| {
            Some(format!("{name}.before/{path}"))
        });
        files
    }
}
