//! What each file in an exercise's folder is for.

use std::path::Path;

use super::{Settings, part_of, patterns, settings};

pub const WORDINGS: &str = "wordings.toml";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Settings,
    Wordings,
    Reference,
    Checker,
    Support,
    Case,
    Pattern,
}

impl Role {
    /// The role of the file at `path`, or `None` if it is no part of the exercise.
    pub fn of(path: &str, settings: &Settings) -> Option<Self> {
        let mut named = settings.named_paths().into_iter();
        if let Some((role, ..)) = named.find(|(.., named)| Path::new(path).starts_with(named)) {
            return Some(role);
        }
        Some(match () {
            () if path == settings::FILE_NAME => Self::Settings,
            () if path == WORDINGS => Self::Wordings,
            () if part_of(path).is_some() => Self::Case,
            // Without a reference it is of no use, and may be some other tool's.
            () if settings.reference.is_some() && patterns::split(path).is_some() => Self::Pattern,
            () => return None,
        })
    }
}
