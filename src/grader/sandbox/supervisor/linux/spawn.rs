//! Starts a confined program without copying the supervisor.
//!
//! `Command::pre_exec` would force a `fork`, which costs more than all the confinement. Here the
//! child borrows the supervisor's memory until `execve`, so it may only make system calls: no allocation,
//! no lock, no panic.

#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{Pid, Resource, Signal, WaitOptions};

use super::super::inherited::set_soft_limit;
use super::user::Identity;
use crate::grader::sandbox::supervisor::inherited::lower_limit;

pub struct Plan<'a> {
    pub command: &'a [CString],
    /// A variable of the second list replaces its namesake in the first.
    pub environment: [&'a [CString]; 2],
    pub stdio: [BorrowedFd<'a>; 3],
    pub cpu_seconds: u64,
    pub stack: u64,
    pub ruleset: Option<BorrowedFd<'a>>,
    pub identity: Identity,
}

struct Child<'a> {
    plan: &'a Plan<'a>,
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    failure: Cell<Option<Errno>>,
}

/// Room for the child's few calls, and for a signal frame on top of them.
#[repr(align(16))]
struct Stack(#[allow(dead_code)] [u8; 64 * 1024]);

pub fn spawn(plan: &Plan) -> io::Result<Pid> {
    // A program that was just written is "busy" while a process that another of the grader's threads
    // is starting still holds it open.
    for _ in 0..200 {
        match try_spawn(plan) {
            Err(Errno::TXTBSY) => std::thread::sleep(Duration::from_millis(10)),
            result => return Ok(result?),
        }
    }
    Err(Errno::TXTBSY.into())
}

fn try_spawn(plan: &Plan) -> Result<Pid, Errno> {
    let [common, own] = plan.environment;
    let is_kept = |pair: &&CString| own.iter().all(|other| name_of(other) != name_of(pair));
    let child = Child {
        plan,
        argv: pointers(plan.command.iter()),
        envp: pointers(common.iter().filter(is_kept).chain(own)),
        failure: Cell::new(None),
    };
    let mut stack = MaybeUninit::<Stack>::uninit();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends the supervisor's only thread until the child has called execve or
    // ended, so `child` and `stack` outlive its use of them and nothing else touches them meanwhile.
    let pid = unsafe {
        let top = stack.as_mut_ptr().add(1).cast();
        libc::clone(run_child, top, flags, (&raw const child).cast_mut().cast())
    };
    let pid = Pid::from_raw(pid.max(0)).ok_or_else(last_errno)?;
    match child.failure.get() {
        None => Ok(pid),
        Some(cause) => rustix::process::waitpid(Some(pid), WaitOptions::empty()).and(Err(cause)),
    }
}

fn pointers<'a>(words: impl Iterator<Item = &'a CString>) -> Vec<*const c_char> {
    let words = words.map(|word| word.as_ptr());
    words.chain([std::ptr::null()]).collect()
}

fn name_of(variable: &CString) -> Option<&[u8]> {
    variable.as_bytes().split(|&byte| byte == b'=').next()
}

extern "C" fn run_child(child: *mut c_void) -> c_int {
    // SAFETY: this is the `Child` that `try_spawn` passed, and it is waiting for us.
    let child = unsafe { &*child.cast::<Child>() };
    let cause = enter_confinement(child.plan).err().unwrap_or_else(|| {
        let argv = child.argv.as_ptr();
        // SAFETY: both are null-terminated lists of C strings, and execve checks the first entry.
        unsafe { libc::execve(*argv, argv, child.envp.as_ptr()) };
        last_errno()
    });
    child.failure.set(Some(cause));
    127
}

fn enter_confinement(plan: &Plan) -> Result<(), Errno> {
    rustix::process::setpgid(None, None)?;
    rustix::stdio::dup2_stdin(plan.stdio[0])?;
    rustix::stdio::dup2_stdout(plan.stdio[1])?;
    rustix::stdio::dup2_stderr(plan.stdio[2])?;
    lower_limit(Resource::Cpu, plan.cpu_seconds)?;
    set_soft_limit(Resource::Stack, plan.stack)?;
    if let Some(processes) = plan.identity.processes {
        lower_limit(Resource::Nproc, processes)?;
    }
    if let Some(user) = plan.identity.user {
        rustix::thread::set_thread_res_uid(user, user, user)?;
    }
    // After the change of user, which would clear it.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    if let Some(ruleset) = plan.ruleset {
        // SAFETY: the call takes a descriptor and flags, and no pointer.
        if unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) } != 0 {
            return Err(last_errno());
        }
    }
    Ok(())
}

fn last_errno() -> Errno {
    Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::INVAL)
}

/// Gives programs the same addresses in every run, so that the garbage in a variable that was never set
/// is the same too. Where a container refuses, they are only less repeatable.
pub fn fix_address_layout() {
    // SAFETY: the call takes flags and no pointer.
    unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as libc::c_ulong) };
}

/// Closes what the grader's caller left open, which programs would inherit. Call it first.
pub fn close_inherited_files() {
    // SAFETY: at the start of the process no Rust value owns a descriptor above the standard three.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, c_int::MAX, 0) != 0 {
            (3..1024).for_each(|descriptor| _ = libc::close(descriptor));
        }
    }
}
