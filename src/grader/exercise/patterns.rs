//! The pattern files of an exercise, and the settings for drawing from them.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::grader::pattern::Pattern;
use crate::grader::text;

pub const SCRIPT: &str = ".gen";
pub const DIALOGUE: &str = ".ask";
pub const CALLS: &str = ".calls";

/// `[generate]` in `exercise.toml`.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Generation {
    /// The most that one pattern keeps.
    pub cases: usize,
    pub draws: usize,
    /// The most in one dialogue.
    pub answers: usize,
    pub seed: u64,
    /// The reference tosses a coin, so that a script has several right outputs.
    pub alternatives: bool,
}

pub struct PatternFile {
    /// The file's path in the exercise. `name` is that path without its suffix, and is the folder of its cases.
    pub path: String,
    pub name: String,
    pub pattern: Pattern,
}

impl Default for Generation {
    fn default() -> Self {
        Self {
            cases: 100,
            draws: 3000,
            answers: 1500,
            seed: 1,
            alternatives: false,
        }
    }
}

impl Generation {
    pub(super) fn validate(&self) -> Result<()> {
        for (key, value, most) in [
            ("cases", self.cases, 10_000),
            ("draws", self.draws, 1_000_000),
            ("answers", self.answers, 100_000),
        ] {
            ensure!(
                (1..=most).contains(&value),
                "in [generate], {key} must be from 1 to {most}"
            );
        }
        Ok(())
    }
}

/// A pattern file's name and its suffix. Notepad may have added `.txt`.
pub fn split(path: &str) -> Option<(&str, &'static str)> {
    let lower = path.to_ascii_lowercase();
    let lower = lower.strip_suffix(".txt").unwrap_or(&lower);
    let with = |suffix| Some((&path[..lower.strip_suffix(suffix)?.len()], suffix));
    [SCRIPT, DIALOGUE, CALLS].into_iter().find_map(with)
}

pub fn parse<'a>(
    files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>,
) -> Result<Vec<PatternFile>> {
    let mut patterns = Vec::<PatternFile>::new();
    for (path, bytes) in files {
        let Some((name, suffix)) = split(path) else {
            continue;
        };
        let read = match suffix {
            DIALOGUE => Pattern::dialogue,
            CALLS => Pattern::calls,
            _ => Pattern::script_file,
        };
        // Accents are composed, as they are in a script when it is loaded.
        let pattern = read(&text::composed(&text::read(bytes))).with_context(|| path.clone())?;
        if let Some(twin) = patterns.iter().find(|other| other.name == name) {
            anyhow::bail!(
                "{} and {path} would both write {name}/; rename one",
                twin.path
            );
        }
        patterns.push(PatternFile {
            path: path.clone(),
            name: name.into(),
            pattern,
        });
    }
    Ok(patterns)
}
