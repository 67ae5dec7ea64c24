//! Lists the files of a submission, leaving out clutter and opening archives.

mod copies;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub use copies::{original_name, original_stem, restore_names};
use regex::regex;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::archive::{self, Allowance};
use super::clutter::is_clutter;
pub use super::clutter::is_windows_stream;
pub use super::entry::{Entry, is_header};
use super::entry::{Packing, without_txt};
use super::{notebook, tarball};
use crate::console::text;
use crate::grader::language::Language;
use crate::grader::model::{Context, Error, Rejection, Result, require};
use crate::grader::sandbox::Scratch;

pub const SIZE_LIMIT: u64 = 64 << 20;
const ENTRY_LIMIT: usize = 10_000;
/// A platform's zip may hold the student's, and that one more.
const ARCHIVE_DEPTH: usize = 3;

/// What a submission holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Program,
    /// One for each of several exercises. An archive's name may say whose it is, and one that cannot be
    /// opened costs only that exercise.
    Sheet,
}

/// The files of `submission`, in name order. Nothing under `exercise` is taken for part of it.
///
/// An archive stays among them if it is of a kind that is not opened, or if it cannot be opened and
/// there is source in an `allowed` language outside it.
pub fn gather(
    scope: Scope,
    submission: &Path,
    exercise: Option<&Path>,
    allowed: Option<&[Language]>,
    scratch: &Scratch,
) -> Result<Vec<Entry>> {
    let root = submission.canonicalize();
    let root =
        root.with_context(|| format!("cannot read the submission {}", submission.display()))?;
    let exercise = exercise.and_then(|folder| folder.canonicalize().ok());
    let name = match root.is_dir() {
        true => Path::new(""),
        false => submission.file_name().unwrap_or_default().as_ref(),
    };
    let has_source = |entries: &[Entry]| {
        let mut entries = entries.iter();
        entries.any(|entry| entry.language_among(allowed).is_some())
    };
    let mut entries = list(&root, name, 0, exercise.as_deref())?;
    let mut allowance = Allowance::new(SIZE_LIMIT, ENTRY_LIMIT);
    for depth in 0..ARCHIVE_DEPTH {
        let is_alone = entries.len() == 1;
        let is_needed = !has_source(&entries) && (is_alone || scope == Scope::Program);
        for entry in std::mem::take(&mut entries) {
            let opened = match entry.depth == depth {
                true => open(&entry, is_alone, scope, scratch, &mut allowance),
                false => Ok(None),
            };
            match opened {
                Ok(Some(inner)) => entries.extend(inner),
                Ok(None) => entries.push(entry),
                Err(Error::Submission(_)) if !is_needed => entries.push(entry),
                Err(error) => return Err(error),
            }
        }
    }
    let is_source = |entry: &&Entry| entry.language_among(allowed).is_some();
    if entries.iter().filter(is_source).all(Entry::may_be_draft) {
        let has_draft = has_source(&entries);
        let is_rival =
            |name: &PathBuf| has_draft && Language::of(name).is_some_and(|own| own.is_for_drafts);
        for entry in &mut entries {
            let name = without_txt(&entry.name).filter(|name| !is_rival(name));
            entry.saved_as = name.map(|name| std::mem::replace(&mut entry.name, name));
        }
    }
    let is_needed = !has_source(&entries);
    if is_needed || scope == Scope::Sheet {
        entries = with_python(entries, is_needed, scope, scratch)?;
    }
    restore_names(&mut entries, &[]);
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

/// Takes notebooks for Python files. In a sheet, so are files with no extension of ours whose lines call `print`. A broken
/// notebook is left as it is, unless it `is_needed`.
fn with_python(
    mut entries: Vec<Entry>,
    is_needed: bool,
    scope: Scope,
    scratch: &Scratch,
) -> Result<Vec<Entry>> {
    let prints = regex!(r"(?m)^[ \t]*print ?\(.*\)\s*$");
    let names = HashSet::<_>::from_iter(entries.iter().map(|entry| entry.name.clone()));
    let stems = HashSet::<_>::from_iter(
        entries
            .iter()
            .filter(|entry| entry.language().is_some())
            .map(|entry| entry.name.with_extension("")),
    );
    let is_bare = |entry: &Entry| {
        let extension = entry.name.extension().unwrap_or_default().to_string_lossy();
        let has_no_kind = extension.is_empty()
            || extension == "txt"
            || extension.len() > 5
            || !extension.chars().all(char::is_alphabetic);
        has_no_kind
            && !stems.contains(&entry.name.with_extension(""))
            && entry.size < 1 << 20
            && entry
                .read_text()
                .is_ok_and(|text| !text.starts_with("#!") && prints.is_match(&text))
    };
    for entry in &mut entries {
        if notebook::is_notebook(&entry.name)
            && entry.size <= SIZE_LIMIT
            && !names.contains(&entry.name.with_extension("py"))
        {
            match notebook::convert(entry, scratch) {
                Err(Error::Submission(_)) if !is_needed => {}
                converted => *entry = converted?,
            }
        } else if scope == Scope::Sheet && is_bare(entry) {
            let name = PathBuf::from(format!("{}.py", entry.name.display()));
            entry.saved_as = Some(std::mem::replace(&mut entry.name, name));
        }
    }
    Ok(entries)
}

/// The files in `entry`, if it is an archive. They are listed under its name unless it is a program's only one.
fn open(
    entry: &Entry,
    is_alone: bool,
    scope: Scope,
    scratch: &Scratch,
    allowance: &mut Allowance,
) -> Result<Option<Vec<Entry>>> {
    let is_nameless = is_alone && entry.name.extension().is_none();
    let unpack = match Packing::of(&entry.name) {
        Some(Packing::Zip) => archive::unpack,
        Some(Packing::Tar) => tarball::unpack,
        None if is_nameless && entry.starts_with_any(&[b"PK\x03\x04"])? => archive::unpack,
        _ => return Ok(None),
    };
    let folder = scratch.folder()?;
    unpack(&entry.path, &folder, allowance).with_context(|| entry.shown())?;
    let name = if is_alone && scope == Scope::Program {
        "".as_ref()
    } else {
        &*entry.name
    };
    list(&folder, name, entry.depth + 1, None).map(Some)
}

/// The ordinary files at or under `root`. Links are not followed: they could lead to a golden.
fn list(root: &Path, name: &Path, depth: usize, exercise: Option<&Path>) -> Result<Vec<Entry>> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_beside = |mark: &str| entry.path().with_file_name(mark).symlink_metadata().is_ok();
        entry.depth() == 0
            || !(is_clutter(&entry.file_name().to_string_lossy(), is_beside)
                || Some(entry.path()) == exercise)
    };
    let named = |path: &Path| -> PathBuf {
        let parts = name.iter().chain(path.strip_prefix(root).unwrap_or(path));
        // A Mac keeps an accent apart from its letter in a name, but not in the source that uses it.
        parts
            .map(|part| String::from_iter(text::decode(part.as_encoded_bytes()).nfc()))
            .collect()
    };
    let mut entries = Vec::new();
    for (count, entry) in WalkDir::new(root)
        .into_iter()
        .filter_entry(is_wanted)
        .enumerate()
    {
        // Folders count too, and a zip need not list those.
        require(count <= 2 * ENTRY_LIMIT, || {
            Rejection::too_many_files(ENTRY_LIMIT)
        })?;
        let found = entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path())));
        let (metadata, path) = found.map_err(|error| {
            let place = error.path().unwrap_or(root).display().to_string();
            let cause = error.into_io_error();
            Error::from(cause.unwrap_or(std::io::ErrorKind::Other.into()))
                .context(format!("cannot read {place}"))
        })?;
        if metadata.is_file() {
            entries.push(Entry {
                name: named(&path),
                path,
                size: metadata.len(),
                depth,
                saved_as: None,
                is_support: false,
                is_custom_source: false,
            });
        }
    }
    require(entries.len() <= ENTRY_LIMIT, || {
        Rejection::too_many_files(ENTRY_LIMIT)
    })?;
    // Archives share one allowance, so the order in which they are opened must not be the disk's.
    entries.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(entries)
}
