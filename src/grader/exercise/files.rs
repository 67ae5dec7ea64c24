//! The files of an exercise, from a folder or from inside this executable.
//!
//! This is the one list of what belongs to an exercise. Loading, the class's fingerprint and the
//! bundles all go by it.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry};
use walkdir::WalkDir;

use super::role::Role;
use super::{Settings, package, settings};
use crate::grader::builtin;
use crate::grader::disk::{self, Batch};
use crate::grader::model::Files;

/// The most bytes in all the files of an exercise, which are held in memory.
pub const SIZE_LIMIT: u64 = 256 << 20;

impl Files {
    /// Reads an exercise's files. Also returns the paths of the files in the folder that are no part of it.
    pub(super) fn read(folder: &Path) -> Result<(Self, Vec<String>)> {
        ensure!(
            folder.is_dir(),
            "it is not a folder, nor a built-in exercise ({})",
            builtin::names().join(", ")
        );
        disk::recover(folder)?;
        let mut files = Self::default();
        files.add(folder, 1, |name| name == settings::FILE_NAME)?;
        let settings = files.settings()?;
        let mut ignored = files.add(folder, usize::MAX, |name| {
            Role::of(name, &settings).is_some()
        })?;
        if package::is_one(&files, &ignored) {
            let mut own = Self::default();
            let others = own.add(folder, usize::MAX, package::needs)?;
            files = package::exercise(files, own, &others)?;
            ignored.retain(|path| !package::needs(path));
        }
        Ok((files, ignored))
    }

    /// Gives the paths that were not wanted, in order.
    fn add(
        &mut self,
        folder: &Path,
        depth: usize,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>> {
        let (mut size, mut ignored) = (0, Vec::new());
        let walk = WalkDir::new(folder)
            .follow_links(true)
            .min_depth(1)
            .max_depth(depth);
        for entry in walk
            .into_iter()
            .filter_entry(|entry| !is_clutter(entry.path()))
        {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder)?;
            let name = path.to_string_lossy();
            if entry.file_type().is_dir() {
                if is_wanted(&format!("{name}/")) {
                    self.insert_from_disk(&name, entry.path())?;
                }
                continue;
            }
            if !is_wanted(&name) {
                ignored.push(name.into());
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
                "with {name}, its files pass {} MiB",
                SIZE_LIMIT >> 20
            );
            self.insert_from_disk(&name, entry.path())?;
        }
        ignored.sort();
        Ok(ignored)
    }

    /// Reads the file at `path`, or all that is in that folder, as `name`.
    pub fn insert_tree(&mut self, name: &str, path: &Path) -> Result<()> {
        for entry in WalkDir::new(path).follow_links(true) {
            let entry = entry?;
            let own = format!("{name}/{}", entry.path().strip_prefix(path)?.display());
            if entry.file_type().is_file() || entry.file_type().is_dir() {
                self.insert_from_disk(own.trim_end_matches('/'), entry.path())?;
            }
        }
        Ok(())
    }

    /// Reads the file at `path`, or notes it if it is an empty folder. Only the files that a case starts with
    /// keep their mode and their empty folders: elsewhere those would change a result's key for nothing.
    fn insert_from_disk(&mut self, name: &str, path: &Path) -> Result<()> {
        let failed = || format!("cannot read {name}");
        let metadata = path.metadata().with_context(failed)?;
        let is_given = name.contains(".before/") || name.contains(".files/");
        if metadata.is_dir() {
            let mut entries = path.read_dir().with_context(failed)?.flatten();
            if is_given && entries.all(|entry| is_clutter(&entry.path())) {
                self.empty_folders.insert(format!("{name}/"));
            }
            return Ok(());
        }
        if is_given && metadata.permissions().mode() & 0o100 != 0 {
            self.executables.insert(name.into());
        }
        let bytes = std::fs::read(path).with_context(failed)?;
        self.contents.insert(name.into(), bytes);
        Ok(())
    }

    pub(super) fn embedded(root: &Dir) -> Self {
        let (mut files, mut pending) = (Self::default(), Vec::from_iter(root.entries()));
        while let Some(entry) = pending.pop() {
            match entry {
                DirEntry::Dir(folder) => pending.extend(folder.entries()),
                DirEntry::File(file) => {
                    files
                        .contents
                        .insert(file.path().to_string_lossy().into(), file.contents().into());
                }
            }
        }
        files
    }

    pub(super) fn settings(&self) -> Result<Settings> {
        Settings::parse(
            self.contents
                .get(settings::FILE_NAME)
                .map_or(b"", Vec::as_slice),
        )
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        self.contents.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| std::fs::write(&path, bytes))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }

    /// A batch that adds them to `folder`, and replaces no file there.
    pub fn to_add(&self, folder: &Path) -> Batch {
        let mut batch = Batch::without_replacing(folder);
        for (name, bytes) in &self.contents {
            let mode = if self.executables.contains(name) {
                0o777
            } else {
                0o666
            };
            batch.write_with_mode(name, bytes.clone(), mode);
        }
        batch
    }

    /// Adds all of them to `folder` or, if one is in the way of the user's, none.
    pub fn write_new(&self, folder: &Path) -> Result<()> {
        self.to_add(folder).commit()
    }

    /// Removes and returns the files that have this role.
    pub fn take(&mut self, role: Role, settings: &Settings) -> Self {
        let files = std::mem::take(&mut self.contents).into_iter();
        let (taken, left): (BTreeMap<_, _>, _) =
            files.partition(|(path, _)| Role::of(path, settings) == Some(role));
        self.contents = left;
        taken.into_iter().collect()
    }
}

/// Hidden files are clutter from editors and archivers, unless a case asks for them.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let in_case_folder = || {
        let mut kinds = path.ancestors().skip(1).filter_map(Path::extension);
        kinds.any(|kind| kind == "before" || kind == "after")
    };
    let is_finder_data = name == b"__MACOSX" || name == b".DS_Store" || name.starts_with(b"._");
    // WSL shows the mark that Windows puts on a download as a file beside it.
    is_finder_data
        || name.ends_with(b":Zone.Identifier")
        || (name.starts_with(b".") && !in_case_folder())
}
