//! What one student handed in for one exercise: its key, its report, and what the page shows of it.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use super::code;
use super::fingerprint::Fingerprints;
use super::key::Keys;
use super::student_result::{Delivery, Grade};
use crate::grader::digest::Digest;
use crate::grader::grading::check::Grader;
use crate::grader::model::{Rejection, Report, Result};
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::Share;
use crate::grader::submission::Submission;
use crate::grader::submission::gather::Entry;

/// A file is told from its earlier version by its size and so many of its bytes.
const BYTES_COMPARED: u64 = 1 << 20;

/// What grades one exercise.
pub struct ExerciseGrader<'a> {
    pub grader: &'a Grader,
    pub fingerprints: Fingerprints<'a>,
    pub keys: Keys,
}

/// What a student handed in for one exercise, ready for the grader.
pub struct Work<'a> {
    pub key: String,
    submission: Result<Submission, Rejection>,
    share: Share,
    /// The names of all the programs in the delivery.
    pub programs: Vec<String>,
    pub lacks_named_file: bool,
    scratch: &'a Scratch,
}

impl ExerciseGrader<'_> {
    pub fn work<'a>(
        &self,
        path: Result<PathBuf>,
        share: Share,
        scratch: &'a Scratch,
    ) -> Result<Work<'a>> {
        let found = path.and_then(|path| Ok((self.fingerprints.of(&path, scratch)?, path)));
        let (fingerprint, submission) = match found {
            Ok((fingerprint, path)) => (fingerprint, Ok(Submission::Path(path))),
            Err(error) => {
                let rejection = error.into_rejection()?;
                (self.fingerprints.of_rejected(&rejection), Err(rejection))
            }
        };
        let mut digest = Digest::default();
        digest
            .add(fingerprint)
            .add(share.notes(self.grader.options.lang).concat());
        Ok(Work {
            key: self.keys.of(&digest.finish()),
            submission,
            share,
            programs: Vec::new(),
            lacks_named_file: false,
            scratch,
        })
    }

    pub fn examine(&self, work: &Work, cores: usize) -> Result<Report> {
        let mut report = match &work.submission {
            Ok(submission) => self.grader.grade(submission, cores)?,
            Err(rejection) => self.grader.reject(rejection.clone(), work.scratch),
        };
        work.share.annotate(&mut report);
        Ok(report)
    }

    pub fn grade_of(&self, report: Report, work: Work) -> Grade {
        let built_as = self.grader.exercise.settings.source.as_deref();
        let code = code::read(&Vec::from_iter(&work.share.files), &report, built_as);
        let delivery = Delivery {
            digest: digest(&work.share.files),
            code,
            doubt: work.share.doubt,
            programs: work.programs,
            lacks_named_file: work.lacks_named_file,
        };
        Grade::new(report, Arc::new(delivery))
    }
}

/// A short digest of what the student wrote in these files, whatever they are called.
fn digest(files: &[Entry]) -> String {
    let mut digest = Digest::default();
    for entry in files {
        let mut bytes = Vec::new();
        let read = File::open(&entry.path)
            .and_then(|file| file.take(BYTES_COMPARED).read_to_end(&mut bytes));
        digest
            .add(format!("{} {}", entry.size, read.is_ok()))
            .add(bytes);
    }
    digest.finish()[..12].into()
}
