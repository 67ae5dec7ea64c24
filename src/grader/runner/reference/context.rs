//! The authoring context: an exercise with its reference and the machine's cores: what `record`, `generate` and `strength` work on.

use std::time::{Duration, SystemTime};

use super::{Oracle, Reference};
use crate::grader::exercise::Exercise;
use crate::grader::model::Result;
use crate::grader::sandbox::Launcher;
use crate::grader::workers;

/// How many rounds of how many runs show that a program does not vary, or all the ways in which it does.
const ROUNDS: (usize, usize) = (2, 1);
const ROUNDS_FOR_ALTERNATIVES: (usize, usize) = (12, 3);
pub const MOST_ALTERNATIVES: usize = 16;

pub struct AuthoringContext<'a> {
    pub exercise: &'a Exercise,
    pub reference: &'a Reference,
    pub launcher: &'a Launcher,
    pub jobs: usize,
}

impl<'a> AuthoringContext<'a> {
    pub fn oracle(&self) -> Result<Oracle<'a>> {
        Oracle::new(self.exercise, self.reference, self.launcher)
    }

    /// The result of `work` for each item, in order.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Oracle<'a>, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        workers::spread(
            items,
            self.jobs,
            &self.launcher.host.stop,
            |_| self.oracle(),
            work,
        )
    }

    /// Calls `run` for each item as often as it takes to see whether the reference varies, or, with
    /// `alternatives`, all that it may print.
    pub fn in_rounds<T: Sync>(
        &self,
        items: &[T],
        alternatives: bool,
        run: impl Fn(&mut Oracle<'a>, &T) -> Result<()> + Sync,
    ) -> Result<()> {
        let (rounds, runs) = match self.reference.tosses() {
            Some(tosses) => (1, tosses),
            None if alternatives => ROUNDS_FOR_ALTERNATIVES,
            None => ROUNDS,
        };
        for round in 0..rounds {
            if round > 0 {
                wait_for_a_second_after(SystemTime::now());
            }
            self.each(items, |oracle, item| {
                (0..runs).try_for_each(|_| run(oracle, item))
            })?;
        }
        Ok(())
    }
}

/// A program seeded from the clock changes only when the clock's second does.
pub fn wait_for_a_second_after(moment: SystemTime) {
    // `time()` follows the clock a tick late.
    const LAG: Duration = Duration::from_millis(20);
    let since_epoch = |time: SystemTime| {
        time.duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default()
    };
    let next = Duration::from_secs(since_epoch(moment).as_secs() + 1) + LAG;
    std::thread::sleep(
        next.saturating_sub(since_epoch(SystemTime::now()))
            .min(Duration::from_secs(2)),
    );
}
