//! A pattern's folder of cases, in which only what `cotejo` wrote is ever replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::grader::disk::Batch;
use crate::grader::exercise::Manifest;
use crate::grader::model::{Case, Context, Result, ensure};

/// How the names of the cases that came from a class begin.
pub const FROM_CLASS: &str = "clase-";

pub struct Folder {
    /// The folder's path in the exercise.
    name: PathBuf,
    manifest: Manifest,
    /// The files of each case that `generate` wrote and nobody has edited, by the case's name.
    own: BTreeMap<String, Vec<String>>,
    /// The names that the teacher has taken, in lower case.
    taken: BTreeSet<String>,
    /// How many of those were ours until someone edited them.
    pub edited: usize,
}

impl Folder {
    pub fn open(exercise: &Path, name: &str) -> Result<Self> {
        let path = exercise.join(name);
        ensure!(
            path.is_dir() || path.symlink_metadata().is_err(),
            "{} is in the way of the pattern's folder",
            path.display()
        );
        let (manifest, mut own) = (Manifest::read(&path)?, BTreeMap::<_, Vec<_>>::new());
        let entries = path.is_dir().then(|| WalkDir::new(&path).min_depth(1));
        for entry in entries.into_iter().flatten() {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            if entry.file_type().is_dir() {
                continue;
            }
            let name = entry
                .path()
                .strip_prefix(&path)?
                .to_string_lossy()
                .into_owned();
            // An editor's backup is no part of a case.
            if !name.ends_with(['~', '#']) && !name.ends_with(".bak") {
                own.entry(name.split(['.', '/']).next().unwrap_or_default().to_owned())
                    .or_default()
                    .push(name);
            }
        }
        let (mut taken, mut edited) = (BTreeSet::new(), 0);
        own.retain(|case, files| {
            let ours = files
                .iter()
                .filter(|name| manifest.vouches_for(name))
                .count();
            edited +=
                usize::from(ours < files.len() && files.iter().any(|name| manifest.lists(name)));
            taken.extend((ours < files.len()).then(|| case.to_lowercase()));
            ours == files.len()
        });
        Ok(Self {
            name: name.into(),
            manifest,
            own,
            taken,
            edited,
        })
    }

    pub fn owns(&self, case: &str) -> bool {
        self.own.contains_key(case)
    }

    /// Makes [`Self::stage`] add cases beside the existing ones, and replace none.
    pub fn leave_all(&mut self) {
        self.taken.extend(std::mem::take(&mut self.own).into_keys());
    }

    /// Adds to `batch` what puts these cases in place of the ones that `cotejo` wrote before. Says whether
    /// that changes anything.
    pub fn stage(
        &mut self,
        drawn: &[Case],
        from_class: &[Case],
        batch: &mut Batch,
    ) -> Result<bool> {
        let mut stale: BTreeSet<String> = self.own.values().flatten().cloned().collect();
        let mut has_changed = false;
        for (prefix, list) in [("", drawn), (FROM_CLASS, from_class)] {
            let width = (list.len() + self.taken.len()).to_string().len().max(3);
            let names = (1..).map(|number| format!("{prefix}{number:0width$}"));
            for (name, case) in names.filter(|name| !self.taken.contains(name)).zip(list) {
                for (file, bytes) in case.to_files(&name).contents {
                    stale.remove(&file);
                    self.manifest.add(&file, &bytes);
                    has_changed |= batch.update(self.name.join(file), bytes)?;
                }
            }
        }
        for file in &stale {
            batch.remove(self.name.join(file));
        }
        self.manifest.save(&self.name, batch)?;
        Ok(has_changed || !stale.is_empty())
    }
}
