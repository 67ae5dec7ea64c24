//! Tries the reference on the exercise's own cases, so that nobody loses points to a golden that is out of date
//! or to a package that the machine lacks. An error here means that there is no grade.

use std::sync::atomic::Ordering;

use anyhow::{Result, bail};

use super::Grader;
use crate::grader::exercise::Case;
use crate::grader::grading::evidence::Fault;
use crate::grader::grading::schedule::{self, Results};
use crate::grader::grading::{Judge, Outcome, Trial};
use crate::grader::language::uncaught::Uncaught;
use crate::grader::runner::Runner;
use crate::grader::runner::reference::Reference;
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::text::plain;
use crate::grader::text::teacher;

/// Who reads the error. In a bundle it is the student, who must not see the reference's code or output.
#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Teacher,
    Anyone,
}

impl Grader {
    /// Tries the reference on every case, before a class is graded or a bundle is made.
    pub fn validate_reference(&self, jobs: usize) -> Result<()> {
        let launcher = self.host.launcher(None)?;
        let Some(reference) = self.reference_program(&launcher)? else {
            return Ok(());
        };
        let start = || Runner::new(&launcher, &reference);
        let results = schedule::try_all(&self.exercise, &Judge::default(), start, jobs)?;
        let cases = self.exercise.cases().zip(&results.outcomes);
        let failing = cases.filter(|(_, outcome)| outcome.is_fault() && !outcome.is_limit());
        self.try_reference(
            &reference,
            failing.map(|(case, _)| case),
            &launcher,
            Reader::Teacher,
        )?;
        self.is_validated.store(true, Ordering::Relaxed);
        Ok(())
    }

    /// Tries the reference on the worst failing case of each rule. One failure decides a rule's score, so if the
    /// reference passes that case, the score stands whatever the other goldens say.
    pub(super) fn validate_failures(&self, results: &Results, launcher: &Launcher) -> Result<()> {
        if !results.has_fault() || self.is_validated.load(Ordering::Relaxed) {
            return Ok(());
        }
        let Some(reference) = self.reference_program(launcher)? else {
            return Ok(());
        };
        let mut outcomes = results.outcomes.iter();
        let worst = self.exercise.rules.iter().filter_map(|rule| {
            let cases = rule.cases.iter().zip(outcomes.by_ref());
            let failing = cases.filter(|(_, outcome)| outcome.is_fault());
            let worst = failing.min_by_key(|&(case, outcome)| (outcome, case.input.stdin.len()));
            worst.map(|(case, _)| case)
        });
        self.try_reference(&reference, worst, launcher, Reader::Anyone)
    }

    /// The reference as a submission would be run. There is none if the exercise has none, if it does not build
    /// on this machine, or if it is built in, and so cannot have changed.
    fn reference_program(&self, launcher: &Launcher) -> Result<Option<Program>> {
        if self.exercise.reference.contents.is_empty() {
            return Ok(None);
        }
        Ok(
            match self.guide.reference(&self.exercise, &launcher.host)? {
                Ok(Reference::Program(program, _)) => Some(program.clone().for_grading()),
                Ok(Reference::Builtin(_)) => None,
                Err(cause) => {
                    let cause = super::guide::headline(cause);
                    (self.host.warnings)
                        .add(format!("the goldens are not checked against the {cause}"));
                    None
                }
            },
        )
    }

    fn try_reference<'a>(
        &self,
        reference: &Program,
        cases: impl Iterator<Item = &'a Case>,
        launcher: &Launcher,
        reader: Reader,
    ) -> Result<()> {
        let mut runner = Runner::new(launcher, reference)?;
        for case in cases {
            let limits = self.exercise.settings.limits.for_case(case);
            let trial = Judge::default().try_case(&mut runner, case, limits)?;
            // The limits are set for the students' language and method, and the reference may use slower ones.
            if trial.outcome.is_limit() {
                let name = plain::text(&case.name);
                (self.host.warnings).add(format!(
                    "the reference itself reaches a limit in case {name}"
                ));
                break;
            }
            if trial.outcome.is_fault() {
                bail!(self.complaint(case, &trial, reader));
            }
        }
        Ok(())
    }

    fn complaint(&self, case: &Case, trial: &Trial, reader: Reader) -> String {
        let name = plain::text(&case.name);
        let folder = self.exercise.origin.folder().unwrap_or("".as_ref());
        let folder = match reader {
            Reader::Anyone if folder.is_absolute() => self.exercise.name.clone(),
            _ => folder.display().to_string(),
        };
        let record = format!(
            "cotejo record {}",
            shlex::try_quote(&folder).unwrap_or_default()
        );
        let evidence = trial.fault.as_deref();
        match evidence.map(|evidence| (&evidence.fault, &evidence.stderr.text)) {
            Some((Fault::Ended(end), stderr)) if trial.outcome == Outcome::Crashed => {
                let details = match (reader, Uncaught::of(stderr)) {
                    (Reader::Teacher, _) => teacher::quoted(stderr),
                    (Reader::Anyone, Some((error, _))) => teacher::quoted(&error.summary()),
                    (Reader::Anyone, None) => String::new(),
                };
                format!(
                    "the reference itself {end} in case {name}, so there is no grade. Install what it needs on \
                     this machine, or mend it and run `{record}`{details}"
                )
            }
            _ => format!(
                "the reference itself fails case {name} ({}), so there is no grade. If the reference is right, \
                 `{record}` brings the goldens up to date; text that changes by itself, such as the date, \
                 goes under `masks` in exercise.toml",
                trial.outcome.code()
            ),
        }
    }
}
