//! What was found for one exercise, and how.

use std::fs::File;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::Context;

use crate::grader::language::Language;
use crate::grader::model::{Rejection, Report, Result};
use crate::grader::sandbox::Scratch;
use crate::grader::submission::archive::{self, Allowance};
use crate::grader::submission::gather::Entry;
use crate::grader::text::{Locale, plain};

/// The most bytes and entries that one student's files may take.
pub const STUDENT_LIMIT: Allowance = Allowance::new(1 << 30, 100_000);

/// What the teacher should look into.
#[derive(Clone, PartialEq)]
pub enum Doubt {
    /// No file is for the exercise. These are the files that belong to no exercise.
    Missing(Vec<String>),
    /// Each of these different programs could be the one for the exercise.
    Several(Vec<String>),
    /// This file was graded for another exercise too.
    Shared(String),
    /// This program was chosen for what it does, and not for its name.
    Guessed(String),
    /// This piece may also hold the next exercise, which has no heading.
    Joined(String),
    /// All the code under the exercise's heading in this file is commented out.
    CommentedOut(String),
}

/// The files of a delivery that are for one exercise.
#[derive(Default)]
pub struct Share {
    /// The program comes first, if there is just one.
    pub files: Vec<Entry>,
    /// The indices of the program's lines, if it is a piece of its file.
    pub lines: Option<Range<usize>>,
    pub doubt: Option<Doubt>,
    /// What the student is told if there are no files.
    pub rejection: Option<Rejection>,
}

impl Share {
    pub fn of(files: Vec<Entry>) -> Self {
        Self {
            files,
            ..Self::default()
        }
    }

    /// A folder with these files alone, each at its own path. The error is the `rejection`, if there is one.
    pub fn stage(&self, scratch: &Scratch) -> Result<PathBuf> {
        if let Some(rejection) = &self.rejection {
            return Err(rejection.clone().into());
        }
        let (folder, mut allowance) = (scratch.folder()?, STUDENT_LIMIT);
        for entry in &self.files {
            let name = if is_converted(entry) {
                entry.name.to_string_lossy().into()
            } else {
                entry.shown()
            };
            let file = File::open(&entry.path).with_context(|| format!("cannot read {name}"))?;
            archive::save(file, &name, &folder, &mut allowance)?;
        }
        Ok(folder)
    }

    /// What the student is told of how the program was found. The grader itself reports a rival.
    pub fn notes(&self, lang: Locale) -> Vec<String> {
        let piece = self
            .lines
            .as_ref()
            .map(|lines| lang.graded_lines(lines.start + 1, lines.end));
        let doubt = match &self.doubt {
            Some(Doubt::Shared(file)) => Some(lang.shared(&plain::text(file))),
            Some(Doubt::Guessed(file)) => Some(lang.guessed(&plain::text(file))),
            _ => None,
        };
        piece.into_iter().chain(doubt).collect()
    }

    /// Adds the notes to `report`, and names the file as the student knows it.
    pub fn annotate(&self, report: &mut Report) {
        report.notes.extend(self.notes(report.lang));
        if let Some(entry) = self
            .files
            .iter()
            .find(|entry| report.graded.as_deref() == entry.name.to_str())
        {
            report.graded = Some(entry.shown());
        }
    }
}

/// Whether `entry` is source that was handed in under a name which does not show it, as a notebook is.
fn is_converted(entry: &Entry) -> bool {
    entry.language().is_some() && Language::of(entry.shown().as_ref()).is_none()
}
