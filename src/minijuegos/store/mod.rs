//! The three data files, which many games may share at once.
//!
//! Bytes come from the [`disk`], are cut into [`rows`], lose their [`headings`] and are read by
//! [`format`] into a [`List`]. All but the first of those steps are pure.

mod disk;
mod fault;
pub(super) mod format;
mod headings;
mod list;
mod name;
mod number;
mod rows;
mod snapshot;
mod vocabulary;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use disk::{Locked, folder_of};
use format::Reading;
pub use format::Value;
pub use list::{Animals, Entry, Kind, List, Players, Prizes};
pub use name::{Name, NameFault};
pub use snapshot::Snapshot;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saving {
    AtOnce,
    /// The files are read once, and changes last only as long as the run.
    Never,
}

/// Passes on to the user, at once, what a save has left out.
pub type Tell = fn(&str);

pub struct Store {
    pub players: DataFile<Players>,
    pub prizes: DataFile<Prizes>,
    pub animals: DataFile<Animals>,
}

impl Store {
    /// Reads all three files, so that a damaged one is reported before anybody plays.
    pub fn open(folder: &Path, saving: Saving, tell: Tell) -> Result<Self> {
        Ok(Self {
            players: DataFile::open(folder, saving, tell)?,
            prizes: DataFile::open(folder, saving, tell)?,
            animals: DataFile::open(folder, saving, tell)?,
        })
    }
}

pub struct DataFile<K: Kind> {
    path: PathBuf,
    saving: Saving,
    tell: Tell,
    /// What the file held when it was last read or saved; `None` if there was no file.
    bytes: Option<Vec<u8>>,
    reading: Reading<K>,
}

impl<K: Kind<Value: Value>> DataFile<K> {
    fn open(folder: &Path, saving: Saving, tell: Tell) -> Result<Self> {
        let path = folder.join(K::FILE);
        let bytes = Self::read(&path)?;
        Ok(Self {
            reading: Self::parse(&path, bytes.as_deref())?,
            path,
            saving,
            tell,
            bytes,
        })
    }

    /// The list as it was last read or saved.
    pub fn last_seen(&self) -> &List<K> {
        &self.reading.list
    }

    /// The list as the file has it now.
    pub fn current(&mut self) -> Result<&List<K>> {
        if self.saving == Saving::AtOnce {
            let bytes = Self::read(&self.path)?;
            if bytes != self.bytes {
                self.reading = Self::parse(&self.path, bytes.as_deref())?;
                self.bytes = bytes;
            }
        }
        Ok(&self.reading.list)
    }

    /// Applies `change` to the current list and saves the result, with other games kept out.
    pub fn update<T>(&mut self, change: impl FnOnce(&mut List<K>) -> T) -> Result<T> {
        if self.saving == Saving::Never {
            return Ok(change(&mut self.reading.list));
        }
        let failed = format!("cannot save {}", self.path.display());
        let file = disk::Locked::acquire(&self.path).context(failed.clone())?;
        let before = format::render(self.current()?);
        let outcome = change(&mut self.reading.list);
        let after = format::render(&self.reading.list);
        if after != before {
            let foreign = self.bytes.as_deref().filter(|&bytes| bytes != before);
            file.replace(&after, foreign).context(failed)?;
            self.bytes = Some(after);
            for skipped in self.reading.skipped.drain(..) {
                let path = self.path.display();
                (self.tell)(&format!(
                    "{path}, {skipped}, and is now only in the .bak file"
                ));
            }
        }
        Ok(outcome)
    }

    fn read(path: &Path) -> Result<Option<Vec<u8>>> {
        disk::read(path).with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(path: &Path, bytes: Option<&[u8]>) -> Result<Reading<K>> {
        format::parse(bytes.unwrap_or(K::DEFAULT.as_bytes()))
            .map_err(|damage| anyhow::anyhow!("{}, {damage}", path.display()))
    }
}

#[cfg(test)]
mod tests;
