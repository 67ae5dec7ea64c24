//! Spreads a list over the cores, with a progress bar if stderr is a terminal.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::grader::model::{Error, Result, Stopped};
use crate::grader::sandbox::Stop;

const BAR: &str = "{prefix} [{bar:30}] {pos}/{len}, {eta} left";

/// The result of `work` for each item, in order. The first error ends it.
///
/// `work` is also told how many cores it may use: more than one if there are fewer items than `jobs`.
pub fn map<T: Sync, R: Send>(
    label: &'static str,
    items: &[T],
    jobs: usize,
    stop: &Stop,
    work: impl Fn(&T, usize) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let bar = bar(label, items.len())?;
    let counted = |&mut cores: &mut usize, item: &T| work(item, cores).inspect(|_| bar.inc(1));
    spread(items, jobs, stop, Ok, counted)
}

/// A progress bar on stderr, which is cleared when it is dropped.
pub fn bar(label: &'static str, length: usize) -> Result<ProgressBar> {
    let bar = ProgressBar::new(length as u64)
        .with_style(ProgressStyle::with_template(BAR)?.progress_chars("=> "))
        .with_prefix(label)
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    Ok(bar)
}

/// Maps `items` on up to `jobs` threads, with no progress bar. Each thread gets its own state from `start`,
/// which is told how many cores that thread has. Of several errors, the earliest item's is returned.
pub fn spread<T: Sync, S, R: Send>(
    items: &[T],
    jobs: usize,
    stop: &Stop,
    start: impl Fn(usize) -> Result<S> + Sync,
    work: impl Fn(&mut S, &T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < items.len());
    drain(jobs, items.len(), start, take, |own, index| {
        stop.check()?;
        let result = work(own, &items[index]);
        if result.is_err() {
            next.store(items.len(), Ordering::Relaxed);
        }
        locked(&results).insert(index, result);
        Ok(())
    })?;
    let results = std::mem::take(&mut *locked(&results));
    results.into_values().collect()
}

/// The one loop that runs things in parallel. Each of up to `jobs` threads makes its state with `start`, and then does
/// the `work` of whatever is `next`, until nothing is left or some thread fails. There are at most `count` items.
pub fn drain<T, S>(
    jobs: usize,
    count: usize,
    start: impl Fn(usize) -> Result<S> + Sync,
    next: impl Fn() -> Option<T> + Sync,
    work: impl Fn(&mut S, T) -> Result<()> + Sync,
) -> Result<()> {
    let failures = Mutex::new(Vec::new());
    let run = |cores| {
        let mut own = start(cores)?;
        while locked(&failures).is_empty()
            && let Some(item) = next()
        {
            work(&mut own, item)?;
        }
        Ok(())
    };
    let worker = |cores| run(cores).unwrap_or_else(|error| locked(&failures).push(error));
    thread::scope(|scope| {
        let mut shares = shares(jobs, count);
        let own = shares.next();
        for cores in shares {
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, move || worker(cores)) {
                locked(&failures).push(Error::from(cause));
            }
        }
        own.into_iter().for_each(worker);
    });
    // Callers carry on after a deadline, so it must not hide another thread's error.
    let failures = std::mem::take(&mut *locked(&failures));
    let is_deadline = |error: &Error| matches!(error, Error::Stopped(Stopped::Deadline));
    failures
        .into_iter()
        .min_by_key(is_deadline)
        .map_or(Ok(()), Err)
}

/// Locks `mutex`. A thread that panics ends the whole command, so a poisoned lock needs no care.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The cores of each worker.
fn shares(jobs: usize, items: usize) -> impl Iterator<Item = usize> {
    let workers = jobs.min(items);
    (0..workers).map(move |worker| jobs / workers + usize::from(worker < jobs % workers))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_core_goes_to_some_worker() {
        let shares = |jobs, items| Vec::from_iter(shares(jobs, items));
        assert_eq!(shares(2, 300), [1, 1]);
        assert_eq!(shares(8, 3), [3, 3, 2]);
        assert_eq!(shares(8, 1), [8]);
        assert!(shares(8, 0).is_empty());
    }
}
