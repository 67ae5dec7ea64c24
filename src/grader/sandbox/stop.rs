//! The two reasons to drop everything: a signal such as Ctrl-C, and `--deadline`.
//!
//! Both travel up as an error, so that supervisors and folders are cleaned up on the way.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    Signal(i32),
    Deadline,
}

impl Stopped {
    pub fn of(error: &anyhow::Error) -> Option<Self> {
        error.downcast_ref().copied()
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Signal(_) => "interrupted",
            Self::Deadline => "the deadline came before the score was known; raise --deadline",
        })
    }
}

impl std::error::Error for Stopped {}

/// Reaching the deadline ends a step without failing it: what was found until then stands.
pub fn until_deadline<T>(step: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
    match step {
        Err(error) if Stopped::of(&error) == Some(Stopped::Deadline) => Ok(None),
        result => result.map(Some),
    }
}

#[derive(Clone)]
pub struct Stop {
    signal: Arc<AtomicUsize>,
    deadline: Option<Instant>,
}

impl Stop {
    /// Starts catching the signals that would otherwise end the process on the spot.
    pub fn on_signals() -> std::io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            if number != SIGHUP || !is_under_nohup() {
                signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
            }
        }
        Ok(Self {
            signal,
            deadline: None,
        })
    }

    /// Returns a copy whose deadline is `time` from now. A deadline that is set already stays.
    pub fn within(&self, time: Option<Duration>) -> Self {
        Self {
            signal: Arc::clone(&self.signal),
            deadline: self.deadline.or_else(|| Instant::now().checked_add(time?)),
        }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        match self.signal.load(Ordering::Relaxed) {
            0 if self.deadline.is_some_and(|end| Instant::now() >= end) => Err(Stopped::Deadline),
            0 => Ok(()),
            number => Err(Stopped::Signal(number as i32)),
        }
    }
}

#[allow(unsafe_code)]
fn is_under_nohup() -> bool {
    // SAFETY: zero is valid for `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
