//! `cotejo test`.

use std::process::ExitCode;

use super::suite::{self, OwnRun, Suite};
use crate::grader::compare::Mode;
use crate::grader::model::Result;
use crate::grader::regression::{self, junit, show};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

/// Show all that your own program does differently from its goldens
#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    suite: Suite,
    /// How the result is written
    #[arg(long, default_value = "text")]
    format: Layout,
    #[command(flatten)]
    run: OwnRun,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Layout {
    Text,
    Junit,
}

impl Test {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let (options, jobs) = (self.run.options(), self.run.jobs());
        self.suite.with_context(
            &options,
            Some(Mode::Exact),
            jobs,
            stop,
            warnings,
            |context| {
                let changes = regression::test(context, &self.suite.folder)?;
                super::print(&match self.format {
                    Layout::Text => show::all(&changes, suite::paint()),
                    Layout::Junit => junit::render(&changes, &context.exercise.name)?,
                })?;
                Ok(match changes.all.is_empty() {
                    true => ExitCode::SUCCESS,
                    false => ExitCode::from(super::SUBMISSION_AT_FAULT),
                })
            },
        )
    }
}
