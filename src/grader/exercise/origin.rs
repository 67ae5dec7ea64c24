//! Where an exercise comes from: a folder, or this executable.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::grader::builtin::{self, Builtin};
use crate::grader::model::Files;

#[derive(Clone)]
pub enum Origin {
    Builtin(&'static Builtin),
    Folder(PathBuf),
}

impl Origin {
    /// A bare built-in name is that exercise, and anything else is a folder.
    pub fn of(argument: &Path) -> Self {
        let builtin = argument.to_str().and_then(builtin::named);
        builtin.map_or_else(|| Self::Folder(argument.into()), Self::Builtin)
    }

    pub fn files(&self) -> Result<Files> {
        self.files_and_ignored().map(|(files, _)| files)
    }

    pub(super) fn files_and_ignored(&self) -> Result<(Files, Vec<String>)> {
        match self {
            Self::Builtin(builtin) => Ok((Files::embedded(&builtin.files), Vec::new())),
            Self::Folder(folder) => Files::read(folder),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::Builtin(_) => None,
            Self::Folder(folder) => Some(folder),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Builtin(builtin) => builtin.name.into(),
            Self::Folder(folder) => {
                let folder = folder.canonicalize().unwrap_or_else(|_| folder.clone());
                folder
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into()
            }
        }
    }
}
