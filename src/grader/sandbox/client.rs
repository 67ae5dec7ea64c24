//! The grader's side of a supervisor: a folder, and a socket to ask for runs in it.

use std::ffi::{CString, OsStr, OsString};
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::anyhow;
use serde::de::DeserializeOwned;

use super::memory::{self, Share};
use super::protocol::{self, Ceilings, Event, Failure, Job, Ready, Reply, Request, Setup};
use super::{Host, Purpose, WarmJob, Work, find_program, scratch, shortage, supervisor};
use crate::grader::model::{Context, End, Error, Limits, Rejection, Result, Run, bail};

/// How soon a waiting grader notices that it must stop.
const STOP_CHECK: Duration = Duration::from_millis(20);

/// The error for an executable that is of this system's kind, but cannot be loaded here.
#[cfg(target_os = "linux")]
const FOREIGN: i32 = libc::ELIBBAD;
#[cfg(target_vendor = "apple")]
const FOREIGN: i32 = libc::EBADARCH;
#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
const FOREIGN: i32 = libc::EINVAL;

/// The path of this program, also in a chroot that has no `/proc`.
pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe().or_else(|_| {
        let name = std::env::args_os().next().unwrap_or_default();
        find_program(&name).ok_or(ErrorKind::NotFound.into())
    })
}

fn start_supervisor() -> io::Result<(Child, UnixStream)> {
    let (ours, theirs) = UnixStream::pair()?;
    ours.set_read_timeout(Some(STOP_CHECK))?;
    let mut command = Command::new(own_executable()?);
    command.arg(supervisor::ARGUMENT).env_clear();
    command.stdin(OwnedFd::from(theirs));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    Ok((command.spawn()?, ours))
}

pub(super) fn c_strings(words: &[impl AsRef<OsStr>]) -> Result<Vec<CString>> {
    let convert = |word: &OsStr| CString::new(word.as_bytes());
    let words = words.iter().map(|word| convert(word.as_ref()));
    words
        .collect::<Result<_, _>>()
        .context("an argument holds a NUL byte")
}

/// What became of a server after it was started or given a case.
pub enum WarmReply {
    /// The server waits for the next case. There is no run if only a cold start can tell how the last one ends.
    Ready(Option<Run>),
    /// The server has ended, for this reason.
    Lost(String),
}

/// A folder in which one program runs, one run at a time.
pub struct Sandbox<'a> {
    supervisor: Child,
    socket: BufReader<UnixStream>,
    pub(super) host: &'a Host,
    command: Vec<CString>,
    folder: PathBuf,
    user: Option<u32>,
    purpose: Purpose,
    processes: u64,
    ceilings: Ceilings,
    /// What the next runs add to their environment, each as `NAME=value`.
    pub variables: Vec<String>,
}

impl<'a> Sandbox<'a> {
    /// Starts a supervisor, which says what of the confinement this machine lacks.
    pub(super) fn open(
        setup: &Setup,
        command: &[OsString],
        purpose: Purpose,
        host: &'a Host,
    ) -> Result<(Self, Vec<String>)> {
        let command = c_strings(command)?;
        let (supervisor, socket) = start_supervisor().context("cannot start the supervisor")?;
        let mut sandbox = Self {
            supervisor,
            socket: BufReader::with_capacity(64 * 1024, socket),
            host,
            command,
            folder: setup.folder.clone().into(),
            user: None,
            purpose,
            processes: setup.processes,
            ceilings: Ceilings::default(),
            variables: Vec::new(),
        };
        let (ready, _) = sandbox.exchange::<Result<(Ready, Ceilings), String>>(setup)?;
        let (ready, ceilings) =
            ready.map_err(|cause| Error::Machine(anyhow!("cannot set up confinement: {cause}")))?;
        (sandbox.user, sandbox.ceilings) = (ready.user, ceilings);
        Ok((sandbox, ready.gaps))
    }

