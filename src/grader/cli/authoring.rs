//! What `generate` and `strength` share: their arguments, and the exercise with its reference built.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::grader::exercise::{Goldens, Origin, PatternFile};
use crate::grader::grading::check::RunOptions;
use crate::grader::model::{Context, Result};
use crate::grader::runner::reference::{AuthoringContext, Reference};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

#[derive(clap::Args)]
pub struct AuthoringArgs {
    /// The exercise's folder, whose exercise.toml names a `reference`
    pub exercise: PathBuf,
    /// How many programs run at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    options: RunOptions,
}

impl AuthoringArgs {
    /// Programs are kept from reading `secrets`. A mistake in a pattern is found before anything is built.
    pub fn open<T>(
        &self,
        goldens: Goldens,
        secrets: &[&Path],
        stop: Stop,
        warnings: &Warnings,
        work: impl FnOnce(&AuthoringContext, &[PatternFile]) -> Result<T>,
    ) -> Result<T> {
        let exercise = self.options.load(
            Origin::Folder(self.exercise.clone()),
            goldens,
            None,
            warnings,
        )?;
        let place = || format!("exercise {}", self.exercise.display());
        let patterns = exercise.patterns().with_context(place)?;
        let host = self.options.host(&exercise, secrets, stop, warnings)?;
        let reference = Reference::of(&exercise, &host).with_context(place)?;
        let (launcher, jobs) = (host.launcher(None)?, super::jobs_or_every_core(self.jobs));
        work(
            &AuthoringContext {
                exercise: &exercise,
                reference: &reference,
                launcher: &launcher,
                jobs,
            },
            &patterns,
        )
    }
}
