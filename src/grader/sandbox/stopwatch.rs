//! Where the time of one grading goes.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// If it is set, each grading ends by telling its times.
const TELL: &str = "COTEJO_TELL_TIMES";

#[derive(Clone, Copy)]
pub enum Stage {
    Build,
    /// Running the cases, and any second try.
    Cases,
    /// Shrinking the failures, and building the reference for that.
    Shrinking,
    Replay,
    Memory,
    Rest,
}

const NAMES: [&str; 6] = ["build", "cases", "shrinking", "replay", "memory", "rest"];

/// Times the stages of a grading. Each moment counts for the stage that was last entered.
pub struct Stopwatch(Mutex<(Stage, Instant, [f64; NAMES.len()])>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Mutex::new((
            Stage::Rest,
            Instant::now(),
            Default::default(),
        )))
    }

    pub fn enter(&self, next: Stage) {
        let (stage, since, seconds) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        seconds[*stage as usize] += since.elapsed().as_secs_f64();
        (*stage, *since) = (next, Instant::now());
    }

    /// The seconds of each stage, or `None` unless `COTEJO_TELL_TIMES` is set.
    pub fn summary(&self) -> Option<String> {
        std::env::var_os(TELL)?;
        self.enter(Stage::Rest);
        let (.., seconds) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let parts = NAMES.iter().zip(seconds);
        let parts = Vec::from_iter(parts.map(|(name, seconds)| format!("{name} {seconds:.3}")));
        Some(format!("seconds: {}", parts.join(", ")))
    }
}
