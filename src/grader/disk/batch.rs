//! Changes several files of a folder at once: all of them, or none.
//!
//! A [`Batch`] is first written whole into a hidden *draft* folder, where a kill or a full disk harms
//! nothing. Renaming the draft to the *journal* commits it, and its files are then moved into place. If a
//! kill comes during those moves, [`recover`] finishes them before anything reads the folder.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rustix::fs::Access;
use walkdir::WalkDir;

/// The mode of an ordinary file, before the umask.
const ORDINARY: u32 = 0o666;
const DRAFT_PREFIX: &str = ".cotejo-draft-";
const JOURNAL: &str = ".cotejo-journal";
/// The two trees in a draft: the new files, and an empty file for each one that is to be removed.
const WRITE: &str = "write";
const REMOVE: &str = "remove";

/// Changes to the files under one folder, held in memory until [`Batch::commit`].
pub struct Batch {
    root: PathBuf,
    /// What happens to each file, by its path under `root`.
    changes: BTreeMap<PathBuf, Change>,
    may_replace: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    New,
    Changed,
    Removed,
}

enum Change {
    Write { bytes: Vec<u8>, mode: u32 },
    Remove,
}

impl Batch {
    /// Starts an empty batch for `root`, which need not exist yet.
    pub fn new(root: &Path) -> Self {
        Self {
            root: Path::new(".").join(root),
            changes: BTreeMap::new(),
            may_replace: true,
        }
    }

    /// Starts a batch that fails, and writes nothing, if one of its files is there with other contents.
    pub fn without_replacing(root: &Path) -> Self {
        Self {
            may_replace: false,
            ..Self::new(root)
        }
    }

    pub fn write(&mut self, name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.write_with_mode(name, bytes.into(), ORDINARY);
    }

    /// The user's umask is applied to `mode`.
    pub fn write_with_mode(&mut self, name: impl Into<PathBuf>, bytes: Vec<u8>, mode: u32) {
        self.changes
            .insert(name.into(), Change::Write { bytes, mode });
    }

    /// Writes the file unless it holds `bytes` already, and says whether it did.
    pub fn update(&mut self, name: PathBuf, bytes: Vec<u8>) -> Result<bool> {
        let differs = self.read(&name)?.as_ref() != Some(&bytes);
        if differs {
            self.write(name, bytes);
        }
        Ok(differs)
    }

    pub fn remove(&mut self, name: impl Into<PathBuf>) {
        self.changes.insert(name.into(), Change::Remove);
    }

    /// Returns what a file will hold once the batch is committed, or `None` if there will be no such file.
    pub fn read(&self, name: impl AsRef<Path>) -> Result<Option<Vec<u8>>> {
        match self.changes.get(name.as_ref()) {
            Some(Change::Write { bytes, .. }) => Ok(Some(bytes.clone())),
            Some(Change::Remove) => Ok(None),
            None => super::read(&self.path(name)),
        }
    }

    /// The files that the batch writes, with their contents.
    pub fn written(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.changes
            .iter()
            .filter_map(|(name, change)| match change {
                Change::Write { bytes, .. } => Some((name.as_path(), &bytes[..])),
                Change::Remove => None,
            })
    }

    /// Each file that the batch touches, and what becomes of it.
    pub fn effects(&self) -> Vec<(String, Effect)> {
        let effect = |(name, change): (&PathBuf, &Change)| {
            let effect = match change {
                Change::Remove => Effect::Removed,
                Change::Write { .. } if self.path(name).is_file() => Effect::Changed,
                Change::Write { .. } => Effect::New,
            };
            (name.to_string_lossy().into(), effect)
        };
        self.changes.iter().map(effect).collect()
    }

