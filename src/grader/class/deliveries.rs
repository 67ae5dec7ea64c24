//! A class's submissions, by student.

use std::path::{Path, PathBuf};

use super::inbox;
use super::roster::{self, Student};
use crate::grader::model::{Context, Result, ensure};
use crate::grader::sandbox::Scratch;
use crate::grader::warnings::Warnings;

pub struct Deliveries {
    pub students: Vec<Student>,
}

impl Deliveries {
    /// The teacher's `own` files may lie among the submissions, and are left out.
    pub fn open(
        submissions: &Path,
        own: &[&Path],
        is_sheet: bool,
        warnings: &Warnings,
    ) -> Result<Self> {
        let entries = inbox::open(submissions, own, is_sheet, warnings)
            .with_context(|| format!("cannot read the submissions in {}", submissions.display()))?;
        let students = roster::students(entries);
        ensure!(
            !students.is_empty(),
            "{} holds no submissions",
            submissions.display()
        );
        Ok(Self { students })
    }

    /// A path at which the student's files are, for as long as `scratch` is.
    pub fn stage(&self, student: &Student, scratch: &Scratch) -> Result<PathBuf> {
        inbox::stage(&student.parts, scratch)
    }
}
