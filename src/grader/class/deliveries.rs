//! A class's submissions, for work other than grading them.

use std::path::{Path, PathBuf};

use super::inbox::Inbox;
use super::roster::{self, Student};
use crate::grader::model::{Result, ensure};
use crate::grader::sandbox::Scratch;
use crate::grader::warnings::Warnings;

pub struct Deliveries {
    inbox: Inbox,
    pub students: Vec<Student>,
}

impl Deliveries {
    /// The teacher's `own` files may lie among the submissions, and are left out.
    pub fn open(submissions: &Path, own: &[&Path], warnings: &Warnings) -> Result<Self> {
        let (inbox, entries) = Inbox::open(submissions, own, false, warnings)?;
        let students = roster::students(entries);
        ensure!(
            !students.is_empty(),
            "{} holds no submissions",
            submissions.display()
        );
        Ok(Self { inbox, students })
    }

    /// A path at which the student's files are, for as long as `scratch` is.
    pub fn stage(&self, student: &Student, scratch: &Scratch) -> Result<PathBuf> {
        self.inbox.stage(&student.parts, scratch)
    }
}
