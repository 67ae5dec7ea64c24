//! Reads and replaces whole files, so that a reader, a kill or a full disk never meets half of one.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempPath;

const MOST_BYTES: u64 = 64 * 1024 * 1024;
const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";
/// A longer chain of symbolic links is a loop.
const MOST_LINKS: usize = 40;

/// The bytes of a file, or `None` if there is none.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let Some(metadata) = if_found(fs::metadata(path))? else {
        return Ok(None);
    };
    // Opening a pipe or a device could block for ever.
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(metadata.len() <= MOST_BYTES, TOO_LARGE);
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let mut file = File::open(path)?.take(MOST_BYTES + 1);
    ensure!(
        file.read_to_end(&mut bytes)? as u64 <= MOST_BYTES,
        TOO_LARGE
    );
    Ok(Some(bytes))
}

/// The sole right to replace a file. It ends with this value, or with the process.
pub struct Locked {
    /// The file itself, not a link to it: links stay links, and all of them share one lock.
    path: PathBuf,
    lock: File,
}

impl Locked {
    /// Waits for any other game to finish its change. Creates the folder if there is none.
    pub fn acquire(path: &Path) -> Result<Self> {
        fs::create_dir_all(folder_of(path))?;
        let path = follow_links(path)?;
        let lock = platform::lock_handle(folder_of(&path))?;
        lock.lock().context("cannot lock its folder")?;
        Ok(Self { path, lock })
    }

    /// Makes `bytes` the file's content, after keeping `backup`, if given, as its `.bak`.
    pub fn replace(&self, bytes: &[u8], backup: Option<&[u8]>) -> Result<()> {
        ensure!(bytes.len() as u64 <= MOST_BYTES, TOO_LARGE);
        let old = if_found(fs::metadata(&self.path))?;
        // A rename needs no leave from the file, so ask for it.
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            let writable = File::options().write(true).open(&self.path);
            writable.context("it is read-only")?;
        }
        if let Some(backup) = backup {
            self.keep(backup, old.as_ref())
                .context("cannot keep the old one as .bak")?;
        }
        Ok(self.put(&self.path, bytes, old.as_ref())?)
    }

    /// An earlier backup moves to the first free name of `.bak.1`, `.bak.2` and so on.
    fn keep(&self, bytes: &[u8], like: Option<&Metadata>) -> io::Result<()> {
        let backup = self.beside(".bak");
        let is_taken = |path: &Path| path.symlink_metadata().is_ok();
        if is_taken(&backup) && read(&backup).ok().flatten().as_deref() != Some(bytes) {
            let mut names = (1_u64..).map(|number| self.beside(&format!(".bak.{number}")));
            let free = names.find(|name| !is_taken(name));
            fs::rename(&backup, free.expect("the numbers never end"))?;
        }
        self.put(&backup, bytes, like)
    }

    fn put(&self, path: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<()> {
        // The lock makes one name enough, so whatever a kill leaves goes with the next change.
        let draft = self.beside(".minijuegos-tmp");
        if_found(fs::remove_file(&draft))?;
        // Dropped on a failure, this removes the draft.
        let draft = TempPath::try_from_path(draft)?;
        write_new(&draft, bytes, like)?;
        draft.persist(path)?;
        platform::sync_names(&self.lock)
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.path.clone().into_os_string();
        name.push(suffix);
        name.into()
    }
}

fn write_new(path: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    if let Some(like) = like {
        platform::copy_owner(&file, like);
        file.set_permissions(like.permissions())?;
    }
    file.write_all(bytes)?;
    file.sync_all()
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(path),
        }
    }
    bail!("its symbolic links form a loop")
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

#[cfg(unix)]
mod platform {
    use std::os::unix::fs::{MetadataExt, fchown};

    use super::{ErrorKind, File, Metadata, Path, io};

    /// The folder itself: every user who shares it can open it, and nothing is left in it.
    pub fn lock_handle(folder: &Path) -> io::Result<File> {
        File::open(folder)
    }

    /// Makes a rename durable, on the file systems that offer that.
    pub fn sync_names(folder: &File) -> io::Result<()> {
        folder.sync_all().or_else(|error| match error.kind() {
            ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
            _ => Err(error),
        })
    }

    /// As far as this user may: only root gives a file away, and only a member picks its group.
    pub fn copy_owner(file: &File, like: &Metadata) {
        let _ = fchown(file, None, Some(like.gid()));
        let _ = fchown(file, Some(like.uid()), None);
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{File, Metadata, Path, io};

    pub fn lock_handle(folder: &Path) -> io::Result<File> {
        let path = folder.join("minijuegos.lock");
        File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
    }

    pub fn sync_names(_: &File) -> io::Result<()> {
        Ok(())
    }

    pub fn copy_owner(_: &File, _: &Metadata) {}
}
