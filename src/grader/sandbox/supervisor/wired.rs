//! A run that goes in turns, so that the grader can pass each program's output to another.
//!
//! The time between its turns is not the program's, unless neither program has anything to do.

use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::process::{Process, Progress, TICK};
use super::streams::{Feed, STDERR_FLOOD, Sink};
use super::system::System;
use super::{Failure, Supervisor};
use crate::grader::model::{End, Run};
use crate::grader::sandbox::protocol::{self, Activity, Job, Output, Reply, Request, TURN, Turn};

/// Gives the last reply, and what goes after it.
pub fn converse(
    supervisor: &Supervisor,
    job: &Job,
    output: Output,
    requests: &mut BufReader<&UnixStream>,
) -> Result<(Reply, Vec<u8>), Failure> {
    let (stdin, feed) = Feed::open()?;
    let (stdout, output) = match output {
        Output::Pipe => Sink::new(job.limits.output, job.limits.output)?,
        Output::Terminal => match Sink::on_terminal(job.limits.output) {
            Ok(opened) => opened,
            Err(_) => return Ok((Reply::NoTerminal, Vec::new())),
        },
    };
    let (stderr, errors) = Sink::new(job.limits.kept_stderr, STDERR_FLOOD)?;
    let mut process = Process::start(
        supervisor,
        job,
        [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()],
    )?;
    let (mut wires, mut is_lull) = (
        Wires {
            feed,
            output,
            errors,
        },
        false,
    );
    let broken = loop {
        let activity = match wires.turn(&mut process, is_lull)? {
            Ok(activity) => activity,
            Err(broken) => break broken,
        };
        let (printed, paused) = (std::mem::take(&mut wires.output.kept), Instant::now());
        let reply = Reply::Wired {
            activity,
            printed: printed.len(),
        };
        let request = protocol::send(&supervisor.grader, &reply, &printed)
            .and_then(|()| protocol::receive(&mut *requests));
        let Turn {
            input,
            ends_input,
            is_in_a_lull,
        } = match request {
            Ok(Request::Quit) => return Err(Failure::Dismissed),
            Ok(Request::Turn(turn)) if requests.buffer().is_empty() => turn,
            Ok(Request::HangUp) => break Some(End::WallLimit),
            _ => return Err(Failure::Abandoned),
        };
        wires.feed.add(&input, ends_input);
        is_lull = is_in_a_lull;
        if !is_lull {
            process.discount(paused.elapsed());
        }
    };
    let (end, time) = process.finish(broken)?;
    let Wires { output, errors, .. } = wires;
    let (printed, stderr) = (output.rest()?, errors.rest()?.0);
    let run = Run {
        end: if printed.1 { End::OutputLimit } else { end },
        time,
        stdout: Vec::new(),
        stderr,
    };
    let stdout = printed.0.len();
    Ok((Reply::Piped { run, stdout }, printed.0))
}

struct Wires<'a> {
    feed: Feed<'a>,
    output: Sink,
    errors: Sink,
}

impl Wires<'_> {
    /// It ends when the program prints, or rests; in a lull, rest does not end it. The error is the end
    /// of the run, with the limit that it broke.
    fn turn(
        &mut self,
        process: &mut Process,
        is_lull: bool,
    ) -> Result<Result<Activity, Option<End>>, Failure> {
        let (start, mut nap) = (Instant::now(), Duration::from_micros(50));
        loop {
            self.feed.push()?;
            let mut streams = vec![self.output.poll(), self.errors.poll()];
            streams.extend(self.feed.poll());
            let progress = process.wait(&streams, nap)?;
            let has_printed = self.output.pull()?;
            self.errors.pull()?;
            match progress {
                Progress::Over(limit) => return Ok(Err(Some(limit))),
                _ if self.output.has_overflowed() || self.errors.has_overflowed() => {
                    return Ok(Err(Some(End::OutputLimit)));
                }
                Progress::Exited => return Ok(Err(None)),
                Progress::Running if has_printed => return Ok(Ok(Activity::Busy)),
                Progress::Running => nap = TICK.min(nap * 2),
            }
            let is_over = start.elapsed() >= TURN;
            if is_over || !is_lull {
                let activity = self.activity(process.system())?;
                if is_over || activity != Activity::Busy {
                    return Ok(Ok(activity));
                }
            }
        }
    }

    fn activity(&mut self, system: &dyn System) -> io::Result<Activity> {
        let activity = match self.feed.is_drained()? && system.is_asleep() {
            true if system.is_reading() => Activity::Reading,
            true => Activity::Asleep,
            false => Activity::Busy,
        };
        // It may have printed just before it was seen to rest.
        Ok(if self.output.pull()? {
            Activity::Busy
        } else {
            activity
        })
    }
}
