//! The grader's side of a warden: a folder, and a socket to ask for runs in it.

use std::ffi::{CString, OsStr, OsString};
use std::fmt;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Once;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;

use super::protocol::{self, Job, Limits, Ready, Reply, Request, Run, Screen, Setup, Walls};
use super::toolchain::SYSTEM_PATH;
use super::{Access, Scratch, Stop, find_program, scratch, warden};

/// How soon a waiting grader notices that it must stop.
const STOP_CHECK: Duration = Duration::from_millis(20);

const ENVIRONMENT: [&str; 7] = [
    "LANG=C.UTF-8",
    "LC_ALL=C.UTF-8",
    "TERM=dumb",
    "TZ=UTC",
    "PYTHONDONTWRITEBYTECODE=1",
    "PYTHONHASHSEED=0",
    "PYTHONUTF8=1",
];

#[derive(Clone, Copy, PartialEq, Eq)]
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
}

impl Program {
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

/// The system would not start the program.
#[derive(Debug)]
pub struct CannotStart(pub OsString, pub io::Error);

impl CannotStart {
    /// The file is for another system or processor, or its loader is not here.
    pub fn is_not_a_program(&self) -> bool {
        matches!(
            self.1.raw_os_error(),
            Some(libc::ENOEXEC | libc::ENOENT | libc::ELIBBAD)
        )
    }
}

impl fmt::Display for CannotStart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot start {}: {}", self.0.display(), self.1)
    }
}

impl std::error::Error for CannotStart {}

/// Makes the sandboxes of one grading.
pub struct Launcher<'a> {
    pub scratch: Scratch,
    pub stop: Stop,
    pub access: &'a Access,
    pub confinement: Confinement,
    pub processes: u64,
}

impl Launcher<'_> {
    pub fn launch(&self, program: &Program, purpose: Purpose) -> Result<Sandbox<'_>> {
        let folder = self.scratch.folder()?;
        let confine = (self.confinement != Confinement::Off).then(|| Walls {
            readable: Vec::from_iter(
                self.access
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
            environment: environment(program, &folder)?,
            processes: self.processes,
            confine,
        };
        let (warden, socket) = start_warden().context("cannot start the grader's own helper")?;
        let mut sandbox = Sandbox {
            warden,
            socket: BufReader::with_capacity(64 * 1024, socket),
            stop: &self.stop,
            command: c_strings(&program.command)?,
            folder,
            user: None,
        };
        let ready: Result<Ready, String> = sandbox.exchange(&setup)?;
        let ready = ready.map_err(|cause| anyhow!("cannot set up confinement: {cause}"))?;
        self.accept(&ready.gaps)?;
        sandbox.user = ready.user;
        Ok(sandbox)
    }

    fn accept(&self, gaps: &[String]) -> Result<()> {
        static SAID: Once = Once::new();
        if gaps.is_empty() {
            return Ok(());
        }
        let gaps = format!("confinement is incomplete here: {}", gaps.join("; "));
        if self.confinement == Confinement::Required {
            bail!("{gaps} (--require-confinement)");
        }
        SAID.call_once(|| crate::grader::warn(&format!("{gaps}. The limits still hold")));
        Ok(())
    }
}

/// The path of this program, also in a chroot that has no `/proc`.
pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe().or_else(|_| {
        let name = std::env::args_os().next().unwrap_or_default();
        find_program(&name).ok_or(ErrorKind::NotFound.into())
    })
}

fn start_warden() -> io::Result<(Child, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(STOP_CHECK))?;
    let mut command = Command::new(own_executable()?);
    command.arg(warden::ARGUMENT).env_clear();
    command.stdin(OwnedFd::from(theirs));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    Ok((command.spawn()?, ours))
}

fn environment(program: &Program, folder: &Path) -> Result<Vec<CString>> {
    let path = program
        .path
        .iter()
        .cloned()
        .chain(SYSTEM_PATH.map(Into::into));
    let path = std::env::join_paths(path)?;
    let folder = folder.as_os_str();
    let own = [("PATH=", &*path), ("HOME=", folder), ("TMPDIR=", folder)];
    let own = own.map(|(name, value)| OsString::from_iter([name.as_ref(), value]));
    Ok([c_strings(&ENVIRONMENT)?, c_strings(&own)?].concat())
}

