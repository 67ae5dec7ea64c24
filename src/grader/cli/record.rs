//! `cotejo record`.

use std::process::ExitCode;

use super::suite::{self, Suite};
use crate::grader::cli::options::RunArgs;
use crate::grader::cli::terminal::print;
use crate::grader::disk::Batch;
use crate::grader::exercise::{Manifest, backups};
use crate::grader::model::{Error, Result};
use crate::grader::regression::{self, Scope, show};
use crate::grader::runner::reference::questions;
use crate::grader::sandbox::Stop;
use crate::grader::submission::{FOLDER_WARNING, with_folders};
use crate::grader::warnings::Warnings;

/// Write the goldens of an exercise from a reference program
#[derive(clap::Args)]
pub struct Record {
    #[command(flatten)]
    suite: Suite,
    /// Run it many times, over a dozen seconds, and keep each different output as right
    #[arg(long)]
    alternatives: bool,
    /// Write all that `test` guards, stderr and files too, and run the command unconfined as it does
    #[arg(long)]
    all: bool,
    /// Show what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    options: RunArgs,
}

impl Record {
    pub fn run(mut self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        if self.suite.command.is_empty() {
            let settings = regression::settings_in(&self.suite.folder)?;
            if settings.reference.is_none() {
                self.suite.command = settings.command_words();
            }
        }
        let is_own = self.all && !self.suite.command.is_empty();
        self.options.no_confine |= is_own && !self.options.require_confinement;
        match (
            self.record(&stop, warnings),
            with_folders(&self.suite.command),
        ) {
            // As in `check`, a command that fails is tried with its bare words taken for the folders that they name.
            (Err(error @ (Error::Exercise(_) | Error::Machine(_))), Some(command)) => {
                self.suite.command = command;
                self.record(&stop, warnings).or(Err(error))?;
                warnings.add(FOLDER_WARNING);
            }
            (recorded, _) => recorded?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn record(&self, stop: &Stop, warnings: &Warnings) -> Result<()> {
        let context = self
            .suite
            .load(&self.options.options(), stop.clone(), warnings)?;
        let folder = &self.suite.folder;
        let scope = if self.all {
            Scope::Everything
        } else {
            Scope::Listed
        };
        let alternatives = self.alternatives || context.exercise.settings.generate.alternatives;
        let changes = regression::record(&context, folder, scope, alternatives)?;
        if let Some(note) = show::unguarded(&changes) {
            warnings.add(note);
        }
        if self.dry_run {
            return print(&show::all(&changes, suite::paint()));
        }
        let mut batch = Batch::new(folder);
        changes.stage(|_| true, &mut batch)?;
        questions::stage(&context, &mut batch)?;
        let dress = questions::dress_after(&context, &batch)?;
        let (lines, totals) = suite::describe(&batch);
        Manifest::follow(&mut batch)?;
        backups::protect(&context.exercise, &mut batch, warnings)?;
        batch.commit()?;
        print(&format!(
            "{lines}{dress}{totals}, {} unchanged\n",
            changes.unchanged
        ))
    }
}
