//! Runs the cases on several cores, and settles them as if they had run one by one.

mod order;
mod results;
mod scheduler;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

pub use results::Results;
use scheduler::Scheduler;

use super::{Judge, Trial};
use crate::grader::grading::ending::bad_end;
use crate::grader::model::{Case, Limits, Outcome, Result, Rule, until_deadline};
use crate::grader::runner::{Executor, Observed};
use crate::grader::workers::{self, locked};

/// Tries a program on the cases of `rules`, with `judge` as it is. Each of up to `jobs` workers gets its own copy of the
/// program from `start`. Each run that counts is shown to `watch`.
pub fn try_all<E: Executor>(
    rules: &[Rule],
    judge: &Judge,
    start: impl Fn() -> Result<E> + Sync,
    jobs: usize,
    watch: impl Fn(&Case, &Observed) + Sync,
) -> Result<Results> {
    in_turn(rules, judge, start, jobs, |program, case| {
        let (trial, observed) = judge.observe(program, case, case.limits())?;
        watch(case, &observed);
        Ok(trial)
    })
}

/// As [`try_all`], for a student's program. If results are read, the judge first learns how from all the outputs.
pub fn read_and_try_all<E: Executor>(
    rules: &[Rule],
    judge: &Judge,
    start: impl Fn() -> Result<E> + Sync,
    jobs: usize,
    watch: impl Fn(&Case, &Observed) + Sync,
) -> Result<Results> {
    if !rules.iter().flat_map(Rule::cases).any(Case::reads_results) {
        return try_all(rules, judge, start, jobs, watch);
    }
    let (judge, runs) = rehearse(rules, judge, &start, jobs)?;
    let runs = Mutex::new(runs);
    try_all(rules, &judge, || Ok(replay(&runs, &start)), jobs, watch)
}

/// Runs the cases, and returns the judge that has learned from them how to read the program. Also returns each run, by
/// the name of its case.
pub fn rehearse<E: Executor>(
    rules: &[Rule],
    judge: &Judge,
    start: impl Fn() -> Result<E> + Sync,
    jobs: usize,
) -> Result<(Judge, HashMap<String, Observed>)> {
    let runs = Mutex::new(HashMap::new());
    let ends = in_turn(rules, judge, start, jobs, |program, case| {
        let observed = program.run_soonest(case, case.limits())?;
        // How a run ends is all that decides which cases are skipped.
        let outcome = bad_end(case, &observed.run).map_or(Outcome::Passed, |(outcome, _)| outcome);
        let trial = Trial {
            outcome,
            ..Trial::passed(observed.run.time)
        };
        locked(&runs).insert(case.name.clone(), observed);
        Ok(trial)
    })?;
    // One worker alone would not have run the cases that are skipped, and `--jobs` must not change the reading.
    let mut runs = std::mem::take(&mut *locked(&runs));
    for (case, outcome) in ends.cases(rules) {
        if outcome == Outcome::Skipped {
            runs.remove(&case.name);
        }
    }
    Ok((ends.judge_of(rules, &runs), runs))
}

/// A program that first gives the `runs` that were made beforehand, each once, by the names of their cases. The real
/// one is started only for a run that is not there.
pub fn replay<E: Executor>(
    runs: &Mutex<HashMap<String, Observed>>,
    start: impl Fn() -> Result<E>,
) -> impl Executor {
    Replay {
        runs,
        start,
        program: None,
    }
}

struct Replay<'a, F, E> {
    runs: &'a Mutex<HashMap<String, Observed>>,
    start: F,
    program: Option<E>,
}

impl<E: Executor, F: Fn() -> Result<E>> Executor for Replay<'_, F, E> {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        if let Some(observed) = locked(self.runs).remove(&case.name) {
            return Ok(observed);
        }
        let program = self.program.take().map_or_else(&self.start, Ok)?;
        self.program.insert(program).run_soonest(case, limits)
    }
}

/// Hands the cases out to `work`, and settles the trials that it returns.
fn in_turn<E>(
    rules: &[Rule],
    judge: &Judge,
    start: impl Fn() -> Result<E> + Sync,
    jobs: usize,
    work: impl Fn(&mut E, &Case) -> Result<Trial> + Sync,
) -> Result<Results> {
    let scheduler = Mutex::new(Scheduler::new(rules));
    let count = rules.iter().flat_map(Rule::cases).count();
    let next = || locked(&scheduler).next();
    let settle = |program: &mut E, (index, case)| {
        let trial = work(program, case)?;
        locked(&scheduler).record(index, Some(trial));
        Ok(())
    };
    until_deadline(workers::drain(jobs, count, |_| start(), next, settle))?;
    let scheduler = scheduler
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    Ok(Results {
        judge: judge.clone(),
        ..scheduler.close(judge.wording_credit)
    })
}

#[cfg(test)]
mod tests;
