//! One running program: its limits, its end, and the end of everything it started.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::streams::read_ready;
use super::system::{Footprint, System};
use crate::grader::model::{End, Limits, Time};
use crate::grader::sandbox::STACK_OVERFLOW;
use crate::grader::sandbox::protocol::{Failure, Job};

pub struct Supervisor {
    /// Readable during a run only when the grader wants it ended, or has died.
    pub grader: UnixStream,
    /// Readable when a child has ended.
    pub child_ended: UnixStream,
    pub system: Box<dyn System>,
}

/// How often CPU and memory are read. The kernel's own totals are checked at the end as well.
pub const TICK: Duration = Duration::from_millis(10);
/// However busy the machine, a run ends after this many times its wall limit.
const STARVATION_FACTOR: u32 = 20;

pub struct Process<'a> {
    supervisor: &'a Supervisor,
    /// The process's id, or `None` once it is reaped.
    pid: Option<Pid>,
    limits: Limits,
    started: Instant,
    checked: Instant,
}

impl<'a> Process<'a> {
    pub fn start(
        supervisor: &'a Supervisor,
        job: &Job,
        stdio: [BorrowedFd; 3],
    ) -> Result<Self, Failure> {
        let pid = supervisor.system.spawn(job, stdio);
        let pid = pid.map_err(|cause| cause.raw_os_error().unwrap_or(libc::EINVAL));
        let now = Instant::now();
        Ok(Self {
            supervisor,
            pid: Some(pid.map_err(Failure::CannotStart)?),
            limits: job.limits,
            started: now,
            checked: now,
        })
    }

    /// Sleeps until one of `streams` is ready, for `timeout` at most, and says whether to finish.
    pub fn wait(&mut self, streams: &[PollFd], timeout: Duration) -> Result<Progress, Failure> {
        let own = [&self.supervisor.grader, &self.supervisor.child_ended];
        let mut files =
            Vec::from(own.map(|file| PollFd::from_borrowed_fd(file.as_fd(), PollFlags::IN)));
        files.extend_from_slice(streams);
        let was_signalled = match poll(&mut files, timeout.try_into().ok().as_ref()) {
            Ok(_) => !files[1].revents().is_empty(),
            Err(Errno::INTR) => true,
            Err(cause) => return Err(cause.into()),
        };
        if !files[0].revents().is_empty() {
            return Err(Failure::Abandoned);
        }
        if was_signalled {
            read_ready(&self.supervisor.child_ended, &mut Vec::new())?;
        }
        if self.has_exited()? {
            return Ok(Progress::Exited);
        }
        Ok(self
            .broken_limit()
            .map_or(Progress::Running, Progress::Over))
    }

    /// Gives the program its whole limit of real time again.
    pub fn restart_the_clock(&mut self) {
        self.started = Instant::now();
    }

    /// Holds it to other limits from now on. CPU time still counts from its start.
    pub fn renew(&mut self, limits: Limits) {
        (self.limits, self.started, self.checked) = (limits, Instant::now(), Instant::now());
    }

    /// The process's CPU time and memory, or `None` if it has a child or the system does not tell.
    pub fn footprint(&self) -> Option<Footprint> {
        self.system().footprint_of_the_only(self.pid?)
    }

    pub fn system(&self) -> &'a dyn System {
        &*self.supervisor.system
    }

    /// Leaves this much time out of its wall limit.
    pub fn discount(&mut self, time: Duration) {
        self.started += time;
    }

    /// Kills what is left, and gives the program's end and times. A broken limit outranks the
    /// exit status.
    pub fn finish(mut self, broken: Option<End>) -> io::Result<(End, Time)> {
        let reaped = self.reap()?;
        // A program starts in the supervisor's memory, and inherits that peak.
        let is_over = reaped.peak_memory > self.limits.memory
            && reaped.peak_memory > self.system().own_peak_memory();
        let late = is_over.then_some(End::MemoryLimit);
        let late = late.or((reaped.cpu > self.limits.cpu).then_some(End::CpuLimit));
        let time = Time {
            cpu: reaped.cpu,
            wall: self.started.elapsed(),
        };
        Ok((ending(broken.or(late), reaped.end), time))
    }

    /// Leaves it unreaped, so that its id still names its process group.
    fn has_exited(&self) -> io::Result<bool> {
        let Some(pid) = self.pid else { return Ok(true) };
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(rustix::process::waitid(WaitId::Pid(pid), options)?.is_some())
    }

    fn broken_limit(&mut self) -> Option<End> {
        if self.checked.elapsed() < TICK {
            return None;
        }
        self.checked = Instant::now();
        let (usage, limits) = (self.system().usage(self.limits.memory), self.limits);
        let elapsed = self.started.elapsed();
        let is_late = || elapsed.saturating_sub(self.system().time_starved()) > limits.wall;
        if usage.memory > limits.memory {
            Some(match self.system().largest_stack() > limits.memory / 2 {
                true => End::StackOverflow,
                false => End::MemoryLimit,
            })
        } else if usage.cpu > limits.cpu {
            Some(End::CpuLimit)
        } else if elapsed > limits.wall && (is_late() || elapsed > limits.wall * STARVATION_FACTOR)
        {
            Some(End::WallLimit)
        } else {
            None
        }
    }

    fn reap(&mut self) -> io::Result<Reaped> {
        let pid = self.pid.take().ok_or(Errno::CHILD)?;
        // These fail only if there is nothing left to kill.
        let _ = rustix::process::kill_process_group(pid, Signal::KILL);
        let _ = rustix::process::kill_process(pid, Signal::KILL);
        let reaped = wait_with_usage(pid);
        self.system().kill_strays();
        reaped
    }
}

/// The stack is the only memory that is ever refused, and it ends just past the limit. So a fault there is an
/// overflow, even if the program was seen over the limit first, and died before its stack could be read.
fn ending(broken: Option<End>, own: End) -> End {
    match (broken, own) {
        (
            Some(End::MemoryLimit),
            End::Signalled(libc::SIGSEGV | libc::SIGABRT) | STACK_OVERFLOW,
        ) => End::StackOverflow,
        _ => broken.unwrap_or(own),
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        let _ = self.reap();
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Running,
    Exited,
    /// The program has broken this limit.
    Over(End),
}

struct Reaped {
    end: End,
    cpu: Duration,
    peak_memory: u64,
}

#[allow(unsafe_code)]
fn wait_with_usage(pid: Pid) -> io::Result<Reaped> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that wait4 fills in.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let cause = io::Error::last_os_error();
        if cause.kind() != io::ErrorKind::Interrupted {
            return Err(cause);
        }
    }
    let end = match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
        None => End::Exited(libc::WEXITSTATUS(status)),
        Some(libc::SIGXFSZ) => End::OutputLimit,
        Some(signal) => End::Signalled(signal),
    };
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    Ok(Reaped {
        end,
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_memory: usage.ru_maxrss as u64 * unit,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_past_the_memory_limit_is_an_overflow_whoever_sees_it_first() {
        let (fault, killed) = (End::Signalled(libc::SIGSEGV), End::Signalled(libc::SIGKILL));
        for (broken, own, end) in [
            (Some(End::MemoryLimit), fault, End::StackOverflow),
            (Some(End::MemoryLimit), STACK_OVERFLOW, End::StackOverflow),
            (Some(End::StackOverflow), killed, End::StackOverflow),
            (Some(End::MemoryLimit), killed, End::MemoryLimit),
            (Some(End::CpuLimit), fault, End::CpuLimit),
            (None, fault, fault),
        ] {
            assert_eq!(ending(broken, own), end);
        }
    }
}
