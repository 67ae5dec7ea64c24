//! Before a submission is failed as a whole, asks whether any other would have failed too.
//!
//! An error here means that there is no grade. The reference is the best witness; without one,
//! [`commands`] looks for a plain cause.

use std::path::Path;

use super::{Grader, commands, guide};
use crate::grader::grading::feedback::Redaction;
use crate::grader::model::{Result, Run, ensure};
use crate::grader::runner::reference::{self, Oracle, Reference};
use crate::grader::runner::{Executor, Runner};
use crate::grader::sandbox::Program;
use crate::grader::submission::{Builder, Choice};
use crate::grader::text::teacher;

impl Grader {
    /// Fails, so that there is no grade, if a build failed because of the machine or the exercise's `build`.
    pub(super) fn check_build(&self, builder: &Builder, choice: &Choice, run: &Run) -> Result<()> {
        let launcher = builder.launcher;
        match self.guide.reference(&self.exercise, &launcher.host)? {
            Ok(reference) if self.takes_own_commands(reference) => return Ok(()),
            Ok(_) => {}
            Err(cause) => {
                let log = launcher
                    .scratch
                    .scrub(&teacher::quoted(run.log().as_bytes()));
                let theirs = cause.find('\n').map_or("", |start| &cause[start..]);
                ensure!(
                    theirs.is_empty() || !commands::fail_alike(theirs, &log),
                    "check this machine's libraries and any `build` in exercise.toml, since the submission \
                     fails as does the {}{}",
                    guide::headline(cause),
                    Redaction::of(&self.exercise).apply(&log)
                );
            }
        }
        match builder.own_build(choice) {
            Some(command) => commands::check_command(&command, run, &self.exercise, choice),
            None => Ok(()),
        }
    }

    /// Fails, so that there is no grade, if a program crashed in every case because of the machine or the
    /// exercise's `run`. There is no `choice` when a command is graded.
    pub(super) fn check_start(
        &self,
        builder: &Builder,
        choice: Option<&Choice>,
        program: &Program,
    ) -> Result<()> {
        let (launcher, limits) = (builder.launcher, &self.exercise.settings.limits);
        let Some(choice) = choice else {
            return commands::check_interpreter(
                program,
                launcher,
                limits.for_case(&Default::default()),
            );
        };
        let (Some(language), Some(case)) = (choice.main.language(), self.exercise.cases().next())
        else {
            return Ok(());
        };
        let Some(command) = builder.own_run(choice) else {
            let is_native = Path::new(&program.command[0]).starts_with(launcher.scratch.path());
            return if is_native {
                Ok(())
            } else {
                builder.check_runtime(language)
            };
        };
        let limits = limits.for_case(case);
        let crash = Runner::new(launcher, program)?.run(case, limits)?.run;
        if let Ok(reference) = self.guide.reference(&self.exercise, &launcher.host)?
            && let Some(source) = reference.source()
            && self.takes_own_commands(reference)
        {
            let theirs = Oracle::new(&self.exercise, reference, launcher)?
                .observe(case)?
                .run;
            if case.status.accepts(theirs.end) {
                return Ok(());
            }
            let said = |run: &Run| {
                source
                    .launcher
                    .scratch
                    .scrub(&launcher.scratch.scrub(&run.log()))
            };
            ensure!(
                (theirs.end, said(&theirs)) != (crash.end, said(&crash)),
                "check `run` in exercise.toml, since the reference {} too{}",
                theirs.end,
                Redaction::of(&self.exercise).apply(&teacher::quoted(&theirs.stderr))
            );
        }
        commands::check_command(&command, &crash, &self.exercise, choice)?;
        commands::check_without_submission(program, &crash, launcher, limits)
    }

    /// A reference in another language is built in that language's way, and so shows nothing.
    fn takes_own_commands(&self, reference: &Reference) -> bool {
        reference.source().is_some_and(|source| {
            let builder = reference::builder(&self.exercise, &source.launcher);
            builder.own_run(&source.choice).is_some()
        })
    }
}
