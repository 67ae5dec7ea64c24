//! The entries of an inbox, and how a student's are laid out on the disk for the grader.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::anyhow;
use walkdir::WalkDir;

use crate::console::text;
use crate::grader::model::{Result, bail};
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::STUDENT_LIMIT;
use crate::grader::submission::archive::{self, Allowance, Archive};
use crate::grader::text::plain;
use crate::grader::workers::locked;

/// A file or folder at the top of the inbox.
pub struct Entry {
    pub name: OsString,
    pub is_folder: bool,
    pub content: Content,
}

impl Entry {
    /// The entry's extension in lower case, or an empty text if it has none.
    pub(super) fn extension(&self) -> String {
        let extension = Path::new(&self.name).extension().unwrap_or_default();
        extension.to_string_lossy().to_lowercase()
    }
}

/// An open zip, which all its entries share.
pub type Zip = Arc<Mutex<Archive>>;

pub enum Content {
    Disk(PathBuf),
    /// Files of a zip: each one's index there, and its path below this entry.
    Zipped(Zip, Vec<(usize, String)>),
}

/// An entry as part of a submission.
pub struct Part {
    /// The part's name in the submission. A folder with an empty name is the submission's root.
    pub name: String,
    pub content: Content,
}

/// A path at which the grader finds `parts`.
pub fn stage(parts: &[Part], scratch: &Scratch) -> Result<PathBuf> {
    if let [Part { name, content }] = parts
        && let Content::Disk(path) = content
        && (name.is_empty() || path.ends_with(name))
        && path.exists()
    {
        return Ok(path.clone());
    }
    let (folder, mut allowance) = (scratch.folder()?, STUDENT_LIMIT);
    for Part { name, content } in parts {
        match content {
            Content::Disk(path) => copy(path, name, &folder, &mut allowance)?,
            Content::Zipped(zip, files) => {
                refuse_link(zip, files)?;
                extract(zip, files, name, &folder, &mut allowance)?;
            }
        }
    }
    Ok(folder)
}

pub(super) fn extract(
    zip: &Zip,
    files: &[(usize, String)],
    name: &str,
    folder: &Path,
    allowance: &mut Allowance,
) -> Result<()> {
    allowance.spend(0, files.len())?;
    for (index, inner) in files {
        let name = joined(name, inner);
        archive::extract(&mut locked(zip), *index, &name, folder, allowance)?;
    }
    Ok(())
}

/// The teacher may link to a delivery. In a zip that leads nowhere, which must not earn a 0.
fn refuse_link(zip: &Zip, files: &[(usize, String)]) -> Result<()> {
    if let [(index, inner)] = files
        && inner.is_empty()
        && locked(zip)
            .by_index(*index)
            .is_ok_and(|own| own.is_symlink())
    {
        bail!("the zip has only a link; unzip it, and grade the folder");
    }
    Ok(())
}

/// Students do not choose who may read the teacher's disk, so a failed read is no fault of theirs.
fn copy(source: &Path, name: &str, folder: &Path, allowance: &mut Allowance) -> Result<()> {
    let unreadable = |path: &Path, cause: Option<&io::Error>| {
        let cause = cause.map_or("its links form a loop".into(), io::Error::to_string);
        anyhow!(
            "cannot read {}: {cause}",
            plain::text(&path.to_string_lossy())
        )
    };
    for entry in WalkDir::new(source).sort_by_file_name() {
        let entry =
            entry.map_err(|error| unreadable(error.path().unwrap_or(source), error.io_error()))?;
        allowance.spend(0, 1)?;
        // The teacher may link to a delivery, but a link within one is not followed.
        if entry.file_type().is_file() || (entry.depth() == 0 && source.is_file()) {
            let inner = entry
                .path()
                .strip_prefix(source)
                .unwrap_or(entry.path())
                .as_os_str();
            let name = joined(name, &text::decode(inner.as_encoded_bytes()));
            let file =
                File::open(entry.path()).map_err(|cause| unreadable(entry.path(), Some(&cause)))?;
            archive::save(file, &name, folder, allowance)?;
        }
    }
    Ok(())
}

pub(super) fn joined(outer: &str, inner: &str) -> String {
    match outer.is_empty() || inner.is_empty() {
        true => [outer, inner].concat(),
        false => format!("{outer}/{inner}"),
    }
}
