//! What the commands that run a reference share: the exercise loaded, and that program built.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use crate::grader::cli::options::{RunArgs, jobs_or_every_core};
use crate::grader::exercise::{Goldens, Origin, PatternFile};
use crate::grader::model::{Context, Result};
use crate::grader::runner::reference::{AuthoringContext, Reference};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

/// The arguments of `generate` and `strength`.
#[derive(Clone, clap::Args)]
pub struct AuthoringArgs {
    /// The exercise's folder, whose exercise.toml names a `reference`; or a sheet of such folders
    pub exercise: PathBuf,
    /// How many programs run at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    options: RunArgs,
}

impl AuthoringArgs {
    /// The exercise in `folder`, with every option at its default.
    pub fn of(folder: &Path) -> Self {
        Self {
            exercise: folder.into(),
            jobs: None,
            options: RunArgs::default(),
        }
    }

    /// If this names a sheet: the name of each of its exercises, with the same options for it.
    pub fn parts(&self) -> Result<Option<Vec<(String, Self)>>> {
        let part = |origin: Origin| {
            Some((
                origin.name(),
                Self {
                    exercise: origin.folder()?.into(),
                    ..self.clone()
                },
            ))
        };
        Ok(Origin::Folder(self.exercise.clone())
            .sheet()?
            .map(|all| all.into_iter().filter_map(part).collect()))
    }

    /// Programs are kept from reading `secrets`. A mistake in a pattern is found before anything is built.
    pub fn open(
        &self,
        goldens: Goldens,
        secrets: &[&Path],
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<(AuthoringContext, Vec<PatternFile>)> {
        let (options, origin) = (
            self.options.options(),
            Origin::Folder(self.exercise.clone()),
        );
        let exercise = options.load(origin, goldens, None, warnings)?;
        let place = || format!("exercise {}", self.exercise.display());
        let patterns = exercise.patterns().with_context(place)?;
        let host = options.host(&exercise, secrets, stop, warnings)?;
        let reference = Reference::of(&exercise, &host).with_context(place)?;
        let context = AuthoringContext {
            exercise,
            reference,
            launcher: host.launcher(None)?,
            jobs: jobs_or_every_core(self.jobs),
        };
        Ok((context, patterns))
    }
}
