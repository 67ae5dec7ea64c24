//! Runs the cases on several cores, and settles them as if they had run one by one.

mod order;
mod rehearsal;
mod results;
mod scheduler;

use std::sync::{Mutex, PoisonError};

use rehearsal::Rehearsal;
pub use results::Results;
use scheduler::Scheduler;

use super::{Judge, Trial};
use crate::grader::model::{Case, Result, Rule, until_deadline};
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
    let rehearsal = Rehearsal::default();
    let ends = in_turn(rules, judge, &start, jobs, |program, case| {
        rehearsal.run(program, case)
    })?;
    let judge = rehearsal.teach(rules, &ends);
    try_all(rules, &judge, || Ok(rehearsal.replay(&start)), jobs, watch)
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
