//! Looks into a folder, a zip or a folder in a zip, so that nothing else needs to tell them apart.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use walkdir::WalkDir;

use super::entry::{Content, Entry, Zip, extract, joined};
use crate::grader::class::moodle;
use crate::grader::disk::read_start;
use crate::grader::model::Result;
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::STUDENT_LIMIT;
use crate::grader::submission::archive::{self, Allowance};
use crate::grader::submission::gather::is_windows_stream;
use crate::grader::warnings::Warnings;
use crate::grader::workers::locked;

const CLUTTER: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "lost+found"];
const SEPARATORS: [char; 2] = ['/', '\\'];
/// Bytes of a file that are enough to tell what it is.
const START: u64 = 1 << 20;

/// What one folder holds, less its clutter.
pub struct Listing {
    pub entries: Vec<Entry>,
    /// What was left out, which is worth saying only if this turns out to be the class.
    pub warnings: Vec<String>,
}

impl Listing {
    /// The teacher's `own` files, given by their real paths, are left out.
    pub fn of_folder(folder: &Path, own: &[PathBuf]) -> std::io::Result<Self> {
        let (mut entries, mut warnings) = (Vec::new(), Vec::new());
        for found in fs::read_dir(folder)? {
            let (name, path) = found.map(|found| (found.file_name(), found.path()))?;
            if !is_clutter(&name.to_string_lossy()) && !is_teachers(&path, own, &mut warnings) {
                entries.push(Entry {
                    name,
                    is_folder: path.is_dir(),
                    content: Content::Disk(path),
                });
            }
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { entries, warnings })
    }

    pub fn of_zip(path: &Path, limit: Allowance) -> Result<Self> {
        let zip = archive::open(path, limit)?;
        let named = |index| Ok((index, archive::entry_name(&zip, index)?));
        let files = (0..zip.len()).map(named);
        let files = files.collect::<Result<Vec<_>>>()?;
        Ok(Self::of_zipped(&Arc::new(Mutex::new(zip)), &files))
    }

    fn of_zipped(zip: &Zip, files: &[(usize, String)]) -> Self {
        let (mut tops, mut warnings) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, path) in files {
            let relative = path.trim_start_matches("./");
            let split = relative.split_once(SEPARATORS);
            let (top, inner) = split.unwrap_or((relative, ""));
            if top == ".." || (top.is_empty() && !inner.is_empty()) {
                warnings.push(format!("{path} is left out: its path leaves the zip"));
            } else if !top.is_empty() && !is_clutter(top) {
                let files = tops.entry((top, split.is_some())).or_default();
                // A folder's own entry only shows that the student is there.
                if split.is_none() || !inner.is_empty() {
                    files.push((*index, inner.into()));
                }
            }
        }
        let entry = |((name, is_folder), files): ((&str, _), _)| Entry {
            name: name.into(),
            is_folder,
            content: Content::Zipped(zip.clone(), files),
        };
        Self {
            entries: tops.into_iter().map(entry).collect(),
            warnings,
        }
    }

    /// What `entry` holds, if it is a folder or a zip that opens. One that does not is a student's,
    /// and grading it will say why.
    pub fn inside(entry: &Entry, limit: Allowance, warnings: &Warnings) -> Result<Option<Self>> {
        Ok(match (&entry.content, entry.is_folder) {
            (Content::Disk(path), true) => Self::of_folder(path, &[]).ok(),
            (Content::Zipped(zip, files), true) => Some(Self::of_zipped(zip, files)),
            _ if entry.extension() != "zip" => None,
            // Opening a pipe could block for ever.
            (Content::Disk(path), false) if !path.is_file() => None,
            (Content::Disk(path), false) => Self::of_zip(path, limit).ok(),
            (Content::Zipped(zip, files), false) => {
                // An open file stays readable after its folder has gone.
                let scratch = Scratch::new(warnings)?;
                let (folder, name) = (scratch.folder()?, "inner.zip");
                let mut allowance = limit;
                let unpacked = extract(zip, files, name, &folder, &mut allowance);
                match unpacked.and_then(|()| Self::of_zip(&folder.join(name), limit)) {
                    Ok(listing) => Some(listing),
                    Err(error) => error.into_rejection().map(|_| None)?,
                }
            }
        })
    }

    /// The files at or under `entry`, at any depth, each named by its path.
    pub fn files(entry: &Entry) -> Vec<Entry> {
        let top = entry.name.to_string_lossy();
        let file = |inner: &str, content| {
            let is_wanted =
                !inner.ends_with(SEPARATORS) && !inner.split(SEPARATORS).any(is_clutter);
            is_wanted.then(|| Entry {
                name: joined(&top, inner).into(),
                is_folder: false,
                content,
            })
        };
        match &entry.content {
            Content::Disk(root) => {
                let found = WalkDir::new(root).into_iter().flatten();
                let found = found
                    .take(STUDENT_LIMIT.most_entries)
                    .map(|found| found.into_path());
                let on_disk = |path: PathBuf| {
                    let inner = path.strip_prefix(root).ok()?.to_string_lossy().into_owned();
                    file(&inner, Content::Disk(path))
                };
                let files = found.filter(|path| path.is_file());
                files.filter_map(on_disk).collect()
            }
            Content::Zipped(zip, files) => {
                let zipped = |(index, inner): &(usize, String)| {
                    file(
                        inner,
                        Content::Zipped(zip.clone(), vec![(*index, String::new())]),
                    )
                };
                let files = files.iter().take(STUDENT_LIMIT.most_entries);
                files.filter_map(zipped).collect()
            }
        }
    }

    /// How one of [`Self::files`] starts, or None if it cannot be read.
    pub fn start_of(file: &Entry) -> Option<Vec<u8>> {
        match &file.content {
            Content::Disk(path) => read_start(path, START).ok(),
            Content::Zipped(zip, files) => {
                let (mut zip, mut bytes) = (locked(zip), Vec::new());
                let entry = zip.by_index(files.first()?.0).ok()?;
                entry.take(START).read_to_end(&mut bytes).ok()?;
                Some(bytes)
            }
        }
    }
}

/// A folder with one of the teacher's `own` files inside is taken for the teacher's, but not silently.
fn is_teachers(path: &Path, own: &[PathBuf], warnings: &mut Vec<String>) -> bool {
    let real = (!own.is_empty()).then(|| path.canonicalize());
    let Some(Ok(real)) = real else {
        return false;
    };
    let held = own.iter().find(|own| own.starts_with(&real));
    if let Some(held) = held.filter(|_| !own.contains(&real)) {
        let (path, held) = (path.display(), held.display());
        warnings.push(format!("{path} is not graded, since it holds {held}"));
    }
    held.is_some()
}

/// A student's name in Moodle may start with a dot, but macOS's `._` twins are never students.
fn is_clutter(name: &str) -> bool {
    let is_hidden = name.starts_with('.') && moodle::Name::parse(name).is_none();
    is_hidden || name.starts_with("._") || is_windows_stream(name) || CLUTTER.contains(&name)
}
