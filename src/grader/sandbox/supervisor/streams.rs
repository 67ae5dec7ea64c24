//! The supervisor's ends of a program's input and output. None of them ever blocks.
//!
//! Each also keeps the program's own end open. So a run ends when its process does, and neither an unread script
//! nor a grandchild that holds stdout matters.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};

use rustix::event::{PollFd, PollFlags};
use rustix::io::{Errno, ioctl_fionbio, ioctl_fionread};

use super::terminal::Terminal;

/// Reads what a non-blocking `stream` holds now, up to a pipe's worth; 0 if it holds nothing.
pub fn read_ready(stream: impl AsFd, into: &mut Vec<u8>) -> io::Result<usize> {
    let mut block = [MaybeUninit::uninit(); 64 * 1024];
    let bytes = match rustix::io::read(stream, &mut block) {
        Err(Errno::AGAIN | Errno::INTR) => return Ok(0),
        read => read?.0,
    };
    into.extend_from_slice(bytes);
    Ok(bytes.len())
}

/// Debugging output is free up to here; beyond, it is a loop.
pub const STDERR_FLOOD: usize = 64 << 20;
/// How much of its end is kept of a stream that is cut. An uncaught error is reported there.
const KEPT_END: usize = 8 << 10;
/// On a terminal, this key ends one read: with the part of a line typed before it, or else as the end of input.
const CTRL_D: u8 = 4;

/// A program's stdin, and the input that it has not taken yet.
pub struct Feed {
    pub program_end: OwnedFd,
    pub terminal: Option<Terminal>,
    /// `None` once a pipe is closed.
    writer: Option<OwnedFd>,
    bytes: Vec<u8>,
    taken: usize,
    closes: bool,
}

impl Feed {
    pub fn on_pipe() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&writer, true)?;
        Ok(Self::new(reader.into(), writer.into(), None))
    }

    pub fn on_terminal(terminal: Terminal) -> io::Result<Self> {
        let (slave, master) = (terminal.slave.try_clone()?, terminal.master.try_clone()?);
        Ok(Self::new(slave, master, Some(terminal)))
    }

    fn new(program_end: OwnedFd, writer: OwnedFd, terminal: Option<Terminal>) -> Self {
        Self {
            program_end,
            terminal,
            writer: Some(writer),
            bytes: Vec::new(),
            taken: 0,
            closes: false,
        }
    }

    /// Queues more input. A pipe whose input `ends` says so to every later read, and a terminal only to one.
    pub fn add(&mut self, mut bytes: Vec<u8>, ends: bool) {
        if self.terminal.is_some() {
            let is_mid_line = bytes.last().is_some_and(|&last| last != b'\n');
            bytes.resize(
                bytes.len() + usize::from(is_mid_line) + usize::from(ends),
                CTRL_D,
            );
        } else {
            self.closes |= ends;
        }
        if self.taken == self.bytes.len() {
            (self.bytes, self.taken) = (bytes, 0);
        } else {
            self.bytes.extend(bytes);
        }
    }

    /// Writes as much of the queued input as there is room for.
    pub fn push(&mut self) -> io::Result<()> {
        if let Some(writer) = self.waiting_writer() {
            self.taken += match rustix::io::write(writer, &self.bytes[self.taken..]) {
                Err(Errno::AGAIN | Errno::INTR) => 0,
                written => written?,
            };
        }
        if self.closes && self.taken == self.bytes.len() {
            self.writer = None;
        }
        Ok(())
    }

    /// Whether the program has read all that there is, and may be given more.
    pub fn is_drained(&self) -> io::Result<bool> {
        Ok(match (&self.terminal, &self.writer) {
            _ if self.taken < self.bytes.len() => false,
            (Some(terminal), _) => terminal.is_drained(),
            (None, Some(pipe)) => ioctl_fionread(pipe)? == 0,
            (None, None) => false,
        })
    }

    pub fn poll(&self) -> Option<PollFd<'_>> {
        Some(PollFd::new(self.waiting_writer()?, PollFlags::OUT))
    }

    fn waiting_writer(&self) -> Option<&OwnedFd> {
        self.writer
            .as_ref()
            .filter(|_| self.taken < self.bytes.len())
    }
}

/// A program's stdout or stderr. It keeps the first `keep` bytes and counts them all, up to `limit`. If the limit is
/// more than is kept, as for stderr, the end is kept too.
pub struct Sink {
    pub program_end: OwnedFd,
    reader: OwnedFd,
    pub kept: Vec<u8>,
    keep: usize,
    total: usize,
    limit: usize,
}

impl Sink {
    pub fn on_pipe(keep: usize, limit: usize) -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        Ok(Self::new(writer.into(), reader.into(), keep, limit))
    }

    pub fn on_terminal(terminal: &Terminal, limit: usize) -> io::Result<Self> {
        let (slave, master) = (terminal.slave.try_clone()?, terminal.master.try_clone()?);
        Ok(Self::new(slave, master, limit, limit))
    }

    fn new(program_end: OwnedFd, reader: OwnedFd, keep: usize, limit: usize) -> Self {
        Self {
            program_end,
            reader,
            kept: Vec::new(),
            keep,
            total: 0,
            limit,
        }
    }

    /// Starts afresh, for another case on the same pipe.
    pub fn renew(&mut self, limit: usize) {
        (self.kept, self.keep, self.total, self.limit) = (Vec::new(), limit, 0, limit);
    }

    /// Forgets `text`, if what is kept starts with it.
    pub fn drop_start(&mut self, text: &[u8]) {
        if self.kept.starts_with(text) {
            self.kept.drain(..text.len());
        }
    }

    /// Allows the program its whole limit again.
    pub fn forget_total(&mut self) {
        self.total = 0;
    }

    /// Reads what is ready, and says whether there was anything.
    pub fn pull(&mut self) -> io::Result<bool> {
        let count = read_ready(&self.reader, &mut self.kept)?;
        let end = if self.limit > self.keep { KEPT_END } else { 0 };
        if self.kept.len().saturating_sub(end) > self.keep {
            self.kept.drain(self.keep..self.kept.len() - end);
        }
        self.total += count;
        Ok(count > 0)
    }

    /// Reads until nothing is ready, and says whether the stream is still within its limit.
    pub fn pull_all(&mut self) -> io::Result<bool> {
        while !self.has_overflowed() && self.pull()? {}
        Ok(!self.has_overflowed())
    }

    pub fn has_overflowed(&self) -> bool {
        self.total > self.limit
    }

    pub fn poll(&self) -> PollFd<'_> {
        PollFd::new(&self.reader, PollFlags::IN)
    }
}
