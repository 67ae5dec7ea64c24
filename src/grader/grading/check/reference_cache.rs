//! The exercise's reference, built when the first submission needs it. A reference that does not build costs no grade.

use std::sync::{Mutex, OnceLock};

use crate::grader::grading::subject::Subject;
use crate::grader::model::{Error, Result};
use crate::grader::runner::reference::Reference;
use crate::grader::workers::locked;

#[derive(Default)]
pub struct ReferenceCache {
    /// The reference, or the message that says why it cannot be built.
    built: OnceLock<Result<Reference, String>>,
    building: Mutex<()>,
}

impl ReferenceCache {
    /// The inner error is why there is no reference. A build that one submission's deadline cuts short is tried again
    /// for the next.
    pub fn get(&self, subject: &Subject) -> Result<Result<&Reference, &String>> {
        let _building = locked(&self.building);
        if let Some(known) = self.built.get() {
            return Ok(known.as_ref());
        }
        let built = match Reference::of(subject.exercise, &subject.launcher.host) {
            Err(error @ Error::Stopped(_)) => return Err(error),
            built => built.map_err(|error| error.to_string()),
        };
        Ok(self.built.get_or_init(|| built).as_ref())
    }
}

/// The first line of an error about the reference. The rest may quote its code, and in a bundle a student reads it.
pub fn headline(cause: &str) -> String {
    match cause.split_once('\n') {
        Some((first, _)) => format!("{first} (`cotejo generate` says more)"),
        None => cause.into(),
    }
}