fn c_strings(words: &[impl AsRef<OsStr>]) -> Result<Vec<CString>> {
    let convert = |word: &OsStr| CString::new(word.as_bytes());
    let words = words.iter().map(|word| convert(word.as_ref()));
    words
        .collect::<Result<_, _>>()
        .context("an argument holds a NUL byte")
}

/// A folder in which one program runs, one run at a time.
pub struct Sandbox<'a> {
    warden: Child,
    socket: BufReader<UnixStream>,
    stop: &'a Stop,
    command: Vec<CString>,
    folder: PathBuf,
    user: Option<u32>,
}

impl Sandbox<'_> {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Leaves the folder as it was made.
    pub fn clear(&self) -> Result<()> {
        let unlocked = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(&self.folder, unlocked)
            .and_then(|()| scratch::empty(&self.folder))
            .with_context(|| format!("cannot empty {}", self.folder.display()))
    }

    /// Makes a file in the folder, and its parents, that the program owns.
    pub fn create(&self, name: &Path) -> Result<std::fs::File> {
        let create = || -> io::Result<_> {
            let path = self.folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            let file = std::fs::File::create(&path)?;
            for made in path.ancestors().take_while(|&made| made != self.folder) {
                std::os::unix::fs::lchown(made, self.user, None)?;
            }
            Ok(file)
        };
        create().with_context(|| format!("cannot write {} in a scratch folder", name.display()))
    }

    /// Runs the program, with `arguments` after its own, on pipes.
    pub fn run(&mut self, arguments: &[String], input: &[u8], limits: Limits) -> Result<Run> {
        let job = self.job(arguments, input, limits)?;
        let Reply::Piped { mut run, stdout } = self.ask(&Request::Piped(job))? else {
            bail!("the grader's own helper answered out of turn");
        };
        run.stdout = vec![0; stdout];
        Patient(self).read_exact(&mut run.stdout).map_err(lost)?;
        Ok(run)
    }

    /// Runs it on a terminal, for display. There is no screen if it cannot be seen to wait for a line.
    pub fn film(
        &mut self,
        arguments: &[String],
        input: &[u8],
        limits: Limits,
    ) -> Result<Option<Screen>> {
        let job = self.job(arguments, input, limits)?;
        Ok(match self.ask(&Request::OnTerminal(job))? {
            Reply::OnTerminal(screen) => screen,
            _ => None,
        })
    }

    fn job(&self, arguments: &[String], input: &[u8], limits: Limits) -> Result<Job> {
        Ok(Job {
            command: [self.command.clone(), c_strings(arguments)?].concat(),
            input: input.to_vec(),
            limits,
        })
    }

    fn ask(&mut self, request: &Request) -> Result<Reply> {
        match self.exchange(request)? {
            Reply::CannotStart(number) => {
                let program = OsStr::from_bytes(self.command[0].as_bytes());
                Err(CannotStart(program.into(), io::Error::from_raw_os_error(number)).into())
            }
            Reply::Failed(cause) => bail!("cannot watch the program: {cause}"),
            reply => Ok(reply),
        }
    }

    fn exchange<Answer: DeserializeOwned>(
        &mut self,
        message: &impl serde::Serialize,
    ) -> Result<Answer> {
        self.stop.check()?;
        protocol::send(self.socket.get_ref(), message, &[]).map_err(lost)?;
        while self
            .socket
            .fill_buf()
            .is_err_and(|error| is_timeout(&error))
        {
            self.stop.check()?;
        }
        protocol::receive(Patient(self)).map_err(lost)
    }
}

/// Reads the rest of a reply that has begun, however busy the machine is.
struct Patient<'a, 'b>(&'a mut Sandbox<'b>);

impl Read for Patient<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.socket.read(buffer) {
                Err(error) if is_timeout(&error) => {}
                result => return result,
            }
        }
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn lost(cause: io::Error) -> anyhow::Error {
    anyhow!("the grader's own helper has died: {cause}")
}

impl Drop for Sandbox<'_> {
    /// Returns once the warden and all that it started are gone. The folder stays.
    fn drop(&mut self) {
        let socket = self.socket.get_ref();
        // A failure here means that the warden has gone already.
        let _ = protocol::send(socket, &Request::Quit, &[]);
        let _ = socket.shutdown(std::net::Shutdown::Both);
        let _ = self.warden.wait();
    }
}
