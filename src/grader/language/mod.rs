//! All that is known of each programming language, a file each.
//!
//! A language is a [`Profile`], which names only what differs from [`Profile::DEFAULT`].
//! Nothing here starts a process.

mod c;
mod cpp;
mod custom;
mod driver;
mod java;
mod memory;
mod profile;
pub mod pseint;
mod python;
mod rust;
mod syntax;
pub mod uncaught;
pub mod warm;

use std::ops::Deref;
use std::path::Path;

use serde::Deserialize;

pub use driver::DriverSource;
pub use memory::{Lines, MemoryFault, Misuse};
pub use profile::{
    Built, Companions, Habit, Needs, OUTPUT, OWN_TOOL, Profile, Signs, Start, ToolFolders, Tuning,
    Variant,
};
pub use syntax::Syntax;

use crate::grader::text::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    C,
    #[serde(alias = "c++")]
    Cpp,
    Python,
    Rust,
    Java,
    Pseint,
    /// The one that `exercise.toml` defines. It is not in [`Self::ALL`], since no file name alone tells it.
    #[serde(skip)]
    Custom,
}

impl Language {
    pub const ALL: [Self; 6] = [
        Self::C,
        Self::Cpp,
        Self::Python,
        Self::Rust,
        Self::Java,
        Self::Pseint,
    ];

    pub fn profile(self) -> &'static Profile {
        match self {
            Self::C => &c::PROFILE,
            Self::Cpp => &cpp::PROFILE,
            Self::Python => &python::PROFILE,
            Self::Rust => &rust::PROFILE,
            Self::Java => &java::PROFILE,
            Self::Pseint => &pseint::PROFILE,
            Self::Custom => &custom::PROFILE,
        }
    }

    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::ALL
            .into_iter()
            .find(|language| language.extensions.contains(&&*extension))
    }
}

impl Deref for Language {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        self.profile()
    }
}

pub fn profiles() -> impl Iterator<Item = &'static Profile> {
    Language::ALL.into_iter().map(Language::profile)
}

/// Whether `stderr` holds one of these signs of any language, since a command's is not known.
pub fn shows(stderr: &[u8], signs: fn(&Signs) -> &[&str]) -> bool {
    let mut signs = profiles().flat_map(|profile| signs(&profile.signs));
    signs.any(|sign| memchr::memmem::find(stderr, sign.as_bytes()).is_some())
}

/// Whether `stderr` holds the report of an exception or a panic that ended the program.
pub fn reports_uncaught_error(stderr: &[u8]) -> bool {
    shows(stderr, |signs| signs.uncaught_error)
}

/// `python` for `python3.11`.
pub fn without_version(command: &str) -> &str {
    command.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
}
