//! Starts the servers of `language/warm`, and keeps those that all the submissions of a command share.
//!
//! A shared server is in a pool between jobs. It belongs to no exercise, since a sheet has many, so the pool is
//! the process's, and [`shut_down`] empties it.

use std::ffi::OsString;
use std::fs;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::grader::disk::write_readable;
use crate::grader::language::warm::Server;
use crate::grader::model::{Limits, Result};
use crate::grader::sandbox::{
    Host, Launcher, Program, Purpose, Reservation, Sandbox, Stop, WarmJob, WarmReply,
};
use crate::grader::warnings::Warnings;
use crate::grader::workers::locked;

/// A server that is up, and the memory that is set aside for it.
pub struct Running<'a> {
    pub sandbox: Sandbox<'a>,
    _memory: Reservation,
}

/// A server, or why there is none.
pub type Started<'a> = std::result::Result<Running<'a>, String>;

/// Starts `server` with the first word of `runtime`'s command, and with `variables`.
pub fn start<'a>(
    launcher: &'a Launcher,
    (runtime, server): (&Program, &Server),
    variables: &[String],
    limits: Limits,
    memory: Reservation,
) -> Result<Started<'a>> {
    let folder = launcher.scratch.folder()?;
    for (name, bytes) in server.files() {
        write_readable(&folder, name, bytes)?;
    }
    let mut program = runtime.clone();
    program.command.splice(1.., server.arguments(&folder));
    program.readable.push(folder);
    let purpose = match server {
        Server::Javac(_) => Purpose::Build,
        _ => Purpose::Run,
    };
    let mut sandbox = launcher.launch(&program, purpose)?;
    sandbox.variables = variables.into();
    Ok(match sandbox.start_server(limits)? {
        WarmReply::Lost(reason) => Err(reason),
        WarmReply::Ready(_) => Ok(Running {
            sandbox,
            _memory: memory,
        }),
    })
}

/// The servers of one kind, under one runtime.
struct Pool {
    runtime: OsString,
    server: Server,
    idle: Vec<Running<'static>>,
    lent: usize,
    /// Why no server of this kind can be had.
    refusal: Option<String>,
}

static POOLS: Mutex<Vec<Pool>> = Mutex::new(Vec::new());
static RETURNED: Condvar = Condvar::new();
/// Makes the sandboxes of all shared servers. No submission's deadline ends them.
static LAUNCHER: OnceLock<Launcher> = OnceLock::new();

/// The use of a shared server, which goes back to its pool on drop.
pub struct Lease {
    pool: usize,
    running: Option<Running<'static>>,
    /// The server has just been started.
    pub is_new: bool,
}

impl Lease {
    /// Takes an idle server, or starts one that may use `memory` bytes, or waits for one. The inner error is why there is none.
    pub fn take(
        host: &Host,
        (runtime, server): (&Program, &Server),
        limits: Limits,
        memory: u64,
    ) -> Result<std::result::Result<Self, String>> {
        let mut pools = locked(&POOLS);
        let launcher = shared_launcher(host)?;
        if launcher.host.processes != host.processes {
            return Ok(Err("it has a limit of processes of its own".into()));
        }
        let is_ours = |pool: &Pool| pool.runtime == runtime.command[0] && pool.server == *server;
        let index = pools.iter().position(is_ours).unwrap_or_else(|| {
            pools.push(Pool {
                runtime: runtime.command[0].clone(),
                server: server.clone(),
                idle: Vec::new(),
                lent: 0,
                refusal: None,
            });
            pools.len() - 1
        });
        let (running, reservation) = loop {
            host.stop.check()?;
            let pool = &mut pools[index];
            if let Some(refusal) = &pool.refusal {
                return Ok(Err(refusal.clone()));
            }
            if let Some(running) = pool.idle.pop() {
                break (Some(running), None);
            }
            // A second server of one kind must leave room for the first of another.
            let has_room = pool.lent == 0 || Reservation::take(memory * 2).is_some();
            if has_room && let Some(reservation) = Reservation::take(memory) {
                break (None, Some(reservation));
            }
            if pool.lent == 0 {
                return Ok(Err("the machine has no memory to spare".into()));
            }
            let woken = RETURNED.wait_timeout(pools, Duration::from_millis(20));
            pools = woken.unwrap_or_else(PoisonError::into_inner).0;
        };
        pools[index].lent += 1;
        drop(pools);
        let mut lease = Self {
            pool: index,
            is_new: running.is_none(),
            running,
        };
        if let Some(reservation) = reservation {
            match start(launcher, (runtime, server), &[], limits, reservation)? {
                Ok(running) => lease.running = Some(running),
                Err(reason) => return Ok(Err(lease.refuse_all(reason))),
            }
        }
        Ok(Ok(lease))
    }

    /// The server's sandbox, unless the server has been lost.
    pub fn sandbox(&self) -> Option<&Sandbox<'static>> {
        Some(&self.running.as_ref()?.sandbox)
    }

    /// Gives the server a job. One that does not come through it well is ended.
    pub fn ask(&mut self, job: WarmJob) -> Result<WarmReply> {
        let Some(mut running) = self.running.take() else {
            return Ok(WarmReply::Lost("its runtime has ended".into()));
        };
        let reply = running.sandbox.run_warm(job)?;
        if let WarmReply::Ready(_) = reply {
            self.running = Some(running);
        }
        Ok(reply)
    }

    /// Ends this server, has the pool start no other like it, and returns the `reason`.
    pub fn refuse_all(mut self, reason: String) -> String {
        self.running = None;
        locked(&POOLS)[self.pool].refusal = Some(reason.clone());
        reason
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let pool = &mut locked(&POOLS)[self.pool];
        pool.lent -= 1;
        pool.idle.extend(self.running.take());
        RETURNED.notify_all();
    }
}

/// Call it with [`POOLS`] locked, so that only one is made.
fn shared_launcher(host: &Host) -> Result<&'static Launcher> {
    if let Some(launcher) = LAUNCHER.get() {
        return Ok(launcher);
    }
    let host = Host {
        stop: Stop::on_signals()?,
        stock: Default::default(),
        ..host.clone()
    };
    let launcher = host.launcher(None)?;
    Ok(LAUNCHER.get_or_init(|| launcher))
}

/// Ends the shared servers and removes their files. Call it once, when the command is done.
pub fn shut_down(warnings: &Warnings) {
    for pool in locked(&POOLS).iter_mut() {
        pool.idle.clear();
    }
    if let Some(launcher) = LAUNCHER.get()
        && let Err(cause) = fs::remove_dir_all(launcher.scratch.path())
    {
        let path = launcher.scratch.path().display();
        warnings.add(format!("cannot remove {path}: {cause}"));
    }
}
