//! What a supervisor needs of the system. The defaults are for one that shows nothing of a running program:
//! there the kernel's limits and the totals at the end do the watching.

use std::io;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::process::Pid;

use crate::grader::sandbox::protocol::Job;

/// What a program and its descendants use now.
#[derive(Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory: u64,
}

/// What one process has used, without its children.
#[derive(Clone, Copy, Default)]
pub struct Footprint {
    pub cpu: Duration,
    /// Resident bytes, now and at the most.
    pub resident: u64,
    pub peak: u64,
}

pub trait System {
    fn spawn(&self, job: &Job, stdio: [BorrowedFd; 3]) -> io::Result<Pid>;

    /// A program that is asleep and silent this long waits for a line in some way that cannot be seen.
    fn quiet(&self) -> Duration;

    fn usage(&self, _memory_limit: u64) -> Usage {
        Usage::default()
    }

    fn largest_stack(&self) -> u64 {
        0
    }

    fn own_peak_memory(&self) -> u64 {
        0
    }

    fn time_starved(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether all the program's processes sleep. A system that cannot tell says yes, and silence decides.
    fn is_asleep(&self) -> bool {
        true
    }

    fn is_reading(&self) -> bool {
        false
    }

    /// Whether a program that computes in silence can be told from one that sleeps.
    fn sees_threads(&self) -> bool {
        false
    }

    /// Whether one of the program's threads has a core, or is waiting for a core or for the disk.
    fn is_working(&self) -> bool {
        false
    }

    /// For a program that is not in a read of the terminal with this device number: how long it must stay silent to
    /// count as waiting for a line. `None` if it is seen to wait for something else.
    fn patience(&self, _terminal: u64) -> Option<Duration> {
        Some(self.quiet())
    }

    fn kill_strays(&self) {}

    fn can_keep_a_server(&self) -> bool {
        false
    }

    fn footprint_of_the_only(&self, _: Pid) -> Option<Footprint> {
        None
    }
}
