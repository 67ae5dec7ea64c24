//! The supervisor: the process that starts, watches and cleans up after the programs of one sandbox.

mod inherited;
#[cfg(target_os = "linux")]
mod linux;

mod portable;
mod process;
mod session;
mod streams;
mod system;
mod terminal;
mod warm;

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use inherited::lower_limit;
use process::Supervisor;
use rustix::process::Resource;
use session::Session;
use system::System;

use super::protocol::{
    self, Event, FILE_SIZE, Failure, OPEN_FILES, Ready, Reply, Request, Setup, Turn, Until, Wiring,
};
use super::scratch;
use crate::grader::model::End;

/// The first argument that makes `cotejo` a supervisor. Its stdin is then the socket to the grader.
pub const ARGUMENT: &str = "--supervisor";

pub fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    linux::close_inherited_files();
    let grader = io::stdin().as_fd().try_clone_to_owned();
    match grader.and_then(|grader| serve(&grader.into())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(2),
    }
}

fn serve(grader: &UnixStream) -> io::Result<()> {
    let mut requests = BufReader::with_capacity(64 * 1024, grader);
    let (setup, _): (Setup, _) = protocol::receive(&mut requests)?;
    let ceilings = inherited::lift_limits();
    let made = Supervisor::new(&setup, grader).map_err(|cause| format!("{cause:#}"));
    // If a send fails the grader has left, and the next receive says whether it meant to.
    let _ = protocol::send(
        grader,
        &made.as_ref().map(|(_, ready)| (ready, ceilings)),
        &[],
    );
    let Ok((supervisor, _)) = made else {
        return Ok(());
    };
    let (mut session, mut server) = (None, None);
    while let Ok((request, _)) = protocol::receive(&mut requests) {
        // Any other request ends the session first.
        let goes_on = matches!(request, Request::Turn(_) | Request::Kill);
        let open: Result<Session, _> = session.take().filter(|_| goes_on).ok_or(Failure::Abandoned);
        let mut reply: Reply = match request {
            Request::Quit => return Ok(()),
            _ if !requests.buffer().is_empty() => continue,
            Request::Run(job, input) => {
                let turn = Turn {
                    input: Vec::new(),
                    ends_input: true,
                    until: Until::End,
                };
                Session::start(&supervisor, &job, Wiring::Pipes, Some(input))
                    .and_then(|own| own.take_turn(turn, &mut session))
            }
            Request::Start(job, wiring) => {
                Session::start(&supervisor, &job, wiring, None).map(|own| {
                    session = Some(own);
                    None
                })
            }
            Request::Turn(turn) => open.and_then(|own| own.take_turn(turn, &mut session)),
            Request::Kill => open.and_then(|own| own.finish(Some(End::WallLimit))),
            Request::Server(job) => warm::Server::start(&supervisor, &job).map(|own| {
                server = Some(own);
                None
            }),
            Request::Warm(job) => server.take().ok_or(Failure::Abandoned).and_then(|mut own| {
                let run = own.run(&job)?;
                server = Some(own);
                Ok(run.map(Event::Ended))
            }),
        };
        let printed = match &mut reply {
            Err(Failure::Abandoned) => continue,
            Ok(Some(event)) => std::mem::take(event.printed()),
            _ => Vec::new(),
        };
        let _ = protocol::send(grader, &reply, &printed);
    }
    // The grader has died.
    drop((session, server));
    scratch::remove(Path::new(&setup.scratch))
}

impl Supervisor {
    /// Sets, once, all that programs inherit.
    fn new(setup: &Setup, grader: &UnixStream) -> anyhow::Result<(Self, Ready)> {
        // Out of the terminal's reach: Ctrl-C goes to the grader, which then ends the supervisor.
        inherited::leave_session()?;
        std::env::set_current_dir(&setup.folder)?;
        rustix::process::umask(0o022.into());
        lower_limit(Resource::Core, 0)?;
        lower_limit(Resource::Fsize, FILE_SIZE)?;
        inherited::heed_signals();
        // A handler, unlike the "ignore" that Rust starts with, is not inherited by programs.
        signal_hook::flag::register(libc::SIGPIPE, Arc::new(AtomicBool::new(false)))?;
        let (child_ended, notifier) = UnixStream::pair()?;
        child_ended.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
        let grader = grader.try_clone()?;
        let (system, ready) = system_for(setup)?;
        inherited::set_soft_limit(Resource::Nofile, OPEN_FILES)?;
        let supervisor = Self {
            grader,
            child_ended,
            system,
        };
        Ok((supervisor, ready))
    }
}

fn system_for(setup: &Setup) -> anyhow::Result<(Box<dyn System>, Ready)> {
    if !setup.is_portable {
        #[cfg(target_os = "linux")]
        return linux::Linux::new(setup).map(|(linux, ready)| (Box::new(linux) as _, ready));
    }
    portable::Portable::new(setup).map(|(portable, ready)| (Box::new(portable) as _, ready))
}
