//! A sheet: a folder with no cases of its own, whose subfolders are exercises.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::{Origin, Settings, part_of, settings};

impl Origin {
    /// The exercises of this sheet, in the order of their numbers, or `None` if it is one exercise.
    pub fn sheet(&self) -> Result<Option<Vec<Self>>> {
        let Some(folder) = self
            .folder()
            .filter(|folder| folder.is_dir() && !has_settings(folder))
        else {
            return Ok(None);
        };
        let paths = fs::read_dir(folder).and_then(|entries| {
            entries
                .map(|entry| Ok(entry?.path()))
                .collect::<Result<Vec<_>, _>>()
        });
        let mut paths = paths.with_context(|| format!("exercise {}", folder.display()))?;
        paths.retain(|path| {
            !path
                .file_name()
                .unwrap_or_default()
                .as_encoded_bytes()
                .starts_with(b".")
        });
        paths.sort();
        let (exercises, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| has_settings(path));
        if exercises.is_empty()
            || others
                .iter()
                .any(|path| path.is_file() && is_of_a_case(path))
        {
            return Ok(None);
        }
        for other in others {
            ensure!(
                !WalkDir::new(&other)
                    .max_depth(2)
                    .into_iter()
                    .flatten()
                    .any(|file| file.path().extension().is_some_and(|end| end == "in")),
                "{} has cases and no {}, unlike the other exercises of its sheet; add one, or move it out",
                other.display(),
                settings::FILE_NAME
            );
        }
        let mut exercises = Vec::from_iter(exercises.into_iter().map(Self::Folder));
        exercises.sort_by_cached_key(|exercise| {
            exercise
                .own_number()
                .or_else(|| number_in(&exercise.name()))
                .unwrap_or(u32::MAX)
        });
        Ok(Some(exercises))
    }

    /// Its `number` key. A mistake in its settings is reported when it is loaded.
    fn own_number(&self) -> Option<u32> {
        Settings::parse(&fs::read(self.folder()?.join(settings::FILE_NAME)).ok()?)
            .ok()?
            .number
    }

    /// The exercises that this stands for: those of a sheet, or itself.
    pub fn exercises(&self) -> Result<Vec<Self>> {
        Ok(self.sheet()?.unwrap_or_else(|| vec![self.clone()]))
    }
}

fn has_settings(folder: &Path) -> bool {
    folder.join(settings::FILE_NAME).is_file()
}

fn is_of_a_case(path: &Path) -> bool {
    part_of(&path.file_name().unwrap_or_default().to_string_lossy()).is_some()
}

/// The number of the exercise whose folder has this name: the first if it starts with one, and else the last.
pub fn number_in(name: &str) -> Option<u32> {
    let mut numbers = name.split(|letter: char| !letter.is_ascii_digit());
    numbers
        .clone()
        .next()?
        .parse()
        .ok()
        .or_else(|| numbers.rfind(|digits| !digits.is_empty())?.parse().ok())
}
