//! `cotejo check`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::grader::cli::options::{GradingArgs, jobs_or_every_core};
use crate::grader::cli::terminal::{print, verdict};
use crate::grader::exercise::Origin;
use crate::grader::grading::check::Grader;
use crate::grader::model::{Outcome, Result, ensure};
use crate::grader::output::formats::Format;
use crate::grader::sandbox::Stop;
use crate::grader::sheet;
use crate::grader::submission::Submission;
use crate::grader::warnings::Warnings;

/// Grade one submission
#[derive(clap::Args)]
#[command(
    override_usage = "cotejo check [OPTIONS] <EXERCISE> <SUBMISSION>\n       \
                            cotejo check [OPTIONS] <EXERCISE> -- <COMMAND>..."
)]
pub struct Check {
    /// `caliz`, `treinta`, a folder of cases, or a sheet of such folders (`./caliz` is a folder)
    exercise: PathBuf,
    /// An executable, a source file, a notebook, a folder or a zip
    #[arg(required_unless_present = "command")]
    submission: Option<PathBuf>,
    /// A program that is ready to run, as you would type it
    #[arg(last = true, conflicts_with = "submission")]
    command: Vec<OsString>,
    /// How the result is written
    #[arg(long, default_value = "text")]
    format: Format,
    /// Run only this case
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// How many cases run at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    options: GradingArgs,
}

impl Check {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let (origin, jobs) = (Origin::of(&self.exercise), jobs_or_every_core(self.jobs));
        let options = || self.options.options();
        let load = |origin, secrets: &[&Path]| {
            Grader::new(origin, options(), secrets, stop.clone(), warnings)
        };
        // A command is one program, so it is held to all the folder's cases as to one exercise.
        let report = if let Some(delivery) = &self.submission
            && let Some(exercises) = origin.sheet()?
        {
            ensure!(
                self.case.is_none(),
                "{} is a sheet; for --case, name one of its exercises",
                self.exercise.display()
            );
            let graders = exercises
                .into_iter()
                .map(|origin| load(origin, &[&self.exercise]))
                .collect::<Result<Vec<_>>>()?;
            sheet::ensure_fit(graders.iter().map(|grader| &grader.exercise))?;
            sheet::check(&origin.name(), &self.exercise, &graders, delivery, jobs)?
        } else {
            let mut grader = load(origin, &[])?;
            if let Some(name) = &self.case {
                grader.exercise.keep_only(name)?;
            }
            let submission = match self.submission {
                Some(path) => Submission::Path(path),
                None => Submission::Command(self.command),
            };
            grader.grade(&submission, grader.options.deadline, jobs)?
        };
        print(&self.format.render(&report)?)?;
        Ok(verdict(report.outcome == Outcome::Passed))
    }
}
