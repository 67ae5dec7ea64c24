//! Which paths a confined program may read.

use std::fs;
use std::path::{Path, PathBuf};

use super::Scratch;

const SYSTEM: [&str; 14] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/nix/store",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ssl/openssl.cnf",
];

/// How the names in `/etc` that runtimes need begin. The rest of it may hold secrets.
const ETC: [&str; 13] = [
    "alternatives",
    "crypto-policies",
    "group",
    "java",
    "ld",
    "local",
    "mono",
    "nsswitch",
    "passwd",
    "perl",
    "php",
    "python",
    "timezone",
];

/// What every program of one grading may read, and what none may.
#[derive(Clone)]
pub struct Access {
    /// Goldens, other submissions and results.
    secrets: Vec<PathBuf>,
    common: Vec<PathBuf>,
}

impl Access {
    /// `allowed` paths are readable as they stand, with any secret in them: the user has asked.
    pub fn new(secrets: &[&Path], allowed: &[PathBuf]) -> Self {
        let mut access = Self {
            secrets: secrets.iter().flat_map(fs::canonicalize).collect(),
            common: allowed.iter().flat_map(fs::canonicalize).collect(),
        };
        let is_needed = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ETC.iter().any(|start| name.starts_with(start))
        };
        let etc = children(Path::new("/etc")).filter(is_needed);
        let system: Vec<_> = SYSTEM.iter().map(PathBuf::from).chain(etc).collect();
        access.common = access.with(&system);
        access
    }

    /// The common paths and `own`, less the secrets inside them.
    pub(super) fn with(&self, own: &[PathBuf]) -> Vec<PathBuf> {
        let mut readable = self.common.clone();
        for path in own.iter().flat_map(|path| path.canonicalize()) {
            self.carve(path, &mut readable);
        }
        readable.sort();
        readable.dedup_by(|inner, outer| inner.starts_with(outer));
        readable
    }

    /// The kernel can only grant, so a folder with a secret is granted child by child.
    fn carve(&self, path: PathBuf, readable: &mut Vec<PathBuf>) {
        let temporary = std::env::temp_dir().canonicalize().unwrap_or_default();
        let mut hidden = self.secrets.iter().chain([&temporary]);
        if !hidden.any(|secret| secret.starts_with(&path)) {
            readable.push(path);
        } else if !self.secrets.contains(&path) {
            let is_safe = |child: &PathBuf| !child.is_symlink() && !Scratch::is_one(child);
            for child in children(&path).filter(is_safe) {
                self.carve(child, readable);
            }
        }
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
