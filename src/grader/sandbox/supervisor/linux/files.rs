//! The Landlock ruleset: a program writes only in its folder, and reads only that and what is listed.

use std::ffi::OsStr;
use std::os::fd::{OwnedFd, RawFd};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};

use crate::grader::sandbox::protocol::{OPEN_FILES, Walls};

const KNOWN: ABI = ABI::V6;

pub struct FileRules {
    pub ruleset: OwnedFd,
    /// A rule is tied to an inode. WSL's `/mnt/c`, which is 9P, makes a new inode each time a path is looked
    /// up, unless the path is open: there a rule holds only as long as these do.
    _open_paths: Vec<OwnedFd>,
}

/// The rules for programs that run in the current folder; none if the kernel has no Landlock.
pub fn rules(walls: &Walls) -> Result<Option<FileRules>, RulesetError> {
    // Before the rules are made, so that they get the same inodes. The current folder is open already.
    let paths = walls.readable.iter().chain(&walls.listable);
    let open_paths = paths.filter_map(|path| hold_open(path)).collect();
    let everything = AccessFs::from_all(KNOWN);
    let devices: BitFlags<_> = AccessFs::MakeBlock | AccessFs::MakeChar;
    let ruleset = Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::from_all(KNOWN))?
        .create()?
        .add_rules(path_beneath_rules(
            &walls.readable,
            AccessFs::from_read(KNOWN),
        ))?
        .add_rules(path_beneath_rules(&walls.listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(
            [".", "/dev/null"],
            everything & !devices,
        ))?;
    let ruleset: Option<OwnedFd> = ruleset.into();
    Ok(ruleset.map(|ruleset| FileRules {
        ruleset,
        _open_paths: open_paths,
    }))
}

/// The descriptor is numbered above the limit that the supervisor later sets itself, so that however many paths
/// are held, it can still open its pipes. None if the path is missing, or the hard limit leaves no room.
fn hold_open(path: &OsStr) -> Option<OwnedFd> {
    let opened = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
    rustix::io::fcntl_dupfd_cloexec(opened, OPEN_FILES as RawFd).ok()
}

/// Whether that ruleset also keeps signals from leaving the program's own processes.
pub fn stops_signals() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict.scope(Scope::Signal).is_ok()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rustix::process::{Resource, getrlimit, setrlimit};

    use super::*;

    #[test]
    fn every_path_with_a_rule_stays_open_as_long_as_the_rules_last() {
        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum;
        setrlimit(Resource::Nofile, limit).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path().canonicalize().unwrap();
        let script = folder.join("p.py");
        fs::write(&script, "").unwrap();
        let open_now = || {
            let descriptors = fs::read_dir("/proc/self/fd").unwrap().flatten();
            let paths = descriptors.flat_map(|descriptor| fs::read_link(descriptor.path()));
            paths.filter(|path| path.starts_with(&folder)).count()
        };
        let made = rules(&Walls {
            readable: vec![script.into()],
            listable: vec![folder.clone().into()],
            feign_chmod: false,
        });
        let made = made.unwrap().expect("the kernel has Landlock");
        assert_eq!(open_now(), 2);
        drop(made);
        assert_eq!(open_now(), 0);
    }
}
