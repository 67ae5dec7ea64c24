//! The supervisor's ends of a program's pipes. None of them ever blocks.

use std::borrow::Cow;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

use super::process::read_ready;
use super::terminal;

/// Debugging output is free up to here; beyond, it is a loop.
pub const STDERR_FLOOD: usize = 64 << 20;
/// How much of its end is kept of a stream that is cut. An uncaught error is reported there.
const KEPT_END: usize = 8 << 10;

/// A program's input. The pipe closes once it has taken the last byte.
pub struct Feed<'a> {
    pipe: Option<PipeWriter>,
    bytes: Cow<'a, [u8]>,
    taken: usize,
    is_whole: bool,
}

impl<'a> Feed<'a> {
    pub fn of(script: &'a [u8]) -> io::Result<(PipeReader, Self)> {
        let (reader, open) = Self::open()?;
        let whole = Self {
            bytes: script.into(),
            is_whole: true,
            ..open
        };
        Ok((reader, whole))
    }

    /// For input that is still to come.
    pub fn open() -> io::Result<(PipeReader, Self)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&writer, true)?;
        let feed = Self {
            pipe: Some(writer),
            bytes: Cow::default(),
            taken: 0,
            is_whole: false,
        };
        Ok((reader, feed))
    }

    pub fn add(&mut self, bytes: &[u8], is_last: bool) {
        if self.taken == self.bytes.len() {
            (self.bytes, self.taken) = Default::default();
        }
        self.bytes.to_mut().extend(bytes);
        self.is_whole |= is_last;
    }

    pub fn push(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else {
            return Ok(());
        };
        match pipe.write(&self.bytes[self.taken..]) {
            Ok(count) => self.taken += count,
            Err(cause)
                if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(cause) => return Err(cause),
        }
        if self.is_whole && self.taken == self.bytes.len() {
            self.pipe = None;
        }
        Ok(())
    }

    /// Whether the program has read all that there is, and may be given more.
    pub fn is_drained(&self) -> io::Result<bool> {
        let open = self
            .pipe
            .as_ref()
            .filter(|_| self.taken == self.bytes.len());
        open.map_or(Ok(false), |pipe| Ok(ioctl_fionread(pipe)? == 0))
    }

    /// None while there is nothing to write.
    pub fn poll(&self) -> Option<PollFd<'_>> {
        let pipe = self
            .pipe
            .as_ref()
            .filter(|_| self.taken < self.bytes.len())?;
        Some(PollFd::new(pipe, PollFlags::OUT))
    }
}

/// Keeps the start of a stream and counts the whole of it. If it may be longer than is kept, as stderr
/// may, its end is kept too.
pub struct Sink {
    source: OwnedFd,
    pub kept: Vec<u8>,
    keep: usize,
    total: usize,
    limit: usize,
}

impl Sink {
    /// With the pipe that the program writes to.
    pub fn new(keep: usize, limit: usize) -> io::Result<(OwnedFd, Self)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&reader, true)?;
        Ok((writer.into(), Self::reading(reader.into(), keep, limit)))
    }

    /// With the terminal that the program writes to.
    pub fn on_terminal(limit: usize) -> io::Result<(OwnedFd, Self)> {
        let (master, slave) = terminal::open_pair()?;
        Ok((slave, Self::reading(master, limit, limit)))
    }

    fn reading(source: OwnedFd, keep: usize, limit: usize) -> Self {
        Self {
            source,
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

    /// Whether there was anything to read.
    pub fn pull(&mut self) -> io::Result<bool> {
        let count = read_ready(&self.source, &mut self.kept)?;
        let end = if self.limit > self.keep { KEPT_END } else { 0 };
        if self.kept.len().saturating_sub(end) > self.keep {
            self.kept.drain(self.keep..self.kept.len() - end);
        }
        self.total += count;
        Ok(count > 0)
    }

    /// All that is kept once the program has ended, and whether there was too much.
    pub fn rest(mut self) -> io::Result<(Vec<u8>, bool)> {
        while self.pull()? && !self.has_overflowed() {}
        let has_overflowed = self.has_overflowed();
        Ok((self.kept, has_overflowed))
    }

    pub fn has_overflowed(&self) -> bool {
        self.total > self.limit
    }

    pub fn poll(&self) -> PollFd<'_> {
        PollFd::new(&self.source, PollFlags::IN)
    }
}
