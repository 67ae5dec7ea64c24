//! A folder of another runner's cases: tells whose they are, and reads them.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

use super::draft::Draft;
use super::{jutge, ostep};
use crate::grader::exercise::SIZE_LIMIT;
use crate::grader::model::{Context, Files, Result, bail, ensure};
use crate::grader::sandbox::Launcher;

/// Reads a problem of Jutge's, or OSTEP's `tests` folder or the one around it. `launcher` runs what sets a test up.
pub fn read_folder(folder: &Path, launcher: &Launcher) -> Result<Draft> {
    if let Some(tests) = [folder.into(), folder.join("tests")]
        .iter()
        .find(|tests| tests.join("1.run").is_file())
    {
        let files = files_in(tests, usize::MAX, |_| true)?;
        return ostep::read(&files, &mut |command, files| {
            ostep::set_up(launcher, command, files)
        });
    }
    let is_jutges = |name: &str| {
        [".inp", ".cor", ".ops", ".yml"]
            .iter()
            .any(|suffix| name.ends_with(suffix))
    };
    let files = files_in(folder, 1, is_jutges)?;
    let is_of_a_problem = |name: &String| name.ends_with(".inp") || name == "handler.yml";
    if !files.contents.keys().any(is_of_a_problem) {
        bail!(
            "it has neither Jutge's NAME.inp nor OSTEP's 1.run; name the folder that holds those files, or a file of cases"
        );
    }
    Ok(jutge::read(&files)?)
}

/// The files down to `depth` that are wanted and not hidden.
fn files_in(folder: &Path, depth: usize, is_wanted: impl Fn(&str) -> bool) -> Result<Files> {
    let (mut files, mut size) = (Files::default(), 0);
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .min_depth(1)
        .max_depth(depth)
        .into_iter();
    for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."))
    {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder)?.to_string_lossy();
        if !entry.file_type().is_file() || !is_wanted(&name) {
            continue;
        }
        let metadata = entry.metadata()?;
        size += metadata.len();
        ensure!(
            size <= SIZE_LIMIT,
            "with {name}, its files pass {} MiB",
            SIZE_LIMIT >> 20
        );
        if metadata.permissions().mode() & 0o100 != 0 {
            files.executables.insert(name.to_string());
        }
        let bytes = std::fs::read(entry.path()).with_context(|| format!("cannot read {name}"))?;
        files.contents.insert(name.into(), bytes);
    }
    Ok(files)
}
