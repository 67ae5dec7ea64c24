//! The authoring context: an exercise with its reference and the machine's cores: what `record`, `generate` and `strength` work on.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use super::{Oracle, Reference};
use crate::grader::exercise::Exercise;
use crate::grader::model::{Case, Result, ensure};
use crate::grader::sandbox::Launcher;
use crate::grader::workers;
use crate::grader::workers::locked;

/// How many rounds of how many runs show that a program does not vary, or all the ways in which it does.
const ROUNDS: (usize, usize) = (2, 1);
const ROUNDS_FOR_ALTERNATIVES: (usize, usize) = (12, 3);
const MOST_ALTERNATIVES: usize = 16;

/// The different outputs that the reference has given for one case, by their masked text.
#[derive(Default)]
pub struct Alternatives(pub BTreeMap<Vec<u8>, Vec<u8>>);

impl Alternatives {
    pub fn add(&mut self, case: &Case, output: Vec<u8>) -> Result<()> {
        let masked = case.comparison.masks.apply(&output).into_owned();
        self.0.entry(masked).or_insert(output);
        ensure!(
            self.0.len() <= MOST_ALTERNATIVES,
            "the reference gave more than {MOST_ALTERNATIVES} different outputs; give it a fixed seed"
        );
        Ok(())
    }
}

pub struct AuthoringContext {
    pub exercise: Exercise,
    pub reference: Reference,
    pub launcher: Launcher,
    pub jobs: usize,
}

impl AuthoringContext {
    pub fn oracle(&self) -> Result<Oracle<'_>> {
        Oracle::new(&self.exercise, &self.reference, &self.launcher)
    }

    /// The result of `work` for each item, in order.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&mut Oracle, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        workers::spread(
            items,
            self.jobs,
            &self.launcher.host.stop,
            |_| self.oracle(),
            work,
        )
    }

    /// Calls `run` for each item as often as it takes to see whether the reference varies, or, with `alternatives`, all
    /// that it may print. Returns what the calls for each item have gathered.
    pub fn in_rounds<T: Sync, S: Default + Send>(
        &self,
        items: &[T],
        alternatives: bool,
        run: impl Fn(&mut Oracle, &T, &mut S) -> Result<()> + Sync,
    ) -> Result<Vec<S>> {
        let (rounds, runs) = match self.reference.tosses() {
            Some(tosses) => (1, tosses),
            None if alternatives => ROUNDS_FOR_ALTERNATIVES,
            None => ROUNDS,
        };
        let states: Vec<_> = items.iter().map(|item| (item, Mutex::default())).collect();
        for round in 0..rounds {
            if round > 0 {
                wait_for_a_second_after(SystemTime::now());
            }
            self.each(&states, |oracle, (item, state)| {
                (0..runs).try_for_each(|_| run(oracle, item, &mut locked(state)))
            })?;
        }
        Ok(states
            .iter()
            .map(|(_, state)| std::mem::take(&mut *locked(state)))
            .collect())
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
