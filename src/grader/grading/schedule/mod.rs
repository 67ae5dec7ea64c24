//! Runs the cases on several cores, and settles them as if they had run one by one.

mod order;
mod scheduler;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use scheduler::Scheduler;

use super::{Judge, Trial};
use crate::grader::compare::Difference;
use crate::grader::exercise::Exercise;
use crate::grader::model::{Outcome, Result, Time, until_deadline};
use crate::grader::runner::Executor;

#[derive(Default)]
pub struct Results {
    /// One for each case, in the exercise's order; none at all if nothing was run.
    pub outcomes: Vec<Outcome>,
    /// By rule: the place of its worst and then shortest failing visible case, and that case's trial.
    pub failures: BTreeMap<usize, (usize, Trial)>,
    /// By rule: its worst failing hidden case. These are never shown.
    pub hidden_failures: BTreeMap<usize, (usize, Trial)>,
    /// How many cases ended in a crash.
    pub crashes: usize,
    pub rewording: Option<Box<Difference>>,
    pub reads_after_finishing: bool,
    /// The longest times of any case that ended by itself.
    pub slowest: Time,
    /// By the keys that `exercise.toml` would need, each higher score.
    pub scores_with_keys: BTreeMap<String, f64>,
    pub gave_up: bool,
    pub ran_out_of_time: bool,
    /// The deadline cut off cases that could have raised the score, and the program is not to blame.
    pub is_undecided: bool,
}

impl Results {
    pub fn has_fault(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is_fault())
    }

    pub fn has_reached_a_limit(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is_limit())
    }

    pub fn all_crashed(&self) -> bool {
        self.crashes == self.outcomes.len()
    }
}

/// Each of up to `jobs` workers gets its program from `start`.
pub fn try_all<E: Executor>(
    exercise: &Exercise,
    judge: &Judge,
    start: impl Fn() -> Result<E> + Sync,
    jobs: usize,
) -> Result<Results> {
    let scheduler = Mutex::new(Scheduler::new(&exercise.rules));
    let lock =
        || -> MutexGuard<Scheduler> { scheduler.lock().unwrap_or_else(PoisonError::into_inner) };
    // A closure, so that the lock is released before the case runs.
    let next_case = || lock().next();
    let work = || -> Result<()> {
        let mut program = start()?;
        while let Some((index, case)) = next_case() {
            let limits = exercise.settings.limits.for_case(case);
            let trial = judge.try_case(&mut program, case, limits)?;
            lock().record(index, Some(trial));
        }
        Ok(())
    };
    let work = || work().inspect_err(|_| lock().is_closed = true);
    let others = jobs.min(exercise.cases().count()).saturating_sub(1);
    let endings = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..others).map(|_| scope.spawn(work)).collect();
        let own = work();
        let joined = workers.into_iter().map(|worker| worker.join());
        let joined =
            joined.map(|ending| ending.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        Vec::from_iter([own].into_iter().chain(joined))
    });
    for ending in endings {
        until_deadline(ending)?;
    }
    let scheduler = scheduler
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    Ok(scheduler.close(exercise.settings.wording_credit))
}

#[cfg(test)]
mod tests;
