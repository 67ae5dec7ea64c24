//! Decides whose fault a failure is. [`attribute`] is asked before any failure becomes a grade.
//!
//! Its method is a control experiment: the step that failed is tried with a program that must get through it, which is
//! the reference or else an empty program. If that fails too, the exercise or the machine is at fault, and the error
//! means that there is no grade. What a machine refuses outright, such as disk space, is an [`Error::Machine`] from the
//! sandbox or the compiler's runner, and never gets here.

mod commands;
pub mod goldens;

use std::path::Path;

use super::reference_cache::{ReferenceCache, headline};
use crate::grader::grading::feedback::Redaction;
use crate::grader::grading::rebuilder::Rebuilder;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::subject::Subject;
use crate::grader::model::{Result, Run, ensure};
use crate::grader::runner::reference::{Oracle, Reference};
use crate::grader::runner::{Executor, reference};
use crate::grader::sandbox::Program;
use crate::grader::text::teacher;

/// The step at which a submission failed.
pub enum Step<'a> {
    /// The source did not build. This is the compiler's run.
    Build(&'a Run),
    /// Starting: this program crashed in every case.
    Start(&'a Program),
    /// The program failed some of its cases.
    Cases(&'a Results),
}

/// Returns `Ok` if the failure is the submission's own, and else the error of the exercise or of the machine.
pub fn attribute(subject: &Subject, reference: &ReferenceCache, step: Step) -> Result<()> {
    match (step, &subject.source) {
        (Step::Build(run), Some(source)) => of_build(subject, source, reference, run),
        (Step::Start(program), Some(source)) => of_start(subject, source, reference, program),
        (Step::Start(program), None) => commands::check_interpreter(subject, program),
        (Step::Cases(results), _) => goldens::check_failing(subject, reference, results),
        (Step::Build(_), None) => Ok(()),
    }
}

fn of_build(
    subject: &Subject,
    source: &Rebuilder,
    reference: &ReferenceCache,
    run: &Run,
) -> Result<()> {
    if let Some(language) = source.choice.main.language() {
        source.builder.build_canary(language)?;
    }
    match reference.get(subject)? {
        Ok(reference) if takes_own_commands(subject, reference) => return Ok(()),
        Ok(_) => {}
        Err(cause) => {
            let log = subject
                .launcher
                .scratch
                .scrub(&teacher::quoted(run.log().as_bytes()));
            let theirs = cause.find('\n').map_or("", |start| &cause[start..]);
            ensure!(
                theirs.is_empty() || !commands::fail_alike(theirs, &log),
                "check this machine's libraries and any `build` in exercise.toml, since the submission \
                 fails as does the {}{}",
                headline(cause),
                Redaction::of(subject.exercise).apply(&log)
            );
        }
    }
    let command = source.builder.own_build(source.choice).unwrap_or_default();
    commands::check_command(&command, run, subject.exercise, source.choice)
}

fn of_start(
    subject: &Subject,
    source: &Rebuilder,
    reference: &ReferenceCache,
    program: &Program,
) -> Result<()> {
    let Subject {
        exercise, launcher, ..
    } = subject;
    let (Some(language), Some(case)) = (source.choice.main.language(), exercise.cases().next())
    else {
        return Ok(());
    };
    let Some(command) = source.builder.own_run(source.choice) else {
        let is_native = Path::new(&program.command[0]).starts_with(launcher.scratch.path());
        return if is_native {
            Ok(())
        } else {
            source.builder.check_runtime(language)
        };
    };
    let crash = subject.runner(program)?.run(case, case.limits())?.run;
    if let Ok(reference) = reference.get(subject)?
        && let Some(own) = reference.source()
        && takes_own_commands(subject, reference)
    {
        let theirs = Oracle::new(exercise, reference, launcher)?
            .observe(case)?
            .run;
        if case.status.accepts(theirs.end) {
            return Ok(());
        }
        let said = |run: &Run| {
            own.launcher
                .scratch
                .scrub(&launcher.scratch.scrub(&run.log()))
        };
        ensure!(
            (theirs.end, said(&theirs)) != (crash.end, said(&crash)),
            "check `run` in exercise.toml, since the reference {} too{}",
            theirs.end,
            Redaction::of(exercise).apply(&teacher::quoted(&theirs.stderr))
        );
    }
    commands::check_command(&command, &crash, exercise, source.choice)?;
    commands::check_without_submission(program, &crash, launcher, case.limits())
}

/// Whether the exercise's own commands apply to the reference. One in another language is built in that language's
/// way, and so shows nothing about them.
fn takes_own_commands(subject: &Subject, reference: &Reference) -> bool {
    reference.source().is_some_and(|source| {
        let builder = reference::builder(subject.exercise, &source.launcher);
        builder.own_run(&source.choice).is_some()
    })
}
