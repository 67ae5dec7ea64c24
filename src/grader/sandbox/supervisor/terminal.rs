//! A pseudo-terminal for a program to run on, and what can be seen of the program through it.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, InputModes, LocalModes, OptionalActions, OutputModes};

pub struct Terminal {
    /// The supervisor's side, which never blocks.
    pub master: OwnedFd,
    /// The program's side.
    pub slave: OwnedFd,
    /// The program's side once more, but never blocking. `None` on a system where that shows nothing.
    probe: Option<OwnedFd>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC)?;
        rustix::io::ioctl_fionbio(&master, true)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let name = pty::ptsname(&master, Vec::new())?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(&name, flags, Mode::empty())?;
        let probe = Some(rustix::fs::open(
            &name,
            flags | OFlags::NONBLOCK,
            Mode::empty(),
        )?);
        // A line at a time, with no echo and no byte changed in either direction.
        let mut modes = termios::tcgetattr(&slave)?;
        modes.local_modes = LocalModes::ICANON;
        modes.input_modes = InputModes::empty();
        modes.output_modes = OutputModes::empty();
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
        let mut terminal = Self {
            master,
            slave,
            probe,
        };
        // gVisor refuses the probe's read even now, when there is no other reader.
        if terminal.is_being_read() {
            terminal.probe = None;
        }
        Ok(terminal)
    }

    /// The terminal's device number, or `None` if [`Self::is_being_read`] cannot see a reader on this system.
    pub fn device_if_probed(&self) -> Option<u64> {
        let probe = File::from(self.probe.as_ref()?.try_clone().ok()?);
        Some(probe.metadata().ok()?.rdev())
    }

    /// Whether the program reads key by key, as a line editor does.
    pub fn is_raw(&self) -> bool {
        termios::tcgetattr(&self.slave)
            .is_ok_and(|modes| !modes.local_modes.contains(LocalModes::ICANON))
    }

    /// Whether the program has taken every line that was typed.
    pub fn is_drained(&self) -> bool {
        let mut slave = [PollFd::new(&self.slave, PollFlags::IN)];
        poll(&mut slave, Some(&Default::default())) == Ok(0)
    }

    /// Whether a process is blocked reading the terminal. Linux lets one process at a time do so, and refuses even a
    /// read of no bytes to another that will not wait. Unlike a look into the program, this needs no leave to trace it.
    pub fn is_being_read(&self) -> bool {
        let is_refused = |probe| rustix::io::read(probe, &mut [0_u8; 0]) == Err(Errno::AGAIN);
        self.probe.as_ref().is_some_and(is_refused)
    }
}
