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

    fn kill_strays(&self) {}

    fn can_keep_a_server(&self) -> bool {
        false
    }

    fn footprint_of_the_only(&self, _: Pid) -> Option<Footprint> {
        None
    }
}