    /// Has the next runs start another program. The sandbox's walls stay those of the first.
    pub fn set_command(&mut self, command: &[OsString]) -> Result<()> {
        self.command = c_strings(command)?;
        Ok(())
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Leaves the folder as it was made.
    pub fn clear(&self) -> Result<()> {
        let clear = || {
            // Looking is far cheaper than a change, which a journal would record for every case.
            if self.folder.metadata()?.mode() & 0o7777 != 0o755 {
                std::fs::set_permissions(&self.folder, PermissionsExt::from_mode(0o755))?;
            }
            scratch::empty(&self.folder)
        };
        clear().with_context(|| format!("cannot empty {}", self.folder.display()))
    }

    /// Makes a file in the folder, and its parents, that the program owns.
    pub fn create(&self, name: &Path) -> Result<File> {
        self.make(name, |path| File::create(path))
    }

    /// Makes a file as [`Self::create`] does, which the program may also execute.
    pub fn create_executable(&self, name: &Path) -> Result<File> {
        self.make(name, |path| {
            File::options()
                .write(true)
                .create_new(true)
                .mode(0o755)
                .open(path)
        })
    }

    /// Makes an empty folder, and its parents, that the program owns.
    pub fn create_folder(&self, name: &Path) -> Result<()> {
        self.make(name, |path| std::fs::create_dir_all(path))
    }

    fn make<T>(&self, name: &Path, make: impl Fn(&Path) -> io::Result<T>) -> Result<T> {
        let make_and_give = || -> io::Result<T> {
            let path = self.folder.join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            let made = make(&path)?;
            for part in path.ancestors().take_while(|&part| part != self.folder) {
                std::os::unix::fs::lchown(part, self.user, None)?;
            }
            Ok(made)
        };
        make_and_give()
            .with_context(|| format!("cannot write {} in a scratch folder", name.display()))
    }

    /// Runs the program, with `arguments` after its own, on pipes. It fails if the machine fell short.
    pub fn run(&mut self, arguments: &[String], input: &[u8], limits: Limits) -> Result<Run> {
        self.count_a_run();
        let request = Request::Run(self.job(arguments, limits)?, input.into());
        let _share = self.wait_for_memory(&limits)?;
        let Ok(Some(Event::Ended(mut run))) = self.ask(&request)? else {
            return Err(out_of_turn());
        };
        self.check_disk(&mut run)?;
        if self.purpose == Purpose::Build && run.end != End::Exited(0) {
            self.check_failure(run.end, &limits)?;
        }
        Ok(run)
    }

    /// Starts the program as a server, which stays up and takes its cases from [`Self::run_warm`].
    pub fn start_server(&mut self, limits: Limits) -> Result<WarmReply> {
        self.ask_server(&Request::Server(self.job(&[], limits)?))
    }

    pub fn run_warm(&mut self, job: WarmJob) -> Result<WarmReply> {
        self.count_a_run();
        self.ask_server(&Request::Warm(job))
    }

    fn count_a_run(&self) {
        self.host.tally.add(match self.purpose {
            Purpose::Build => Work::Build,
            Purpose::Run => Work::Run,
        });
    }

    fn ask_server(&mut self, request: &Request) -> Result<WarmReply> {
        match self.ask(request)? {
            Ok(None) => Ok(WarmReply::Ready(None)),
            Ok(Some(Event::Ended(run))) => Ok(WarmReply::Ready(Some(run))),
            Err(Failure::Cooled(reason)) => Ok(WarmReply::Lost(reason)),
            _ => Err(out_of_turn()),
        }
    }

    /// Fails if the disk was full during `run`, unless the program filled it.
    pub fn check_disk(&self, run: &mut Run) -> Result<()> {
        shortage::check_disk(&self.folder, run)
    }

    /// Fails if a run may have come to this unwanted `end` because it got less than its `limits`.
    pub fn check_failure(&self, end: End, limits: &Limits) -> Result<()> {
        shortage::check_memory(end, limits)?;
        self.ceilings
            .check(end, limits, self.purpose, self.processes)
    }

    /// Waits until the machine has room for a program with these limits, and keeps that room while the result lives.
    pub fn wait_for_memory(&self, limits: &Limits) -> Result<Share> {
        Ok(Share::take(limits.memory, &self.host.stop)?)
    }

    pub(super) fn job(&self, arguments: &[String], limits: Limits) -> Result<Job> {
        let limits = Limits {
            memory: limits.memory.min(memory::most_for_a_program()),
            ..limits
        };
        Ok(Job {
            environment: c_strings(&self.variables)?,
            stack: self.ceilings.stack_for(&limits),
            command: [self.command.clone(), c_strings(arguments)?].concat(),
            limits,
        })
    }

    pub(super) fn ask(&mut self, request: &Request) -> Result<Reply> {
        match self.exchange(request)? {
            (Err(Failure::CannotStart(number)), _) => {
                let program = Path::new(OsStr::from_bytes(self.command[0].as_bytes()));
                let cause = io::Error::from_raw_os_error(number);
                // A file in the scratch folder was handed in. It may be for another system, or lack its loader.
                let is_handed_in = self
                    .folder
                    .parent()
                    .is_some_and(|scratch| program.starts_with(scratch));
                if is_handed_in && matches!(number, libc::ENOEXEC | libc::ENOENT | FOREIGN) {
                    return Err(Rejection::not_runnable(&cause.to_string()).into());
                }
                bail!(Machine, "cannot start {}: {cause}", program.display())
            }
            (Err(Failure::Broken(cause)), _) => bail!(Machine, "cannot watch the program: {cause}"),
            (Reply::Ok(Some(mut event)), printed) => {
                *event.printed() = printed;
                Ok(Ok(Some(event)))
            }
            (reply, _) => Ok(reply),
        }
    }

    fn exchange<Answer: DeserializeOwned>(
        &mut self,
        message: &impl serde::Serialize,
    ) -> Result<(Answer, Vec<u8>)> {
        self.host.stop.check()?;
        let sent = protocol::send(self.socket.get_ref(), message, &[]);
        sent.and_then(|()| protocol::receive(Patient(self)))
            .or_else(|cause| {
                self.host.stop.check()?;
                bail!(Machine, "the supervisor has died: {cause}")
            })
    }
}

/// Reads a reply however long it takes, unless the grader must stop.
struct Patient<'a, 'b>(&'a mut Sandbox<'b>);

impl Read for Patient<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.socket.read(buffer) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    self.0.host.stop.check().map_err(|_| ErrorKind::TimedOut)?;
                }
                result => return result,
            }
        }
    }
}

pub(super) fn out_of_turn() -> Error {
    Error::Machine(anyhow!("the supervisor answered out of turn"))
}

impl Drop for Sandbox<'_> {
    /// Returns once the supervisor and all that it started are gone. The folder stays.
    fn drop(&mut self) {
        let socket = self.socket.get_ref();
        // A failure here means that the supervisor has gone already.
        let _ = protocol::send(socket, &Request::Quit, &[]);
        let _ = socket.shutdown(std::net::Shutdown::Both);
        let _ = self.supervisor.wait();
    }
}
