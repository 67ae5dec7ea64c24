//! The seccomp filter: what Landlock leaves open.
//!
//! It is installed on the supervisor, once, and programs inherit it.

use std::collections::BTreeMap;

use anyhow::Result;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

/// A filter cannot see paths, so it treats all files alike.
#[derive(Clone, Copy, PartialEq)]
pub enum Chmod {
    /// The program runs as a user that owns nothing outside its folder.
    Allow,
    Refuse,
    /// Report success and do nothing.
    Feign,
}

// Calls too new for `libc` to name everywhere. They have one number on all architectures.
const FCHMODAT2: i64 = 452;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;

const REFUSED: &[i64] = &[
    // The network, and the other way to reach it.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // Objects that are shared with other processes and outlive their maker.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    // Other processes' memory.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    // Changes to files that Landlock does not see, or did not before Linux 6.2.
    libc::SYS_truncate,
    libc::SYS_openat2,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SETXATTRAT,
    REMOVEXATTRAT,
];

const OWNERSHIP: &[i64] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

/// Calls that name a process, and where. Zero, the caller itself, is allowed.
const ON_OTHER_PROCESSES: [(i64, u8); 5] = [
    (libc::SYS_prlimit64, 0),
    (libc::SYS_setpriority, 1),
    (libc::SYS_sched_setscheduler, 0),
    (libc::SYS_sched_setaffinity, 0),
    (libc::SYS_sched_setattr, 0),
];

/// Calls that open a file, and where their flags are.
const OPENS: &[(i64, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// The system calls to refuse, each with its conditions. One with no condition is always refused.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

pub fn install_filter(chmod: Chmod) -> Result<()> {
    let always = |calls: &[i64]| Rules::from_iter(calls.iter().map(|&call| (call, Vec::new())));
    let mut refused = always(REFUSED);
    for (call, argument) in ON_OTHER_PROCESSES {
        refused.insert(call, when(argument, SeccompCmpOp::Ne, 0)?);
    }
    // With any other first argument, zero means a whole group or user.
    let not_a_process = when(0, SeccompCmpOp::Ne, 0)?;
    refused
        .entry(libc::SYS_setpriority)
        .or_default()
        .extend(not_a_process);
    // Before Linux 6.2, Landlock takes an open that truncates without writing for a read.
    for (&(call, flags), mode) in OPENS
        .iter()
        .flat_map(|open| [(open, libc::O_RDONLY), (open, libc::O_ACCMODE)])
    {
        let mask = SeccompCmpOp::MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64);
        refused
            .entry(call)
            .or_default()
            .extend(when(flags, mask, (libc::O_TRUNC | mode) as u64)?);
    }
    // A datagram socket, even one of a pair, can send to any path. Bit 1 marks that type and SOCK_RAW;
    // SOCK_STREAM and SOCK_SEQPACKET lack it.
    refused.insert(libc::SYS_socketpair, when(1, SeccompCmpOp::MaskedEq(2), 2)?);
    match chmod {
        Chmod::Allow => {}
        Chmod::Refuse => refused.extend(always(OWNERSHIP)),
        Chmod::Feign => answer(always(OWNERSHIP), 0)?,
    }
    answer(refused, libc::EPERM)
}

fn when(argument: u8, test: SeccompCmpOp, value: u64) -> Result<Vec<SeccompRule>> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
    Ok(vec![SeccompRule::new(vec![condition])?])
}

/// Makes the calls that match `rules` return `errno` without running.
fn answer(mut rules: Rules, errno: i32) -> Result<()> {
    if cfg!(target_arch = "x86_64") {
        const X32: i64 = 0x4000_0000;
        let twins = rules.clone().into_iter();
        rules.extend(twins.map(|(call, rule)| (call | X32, rule)));
    }
    let architecture = std::env::consts::ARCH.try_into()?;
    let action = SeccompAction::Errno(errno as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, action, architecture)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
