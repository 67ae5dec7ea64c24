//! From what a student hands in to a program that is ready to run.
//!
//! [`gather`] lists its files, opening any archive; [`choose`] finds the program among them; [`build`]
//! compiles it under confinement. A [`command`] typed by the teacher skips all three.

pub mod archive;

mod build;
mod canary;
mod choose;
mod clutter;
mod command;
mod compile;
mod compiler;
mod custom;
mod drivers;
mod entry;

pub mod gather;

mod javac;
mod machine_failures;
pub mod notebook;
mod project;
mod recipe;

mod runnable;
pub mod servers;
mod starts;
mod support;
mod tarball;
mod toolchain;

use std::ffi::OsString;
use std::path::PathBuf;

pub use build::{Build, Builder};
pub use choose::Choice;
pub use command::{FOLDER_WARNING, resolve as resolve_command, with_folders};
pub use recipe::Treatment;
pub use support::linked_main;
pub use toolchain::{shebang, tool};

use crate::grader::model::{Rejection, Result};

pub enum Submission {
    /// An executable, a source file, a folder or an archive.
    Path(PathBuf),
    Command(Vec<OsString>),
    /// Why there is nothing to grade, where that is known beforehand.
    Rejected(Rejection),
}

impl Submission {
    /// The files that were `staged`, or the rejection that kept them from it. Any other error is passed on.
    pub fn of(staged: Result<PathBuf>) -> Result<Self> {
        match staged {
            Ok(path) => Ok(Self::Path(path)),
            Err(error) => error.into_rejection().map(Self::Rejected),
        }
    }
}
