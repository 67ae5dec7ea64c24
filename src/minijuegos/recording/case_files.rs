//! Saves the files of a case all or nothing, and keeps its name for one game.
//!
//! A case is several files in a folder that other cases share, so no single rename can save it. They are
//! written in a hidden *draft* folder beside them, and then moved in with the transcript last: `cotejo`
//! never grades by a case that lacks one. A save that fails is undone at once. One that is killed is
//! undone by the next recording in that folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use crate::minijuegos::store::{Locked, folder_of};

/// The files that a recording writes, in the order in which they are moved in.
const SUFFIXES: [&str; 6] = [".before", ".status", ".err", ".args", ".in", TRANSCRIPT];
/// Whatever else may belong to a case, and would change the recorded one.
const OTHER_SUFFIXES: [&str; 3] = [".after", ".env", ".deleted"];
const TRANSCRIPT: &str = ".out";
/// The draft of `ana` is `.ana.minijuegos-tmp`.
const DRAFT_SUFFIX: &str = ".minijuegos-tmp";

/// A file in the draft, which a game holds locked until its case is first saved.
const LOCK: &str = "lock";
/// A folder in the draft, where the case is written.
const NEW: &str = "new";
/// A folder in the draft, where the previous save waits until the new one is whole.
const OLD: &str = "old";
/// The name of [`NEW`] while its files are being moved in.
const MOVING: &str = "moving";

/// The right to save one case.
pub struct CaseFiles {
    case: Case,
    /// Keeps other games from the name until the first save. From then on the saved files do.
    reservation: Option<File>,
}

impl CaseFiles {
    /// Refuses a `name` that a case has, or that another game is recording.
    pub fn reserve(name: &Path) -> Result<Self> {
        let script = with_suffix(name, ".in");
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        ensure!(
            script.file_name().is_some_and(|name| !is_hidden(name)),
            "give the case a name that does not start with a point, such as partidas/ana"
        );
        let case = Case {
            folder: folder_of(&script).into(),
            name: script.file_stem().unwrap_or_default().into(),
        };
        let _folder = case.lock_folder()?;
        ensure!(
            !case.is_reserved()?,
            "another game is recording it; choose another name"
        );
        case.clear_draft()?;
        clear_abandoned_drafts(&case.folder);
        case.ensure_absent()?;
        let reservation = case.reserve().inspect_err(|_| case.try_to_clear_draft())?;
        Ok(Self {
            case,
            reservation: Some(reservation),
        })
    }

    /// Saves the files that `write` makes, in place of the previous save. It is given the path to which it
    /// must add each suffix.
    pub fn save(&mut self, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        let _folder = self.case.lock_folder()?;
        let is_first = self.reservation.take().is_some();
        let saved = self.case.save(is_first, write);
        self.case.try_to_clear_draft();
        saved
    }
}

impl Drop for CaseFiles {
    fn drop(&mut self) {
        if self.reservation.is_some()
            && let Ok(_folder) = self.case.lock_folder()
        {
            // Windows removes no folder that has an open file.
            self.reservation = None;
            self.case.try_to_clear_draft();
        }
    }
}

/// Where a case goes. Its draft and its files change only while the folder is locked.
struct Case {
    folder: PathBuf,
    name: OsString,
}

impl Case {
    fn lock_folder(&self) -> Result<Locked> {
        Locked::acquire(&self.draft())
    }

    fn draft(&self) -> PathBuf {
        let mut name = OsString::from(".");
        name.push(&self.name);
        name.push(DRAFT_SUFFIX);
        self.folder.join(name)
    }

    fn file(&self, folder: &Path, suffix: &str) -> PathBuf {
        with_suffix(&folder.join(&self.name), suffix)
    }

    fn reserve(&self) -> io::Result<File> {
        fs::create_dir(self.draft())?;
        let file = File::create_new(self.draft().join(LOCK))?;
        file.lock()?;
        Ok(file)
    }

    fn is_reserved(&self) -> io::Result<bool> {
        let path = self.draft().join(LOCK);
        if !exists(&path)? {
            return Ok(false);
        }
        match File::open(path)?.try_lock_shared() {
            Ok(()) => Ok(false),
            Err(TryLockError::WouldBlock) => Ok(true),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }

    fn ensure_absent(&self) -> Result<()> {
        for suffix in SUFFIXES.iter().rev().chain(&OTHER_SUFFIXES) {
            let file = self.file(&self.folder, suffix);
            if exists(&file)? {
                let file = file.display();
                bail!("{file} is already there; remove that case or choose another name");
            }
        }
        Ok(())
    }

    fn save(&self, is_first: bool, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        self.clear_draft()?;
        let [new, old, moving] = [NEW, OLD, MOVING].map(|name| self.draft().join(name));
        fs::create_dir_all(&new)?;
        fs::create_dir(&old)?;
        write(&new.join(&self.name))?;
        if is_first {
            self.ensure_absent()?;
        }
        self.move_out(&old)?;
        fs::rename(&new, &moving)?;
        Ok(self.move_in(&moving)?)
    }

    /// Undoes a save that did not finish, and removes the draft. It may itself be killed at any step.
    fn clear_draft(&self) -> io::Result<()> {
        let [new, old, moving] = [NEW, OLD, MOVING].map(|name| self.draft().join(name));
        // A transcript in both places means that the user has since completed the case.
        if exists(&self.file(&moving, TRANSCRIPT))?
            && !exists(&self.file(&self.folder, TRANSCRIPT))?
        {
            self.move_out(&moving)?;
            fs::rename(&moving, &new)?;
        }
        if exists(&new)? {
            self.move_in(&old)?;
        }
        if exists(&self.draft())? {
            fs::remove_dir_all(self.draft())?;
        }
        Ok(())
    }

    /// A draft that cannot be cleared now stays for the next recording.
    fn try_to_clear_draft(&self) {
        let _ = self.clear_draft();
    }

    fn move_in(&self, source: &Path) -> io::Result<()> {
        for suffix in SUFFIXES {
            self.move_file(suffix, source, &self.folder)?;
        }
        Ok(())
    }

    fn move_out(&self, target: &Path) -> io::Result<()> {
        for suffix in SUFFIXES.iter().rev() {
            self.move_file(suffix, &self.folder, target)?;
        }
        Ok(())
    }

    /// Moves the file if there is one, but never over another.
    fn move_file(&self, suffix: &str, source: &Path, target: &Path) -> io::Result<()> {
        let (from, to) = (self.file(source, suffix), self.file(target, suffix));
        if exists(&from)? && !exists(&to)? {
            fs::rename(from, to)?;
        }
        Ok(())
    }
}

/// Clears the drafts that killed games have left in `folder`, as far as this user may.
fn clear_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let draft = entry.file_name();
        let name = draft.to_str().and_then(|draft| draft.strip_prefix('.'));
        if let Some(name) = name.and_then(|name| name.strip_suffix(DRAFT_SUFFIX)) {
            let case = Case {
                folder: folder.into(),
                name: name.into(),
            };
            if matches!(case.is_reserved(), Ok(false)) {
                case.try_to_clear_draft();
            }
        }
    }
}

/// `ana.v2.in` for `ana.v2` and `.in`, where `with_extension` would give `ana.in`.
pub fn with_suffix(name: &Path, suffix: &str) -> PathBuf {
    let mut path = name.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// A link to nothing exists too.
fn exists(path: &Path) -> io::Result<bool> {
    match path.symlink_metadata() {
        Ok(_) => Ok(true),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(cause),
    }
}
