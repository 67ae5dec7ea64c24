//! Spreads a list over the cores, with a progress bar if stderr is a terminal.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::grader::model::Result;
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

/// It is gone from the screen once it is dropped.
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
    let next = AtomicUsize::new(0);
    let leave_the_rest = |_: &_| next.store(items.len(), Ordering::Relaxed);
    let worker = |cores: usize| -> Result<Vec<(usize, Result<R>)>> {
        let (mut own, mut done) = (start(cores).inspect_err(leave_the_rest)?, Vec::new());
        loop {
            stop.check()?;
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else {
                return Ok(done);
            };
            done.push((index, work(&mut own, item).inspect_err(leave_the_rest)));
        }
    };
    let mut results = thread::scope(|scope| {
        let spawn = |cores| thread::Builder::new().spawn_scoped(scope, move || worker(cores));
        let threads: Vec<_> = shares(jobs, items.len())
            .map(spawn)
            .collect::<Result<_, _>>()?;
        let mut results = Vec::new();
        for thread in threads {
            let ended = thread.join();
            results.extend(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Result::<_>::Ok(results)
    })?;
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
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
