//! The files of an exercise, from a folder or from inside this executable.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry};
use walkdir::WalkDir;

use super::{case, settings};

/// The most bytes in all the files of an exercise, which are held in memory.
const SIZE_LIMIT: u64 = 256 << 20;

/// Contents by path, with `/` between folders. Only `exercise.toml` and the files of cases are here.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub(super) fn read(folder: &Path) -> Result<Self> {
        ensure!(
            folder.is_dir(),
            "it is not a folder, nor a built-in exercise (caliz, treinta)"
        );
        let (mut files, mut size) = (Self::default(), 0);
        let walk = WalkDir::new(folder).follow_links(true).min_depth(1);
        for entry in walk
            .into_iter()
            .filter_entry(|entry| !is_clutter(entry.path()))
        {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder)?;
            let name = path.to_string_lossy();
            if entry.file_type().is_dir() || !is_wanted(&name) {
                continue;
            }
            ensure!(path.to_str().is_some(), "{name}: its name is not UTF-8");
            ensure!(
                entry.file_type().is_file(),
                "{name} is not an ordinary file"
            );
            size += entry.metadata()?.len();
            ensure!(
                size <= SIZE_LIMIT,
                "with {name}, its cases pass {} MiB",
                SIZE_LIMIT >> 20
            );
            let bytes =
                std::fs::read(entry.path()).with_context(|| format!("cannot read {name}"))?;
            files.0.insert(name.into(), bytes);
        }
        Ok(files)
    }

    pub(super) fn embedded(root: &Dir) -> Self {
        let (mut files, mut pending) = (Self::default(), Vec::from_iter(root.entries()));
        while let Some(entry) = pending.pop() {
            match entry {
                DirEntry::Dir(folder) => pending.extend(folder.entries()),
                DirEntry::File(file) => {
                    files
                        .0
                        .insert(file.path().to_string_lossy().into(), file.contents().into());
                }
            }
        }
        files
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Vec<u8>> {
        self.0.remove(name)
    }
}

fn is_wanted(name: &str) -> bool {
    name == settings::FILE_NAME || case::part_of(name).is_some()
}

/// Hidden files are clutter from editors and archivers, unless a case asks for them.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let in_case_folder = || {
        let mut kinds = path.ancestors().skip(1).filter_map(Path::extension);
        kinds.any(|kind| kind == "before" || kind == "after")
    };
    let is_finder_data = name == b"__MACOSX" || name == b".DS_Store" || name.starts_with(b"._");
    is_finder_data || (name.starts_with(b".") && !in_case_folder())
}
