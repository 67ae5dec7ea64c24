//! The reference and the patterns of an exercise, which a grading uses if they are there and work.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::grader::exercise::{Exercise, PatternFile};
use crate::grader::model::{Error, Result};
use crate::grader::pattern::Pattern;
use crate::grader::runner::reference::Reference;
use crate::grader::sandbox::Host;
use crate::grader::warnings::Warnings;

pub struct Guide {
    /// Those whose cases students may see.
    patterns: Vec<PatternFile>,
    /// Built when the first submission needs it; or why it cannot be.
    reference: OnceLock<Result<Reference, String>>,
    building: Mutex<()>,
}

impl Guide {
    pub fn new(exercise: &Exercise, warnings: &Warnings) -> Self {
        let patterns = exercise.visible_patterns().unwrap_or_else(|error| {
            warnings.add(unshrunk(&format!("{error:#}")));
            Vec::new()
        });
        Self {
            patterns,
            reference: OnceLock::new(),
            building: Mutex::default(),
        }
    }

    /// What failing cases can be shrunk with. Without it the grade is the same.
    pub fn for_shrinking(
        &self,
        exercise: &Exercise,
        host: &Host,
    ) -> Result<Option<(&Reference, Vec<&Pattern>)>> {
        if self.patterns.is_empty() {
            return Ok(None);
        }
        let reference = self
            .reference(exercise, host)?
            .inspect_err(|cause| host.warnings.add(unshrunk(cause)));
        let patterns = self.patterns.iter().map(|file| &file.pattern);
        Ok(reference
            .ok()
            .filter(|reference| reference.is_foreseeable(exercise))
            .map(|reference| (reference, patterns.collect())))
    }

    /// A build that one submission's deadline has cut short is tried again for the next.
    pub fn reference(
        &self,
        exercise: &Exercise,
        host: &Host,
    ) -> Result<Result<&Reference, &String>> {
        let _building = self.building.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = self.reference.get() {
            return Ok(known.as_ref());
        }
        let built = match Reference::of(exercise, host) {
            Err(error @ Error::Stopped(_)) => return Err(error),
            built => built.map_err(|error| format!("{error:#}")),
        };
        Ok(self.reference.get_or_init(|| built).as_ref())
    }
}

pub fn unshrunk(cause: &str) -> String {
    format!(
        "failing cases are shown as they are, and not made smaller: {}",
        headline(cause)
    )
}

/// What follows may quote the reference, and in a bundle it is the student who reads it.
pub fn headline(cause: &str) -> String {
    match cause.split_once('\n') {
        Some((first, _)) => format!("{first} (`cotejo generate` says more)"),
        None => cause.into(),
    }
}
