//! A run on a pseudo-terminal, in which the grader is asked what to type each time the program waits.
//!
//! A program waits once it has read all that was typed, and is seen in a read of the terminal. Where
//! that cannot be seen, it waits once it has also been asleep and silent for a while.

use std::io::{self, BufReader};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, OutputModes};

use super::process::{Process, Progress, TICK, read_ready};
use super::{Failure, Supervisor};
use crate::grader::sandbox::protocol::{self, Job, Pause, Reply, Request};

/// Gives the last reply, and what goes after it.
pub fn talk(
    supervisor: &Supervisor,
    job: &Job,
    requests: &mut BufReader<&UnixStream>,
) -> Result<(Reply, Vec<u8>), Failure> {
    let Ok(terminal) = Terminal::open() else {
        return Ok((Reply::NoTerminal, Vec::new()));
    };
    let mut process = Process::start(supervisor, job, [terminal.slave.as_fd(); 3])?;
    let mut keys = Vec::new();
    loop {
        let (pause, printed) = terminal.turn(&mut process, &keys, job.limits.output)?;
        let reply = Reply::OnTerminal {
            pause,
            printed: printed.len(),
        };
        if pause != Pause::Waiting {
            return Ok((reply, printed));
        }
        let request = protocol::send(&supervisor.grader, &reply, &printed)
            .and_then(|()| protocol::receive(&mut *requests));
        keys = match request {
            Ok(Request::Quit) => return Err(Failure::Dismissed),
            Ok(Request::Type(keys)) if requests.buffer().is_empty() => keys,
            Ok(Request::HangUp) => {
                return Ok((
                    Reply::OnTerminal {
                        pause: Pause::Ended,
                        printed: 0,
                    },
                    Vec::new(),
                ));
            }
            _ => return Err(Failure::Abandoned),
        };
        // The time that answers take to come is not the program's.
        process.restart_the_clock();
    }
}

struct Terminal {
    master: OwnedFd,
    slave: OwnedFd,
    /// The program's side once more, but never blocking. None where that shows nothing.
    probe: Option<OwnedFd>,
}

/// A pseudo-terminal: the supervisor's side, which never blocks, and the program's.
pub fn open_pair() -> io::Result<(OwnedFd, OwnedFd)> {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC)?;
    rustix::io::ioctl_fionbio(&master, true)?;
    pty::grantpt(&master)?;
    pty::unlockpt(&master)?;
    let slave = open_slave(&master, OFlags::empty())?;
    // A line at a time, with no echo and no byte changed in either direction.
    let mut modes = termios::tcgetattr(&slave)?;
    modes.local_modes = LocalModes::ICANON;
    modes.input_modes = InputModes::empty();
    modes.output_modes = OutputModes::empty();
    termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
    Ok((master, slave))
}

fn open_slave(master: &OwnedFd, flags: OFlags) -> io::Result<OwnedFd> {
    let name = pty::ptsname(master, Vec::new())?;
    let flags = flags | OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    Ok(rustix::fs::open(&name, flags, Mode::empty())?)
}

impl Terminal {
    fn open() -> io::Result<Self> {
        let (master, slave) = open_pair()?;
        let probe = open_slave(&master, OFlags::NONBLOCK)?;
        let mut terminal = Self {
            master,
            slave,
            probe: Some(probe),
        };
        // gVisor refuses that read even now, when there is no other reader.
        if terminal.is_being_read() {
            terminal.probe = None;
        }
        Ok(terminal)
    }

    /// Types `keys`, and collects up to `most` bytes of what is printed until the next pause.
    fn turn(
        &self,
        process: &mut Process,
        mut keys: &[u8],
        most: usize,
    ) -> Result<(Pause, Vec<u8>), Failure> {
        let is_one_line = keys.iter().filter(|&&key| key == b'\n').count() <= 1;
        let (mut printed, mut nap, mut quiet_since) = (Vec::new(), Duration::ZERO, Instant::now());
        loop {
            keys = &keys[self.press(keys)?..];
            nap = (nap * 2).clamp(Duration::from_micros(20), TICK);
            let progress = process.wait(&[PollFd::new(&self.master, PollFlags::IN)], nap)?;
            let has_printed = self.collect(&mut printed, most)?;
            // The read that took the last line may not have returned yet. Output shows that it has,
            // and is far cheaper to look for than sleep.
            let is_at_rest = keys.is_empty()
                && self.is_drained()
                && ((is_one_line && !printed.is_empty() && self.is_being_read())
                    || (!has_printed && process.system().is_asleep()));
            if !is_at_rest {
                quiet_since = Instant::now();
            }
            let is_waiting = is_at_rest
                && (self.is_being_read() || quiet_since.elapsed() >= process.system().quiet());
            self.collect(&mut printed, most)?;
            let pause = match progress {
                _ if printed.len() > most => Pause::Flooded,
                Progress::Running if is_waiting => Pause::Waiting,
                Progress::Running => continue,
                Progress::Exited | Progress::Over(_) => Pause::Ended,
            };
            printed.truncate(most);
            return Ok((pause, printed));
        }
    }

    /// How many of `keys` the terminal has room for now.
    fn press(&self, keys: &[u8]) -> io::Result<usize> {
        match (!keys.is_empty()).then(|| rustix::io::write(&self.master, keys)) {
            None | Some(Err(Errno::AGAIN | Errno::INTR)) => Ok(0),
            Some(written) => Ok(written?),
        }
    }

    /// Says whether there was anything new.
    fn collect(&self, printed: &mut Vec<u8>, most: usize) -> io::Result<bool> {
        let before = printed.len();
        while printed.len() <= most && read_ready(&self.master, printed)? > 0 {}
        Ok(printed.len() > before)
    }

    fn is_drained(&self) -> bool {
        let mut slave = [PollFd::new(&self.slave, PollFlags::IN)];
        poll(&mut slave, Some(&Default::default())) == Ok(0)
    }

    /// Linux lets one process at a time read a terminal, and refuses even a read of no bytes to another
    /// that will not wait. Unlike a look into the program, this needs no leave to trace it.
    fn is_being_read(&self) -> bool {
        let is_refused = |probe| rustix::io::read(probe, &mut [0_u8; 0]) == Err(Errno::AGAIN);
        self.probe.as_ref().is_some_and(is_refused)
    }
}
