//! Writes the user's files so that a kill or a full disk leaves the old state or the new one: [`replace`]
//! for one file, and a [`Batch`] for several that belong together.

mod batch;

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::{Builder, TempPath};

pub use batch::{Batch, recover};

/// The mode of an ordinary file, before the umask.
pub const ORDINARY: u32 = 0o666;

/// Writes `bytes` under a hidden name beside `path`. The draft is removed unless it is persisted.
pub fn draft(path: &Path, bytes: &[u8], mode: u32) -> io::Result<TempPath> {
    let mut file = Builder::new()
        .prefix(".cotejo-")
        .suffix(".part")
        .permissions(Permissions::from_mode(mode))
        .tempfile_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// A kill at any moment leaves the old file or the new one.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    Ok(draft(path, bytes, ORDINARY)?.persist(path)?)
}

/// Returns `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        read => read
            .map(Some)
            .with_context(|| format!("cannot read {}", path.display())),
    }
}
