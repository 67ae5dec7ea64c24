//! A server that stays from one case to the next: see `language/warm`, and `runner/warm.rs`.
//!
//! It is started, confined and watched as any program is. Whatever is out of the ordinary ends it.

use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags};

use super::process::{Process, Progress, Supervisor, TICK};
use super::streams::{Sink, read_ready};
use super::system::Footprint;
use crate::grader::model::{End, Limits, Run, Time};
use crate::grader::sandbox::protocol::{Failure, Job, WarmJob};

/// The longest line that a server says.
const LINE_LIMIT: usize = 4096;

pub struct Server<'a> {
    process: Process<'a>,
    channel: UnixStream,
    output: Sink,
    errors: Sink,
    /// The server's own CPU time and memory, as they were after the last case.
    footprint: Footprint,
    /// The CPU time of the processes that the server has forked for cases.
    forks_cpu: Duration,
}

impl<'a> Server<'a> {
    pub fn start(supervisor: &'a Supervisor, job: &Job) -> Result<Self, Failure> {
        require(
            supervisor.system.can_keep_a_server(),
            "this machine cannot keep a runtime apart",
        )?;
        let (channel, theirs) = UnixStream::pair()?;
        channel.set_nonblocking(true)?;
        // What a runtime prints as it starts, it would print in every case.
        let (output, errors) = (Sink::on_pipe(0, 0)?, Sink::on_pipe(0, 0)?);
        let stdio = [
            theirs.as_fd(),
            output.program_end.as_fd(),
            errors.program_end.as_fd(),
        ];
        let mut server = Self {
            process: Process::start(supervisor, job, stdio)?,
            channel,
            output,
            errors,
            footprint: Footprint::default(),
            forks_cpu: Duration::ZERO,
        };
        let line = server.line()?;
        require(line == "ready", &line)?;
        server.footprint = server.measure()?;
        Ok(server)
    }

    /// Runs one case in the server. Returns `None` if only a cold run can tell how the program ends.
    pub fn run(&mut self, job: &WarmJob) -> Result<Option<Run>, Failure> {
        let (limits, before, started) = (job.limits, self.footprint, Instant::now());
        self.output.renew(limits.output);
        self.errors.renew(limits.kept_stderr);
        self.process.renew(Limits {
            cpu: before.cpu + self.forks_cpu + limits.cpu,
            ..limits
        });
        let mut request = vec![0];
        for field in [job.orders.as_bytes(), &job.input] {
            request.extend((field.len() as u32).to_be_bytes());
            request.extend(field);
        }
        require(
            self.channel.write_all(&request).is_ok(),
            "its runtime has ended",
        )?;
        let line = self.line()?;
        let numbers = Vec::from_iter(line.split(' ').map(str::parse::<i64>));
        let [Ok(code), Ok(microseconds @ 0..), Ok(kibibytes @ 0..)] = numbers[..] else {
            return Err(Failure::Cooled("its runtime answered out of turn".into()));
        };
        let (after, fork_cpu) = (self.measure()?, Duration::from_micros(microseconds as u64));
        let cpu = after.cpu.saturating_sub(before.cpu) + fork_cpu;
        let peak = (kibibytes as u64)
            .saturating_mul(1024)
            .saturating_add(after.peak);
        let growth = after.peak.saturating_sub(before.resident);
        require(
            cpu <= limits.cpu && peak <= limits.memory && growth <= job.growth,
            NEAR_A_LIMIT,
        )?;
        (self.footprint, self.forks_cpu) = (after, self.forks_cpu + fork_cpu);
        Ok(u8::try_from(code).ok().map(|code| Run {
            end: End::Exited(code.into()),
            time: Time {
                cpu,
                wall: started.elapsed(),
            },
            stdout: std::mem::take(&mut self.output.kept),
            stderr: std::mem::take(&mut self.errors.kept),
        }))
    }

    /// The next that it says, once all that was printed before it has been read.
    fn line(&mut self) -> Result<String, Failure> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            let channel = PollFd::new(&self.channel, PollFlags::IN);
            let streams = [channel, self.output.poll(), self.errors.poll()];
            let progress = self.process.wait(&streams, TICK)?;
            require(
                read_ready(&self.channel, &mut line).is_ok(),
                "its runtime has ended",
            )?;
            for sink in [&mut self.output, &mut self.errors] {
                require(sink.pull_all()?, "it prints too much, or too soon")?;
            }
            let goes_on = progress == Progress::Running && line.len() < LINE_LIMIT;
            require(goes_on || line.ends_with(b"\n"), NEAR_A_LIMIT)?;
        }
        Ok(String::from_utf8_lossy(line.trim_ascii_end()).into())
    }

    fn measure(&self) -> Result<Footprint, Failure> {
        let footprint = self.process.footprint();
        footprint.ok_or_else(|| Failure::Cooled("its runtime cannot be watched".into()))
    }
}

const NEAR_A_LIMIT: &str = "it comes too near a limit";

fn require(holds: bool, otherwise: &str) -> Result<(), Failure> {
    match holds {
        true => Ok(()),
        false => Err(Failure::Cooled(otherwise.into())),
    }
}
