//! Keeps a program's runs until all of them are in, since its reading is learned before any is judged.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Results;
use crate::grader::grading::ending::bad_end;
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
        let observed = program.run_soonest(case, case.limits())?;
        let outcome = bad_end(case, &observed.run).map_or(Outcome::Passed, |(outcome, _)| outcome);
        let trial = Trial {
            outcome,
            ..Trial::passed(observed.run.time)
        };
        locked(&self.runs).insert(case.name.clone(), observed);
        Ok(trial)
    }

    /// Returns the judge that has read the runs. Those of the cases that `ends` skips are dropped first: one worker
    /// alone would not have made them, and `--jobs` must not change the reading.
    pub fn teach(&self, rules: &[Rule], ends: &Results) -> Judge {
        let mut runs = locked(&self.runs);
        for (case, outcome) in ends.cases(rules) {
            if outcome == Outcome::Skipped {
                runs.remove(&case.name);
            }
        }
        ends.judge_of(rules, &runs)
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
        self.program.insert(program).run_soonest(case, limits)
    }
}
