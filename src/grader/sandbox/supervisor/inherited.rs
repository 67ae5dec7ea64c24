//! Undoes what the grader's caller may have set, and programs would inherit.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::grader::model::Limits;
use crate::grader::sandbox::protocol::Ceilings;

/// Lowers a limit of the calling process for good. It allocates nothing.
pub fn lower_limit(resource: Resource, value: u64) -> rustix::io::Result<()> {
    let ceiling = rustix::process::getrlimit(resource).maximum;
    let value = Some(value.min(ceiling.unwrap_or(u64::MAX)));
    let limit = Rlimit {
        current: value,
        maximum: value,
    };
    rustix::process::setrlimit(resource, limit)
}

/// The CPU seconds at which the kernel kills a program, should the supervisor fail to.
pub fn cpu_backstop(limits: &Limits) -> u64 {
    limits.cpu.as_secs() + 2
}

/// Lifts each limit as far as this user may, and says how far that is.
pub fn lift_limits() -> Ceilings {
    Ceilings {
        stack: lift(Resource::Stack),
        addresses: lift(Resource::As).min(lift(Resource::Data)),
        file_size: lift(Resource::Fsize),
        open_files: lift(Resource::Nofile),
        processes: lift(Resource::Nproc),
        cpu_seconds: lift(Resource::Cpu),
    }
}

fn lift(resource: Resource) -> u64 {
    let set = |value| {
        let (current, maximum) = (value, value);
        setrlimit(resource, Rlimit { current, maximum })
    };
    let _as_far_as_allowed = set(None).or_else(|_| set(getrlimit(resource).maximum));
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}

/// Sets a limit that a program may raise again, as it could on its author's machine. It allocates nothing.
pub fn set_soft_limit(resource: Resource, value: u64) -> rustix::io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(value.min(maximum.unwrap_or(u64::MAX)));
    setrlimit(resource, Rlimit { current, maximum })
}

/// A signal that the caller ignores, as a shell does for a job in the background, stays ignored.
#[allow(unsafe_code)]
pub fn heed_signals() {
    for number in 1..32 {
        // SAFETY: the default action runs no code of ours. The call refuses a signal that has no other.
        unsafe { libc::signal(number, libc::SIG_DFL) };
    }
}

/// Calls `setsid`. It avoids `rustix`, which takes the result for a process id: an old gVisor returns 0.
#[allow(unsafe_code)]
pub fn leave_session() -> std::io::Result<()> {
    // SAFETY: the call takes no argument, and touches no memory.
    match unsafe { libc::setsid() } {
        -1 => Err(std::io::Error::last_os_error()),
        _ => Ok(()),
    }
}
