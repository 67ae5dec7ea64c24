//! A program that is ready to run, and how one command may run programs on this machine.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Access, Scratch, Stop, Tally};
use crate::grader::call::Driver;
use crate::grader::model::EntryPoint;
use crate::grader::warnings::Warnings;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Off,
    /// As much confinement as the machine offers, with a warning for what is missing.
    Available,
    Required,
}

/// A command that is ready to run from any folder, with all that it needs to read.
#[derive(Clone, Default)]
pub struct Program {
    /// The first word is a path, never looked up.
    pub command: Vec<OsString>,
    /// What it reads beyond the system's files.
    pub readable: Vec<PathBuf>,
    /// Folders that it only lists.
    pub listable: Vec<PathBuf>,
    /// Folders to put first in its `PATH`.
    pub path: Vec<PathBuf>,
    /// Variables beyond the fixed ones, each as `NAME=value`.
    pub environment: &'static [&'static str],
    /// More variables, known only once the command is.
    pub variables: Vec<OsString>,
    /// The paths that were put in a typed command, each with the word that it stands for.
    pub as_typed: Vec<(PathBuf, OsString)>,
    /// Each case decides the program's random seed and time of day.
    pub is_graded: bool,
    /// Its scripts are typed on a terminal, whatever the exercise does for other programs.
    pub is_typed_at: bool,
    /// The cases that this command is for, and the same program as it is built for the other cases.
    pub entry_point: EntryPoint,
    pub others: Vec<Program>,
    /// How to talk to the command, if it is a driver.
    pub driver: Option<Arc<Driver>>,
}

impl Program {
    /// Has each case decide the program's random seed and time of day. A reference is recorded without this,
    /// so that it is seen to vary if it does.
    pub fn for_grading(self) -> Self {
        Self {
            is_graded: true,
            ..self
        }
    }

    /// Lets it start `other` by name.
    pub fn reach(&mut self, other: Self) {
        self.readable.extend(other.readable);
        self.path.splice(..0, other.path);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Build,
    Run,
}

/// How one command runs programs on this machine.
#[derive(Clone)]
pub struct Host {
    pub access: Access,
    pub confinement: Confinement,
    pub processes: u64,
    /// The variables that every program gets, each as `NAME=value`.
    pub environment: Vec<&'static str>,
    /// Whether a program may be given warm starts.
    pub starts_warm: bool,
    /// Whether every program's scripts are typed on a terminal, and not piped.
    pub types_scripts: bool,
    pub stop: Stop,
    pub warnings: Warnings,
    pub tally: Tally,
    pub stock: Arc<Stock>,
}

/// Programs of the teacher's that are built once, for all the command's runs.
#[derive(Default)]
pub struct Stock {
    pub programs: BTreeMap<String, Program>,
    /// What keeps them on the disk.
    pub _scratch: Option<Scratch>,
}

/// The `PATH` of every program, after the folders of its own toolchain.
pub const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// The absolute path that a shell would run for `name`.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    if name.as_bytes().contains(&b'/') {
        return std::path::absolute(name).ok().filter(|path| path.is_file());
    }
    let path = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.join(":").into());
    std::path::absolute(which::which_in(name, Some(path), ".").ok()?).ok()
}
