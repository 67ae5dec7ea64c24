//! Reads and writes the user's files, so that a kill or a full disk leaves the old state or the new one.

mod batch;

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
pub use batch::{Batch, Effect, files_under, recover};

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
