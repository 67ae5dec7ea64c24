//! The files that a program leaves in its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::grader::disk::read_start;
use crate::grader::exercise::SIZE_LIMIT;
use crate::grader::model::{Context, Result, ensure};

/// Contents by path. A link, a pipe or a socket is told in words, and never opened.
pub type Left = BTreeMap<String, Vec<u8>>;

pub fn read(folder: &Path) -> Result<Left> {
    let (mut files, mut size) = (Left::new(), 0);
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let (path, kind) = (entry.path(), entry.file_type());
        if kind.is_dir() {
            continue;
        }
        let name = path.strip_prefix(folder)?;
        let name = name
            .to_str()
            .with_context(|| format!("the name of the file {} is not UTF-8", name.display()))?;
        size += entry.metadata()?.len();
        ensure!(
            size <= SIZE_LIMIT,
            "with {name}, the files that the program leaves pass {} MiB",
            SIZE_LIMIT >> 20
        );
        let bytes = match fs::read_link(path) {
            Ok(target) => format!("(a link to {})\n", target.display()).into(),
            Err(_) if !kind.is_file() => b"(not an ordinary file)\n".into(),
            Err(_) => fs::read(path).with_context(|| format!("cannot read {name}"))?,
        };
        files.insert(name.into(), bytes);
    }
    Ok(files)
}

/// Reads up to `most` bytes of an ordinary file. A link does not count, since it could lead to the golden.
pub fn read_one(folder: &Path, name: &str, most: usize) -> Option<Vec<u8>> {
    let path = folder.join(name);
    let is_plain = path.canonicalize().is_ok_and(|real| real == path) && path.is_file();
    is_plain.then(|| read_start(&path, most as u64).ok())?
}