    /// Where the file `name` is, or will be.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        let path = self.root.join(name);
        path.strip_prefix(".").map_or(path.clone(), Into::into)
    }

    pub fn commit(self) -> Result<()> {
        if self.changes.is_empty() {
            return Ok(());
        }
        let home = nearest_existing(&self.root);
        let failed = || format!("cannot write in {}; nothing was written", home.display());
        let _lock = lock(home).with_context(failed)?;
        finish(home)?;
        clear_drafts(home).with_context(failed)?;
        self.check()?;
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .permissions(Permissions::from_mode(0o777))
            .tempdir_in(home)
            .with_context(failed)?;
        let missing = self.root.strip_prefix(home)?;
        // A new folder needs no journal: the draft becomes that folder, in one step.
        if let Some(new_folder) = missing.iter().next() {
            let inner = missing.strip_prefix(new_folder)?;
            self.stage(&draft.path().join(inner), None)?;
            return fs::rename(draft.path(), home.join(new_folder)).with_context(failed);
        }
        self.stage(&draft.path().join(WRITE), Some(&draft.path().join(REMOVE)))?;
        fs::rename(draft.path(), home.join(JOURNAL)).with_context(failed)?;
        finish(home)
    }

    /// Finds what would stop a file from being moved into place, while the batch can still be dropped.
    fn check(&self) -> Result<()> {
        let is_removed = |path: &Path| {
            let mut names = path.strip_prefix(&self.root).into_iter();
            names.any(|name| matches!(self.changes.get(name), Some(Change::Remove)))
        };
        for (name, change) in &self.changes {
            let (path, shown) = (self.root.join(name), self.path(name));
            let shown = shown.display();
            let holder = nearest_existing(path.parent().unwrap_or(&self.root));
            if !is_removed(holder) {
                ensure!(
                    holder.is_dir(),
                    "cannot write {shown}: {} is not a folder",
                    holder.display()
                );
                rustix::fs::access(holder, Access::WRITE_OK)
                    .with_context(|| format!("cannot write {shown}; nothing was written"))?;
            }
            let (Change::Write { bytes, .. }, Ok(old)) = (change, path.symlink_metadata()) else {
                continue;
            };
            // Equal contents are no loss, and let a command that was killed late be run again.
            if !self.may_replace && !fs::read(&path).is_ok_and(|old| old == *bytes) {
                bail!("{shown} exists already; nothing was written");
            }
            let inside = files_under(&path)?;
            let is_emptied =
                !inside.is_empty() && inside.iter().all(|file| is_removed(&path.join(file)));
            ensure!(
                old.is_file() || old.is_symlink() || is_emptied,
                "cannot write {shown}: it exists and is not an ordinary file"
            );
        }
        Ok(())
    }

    /// Writes the new files under `written`, and a marker for each removal under `removed`.
    fn stage(&self, written: &Path, removed: Option<&Path>) -> Result<()> {
        for (name, change) in &self.changes {
            let staged = match (change, removed) {
                (Change::Write { bytes, mode }, _) => create(&written.join(name), bytes, *mode),
                (Change::Remove, Some(removed)) => create(&removed.join(name), b"", ORDINARY),
                (Change::Remove, None) => Ok(()),
            };
            staged.with_context(|| {
                let path = self.path(name);
                format!("cannot write {}; nothing was written", path.display())
            })?;
        }
        Ok(())
    }
}

/// Finishes every batch that a kill interrupted in `folder` or under it.
pub fn recover(folder: &Path) -> Result<()> {
    let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
    let folders = WalkDir::new(folder).into_iter().filter_entry(|entry| {
        entry.depth() == 0 || entry.file_type().is_dir() && !is_hidden(entry.file_name())
    });
    for entry in folders.flatten() {
        let root = entry.path();
        if root.join(JOURNAL).exists() {
            let _lock = lock(root).with_context(|| format!("cannot lock {}", root.display()))?;
            finish(root)?;
        }
    }
    Ok(())
}

/// Carries out the journal of `root`, if it has one. Each step can be repeated after a kill.
fn finish(root: &Path) -> Result<()> {
    let journal = root.join(JOURNAL);
    let carry_out = || {
        for name in files_under(&journal.join(REMOVE))? {
            remove_with_empty_folders(root, &name)?;
            fs::remove_file(journal.join(REMOVE).join(name))?;
        }
        for name in files_under(&journal.join(WRITE))? {
            move_into_place(&journal.join(WRITE).join(&name), &root.join(name))?;
        }
        fs::remove_dir_all(&journal)
    };
    if !journal.exists() {
        return Ok(());
    }
    carry_out().with_context(|| {
        format!(
            "cannot finish the changes that wait in {}; the next command will try again",
            journal.display()
        )
    })
}

fn move_into_place(staged: &Path, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    match fs::rename(staged, path) {
        // A folder of cases may be a link to another disk.
        Err(cause) if cause.kind() == ErrorKind::CrossesDevices => fs::copy(staged, path).map(drop),
        moved => moved,
    }
}

fn remove_with_empty_folders(root: &Path, name: &Path) -> io::Result<()> {
    if let Err(cause) = fs::remove_file(root.join(name))
        && cause.kind() != ErrorKind::NotFound
    {
        return Err(cause);
    }
    for folder in name.ancestors().skip(1) {
        if folder == Path::new("") || fs::remove_dir(root.join(folder)).is_err() {
            break;
        }
    }
    Ok(())
}

/// Removes the drafts that kills have left. With the lock held, no draft in `folder` is in use.
fn clear_drafts(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if name.to_string_lossy().starts_with(DRAFT_PREFIX) {
            // In a shared folder such as /tmp, it may be another user's.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}

/// Waits until no other `cotejo` is writing in `folder`. The lock lasts until the handle is dropped.
fn lock(folder: &Path) -> io::Result<File> {
    let handle = File::open(folder)?;
    handle.lock()?;
    Ok(handle)
}

fn create(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = OpenOptions::new();
    let mut file = options.write(true).create_new(true).mode(mode).open(path)?;
    file.write_all(bytes)
}

fn nearest_existing(path: &Path) -> &Path {
    path.ancestors().find(|path| path.exists()).unwrap_or(path)
}

/// The path from `folder` of each file under it. There are none if it is not a folder.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if folder.is_dir() {
        for entry in WalkDir::new(folder) {
            let entry = entry?;
            if !entry.file_type().is_dir() {
                files.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
            }
        }
    }
    Ok(files)
}
