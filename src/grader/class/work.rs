//! What one student handed in for one exercise: its key, its report, and what the page shows of it.

use std::sync::Arc;

use super::code;
use super::student_result::{Delivery, Grade};
use crate::grader::digest::Digest;
use crate::grader::grading::check::Grader;
use crate::grader::model::{Report, Result};
use crate::grader::sheet::Share;
use crate::grader::submission::Submission;

/// A file is told from its earlier version by its size and so many of its bytes.
const BYTES_COMPARED: u64 = 1 << 20;

/// What a student handed in for one exercise, ready for the grader.
pub struct Work<'a> {
    pub key: String,
    pub grader: &'a Grader,
    pub submission: Submission,
    pub share: Share,
    /// The names of all the programs in the delivery.
    pub programs: Vec<String>,
    pub lacks_named_file: bool,
}

impl Work<'_> {
    pub fn examine(&self, cores: usize) -> Result<Report> {
        let deadline = self.grader.options.deadline;
        let mut report = self.grader.grade(&self.submission, deadline, cores)?;
        self.share.annotate(&mut report);
        Ok(report)
    }

    pub fn into_grade(self, report: Report) -> Grade {
        // What the student wrote counts, whatever the files are called.
        let mut digest = Digest::default();
        for entry in &self.share.files {
            entry.add_to(&mut digest, BYTES_COMPARED);
        }
        let built_as = self.grader.exercise.settings.source.as_deref();
        let delivery = Delivery {
            digest: digest.finish()[..12].into(),
            code: code::read(&self.share.files, &report, built_as),
            doubt: self.share.doubt,
            programs: self.programs,
            lacks_named_file: self.lacks_named_file,
        };
        Grade::new(report, Arc::new(delivery))
    }
}
