//! `kept/`, where a file that the teacher may have edited goes before `class` replaces or removes it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::grader::class::adjustments::FILE_NAME;
use crate::grader::disk::Batch;
use crate::grader::text::plain;
use crate::grader::text::teacher::first_few;
use crate::grader::warnings::Warnings;
use crate::grader::workers::locked;

pub const KEPT: &str = "kept";

const FILES_SHOWN: usize = 10;

/// Moves files into `kept/`, and warns of them when it is dropped, so also if the run fails.
pub struct Kept {
    out: PathBuf,
    /// The new path of each file that this run has moved, by its old path.
    moved: Mutex<BTreeMap<PathBuf, PathBuf>>,
    warnings: Warnings,
}

impl Kept {
    /// Warns of the files that `kept/` already holds, since the run that moved them may have been killed
    /// before it could say so.
    pub fn open(out: &Path, warnings: &Warnings) -> Self {
        let mut earlier = Vec::new();
        let walk = WalkDir::new(out.join(KEPT)).min_depth(1);
        for entry in walk.sort_by_file_name().into_iter().flatten() {
            if !entry.file_type().is_dir() {
                earlier.push(shown(entry.path()));
            }
        }
        if !earlier.is_empty() {
            warnings.add(format!(
                "the reports lack any edits in these files, which an earlier run kept; \
                 delete them when you no longer need them:\n{}",
                first_few(earlier, FILES_SHOWN).join("\n")
            ));
        }
        Self {
            out: out.into(),
            moved: Mutex::default(),
            warnings: warnings.clone(),
        }
    }

    /// Moves `out/feedback/ana.txt` to `out/kept/feedback/ana.txt`, or if that is taken to `ana.2.txt`.
    pub fn keep(&self, path: &Path) -> Result<()> {
        // The lock also stops two threads from choosing one name.
        let mut moved = locked(&self.moved);
        let free = self.free_path(path.strip_prefix(&self.out)?);
        fs::create_dir_all(free.parent().unwrap_or(&self.out))
            .and_then(|()| fs::rename(path, &free))
            .with_context(|| format!("cannot keep {} as {}", shown(path), shown(&free)))?;
        moved.insert(path.into(), free);
        Ok(())
    }

    /// Saves `rows` that were made on the page, and that another program has taken out of `adjustments.csv`.
    pub fn keep_adjustments(&self, rows: &[u8]) -> Result<()> {
        let (free, mut batch) = (self.free_path(FILE_NAME.as_ref()), Batch::new(&self.out));
        batch.write(free.strip_prefix(&self.out)?, rows);
        batch.commit()?;
        self.warnings.add(format!(
            "{FILE_NAME} no longer has some rows that were saved from the page; they are kept in {}",
            shown(&free)
        ));
        Ok(())
    }

    /// The paths of the files that [`Self::keep_adjustments`] has written, and the teacher has not deleted.
    pub fn adjustments(&self) -> Vec<String> {
        let stem = FILE_NAME.trim_end_matches(".csv");
        let walk = WalkDir::new(self.out.join(KEPT))
            .max_depth(1)
            .sort_by_file_name();
        let files = walk.into_iter().flatten();
        let own = files.filter(|file| file.file_name().to_string_lossy().starts_with(stem));
        own.map(|file| shown(file.path())).collect()
    }

    fn free_path(&self, name: &Path) -> PathBuf {
        let first = self.out.join(KEPT).join(name);
        let extension = first.extension().unwrap_or_default().display();
        let (mut free, mut number) = (first.clone(), 1);
        while free.symlink_metadata().is_ok() {
            number += 1;
            free = first.with_extension(format!("{number}.{extension}"));
        }
        free
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        let mut lines = Vec::new();
        for (old, new) in locked(&self.moved).iter() {
            lines.push(format!("{} is kept as {}", shown(old), shown(new)));
        }
        if !lines.is_empty() {
            self.warnings.add(format!(
                "you may have edited these files, and the new reports lack those edits:\n{}",
                first_few(lines, FILES_SHOWN).join("\n")
            ));
        }
    }
}

fn shown(path: &Path) -> String {
    plain::text(&path.to_string_lossy())
}
