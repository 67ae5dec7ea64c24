//! The grading options given to `pack`, kept as they were typed for the bundle's `cotejo check`.

use crate::grader::exercise::{Exercise, Origin};
use crate::grader::grading::check::{Grader, Options};
use crate::grader::model::{Result, ensure};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

pub struct Forwarded {
    pub options: Options,
    /// Read back from the parser, so that a new option is forwarded without a word here.
    pub words: Vec<String>,
}

impl Forwarded {
    /// Fails wherever `check` would refuse the exercise or these options, and where the reference fails a case.
    pub fn load(
        &self,
        origin: Origin,
        jobs: usize,
        stop: &Stop,
        warnings: &Warnings,
    ) -> Result<Exercise> {
        let mut options = self.options.clone();
        for path in &options.run.allow_read {
            ensure!(
                path.is_absolute() && path.to_str().is_some(),
                "--allow-read {}: give an absolute path on the platform's machine, in UTF-8",
                path.display()
            );
        }
        // These are the platform's paths, which this machine need not have.
        let missing: Vec<_> =
            (options.run.allow_read.extract_if(.., |path| !path.exists())).collect();
        let grader = Grader::new(origin, options, &[], stop.clone(), warnings)?;
        match missing.first() {
            None => grader.validate_reference(jobs)?,
            Some(_) if grader.exercise.reference.is_empty() => {}
            Some(path) => warnings.add(format!(
                "the goldens are not checked against the reference, since this machine has no {}",
                path.display()
            )),
        }
        Ok(grader.exercise)
    }
}
