//! Keeps a program's runs until all of them are in, since its reading is learned before any is judged.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::grader::grading::ending::bad_end;
use crate::grader::grading::{Judge, Trial};
use crate::grader::model::{Case, Limits, Outcome, Result, Rule};
use crate::grader::runner::{Executor, Observed};
use crate::grader::workers::locked;

#[derive(Default)]
pub struct Rehearsal {
    /// By the name of its case, each run and whether it was a warm one.
    runs: Mutex<HashMap<String, (Observed, bool)>>,
    /// A cold run has printed something other than the warm one before it.
    has_changed: AtomicBool,
}

/// Gives the runs of a rehearsal again. The program itself is started only for one that is not there.
pub struct Replay<'a, F, E> {
    rehearsal: &'a Rehearsal,
    start: F,
    program: Option<E>,
}

impl Rehearsal {
    /// Runs `case`, and judges only how it ended. That is all that decides which cases are skipped.
    pub fn run(&self, program: &mut impl Executor, case: &Case) -> Result<Trial> {
        let (observed, is_warm) = match program.run_warm(case, case.limits())? {
            Some(observed) => (observed, true),
            None => (program.run(case, case.limits())?, false),
        };
        let outcome = bad_end(case, &observed.run).map_or(Outcome::Passed, |(outcome, _)| outcome);
        let trial = Trial {
            outcome,
            ..Trial::passed(observed.run.time)
        };
        locked(&self.runs).insert(case.name.clone(), (observed, is_warm));
        Ok(trial)
    }

    /// Drops the runs that one worker alone would not have made, so that `--jobs` cannot change the reading.
    pub fn forget_skipped<'a>(&self, cases: impl Iterator<Item = (&'a Case, Outcome)>) {
        for (case, _) in cases.filter(|&(_, outcome)| outcome == Outcome::Skipped) {
            locked(&self.runs).remove(&case.name);
        }
    }

    pub fn teach(&self, judge: &Judge, rules: &[Rule]) -> Judge {
        let runs = locked(&self.runs);
        judge.having_read(
            rules
                .iter()
                .flat_map(Rule::cases)
                .filter_map(|case| Some((case, &runs.get(&case.name)?.0))),
        )
    }

    /// The cases that must be run again, since a warm run never fails a student.
    pub fn failing_warm_runs<'a>(&self, judge: &Judge, rules: &'a [Rule]) -> Vec<&'a Case> {
        let runs = locked(&self.runs);
        let fails = |case: &&Case| {
            runs.get(&case.name).is_some_and(|(observed, is_warm)| {
                *is_warm && judge.judge(case, observed).outcome != Outcome::Passed
            })
        };
        rules.iter().flat_map(Rule::cases).filter(fails).collect()
    }

    pub fn run_cold(&self, program: &mut impl Executor, case: &Case) -> Result<()> {
        let cold = program.run(case, case.limits())?;
        let printed = cold.run.stdout.clone();
        let warm = locked(&self.runs).insert(case.name.clone(), (cold, false));
        self.has_changed.fetch_or(
            warm.is_some_and(|(warm, _)| warm.run.stdout != printed),
            Ordering::Relaxed,
        );
        Ok(())
    }

    pub fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    pub fn replay<F, E>(&self, start: F) -> Replay<'_, F, E> {
        Replay {
            rehearsal: self,
            start,
            program: None,
        }
    }

    /// Hands over the run of `case`, once, if it is of this kind.
    fn take(&self, case: &Case, is_warm: bool) -> Option<Observed> {
        let mut runs = locked(&self.runs);
        runs.get(&case.name).filter(|run| run.1 == is_warm)?;
        runs.remove(&case.name).map(|(observed, _)| observed)
    }
}

impl<E: Executor, F: Fn() -> Result<E>> Executor for Replay<'_, F, E> {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        if let Some(observed) = self.rehearsal.take(case, false) {
            return Ok(observed);
        }
        let program = self.program.take().map_or_else(&self.start, Ok)?;
        self.program.insert(program).run(case, limits)
    }

    fn run_warm(&mut self, case: &Case, _: Limits) -> Result<Option<Observed>> {
        Ok(self.rehearsal.take(case, true))
    }
}
