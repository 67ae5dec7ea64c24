//! The run that is graded: the script goes in through a pipe, and the output comes back through two.

use std::os::fd::AsFd;
use std::time::Duration;

use super::process::{Process, Progress, TICK};
use super::streams::{Feed, STDERR_FLOOD, Sink};
use super::{Failure, Supervisor};
use crate::grader::model::{End, Run};
use crate::grader::sandbox::protocol::Job;

/// Most programs end within this time, having printed less than a pipe holds. Leaving their output
/// unread until then saves waking up for it.
const HEAD_START: Duration = Duration::from_millis(2);

pub fn run(supervisor: &Supervisor, job: &Job) -> Result<Run, Failure> {
    // The supervisor keeps the program's ends open too: the end of a run is the end of its process, so
    // neither an unread script nor a grandchild that holds stdout matters.
    let (stdin, mut feed) = Feed::of(&job.input)?;
    let (stdout, mut output) = Sink::new(job.limits.output, job.limits.output)?;
    let (stderr, mut errors) = Sink::new(job.limits.kept_stderr, STDERR_FLOOD)?;
    feed.push()?;
    let mut process = Process::start(
        supervisor,
        job,
        [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()],
    )?;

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
    let ((stdout, has_overflowed), (stderr, _)) = (output.rest()?, errors.rest()?);
    Ok(Run {
        end: if has_overflowed {
            End::OutputLimit
        } else {
            end
        },
        time,
        stdout,
        stderr,
    })
}
