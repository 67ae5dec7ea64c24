//! `cotejo test`.

use std::process::ExitCode;

use super::suite::{self, OwnRun, Suite};
use crate::grader::cli::terminal::{print, verdict};
use crate::grader::model::Result;
use crate::grader::regression::{formats, show};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

/// Show all that your own program does differently from its goldens and transcripts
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
    Json,
    Tap,
}

impl Test {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let cases = self.suite.load_exact(&self.run, stop, warnings)?;
        let changes = cases.test()?;
        print(&match self.format {
            Layout::Text => show::all(&changes, suite::paint()),
            Layout::Junit => formats::junit(&changes, &cases.name())?,
            Layout::Json => formats::json(&changes, &cases.name()),
            Layout::Tap => formats::tap(&changes),
        })?;
        Ok(verdict(changes.all.is_empty()))
    }
}
