//! What a sandbox is set up with: the program, its environment and its walls.

use std::ffi::{CString, OsString};
use std::path::Path;
use std::time::Duration;

use super::client::c_strings;
use super::host::SYSTEM_PATH;
use super::protocol::{Setup, Walls};
use super::{Confinement, Host, Program, Purpose, Sandbox, Scratch, Stopwatch};
use crate::grader::model::{Result, bail};

const ENVIRONMENT: [&str; 4] = ["LANG=C.UTF-8", "LC_ALL=C.UTF-8", "TERM=dumb", "TZ=UTC"];

/// Whether programs are run as on any Unix. Linux can be asked to, which is how that way is tested.
pub fn is_portable() -> bool {
    !cfg!(target_os = "linux") || std::env::var_os("COTEJO_PORTABLE").is_some()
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
        let readable = || self.host.access.with(&program.readable);
        let confine = (self.host.confinement != Confinement::Off).then(|| Walls {
            readable: readable().into_iter().map(Into::into).collect(),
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
    let system = SYSTEM_PATH.map(Into::into);
    let path = std::env::join_paths(program.path.iter().chain(&system))?;
    let fixed = ENVIRONMENT.iter().chain(fixed).chain(program.environment);
    let mut variables: Vec<OsString> = fixed.map(Into::into).collect();
    let folder = folder.as_os_str();
    for (name, value) in [("PATH=", &*path), ("HOME=", folder), ("TMPDIR=", folder)] {
        variables.push([name.as_ref(), value].into_iter().collect());
    }
    variables.extend(program.variables.iter().cloned());
    c_strings(&variables)
}
