//! Who programs run as, so that each sandbox has a process limit of its own.
//!
//! The kernel counts processes by user and exempts root. Under root, each sandbox therefore gets a
//! user id that nobody has. Under anyone else it gets a user namespace, which is counted apart.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::{Gid, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, UnshareFlags};

/// The first id and the size of each range to try. The second fits a container with 65,536 ids.
const SPARE_IDS: [(u32, u32); 2] = [(1_900_000_000, 1 << 22), (61_184, 4096)];

#[derive(Clone, Copy, Default)]
pub struct Identity {
    /// The user that a program becomes as it starts.
    pub user: Option<Uid>,
    /// The limit on processes, `RLIMIT_NPROC`, that programs run under.
    pub processes: Option<u64>,
    /// The user's other processes count against that limit too.
    pub shares_its_limit: bool,
}

impl Identity {
    /// Prepares the supervisor, whose current folder is the sandbox's, to start programs apart.
    pub fn assume(readable: &[OsString], has_landlock: bool, processes: u64) -> Self {
        if !rustix::process::geteuid().is_root() {
            let shares_its_limit = !enter_user_namespace();
            let others = if shares_its_limit { own_threads() } else { 1 };
            return Self {
                user: None,
                processes: Some(processes + others),
                shares_its_limit,
            };
        }
        // Root's toolchain is often in a home that others cannot enter. A program then keeps the one
        // capability that ignores file modes; where there is Landlock, that still decides.
        let folder = std::env::current_dir().unwrap_or_default().into();
        let mut needed = readable.iter().chain([&folder]);
        let ignore_modes = has_landlock || !needed.all(|path| is_public(path.as_ref()));
        let _best_effort = limit_capabilities(ignore_modes);
        Self {
            user: claim_spare_user(),
            processes: Some(processes),
            shares_its_limit: false,
        }
    }
}

fn claim_spare_user() -> Option<Uid> {
    let capabilities = thread::capabilities(None).ok()?;
    if !capabilities.effective.contains(CapabilitySet::SETUID) {
        return None;
    }
    let pid = std::process::id();
    let mut ids = SPARE_IDS.iter().map(|(first, size)| first + pid % size);
    let id = ids.find(|&id| std::os::unix::fs::chown(".", Some(id), Some(id)).is_ok())?;
    let group = Gid::from_raw(id);
    thread::set_thread_groups(&[]).ok()?;
    thread::set_thread_res_gid(group, group, group).ok()?;
    Some(Uid::from_raw(id))
}

/// Programs get no capability from being started by root, but for the one asked for.
fn limit_capabilities(ignore_modes: bool) -> rustix::io::Result<()> {
    let bits = CapabilitiesSecureBits::NO_ROOT | CapabilitiesSecureBits::NO_SETUID_FIXUP;
    thread::set_capabilities_secure_bits(bits)?;
    thread::clear_ambient_capability_set()?;
    if ignore_modes {
        let mut sets = thread::capabilities(None)?;
        sets.inheritable = CapabilitySet::DAC_OVERRIDE;
        thread::set_capabilities(None, sets)?;
        thread::configure_capability_in_ambient_set(CapabilitySet::DAC_OVERRIDE, true)?;
    }
    Ok(())
}

/// Whether any user can reach `path` and read it.
fn is_public(path: &Path) -> bool {
    let allows = |path: &Path, bit| fs::metadata(path).is_ok_and(|meta| meta.mode() & bit != 0);
    allows(path, 0o004) && path.ancestors().skip(1).all(|folder| allows(folder, 0o001))
}

#[allow(unsafe_code)]
fn enter_user_namespace() -> bool {
    let (user, group) = (rustix::process::geteuid(), rustix::process::getegid());
    // SAFETY: only unsharing file descriptors is unsafe, and the supervisor has a single thread.
    if unsafe { thread::unshare_unsafe(UnshareFlags::NEWUSER) }.is_err() {
        return false;
    }
    // Where mapping is forbidden, programs see themselves as `nobody` and work all the same.
    let to_itself = |id: u32| format!("{id} {id} 1");
    let _ = fs::write("/proc/self/uid_map", to_itself(user.as_raw()));
    let _ = fs::write("/proc/self/setgroups", "deny");
    let _ = fs::write("/proc/self/gid_map", to_itself(group.as_raw()));
    true
}

/// How many threads the user has now, all of which count against a limit outside a namespace.
fn own_threads() -> u64 {
    let user = rustix::process::getuid().as_raw();
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let tasks = entries.flat_map(|entry| fs::metadata(entry.path().join("task")));
    // A `task` folder has a link for each thread, and two more.
    let own = tasks.filter(|task| task.uid() == user);
    own.map(|task| task.nlink().saturating_sub(2)).sum()
}
