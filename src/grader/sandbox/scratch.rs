//! Temporary folders that go away whatever a program has left in them.

use std::fs::{self, DirBuilder, Permissions};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use crate::grader::warnings::Warnings;

const PREFIX: &str = "cotejo-";

/// A temporary folder, removed on drop.
pub struct Scratch {
    path: PathBuf,
    made: AtomicUsize,
    warnings: Warnings,
}

impl Scratch {
    pub fn new(warnings: &Warnings) -> Result<Self> {
        let place = std::env::temp_dir();
        let create = || -> io::Result<PathBuf> {
            let path = place
                .canonicalize()?
                .join(format!("{PREFIX}{}", random_name()));
            fs::create_dir(&path)?;
            // Other users, which a confined program may be, can pass through but not list.
            fs::set_permissions(&path, Permissions::from_mode(0o711))?;
            Ok(path)
        };
        let path = create()
            .with_context(|| format!("cannot make a temporary folder in {}", place.display()))?;
        Ok(Self {
            path,
            made: AtomicUsize::new(0),
            warnings: warnings.clone(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A new, empty folder inside, whose name cannot be guessed. All have one length, which shows in a
    /// program's addresses.
    pub fn folder(&self) -> Result<PathBuf> {
        self.folder_with(0o755)
    }

    /// Makes a new folder that only the grader can enter.
    pub fn private_folder(&self) -> Result<PathBuf> {
        self.folder_with(0o700)
    }

    fn folder_with(&self, mode: u32) -> Result<PathBuf> {
        let number = self.made.fetch_add(1, Ordering::Relaxed);
        let path = self.path.join(format!("{number:06x}-{}", random_name()));
        let made = DirBuilder::new().mode(mode).create(&path);
        made.with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }

    /// Removes the names of scratch folders from a program's messages, since they differ in every run.
    pub fn scrub(&self, text: &str) -> String {
        let root = format!("{}/", self.path.display());
        let is_folder_name = |c: char| c.is_ascii_hexdigit() || c == '-';
        let mut pieces = text.split(&root);
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            text + "." + piece.trim_start_matches(is_folder_name)
        })
    }

    /// Whether `path` is some grader's scratch folder, perhaps with another student's files.
    pub(super) fn is_one(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Err(cause) = remove(&self.path) {
            self.warnings
                .add(format!("cannot remove {}: {cause}", self.path.display()));
        }
    }
}

/// The standard library's secret keys come from a system call, which works in a chroot. In a static
/// build, the `getrandom` crate needs `/dev/urandom`.
fn random_name() -> String {
    format!("{:016x}", RandomState::new().hash_one(()))
}

pub(super) fn remove(folder: &Path) -> io::Result<()> {
    empty(folder)?;
    fs::remove_dir(folder)
}

/// Removes all that is in `folder`, at any depth and with any permissions, following no link.
///
/// It does not descend, since depth is in a program's hands: it hoists each inner folder to the top.
pub(super) fn empty(folder: &Path) -> io::Result<()> {
    loop {
        let mut was_empty = true;
        for entry in fs::read_dir(folder)? {
            was_empty = false;
            let Some(child) = unlink_or_unlock(&entry?)? else {
                continue;
            };
            for entry in fs::read_dir(&child)? {
                if let Some(grandchild) = unlink_or_unlock(&entry?)? {
                    fs::rename(grandchild, folder.join(random_name()))?;
                }
            }
            fs::remove_dir(child)?;
        }
        if was_empty {
            return Ok(());
        }
    }
}

/// Removes a file or link. A folder is opened up to its owner instead, and returned.
fn unlink_or_unlock(entry: &fs::DirEntry) -> io::Result<Option<PathBuf>> {
    let path = entry.path();
    if !entry.file_type()?.is_dir() {
        return fs::remove_file(path).map(|()| None);
    }
    // A supervisor may be barred from this by its own filter. If it was needed, the next step says so.
    let _ = fs::set_permissions(&path, Permissions::from_mode(0o700));
    Ok(Some(path))
}
