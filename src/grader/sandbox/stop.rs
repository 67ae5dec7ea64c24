//! Tells running work when to stop: on a signal such as Ctrl-C, or at `--deadline`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::grader::model::Stopped;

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
