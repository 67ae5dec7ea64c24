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

pub enum Submission {
    /// An executable, a source file, a folder or an archive.
    Path(PathBuf),
    Command(Vec<OsString>),
}
