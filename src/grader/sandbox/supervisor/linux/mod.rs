//! The supervisor's needs on Linux: confinement, a fast spawn, and a view of the process tree.

mod files;
mod spawn;
mod syscalls;
mod tree;
mod user;
mod waiting;

use std::ffi::CString;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use anyhow::Context;
use files::FileRules;
use rustix::process::Pid;
pub use spawn::close_inherited_files;
use syscalls::Chmod;
use user::Identity;

use super::inherited::cpu_backstop;
use super::system::{Footprint, System, Usage};
use crate::grader::sandbox::protocol::{Job, Ready, Setup, Walls};

pub struct Linux {
    environment: Vec<CString>,
    files: Option<FileRules>,
    identity: Identity,
}

impl Linux {
    pub fn new(setup: &Setup) -> anyhow::Result<(Self, Ready)> {
        // Orphans become the supervisor's children, so none can slip away. An old gVisor refuses.
        let adopts = rustix::process::set_child_subreaper(Some(rustix::process::getpid())).is_ok();
        spawn::fix_address_layout();
        let mut linux = Self {
            environment: setup.environment.clone(),
            files: None,
            identity: Identity::default(),
        };
        let gaps = match &setup.confine {
            Some(walls) => linux.confine(walls, setup.processes, adopts)?,
            None => Vec::new(),
        };
        let user = linux.identity.user.map(|user| user.as_raw());
        let gaps = gaps.into_iter().map(String::from).collect();
        Ok((linux, Ready { user, gaps }))
    }

    /// Raises every wall that the kernel offers, and names the missing ones.
    fn confine(
        &mut self,
        walls: &Walls,
        processes: u64,
        adopts: bool,
    ) -> anyhow::Result<Vec<&'static str>> {
        rustix::thread::set_no_new_privs(true)?;
        self.files = files::rules(walls).context("Landlock")?;
        self.identity = Identity::assume(&walls.readable, self.files.is_some(), processes);
        let is_apart = self.identity.user.is_some();
        let filtered = syscalls::install_filter(match (is_apart, walls.feign_chmod) {
            (true, _) => Chmod::Allow,
            (false, true) => Chmod::Feign,
            (false, false) => Chmod::Refuse,
        });
        let gaps = [
            (
                !adopts,
                "without a subreaper, a process that detaches itself can outlive its case",
            ),
            (
                self.files.is_none(),
                "without Landlock, programs can read and write other files",
            ),
            (
                !is_apart && !files::stops_signals(),
                "before Linux 6.12, programs can signal your other processes",
            ),
            (
                filtered.is_err(),
                "without seccomp, programs can use the network and change permissions",
            ),
            (
                !is_apart && rustix::process::geteuid().is_root(),
                "root cannot switch to another user, so programs may fork without bound",
            ),
        ];
        Ok(gaps.iter().filter(|gap| gap.0).map(|gap| gap.1).collect())
    }
}

impl System for Linux {
    fn quiet(&self) -> Duration {
        waiting::QUIET
    }

    fn usage(&self, memory_limit: u64) -> Usage {
        tree::usage(memory_limit)
    }

    fn largest_stack(&self) -> u64 {
        tree::largest_stack()
    }

    fn own_peak_memory(&self) -> u64 {
        tree::own_peak_memory()
    }

    fn time_starved(&self) -> Duration {
        tree::time_starved()
    }

    fn is_asleep(&self) -> bool {
        waiting::is_asleep()
    }

    fn is_reading(&self) -> bool {
        waiting::is_reading()
    }

    fn sees_threads(&self) -> bool {
        true
    }

    fn is_working(&self) -> bool {
        waiting::is_working()
    }

    fn patience(&self, terminal: u64) -> Option<Duration> {
        waiting::patience(terminal)
    }

    fn kill_strays(&self) {
        tree::kill_strays()
    }

    fn footprint_of_the_only(&self, pid: Pid) -> Option<Footprint> {
        tree::footprint_of_the_only(pid)
    }

    /// An idle server's threads must not count against another sandbox's programs.
    fn can_keep_a_server(&self) -> bool {
        const PLENTY: u64 = 4096;
        let processes = rustix::process::getrlimit(rustix::process::Resource::Nproc).maximum;
        !self.identity.shares_its_limit && processes.is_none_or(|most| most >= PLENTY)
    }

    fn spawn(&self, job: &Job, stdio: [BorrowedFd; 3]) -> io::Result<Pid> {
        spawn::spawn(&spawn::Plan {
            command: &job.command,
            environment: [&self.environment, &job.environment],
            stack: job.stack,
            stdio,
            cpu_seconds: cpu_backstop(&job.limits),
            ruleset: self.files.as_ref().map(|files| files.ruleset.as_fd()),
            identity: self.identity,
        })
    }
}
