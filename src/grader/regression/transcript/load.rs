//! Finds transcripts, and loads them as the cases of an exercise of their own, which no grading ever sees.
//!
//! Such a case is named after its file, and its one golden is that whole file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::document::is_markdown;
use crate::grader::disk;
use crate::grader::exercise::{Exercise, Part, part_of};
use crate::grader::model::{Files, LimitSettings};
use crate::grader::regression::place::{Place, exercise_of};
use crate::grader::warnings::Warnings;

pub const SUFFIX: &str = "console";

/// What the path that is given to `test` or `review` holds.
pub struct Found {
    /// The folder that the names of cases start from.
    pub folder: PathBuf,
    /// The paths of the transcripts in that folder.
    pub transcripts: Vec<String>,
    /// Whether there are cases with a script, a call or arguments too.
    pub has_scripts: bool,
}

fn is_a_transcript(path: &Path) -> bool {
    path.extension()
        .is_some_and(|suffix| suffix.eq_ignore_ascii_case(SUFFIX))
}

/// Looks at `path`, which is a folder of cases, a transcript or a Markdown file. Markdown in a folder is never run.
pub fn find(path: &Path) -> Result<Found> {
    if !path.is_dir() && (is_a_transcript(path) || is_markdown(path)) {
        ensure!(path.is_file(), "{}: there is no such file", path.display());
        // `review` replaces the file, which must not turn a link into a copy.
        let real = if path.is_symlink() {
            path.canonicalize()?
        } else {
            path.into()
        };
        let place = Place::of(&real)?;
        return Ok(Found {
            folder: place.folder,
            transcripts: vec![place.name],
            has_scripts: false,
        });
    }
    disk::recover(path)?;
    let mut found = Found {
        folder: path.into(),
        transcripts: Vec::new(),
        has_scripts: false,
    };
    let is_shown =
        |entry: &walkdir::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    // Whatever cannot be read is reported when the other cases are loaded.
    for entry in WalkDir::new(path)
        .follow_links(true)
        .min_depth(1)
        .into_iter()
        .filter_entry(is_shown)
    {
        let Ok(entry) = entry else {
            found.has_scripts = true;
            continue;
        };
        let name = entry.path().strip_prefix(path)?.to_string_lossy();
        match part_of(&name) {
            Some((_, Part::Input | Part::Call | Part::Arguments)) => found.has_scripts = true,
            None if is_a_transcript(entry.path()) && entry.file_type().is_file() => {
                found.transcripts.push(name.into())
            }
            _ => {}
        }
    }
    Ok(found)
}

/// Loads the transcripts with these `names` in `folder`, each with its `NAME.env`, `NAME.seed` and `NAME.before/`.
/// One that is still to be captured is empty.
pub fn load(
    folder: &Path,
    names: &[String],
    limits: LimitSettings,
    warnings: &Warnings,
) -> Result<Exercise> {
    let mut files = Files::default();
    for name in names {
        let text = disk::read(&folder.join(name))?.unwrap_or_default();
        files.contents.insert(format!("{name}.in"), Vec::new());
        files.contents.insert(format!("{name}.out"), text);
        let stem = name
            .rsplit_once('.')
            .map_or(name.as_str(), |(stem, _)| stem);
        for suffix in ["env", "seed", "before"] {
            let path = folder.join(format!("{stem}.{suffix}"));
            if path.exists() {
                files.insert_tree(&format!("{name}.{suffix}"), &path)?;
            }
        }
    }
    exercise_of(folder, files, names, limits, warnings)
        .with_context(|| format!("the transcripts in {}", folder.display()))
}
