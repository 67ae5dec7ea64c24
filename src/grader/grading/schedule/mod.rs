//! Runs the cases on several cores, and settles them as if they had run one by one.

mod order;
mod results;
mod scheduler;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

pub use results::Results;
use scheduler::Scheduler;

use super::Judge;
use crate::grader::exercise::Exercise;
use crate::grader::model::{Case, Outcome, Result, Rule, until_deadline};
use crate::grader::runner::{Executor, Observed};
use crate::grader::workers;
use crate::grader::workers::locked;

/// Tries a program on the cases of `rules`. Each of up to `jobs` workers gets its own copy of it from `start`. Each run
/// that fails is shown to `watch`, with the number of its rule.
pub fn try_all<E: Executor>(
    rules: &[Rule],
    judge: &Judge,
    start: impl Fn() -> Result<E> + Sync,
    jobs: usize,
    watch: impl Fn(usize, &Case, Outcome, &Observed) + Sync,
) -> Result<Results> {
    let scheduler = Mutex::new(Scheduler::new(rules));
    let count = rules.iter().flat_map(Rule::cases).count();
    let next = || locked(&scheduler).next();
    until_deadline(workers::drain(
        jobs,
        count,
        |_| start(),
        next,
        |program, (index, rule, case)| {
            let (trial, observed) = judge.observe(program, case, case.limits())?;
            if trial.outcome.is_fault() {
                watch(rule, case, trial.outcome, &observed);
            }
            locked(&scheduler).record(index, Some(trial));
            Ok(())
        },
    ))?;
    let scheduler = scheduler
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    Ok(scheduler.close(judge.wording_credit))
}

#[cfg(test)]
mod tests;
