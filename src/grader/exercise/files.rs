//! The files of an exercise, from a folder or from inside this executable.
//!
//! This is the one list of what belongs to an exercise. Loading, the class's fingerprint and the
//! bundles all go by it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, DirEntry};
use walkdir::WalkDir;

use super::{Settings, package, part_of, patterns, settings};
use crate::grader::builtin;
use crate::grader::disk::{self, Batch};

/// The most bytes in all the files of an exercise, which are held in memory.
pub const SIZE_LIMIT: u64 = 256 << 20;

/// Contents by path, with `/` between folders.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Settings,
    Reference,
    Referee,
    Support,
    Case,
    Pattern,
}

impl Role {
    /// None for a file that is no part of the exercise.
    pub fn of(path: &str, settings: &Settings) -> Option<Self> {
        let mut named = settings.named_paths().into_iter();
        if let Some((role, ..)) = named.find(|(.., named)| Path::new(path).starts_with(named)) {
            return Some(role);
        }
        Some(match () {
            () if path == settings::FILE_NAME => Self::Settings,
            () if part_of(path).is_some() => Self::Case,
            // Without a reference it is of no use, and may be some other tool's.
            () if settings.reference.is_some() && patterns::split(path).is_some() => Self::Pattern,
            () => return None,
        })
    }
}

impl Files {
    /// With the paths of the other files in the folder.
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
            let bytes =
                std::fs::read(entry.path()).with_context(|| format!("cannot read {name}"))?;
            self.0.insert(name.into(), bytes);
        }
        ignored.sort();
        Ok(ignored)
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

    pub(super) fn settings(&self) -> Result<Settings> {
        Settings::parse(self.0.get(settings::FILE_NAME).map_or(b"", Vec::as_slice))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        self.0.iter().try_for_each(|(name, bytes)| {
            let path = folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder))
                .and_then(|()| std::fs::write(&path, bytes))
                .with_context(|| format!("cannot write {}", path.display()))
        })
    }

    /// A batch that adds them to `folder`, and replaces no file there.
    pub fn to_add(&self, folder: &Path) -> Batch {
        let mut batch = Batch::without_replacing(folder);
        for (name, bytes) in &self.0 {
            batch.write(name, bytes.clone());
        }
        batch
    }

    /// Adds all of them to `folder` or, if one is in the way of the user's, none.
    pub fn write_new(&self, folder: &Path) -> Result<()> {
        self.to_add(folder).commit()
    }

    /// Takes out those that have this role.
    pub fn take(&mut self, role: Role, settings: &Settings) -> Self {
        let files = std::mem::take(&mut self.0).into_iter();
        let (taken, left) = files.partition(|(path, _)| Role::of(path, settings) == Some(role));
        self.0 = left;
        Self(taken)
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
    is_finder_data || (name.starts_with(b".") && !in_case_folder())
}
