//! The stopwatch behind time limits: the real one, or one that only the script moves.

use std::time::{Duration, Instant};

pub enum Clock {
    Real { started: Instant },
    Virtual { elapsed: Duration },
}

impl Clock {
    /// The meaning of `--virtual-time`.
    pub fn from_flag(virtual_time: bool) -> Self {
        match virtual_time {
            true => Self::Virtual {
                elapsed: Duration::ZERO,
            },
            false => Self::Real {
                started: Instant::now(),
            },
        }
    }

    pub fn restart(&mut self) {
        match self {
            Self::Real { started } => *started = Instant::now(),
            Self::Virtual { elapsed } => *elapsed = Duration::ZERO,
        }
    }

    /// The time since the last restart.
    pub fn elapsed(&self) -> Duration {
        match self {
            Self::Real { started } => started.elapsed(),
            Self::Virtual { elapsed } => *elapsed,
        }
    }

    /// Moves a virtual clock if `input` is `@SECONDS`; false if `input` is an answer instead.
    pub fn obeys(&mut self, input: &str) -> bool {
        let (Self::Virtual { elapsed }, Some(wait)) = (self, wait(input)) else {
            return false;
        };
        *elapsed = elapsed.saturating_add(wait);
        true
    }
}

/// A wait too long to count is as long as can be counted.
fn wait(input: &str) -> Option<Duration> {
    let digits = input.strip_prefix('@')?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().map_or(Duration::MAX, Duration::from_secs))
}
