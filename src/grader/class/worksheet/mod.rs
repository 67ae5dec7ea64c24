//! `worksheet.csv`: the teacher's own sheet from Moodle or Canvas, with the grades filled in and all else as it was.

mod canvas;
mod filled;
mod moodle;

use std::path::Path;

use anyhow::{Context, Result, ensure};
#[cfg(any(test, fuzzing))]
pub use canvas::fuzz as fuzz_canvas;
#[cfg(any(test, fuzzing))]
pub use moodle::fuzz::worksheet as fuzz_moodle;

use super::gradebook::Total;
use crate::grader::disk::read_start;
use crate::grader::warnings::Warnings;

const SIZE_LIMIT: u64 = 64 << 20;

pub enum Worksheet {
    Moodle(moodle::Worksheet),
    Canvas(canvas::Export),
}

impl Worksheet {
    /// `column` names the assignment to fill in, in a gradebook from Canvas.
    pub fn read(path: &Path, column: Option<&str>, warnings: &Warnings) -> Result<Self> {
        let read = || {
            let bytes = read_start(path, SIZE_LIMIT + 1)?;
            let most = SIZE_LIMIT >> 20;
            ensure!(bytes.len() as u64 <= SIZE_LIMIT, "it passes {most} MiB");
            if let Some(export) = canvas::Export::parse(&bytes, column)? {
                return Ok(Self::Canvas(export));
            }
            let sheet = moodle::Worksheet::parse(&bytes)?;
            ensure!(
                column.is_none(),
                "it is Moodle's, which has one assignment; leave out --column"
            );
            if sheet.columns.comments.is_none() {
                warnings.add(
                    "the worksheet has no column for feedback comments, so it gets only grades",
                );
            }
            Ok(Self::Moodle(sheet))
        };
        read().with_context(|| format!("worksheet {}", path.display()))
    }

    /// The bytes of the filled sheet. The `warnings` say who could not be matched, and how to upload the rest.
    pub fn fill(&self, totals: &[Total], warnings: &Warnings) -> Vec<u8> {
        match self {
            Self::Moodle(sheet) => sheet.fill(totals, warnings),
            Self::Canvas(export) => export.fill(totals, warnings),
        }
    }
}
