//! Keeps a program's runs until all of them are in, since its reading is learned before any is judged.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::grader::grading::ending::bad_end;
use crate::grader::grading::judge::run_soonest;
use crate::grader::grading::{Judge, Trial};
use crate::grader::model::{Case, Limits, Outcome, Result, Rule};
use crate::grader::runner::{Executor, Observed};
use crate::grader::workers::locked;

#[derive(Default)]
pub struct Rehearsal {
    /// Each run, by the name of its case.
    runs: Mutex<HashMap<String, Observed>>,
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
        let observed = run_soonest(program, case, case.limits())?;
        let outcome = bad_end(case, &observed.run).map_or(Outcome::Passed, |(outcome, _)| outcome);
        let trial = Trial {
            outcome,
            ..Trial::passed(observed.run.time)
        };
        locked(&self.runs).insert(case.name.clone(), observed);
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
                .filter_map(|case| Some((case, runs.get(&case.name)?))),
        )
    }

    pub fn replay<F, E>(&self, start: F) -> Replay<'_, F, E> {
        Replay {
            rehearsal: self,
            start,
            program: None,
        }
    }
}

impl<E: Executor, F: Fn() -> Result<E>> Executor for Replay<'_, F, E> {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        if let Some(observed) = locked(&self.rehearsal.runs).remove(&case.name) {
            return Ok(observed);
        }
        let program = self.program.take().map_or_else(&self.start, Ok)?;
        run_soonest(self.program.insert(program), case, limits)
    }
}
