//! The run that is graded: the script goes in through a pipe, and the output comes back through two.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::io::ioctl_fionbio;

use super::process::{Process, Progress, TICK, read_ready};
use super::{Failure, Warden};
use crate::grader::run::protocol::{End, Job, Run};

/// Debugging output is free up to here; beyond, it is a loop.
const STDERR_FLOOD: usize = 64 << 20;
/// Most programs end within this time, having printed less than a pipe holds. Leaving their output
/// unread until then saves waking up for it.
const HEAD_START: Duration = Duration::from_millis(2);

pub fn run(warden: &Warden, job: &Job) -> Result<Run, Failure> {
    // The warden keeps the program's ends open too: the end of a run is the end of its process, so
    // neither an unread script nor a grandchild that holds stdout matters.
    let (stdin, mut feed) = Feed::new(&job.input)?;
    let (stdout, mut output) = Sink::new(job.limits.output, job.limits.output)?;
    let (stderr, mut errors) = Sink::new(job.limits.kept_stderr, STDERR_FLOOD)?;
    feed.push()?;
    let mut process = Process::start(warden, job, [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()])?;

    let mut progress = process.wait(&[], HEAD_START)?;
    while progress == Progress::Running {
        feed.push()?;
        output.pull()?;
        errors.pull()?;
        if output.has_overflowed() || errors.has_overflowed() {
            progress = Progress::Over(End::OutputLimit);
            break;
        }
        let mut streams = vec![output.poll(), errors.poll()];
        streams.extend(feed.poll());
        progress = process.wait(&streams, TICK)?;
    }
    let (end, time) = process.finish(match progress {
        Progress::Over(limit) => Some(limit),
        _ => None,
    })?;
    while output.pull()? && !output.has_overflowed() {}
    while errors.pull()? && !errors.has_overflowed() {}
    Ok(Run {
        end: if output.has_overflowed() {
            End::OutputLimit
        } else {
            end
        },
        time,
        stdout: output.kept,
        stderr: errors.kept,
    })
}

/// The part of the script that the pipe has not yet taken. The pipe closes after the last byte.
struct Feed<'a> {
    pipe: Option<PipeWriter>,
    rest: &'a [u8],
}

impl<'a> Feed<'a> {
    fn new(script: &'a [u8]) -> io::Result<(PipeReader, Self)> {
        let (reader, writer) = io::pipe()?;
        ioctl_fionbio(&writer, true)?;
        let pipe = Some(writer);
        Ok((reader, Self { pipe, rest: script }))
    }

    fn push(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else {
            return Ok(());
        };
        match pipe.write(self.rest) {
            Ok(count) => self.rest = &self.rest[count..],
            Err(cause)
                if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(cause) => return Err(cause),
        }
        if self.rest.is_empty() {
            self.pipe = None;
        }
        Ok(())
    }

    fn poll(&self) -> Option<PollFd<'_>> {
        let pipe = self.pipe.as_ref()?;
        Some(PollFd::new(pipe, PollFlags::OUT))
    }
}

/// Keeps the start of a stream and counts the whole of it.
struct Sink {
    pipe: PipeReader,
    kept: Vec<u8>,
    keep: usize,
    total: usize,
    limit: usize,
}

impl Sink {
    fn new(keep: usize, limit: usize) -> io::Result<(PipeWriter, Self)> {
        let (pipe, writer) = io::pipe()?;
        ioctl_fionbio(&pipe, true)?;
        let sink = Self {
            pipe,
            kept: Vec::new(),
            keep,
            total: 0,
            limit,
        };
        Ok((writer, sink))
    }

    /// Whether there was anything to read.
    fn pull(&mut self) -> io::Result<bool> {
        let count = read_ready(&self.pipe, &mut self.kept)?;
        self.kept.truncate(self.keep);
        self.total += count;
        Ok(count > 0)
    }

    fn has_overflowed(&self) -> bool {
        self.total > self.limit
    }

    fn poll(&self) -> PollFd<'_> {
        PollFd::new(&self.pipe, PollFlags::IN)
    }
}
