//! Tries the reference on the exercise's own cases, so that nobody loses points to a golden that is out of date
//! or to a package that the machine lacks. An error here means that there is no grade.

use std::collections::HashSet;
use std::sync::{MutexGuard, PoisonError};

use super::{Attempt, Grader, guide};
use crate::grader::grading::Trial;
use crate::grader::grading::evidence::Fault;
use crate::grader::grading::schedule::Results;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{Case, Outcome, Result, Stopped, bail, until_deadline};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{self, Reference, ReferenceSource};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::text::{plain, teacher};

/// After the reference has reached a limit in so many cases, one grading waits for it no more.
const MOST_LIMITS: usize = 3;

/// Who reads the error. In a bundle it is the student, who must not see the reference's code or output.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    Teacher,
    Anyone,
}

impl Grader {
    /// Tries the reference on every case, before a class is graded or a bundle is made.
    pub fn validate_reference(&self, jobs: usize) -> Result<()> {
        let launcher = self.host.launcher(None)?;
        match self.reference_program(&launcher)? {
            Some((program, source)) => {
                self.grade_reference(program, source, jobs, Audience::Teacher)
            }
            None => Ok(()),
        }
    }

    /// Validates a submission's failures. If the deadline comes first there is no grade, unless the program itself
    /// used up the time: such a program must get its grade.
    pub(super) fn validate_in_time(
        &self,
        results: &Results,
        launcher: &Launcher,
        jobs: usize,
    ) -> Result<()> {
        if until_deadline(self.validate_failures(results, launcher, jobs))?.is_none() {
            if !results.has_reached_a_limit() {
                return Err(Stopped::Deadline.into());
            }
            self.host
                .warnings
                .add("the deadline came before the goldens were checked against the reference");
        }
        Ok(())
    }

    /// Tries the reference on the worst failing case of each rule. One failure decides a rule's score, so if the
    /// reference passes that case, the score stands whatever the other goldens say.
    fn validate_failures(&self, results: &Results, launcher: &Launcher, jobs: usize) -> Result<()> {
        let (mut outcomes, mut doubtful) = (results.outcomes.iter(), Vec::new());
        for rule in &self.exercise.rules {
            let cases = rule.cases.iter().zip(outcomes.by_ref());
            let failing = cases.filter(|(_, outcome)| outcome.is_fault());
            let worst = failing.min_by_key(|&(case, outcome)| (outcome, case.input.stdin.len()));
            doubtful.extend(worst.map(|(case, _)| case));
        }
        doubtful.retain(|case| !self.validated().contains(&case.name));
        if doubtful.is_empty() {
            return Ok(());
        }
        let Some((program, source)) = self.reference_program(launcher)? else {
            return Ok(());
        };
        let (mut runner, mut limits_reached) = (Runner::new(launcher, &program)?, 0);
        for case in doubtful {
            if limits_reached == MOST_LIMITS || self.validated().contains(&case.name) {
                continue;
            }
            let limits = self.exercise.settings.limits.for_case(case);
            let trial = self.judge.try_case(&mut runner, case, limits)?;
            limits_reached += usize::from(trial.outcome.is_limit());
            if !self.note_validated(case, trial.outcome) {
                // It may only need a second try, as a submission may.
                self.grade_reference(program.clone(), source, jobs, Audience::Anyone)?;
                if !self.validated().contains(&case.name) {
                    bail!(self.complaint(case, &trial, Audience::Anyone));
                }
            }
        }
        Ok(())
    }

    /// Grades the reference as a copy of it would be graded, and fails on the first case in which it is wrong.
    fn grade_reference(
        &self,
        program: Program,
        source: &ReferenceSource,
        jobs: usize,
        audience: Audience,
    ) -> Result<()> {
        let builder = reference::builder(&self.exercise, &source.launcher);
        let results = self.try_all(&source.launcher, &program, jobs)?;
        if results.ran_out_of_time {
            return Err(Stopped::Deadline.into());
        }
        let mut attempt = Attempt::new(program, results);
        if attempt.results.has_fault() {
            self.try_again(&mut attempt, &builder, &source.choice, jobs)?;
        }
        for (case, &outcome) in self.exercise.cases().zip(&attempt.results.outcomes) {
            if outcome != Outcome::Skipped && !self.note_validated(case, outcome) {
                let mut runner = Runner::new(&source.launcher, &attempt.program)?;
                let limits = self.exercise.settings.limits.for_case(case);
                let trial = self.judge.try_case(&mut runner, case, limits)?;
                bail!(self.complaint(case, &Trial { outcome, ..trial }, audience));
            }
        }
        Ok(())
    }

    /// Takes the reference's `outcome` in `case`, and says whether the golden stands. It does at a limit too:
    /// those are set for the students' language and method, and the reference may use slower ones.
    fn note_validated(&self, case: &Case, outcome: Outcome) -> bool {
        if outcome.is_limit() {
            let warning =
                "the reference itself reaches a limit, so some goldens are not checked against it";
            self.host.warnings.add(warning);
        }
        let stands = outcome.is_limit() || !outcome.is_fault();
        if stands {
            self.validated().insert(case.name.clone());
        }
        stands
    }

    fn validated(&self) -> MutexGuard<'_, HashSet<String>> {
        self.validated
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// The reference as a submission would be run. There is none if the exercise has none, if it does not build
    /// on this machine, or if it is built in, and so cannot have changed.
    fn reference_program(
        &self,
        launcher: &Launcher,
    ) -> Result<Option<(Program, &ReferenceSource)>> {
        if self.exercise.reference.is_empty() {
            return Ok(None);
        }
        match self.guide.reference(&self.exercise, &launcher.host)? {
            Ok(Reference::Program(program, Some(source))) => {
                Ok(Some((program.clone().for_grading(), source)))
            }
            Ok(_) => Ok(None),
            Err(cause) => {
                let cause = guide::headline(cause);
                let warning = format!("the goldens are not checked against the {cause}");
                self.host.warnings.add(warning);
                Ok(None)
            }
        }
    }

    fn complaint(&self, case: &Case, trial: &Trial, audience: Audience) -> String {
        let name = plain::text(&case.name);
        let folder = self.exercise.origin.folder().unwrap_or("".as_ref());
        let folder = match audience {
            Audience::Anyone if folder.is_absolute() => self.exercise.name.clone(),
            _ => folder.display().to_string(),
        };
        let record = format!(
            "cotejo record {}",
            shlex::try_quote(&folder).unwrap_or_default()
        );
        if let Some(evidence) = trial
            .fault
            .as_ref()
            .filter(|_| trial.outcome == Outcome::Crashed)
            && let Fault::Ended(end) = evidence.fault
        {
            let details = match (audience, Uncaught::of(&evidence.stderr.text)) {
                (Audience::Teacher, _) => teacher::quoted(&evidence.stderr.text),
                (Audience::Anyone, Some((error, _))) => teacher::quoted(&error.summary()),
                (Audience::Anyone, None) => String::new(),
            };
            return format!(
                "the reference itself {end} in case {name}, so there is no grade. Install what it needs on this \
                 machine, or mend it and run `{record}`{details}"
            );
        }
        let cure = match case.partial_golden() {
            Some(file) => format!(
                "correct {}, or delete it and run `{record}`",
                plain::text(file)
            ),
            None => format!("`{record}` brings the goldens up to date"),
        };
        format!(
            "the reference itself fails case {name} ({}), so there is no grade. If the reference is right, {cure}; \
             text that changes by itself, such as the date, goes under `masks` in exercise.toml",
            trial.outcome.code()
        )
    }
}
