//! A bundle's files, and writing all of them or none.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::grader::disk::Batch;

pub const ARCHIVE: &str = "grader.tar.gz";

pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (name, bytes) = (name.into(), bytes.into());
        Self { name, bytes }
    }

    /// A zip of `files`, all dated at the start of its calendar.
    pub fn zip(name: &'static str, files: &[Self]) -> Result<Self> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
        for file in files {
            zip.start_file(&file.name, options.unix_permissions(file.mode()))?;
            zip.write_all(&file.bytes)?;
        }
        Ok(Self::new(name, zip.finish()?.into_inner()))
    }

    fn mode(&self) -> u32 {
        match self.bytes.starts_with(b"#!") {
            true => 0o755,
            false => 0o644,
        }
    }
}

pub enum Bundle {
    /// A bundle of one file. The file's own name is used only if `--out` is a folder.
    Single(File),
    /// Files that join whatever else their folder holds.
    Folder(Vec<File>),
}

impl Bundle {
    pub(super) fn files(&self) -> &[File] {
        match self {
            Self::Single(file) => std::slice::from_ref(file),
            Self::Folder(files) => files,
        }
    }

    /// Writes the bundle, all or nothing, and returns the paths of its files.
    pub fn write(&self, out: &Path) -> Result<Vec<PathBuf>> {
        let is_folder = out.is_dir() || out.as_os_str().as_encoded_bytes().ends_with(b"/");
        let (folder, own_name) = match (self, out.parent(), out.file_name()) {
            (Self::Single(_), Some(folder), Some(name)) if !is_folder => (folder, Some(name)),
            _ => (out, None),
        };
        // Files with everyday names, such as `.gitignore`, are ours only beside the archive that came with them.
        let has_archive = self.files().iter().any(|file| file.name == ARCHIVE);
        let mut batch = if has_archive && !out.join(ARCHIVE).exists() {
            Batch::without_replacing(folder)
        } else {
            Batch::new(folder)
        };
        let mut paths = Vec::new();
        for file in self.files() {
            let name = own_name.unwrap_or(file.name.as_ref());
            let path = folder.join(name);
            ensure!(
                !path.is_symlink(),
                "cannot write {}: it exists and is not an ordinary file",
                path.display()
            );
            batch.write_with_mode(name, file.bytes.clone(), file.mode());
            paths.push(path);
        }
        batch.commit()?;
        Ok(paths)
    }
}
