//! Lets a command that runs in a fresh folder name the project's files, and keeps it from changing them.
//!
//! A program is run where it is, so that it finds its own modules. Any other file or folder that a command names is
//! copied into the fresh folder first, once.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::words::{Role, Word, words};
use crate::grader::disk::inside;
use crate::grader::exercise::SIZE_LIMIT;

pub struct Project {
    /// The folder in which `cotejo` was started.
    start: PathBuf,
    /// The case's fresh folder.
    case: PathBuf,
    /// The paths that were copied, from the top of either folder. One that a command then deletes stays deleted.
    copied: HashSet<PathBuf>,
    size: u64,
}

/// A command that is ready to run in the case's folder.
pub struct Prepared {
    pub command: String,
    /// The full paths that were put in it, each with the word that it stands for.
    pub as_typed: Vec<(PathBuf, OsString)>,
}

impl Project {
    pub fn new(start: &Path, case: &Path) -> Self {
        Self {
            start: start.into(),
            case: case.into(),
            copied: HashSet::new(),
            size: 0,
        }
    }

    /// Copies what `command` names, and gives its programs their full paths. The shell is in the subfolder `within`.
    pub fn prepare(&mut self, command: &str, within: &Path) -> Result<Prepared> {
        let mut words = words(command);
        // The words after a `cd` are relative to a folder that is not known until it has run.
        if let Some(at) = words
            .iter()
            .position(|word| word.role == Role::Command && word.text == "cd")
        {
            words.truncate(at + 2);
        }
        words.retain(|word| !word.text.is_empty() && !word.text.starts_with('/'));
        words.retain(|word| word.role != Role::Command || word.text.contains('/'));
        let (programs, others): (Vec<Word>, Vec<Word>) = words
            .into_iter()
            .partition(|word| matches!(word.role, Role::Command | Role::Script));
        let mut overwritten = HashSet::new();
        for word in others {
            if word.role == Role::Overwritten {
                overwritten.extend(inside(&within.join(&word.text)));
                continue;
            }
            for path in self.named_by(&word.text, within) {
                self.copy(&path).with_context(|| {
                    format!("cannot copy {} into the case's folder", path.display())
                })?;
            }
        }
        let mut prepared = Prepared {
            command: command.into(),
            as_typed: Vec::new(),
        };
        for word in programs.iter().rev() {
            let name = within.join(&word.text);
            let is_the_cases = inside(&name).is_some_and(|path| {
                self.case.join(&path).exists()
                    || self.copied.contains(&path)
                    || overwritten.contains(&path)
            });
            let path: PathBuf = self.start.join(name).components().collect();
            if !is_the_cases && path.exists() {
                let quoted = shlex::try_quote(
                    path.to_str()
                        .context("the current folder's path is not UTF-8")?,
                )?;
                prepared.command.replace_range(word.span.clone(), &quoted);
                prepared
                    .as_typed
                    .push((path.clone(), word.text.clone().into()));
            }
        }
        Ok(prepared)
    }

    /// The paths in the project that `word` may mean: itself, the value in `--option=value`, or what it matches as a glob.
    fn named_by(&self, word: &str, within: &Path) -> Vec<PathBuf> {
        let value = word.split_once('=').map(|(_, value)| value);
        let mut paths: Vec<PathBuf> = [word]
            .into_iter()
            .chain(value)
            .map(|name| within.join(name))
            .collect();
        if word.contains(['*', '?', '[']) && !word.contains("**") {
            let folder = glob::Pattern::escape(&self.start.join(within).to_string_lossy());
            let options = glob::MatchOptions {
                require_literal_leading_dot: true,
                ..glob::MatchOptions::new()
            };
            let found = glob::glob_with(&format!("{folder}/{word}"), options)
                .into_iter()
                .flatten()
                .flatten();
            paths.extend(
                found.filter_map(|path| Some(path.strip_prefix(&self.start).ok()?.to_owned())),
            );
        }
        let paths = paths.iter().filter_map(|path| inside(path));
        paths
            .filter(|path| self.start.join(path).exists())
            .collect()
    }

    /// Copies a file or a folder of the project. What the case has made for itself is left as it is.
    fn copy(&mut self, path: &Path) -> Result<()> {
        let is_the_cases = |path: &Path| {
            self.case.join(path).symlink_metadata().is_ok() && !self.copied.contains(path)
        };
        if is_the_cases(path) {
            return Ok(());
        }
        for entry in WalkDir::new(self.start.join(path)).follow_links(true) {
            let entry = entry?;
            let name = entry.path().strip_prefix(&self.start)?;
            let copy = self.case.join(name);
            // The temporary folder may lie inside the project.
            if self.copied.contains(name)
                || copy.symlink_metadata().is_ok()
                || self
                    .case
                    .parent()
                    .is_some_and(|scratch| entry.path().starts_with(scratch))
            {
                continue;
            }
            let new = name
                .ancestors()
                .take_while(|folder| !self.case.join(folder).exists());
            self.copied.extend(new.map(Path::to_owned));
            fs::create_dir_all(copy.parent().unwrap_or(&self.case))?;
            if entry.file_type().is_dir() {
                fs::create_dir(copy)?;
            } else if entry.file_type().is_file() {
                self.size += entry.metadata()?.len();
                ensure!(
                    self.size <= SIZE_LIMIT,
                    "the files that the commands name pass {} MiB",
                    SIZE_LIMIT >> 20
                );
                fs::copy(entry.path(), copy)?;
            }
        }
        Ok(())
    }
}
