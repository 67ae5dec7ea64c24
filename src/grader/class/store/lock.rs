//! Keeps a server and any other run out of one another's `--out`.
//!
//! A server writes the reports again from the students that it started with, so it would drop a late delivery that another
//! run had graded meanwhile. Plain runs may share the folder, as shards do.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, bail};

/// Locks the folder of `results`, until the handle is dropped.
pub fn lock(results: &Path, is_server: bool) -> Result<File> {
    let handle =
        File::open(results).with_context(|| format!("cannot read {}", results.display()))?;
    let locked = if is_server {
        handle.try_lock()
    } else {
        handle.try_lock_shared()
    };
    // A file system that has no locks is no reason not to grade.
    if let Err(TryLockError::WouldBlock) = locked {
        let out = results.parent().unwrap_or(results).display();
        bail!("another cotejo class is using {out}; stop it with Ctrl-C, and run this again");
    }
    Ok(handle)
}
