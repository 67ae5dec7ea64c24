//! `cotejo record`.

use std::process::ExitCode;

use super::suite::{self, Suite};
use crate::grader::disk::Batch;
use crate::grader::grading::check::RunOptions;
use crate::grader::model::{Error, Result};
use crate::grader::regression::{self, Scope, backups, show};
use crate::grader::runner::reference::{Manifest, questions};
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
    options: RunOptions,
}

impl Record {
    pub fn run(mut self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let is_own = self.all && !self.suite.command.is_empty();
        self.options.no_confine |= is_own && !self.options.require_confinement;
        let scope = if self.all {
            Scope::Everything
        } else {
            Scope::Listed
        };
        let record = |suite: &Suite| {
            suite.with_context(&self.options, None, 1, stop.clone(), warnings, |context| {
                let alternatives =
                    self.alternatives || context.exercise.settings.generate.alternatives;
                let changes = regression::record(context, &self.suite.folder, scope, alternatives)?;
                if let Some(note) = show::unguarded(&changes) {
                    warnings.add(note);
                }
                if self.dry_run {
                    return super::print(&show::all(&changes, suite::paint()));
                }
                let mut batch = Batch::new(&self.suite.folder);
                let goldens = changes.stage(|_| true, &mut batch)?;
                let questions = questions::stage(context, &mut batch, None)?;
                Manifest::follow(&mut batch)?;
                backups::protect(context.exercise, &mut batch, warnings)?;
                batch.commit()?;
                let (lines, totals) =
                    suite::written(&[goldens, suite::effects(&questions)].concat());
                super::print(&format!(
                    "{lines}{totals}, {} unchanged\n",
                    changes.unchanged
                ))
            })
        };
        if let Err(error) = record(&self.suite) {
            let mut suite = self.suite.clone();
            let command =
                with_folders(&suite.command).filter(|_| !matches!(error, Error::Stopped(_)));
            let recorded = command.and_then(|command| {
                suite.command = command;
                record(&suite).ok()
            });
            recorded.ok_or(error)?;
            warnings.add(FOLDER_WARNING);
        }
        Ok(ExitCode::SUCCESS)
    }
}
