//! What a sandbox is set up with: the program, its environment and its walls.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::client::c_strings;
use super::protocol::{Setup, Walls};
use super::{Access, Sandbox, Scratch, Stop, Stopwatch, Tally};
use crate::grader::model::{Result, bail};
use crate::grader::warnings::Warnings;

const ENVIRONMENT: [&str; 4] = ["LANG=C.UTF-8", "LC_ALL=C.UTF-8", "TERM=dumb", "TZ=UTC"];

/// Whether programs are run as on any Unix. Linux can be asked to, which is how that way is tested.
pub fn is_portable() -> bool {
    !cfg!(target_os = "linux") || std::env::var_os("COTEJO_PORTABLE").is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    Off,
    /// As much as the machine offers.
    Available,
    Required,
}

/// Something that is ready to run from any folder.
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
    /// More of them, known only once the command is.
    pub variables: Vec<OsString>,
    /// The paths that were put in a typed command, each with the word that it stands for.
    pub as_typed: Vec<(PathBuf, OsString)>,
    /// See [`Self::for_grading`].
    pub is_graded: bool,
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

impl Host {
    /// A launcher with a scratch folder of its own, and a deadline that starts now.
    pub fn launcher(&self, deadline: Option<Duration>) -> Result<Launcher> {
        Ok(Launcher {
            scratch: Scratch::new(&self.warnings)?,
            host: Self {
                stop: self.stop.within(deadline),
                ..self.clone()
            },
            stopwatch: Stopwatch::start(),
        })
    }
}

/// Makes the sandboxes of one piece of work, such as a grading.
pub struct Launcher {
    pub scratch: Scratch,
    pub host: Host,
    pub stopwatch: Stopwatch,
}

impl Launcher {
    pub fn launch(&self, program: &Program, purpose: Purpose) -> Result<Sandbox<'_>> {
        let folder = self.scratch.folder()?;
        let confine = (self.host.confinement != Confinement::Off).then(|| Walls {
            readable: Vec::from_iter(
                self.host
                    .access
                    .with(&program.readable)
                    .into_iter()
                    .map(Into::into),
            ),
            listable: program.listable.iter().map(Into::into).collect(),
            feign_chmod: purpose == Purpose::Build,
        });
        let setup = Setup {
            folder: folder.clone().into(),
            scratch: self.scratch.path().into(),
            environment: environment(program, &folder, &self.host.environment)?,
            processes: self.host.processes,
            confine,
            is_portable: is_portable(),
        };
        let (sandbox, gaps) = Sandbox::open(&setup, &program.command, purpose, &self.host)?;
        self.accept(&gaps)?;
        Ok(sandbox)
    }

    fn accept(&self, gaps: &[String]) -> Result<()> {
        if gaps.is_empty() {
            return Ok(());
        }
        let gaps = format!("confinement is incomplete here: {}", gaps.join("; "));
        if self.host.confinement == Confinement::Required {
            bail!(Machine, "{gaps} (--require-confinement)");
        }
        self.host
            .warnings
            .add(format!("{gaps}. The limits still hold"));
        Ok(())
    }
}

fn environment(program: &Program, folder: &Path, fixed: &[&str]) -> Result<Vec<CString>> {
    let path = program
        .path
        .iter()
        .cloned()
        .chain(SYSTEM_PATH.map(Into::into));
    let path = std::env::join_paths(path)?;
    let folder = folder.as_os_str();
    let own = [("PATH=", &*path), ("HOME=", folder), ("TMPDIR=", folder)];
    let own = own.map(|(name, value)| OsString::from_iter([name.as_ref(), value]));

    let fixed = Vec::from_iter(ENVIRONMENT.iter().chain(fixed).chain(program.environment));
    Ok([
        c_strings(&fixed)?,
        c_strings(&own)?,
        c_strings(&program.variables)?,
    ]
    .concat())
}

/// The `PATH` of every program, after the folders of its own toolchain.
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// The absolute path that a shell would run for `name`.
pub fn find_program(name: &OsStr) -> Option<PathBuf> {
    if name.as_bytes().contains(&b'/') {
        return std::path::absolute(name).ok().filter(|path| path.is_file());
    }
    let path = std::env::var_os("PATH").unwrap_or_else(|| SYSTEM_PATH.join(":").into());
    std::path::absolute(which::which_in(name, Some(path), ".").ok()?).ok()
}
