//! A tree of files held in memory, such as an exercise or the files that a case starts with.

use std::collections::{BTreeMap, BTreeSet};

use crate::grader::digest::Digest;

/// A tree of files in memory. Each path has `/` between folders.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Files {
    pub contents: BTreeMap<String, Vec<u8>>,
    /// The paths of the files that may be executed.
    pub executables: BTreeSet<String>,
    /// The paths of the empty folders, each ending in `/`.
    pub empty_folders: BTreeSet<String>,
}

impl FromIterator<(String, Vec<u8>)> for Files {
    fn from_iter<I: IntoIterator<Item = (String, Vec<u8>)>>(files: I) -> Self {
        Self {
            contents: files.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.contents.is_empty() && self.empty_folders.is_empty()
    }

    /// Moves in the files of `other`, each under the path that `rename` gives it. `None` leaves one out.
    pub fn add_renamed(&mut self, other: Self, rename: impl Fn(&str) -> Option<String>) {
        for (path, bytes) in other.contents {
            if let Some(path) = rename(&path) {
                self.contents.insert(path, bytes);
            }
        }
        (self.executables).extend(other.executables.iter().filter_map(|path| rename(path)));
        (self.empty_folders).extend(other.empty_folders.iter().filter_map(|path| rename(path)));
    }

    /// Adds all that can change a grade to `digest`.
    pub fn add_to(&self, digest: &mut Digest) {
        for (name, bytes) in &self.contents {
            digest.add(name).add(bytes);
        }
        for name in self.executables.iter().chain(&self.empty_folders) {
            digest.add(name);
        }
    }
}
