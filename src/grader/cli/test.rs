//! `cotejo test`.

use std::process::ExitCode;

use super::suite::{self, OwnRun, Suite};
use crate::grader::cli::terminal::{print, verdict};
use crate::grader::model::Result;
use crate::grader::regression::{self, show};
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
        let loaded = self.suite.load_exact(&self.run, stop, warnings)?;
        let changes = regression::test(&loaded.context(), &self.suite.folder)?;
        print(&match self.format {
            Layout::Text => show::all(&changes, suite::paint()),
            Layout::Junit => show::as_junit(&changes, &loaded.exercise.name)?,
        })?;
        Ok(verdict(changes.all.is_empty()))
    }
}
