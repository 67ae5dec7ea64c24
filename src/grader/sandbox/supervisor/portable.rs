//! What any Unix offers a supervisor: limits, and no confinement.

use std::ffi::{CString, OsStr};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use rustix::process::{Pid, Resource};

use super::inherited::{cpu_backstop, lower_limit, set_soft_limit};
use super::system::System;
use crate::grader::sandbox::protocol::{Job, Ready, Setup};

pub struct Portable {
    environment: Vec<CString>,
}

impl Portable {
    pub fn new(setup: &Setup) -> anyhow::Result<(Self, Ready)> {
        let gap = setup.confine.as_ref().map(|_| "it needs Linux".to_owned());
        let ready = Ready {
            user: None,
            gaps: gap.into_iter().collect(),
        };
        let environment = setup.environment.clone();
        Ok((Self { environment }, ready))
    }
}

impl System for Portable {
    /// Every answer on a terminal takes as long.
    fn quiet(&self) -> Duration {
        Duration::from_millis(50)
    }

    #[allow(unsafe_code)]
    fn spawn(&self, job: &Job, stdio: [BorrowedFd; 3]) -> io::Result<Pid> {
        let word = |word| OsStr::from_bytes(CString::as_bytes(word));
        let variables = self.environment.iter().chain(&job.environment);
        let mut command = Command::new(word(&job.command[0]));
        command.args(job.command[1..].iter().map(word));
        command.envs(variables.filter_map(|pair| pair.to_str().ok()?.split_once('=')));
        command.stdin(stdio[0].try_clone_to_owned()?);
        command.stdout(stdio[1].try_clone_to_owned()?);
        command.stderr(stdio[2].try_clone_to_owned()?);
        command.process_group(0);
        let (limits, stack) = (job.limits, job.stack);
        let set_limits = move || {
            // Above the limit, so that the peak read at the end shows it broken, and with room for the
            // stacks that threads reserve and never use. Some systems refuse.
            let _ = lower_limit(Resource::Data, limits.memory * 2 + stack * 8);
            let _ = set_soft_limit(Resource::Stack, stack);
            Ok(lower_limit(Resource::Cpu, cpu_backstop(&limits))?)
        };
        // SAFETY: the closure makes system calls and nothing else.
        unsafe { command.pre_exec(set_limits) };
        Ok(Pid::from_child(&command.spawn()?))
    }
}
