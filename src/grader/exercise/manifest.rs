//! The list, in a folder of generated cases, of the files that `cotejo` wrote there.
//!
//! Each line is a digest and a file's name. A file that is not listed, or has changed since, is the
//! teacher's, and so is the rest of its case.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::grader::digest::Digest;
use crate::grader::disk::{self, Batch};
use crate::grader::exercise::part_of;
use crate::grader::text;

const FILE_NAME: &str = ".generated";
const HEADING: &str =
    "# The files that cotejo wrote here, and may replace. Keep this one with them.\n";

pub struct Manifest {
    folder: PathBuf,
    /// Names and digests. A name may have several.
    entries: BTreeSet<(String, String)>,
}

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let bytes = disk::read(&folder.join(FILE_NAME))?.unwrap_or_default();
        let entry = |line: &str| {
            let (digest, name) = line
                .trim()
                .split_once(' ')
                .filter(|_| !line.starts_with('#'))?;
            Some((name.into(), digest.into()))
        };
        Ok(Self {
            folder: folder.into(),
            entries: text::read(&bytes).lines().filter_map(entry).collect(),
        })
    }

    /// Lists the goldens that `batch` writes for generated scripts, so that those cases stay `generate`'s.
    pub fn follow(batch: &mut Batch) -> Result<()> {
        let mut by_folder = BTreeMap::<PathBuf, Vec<(String, Vec<u8>)>>::new();
        for (path, bytes) in batch.written() {
            if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
                let file = (name.to_string_lossy().into(), bytes.into());
                by_folder.entry(folder.into()).or_default().push(file);
            }
        }
        for (folder, mut files) in by_folder {
            let mut manifest = Self::read(&batch.path(&folder))?;
            files.retain(|(name, _)| {
                part_of(name).is_some_and(|(case, _)| {
                    let scripts = [format!("{case}.in"), format!("{case}.call")];
                    !scripts.contains(name)
                        && scripts.iter().any(|script| manifest.vouches_for(script))
                })
            });
            if !files.is_empty() {
                for (name, bytes) in &files {
                    manifest.add(name, bytes);
                }
                manifest.save(&folder, batch)?;
            }
        }
        Ok(())
    }

    /// Whether `cotejo` once wrote a file of this name.
    pub fn lists(&self, name: &str) -> bool {
        let mut from_it = self.entries.range((name.into(), String::new())..);
        from_it.next().is_some_and(|(first, _)| first == name)
    }

    /// Whether the file is as `cotejo` wrote it.
    pub fn vouches_for(&self, name: &str) -> bool {
        let path = self.folder.join(name);
        self.lists(name)
            && !path.is_symlink()
            && fs::read(path).is_ok_and(|bytes| self.entries.contains(&entry(name, &bytes)))
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) {
        self.entries.insert(entry(name, bytes));
    }

    /// Adds the list to `batch`, in which its folder is called `folder`. Each file that will exist keeps one entry.
    /// An edited one keeps its old digest, which is how it is known to be edited.
    pub fn save(&self, folder: &Path, batch: &mut Batch) -> Result<()> {
        let mut digests = BTreeMap::new();
        for listed @ (name, digest) in &self.entries {
            if let Ok(Some(bytes)) = batch.read(folder.join(name))
                && (entry(name, &bytes) == *listed || !digests.contains_key(name))
            {
                digests.insert(name, digest);
            }
        }
        let mut text = String::from(HEADING);
        for (name, digest) in digests {
            text += &format!("{digest} {name}\n");
        }
        batch.update(folder.join(FILE_NAME), text.into()).map(drop)
    }
}

/// Git may turn line ends into CRLF, and that is nobody's edit.
fn entry(name: &str, bytes: &[u8]) -> (String, String) {
    let without_returns: Vec<u8> = bytes.iter().copied().filter(|&b| b != b'\r').collect();
    let mut digest = Digest::default();
    digest.add(without_returns);
    (name.into(), digest.finish()[..16].into())
}
