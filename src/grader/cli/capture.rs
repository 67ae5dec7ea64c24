//! `cotejo capture`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::keyboard::Keyboard;
use super::suite;
use crate::grader::cli::options::LimitArgs;
use crate::grader::cli::terminal::{print, say_on_stderr};
use crate::grader::disk::Batch;
use crate::grader::exercise::backups;
use crate::grader::model::{Context, Result, ensure};
use crate::grader::regression::Place;
use crate::grader::regression::capture::{self, Typed};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{AuthoringContext, Reference};
use crate::grader::sandbox::Stop;
use crate::grader::submission::resolve_command;
use crate::grader::warnings::Warnings;

/// Use your program by hand, and keep what you typed and what it did as a case
#[derive(clap::Args)]
pub struct Capture {
    /// The case to make, without a suffix
    #[arg(value_name = "FOLDER/NAME")]
    case: PathBuf,
    /// The program, as you would type it
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    /// Replace the case, if there is one, without asking
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Capture {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let place = Place::of(&self.case)?;
        let program = resolve_command(&self.command)?;
        let mut keyboard = Keyboard::new(&stop);
        let taken = place.taken()?;
        if let Some(file) = taken.as_ref().filter(|_| !self.force) {
            let exists = format!("{} exists already", file.display());
            // From a pipe, the first line of the script would be taken for the answer.
            ensure!(
                io::stdin().is_terminal(),
                "{exists}; --force replaces the case"
            );
            let answer = keyboard.yes_or_no(&format!("{exists}. Replace the case?"))?;
            ensure!(answer == Some(true), "{exists}; nothing was written");
        }
        let options = self.limits.unconfined();
        let mut exercise = place.load(b"", options.limits, warnings)?;
        let host = options.host(&exercise, &[], stop.clone(), warnings)?;
        let launcher = host.launcher(None)?;
        let case = exercise.cases().next().context("the case is missing")?;
        say_on_stderr("capturing; Ctrl-D ends the input, and Ctrl-C leaves without saving");
        let sitting = capture::sit(
            &mut Runner::new(&launcher, &program)?,
            case,
            case.limits(),
            |printed, is_waiting| {
                // What the program prints is the author's own, and goes to their screen as it is.
                let mut stdout = io::stdout();
                let _ = stdout.write_all(printed).and_then(|()| stdout.flush());
                if is_waiting {
                    keyboard.glance()
                } else {
                    Ok(Typed::Nothing)
                }
            },
        )?;

        exercise = place.load(&sitting.script, options.limits, warnings)?;
        let context = AuthoringContext {
            exercise: &exercise,
            reference: &Reference::Program(program, None),
            launcher: &launcher,
            jobs: 1,
        };
        let changes = capture::replay(&context, &place.folder, &sitting);
        stop.check()?;
        let (name, mut batch) = (format!("{}.in", place.name), Batch::new(&place.folder));

        batch.write(&name, sitting.script);
        let changes = match changes {
            Ok(changes) => changes,
            // The new script would not go with the goldens that are there.
            Err(cause) if taken.is_some() => return Err(cause.context("nothing was written")),
            Err(cause) => {
                batch.commit()?;
                return Err(cause.context(format!("{name} is saved, but it has no golden")));
            }
        };
        changes.stage(|_| true, &mut batch)?;
        crate::grader::runner::reference::questions::stage(&context, &mut batch)?;
        let (lines, _) = suite::describe(&batch);
        backups::protect(&exercise, &mut batch, warnings)?;
        batch.commit()?;
        print(&format!("\n{lines}"))?;
        Ok(ExitCode::SUCCESS)
    }
}
