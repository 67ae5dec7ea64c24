//! The supervisor's side of a session: one running program, which is fed and watched a turn at a time.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use super::process::{Process, Progress, Supervisor, TICK};
use super::streams::{Feed, STDERR_FLOOD, Sink};
use super::terminal::Terminal;
use crate::grader::model::{End, Run};
use crate::grader::sandbox::protocol::{
    Activity, Event, Failure, Job, Reply, TURN, Turn, Until, Wiring,
};

/// Most programs end within this time, having printed less than a pipe holds. Leaving their output
/// unread until then saves waking up for it.
const HEAD_START: Duration = Duration::from_millis(2);
/// The first sleep of a turn. Each next one is twice as long, up to [`TICK`].
const SHORTEST_NAP: Duration = Duration::from_micros(20);
/// Under [`Until::Rest`], a program that has read its terminal for this long waits, even if another of its threads spins.
const SPINNING: Duration = Duration::from_secs(1);
/// Under [`Until::Rest`], the silence that stands for a wait where nothing can be seen of a program. A slow start must
/// not pass for one, since a transcript would then fail.
const UNSEEN_WAIT: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    process: Process<'a>,
    feed: Feed,
    output: Sink,
    errors: Sink,
    paused: Instant,
    wiring: Wiring,
    /// What a line editor prints if it shows the last line that was typed. It is no output of the program's.
    echo: Vec<u8>,
}

impl<'a> Session<'a> {
    /// Starts the program. If the `whole` of its input is known, that is in its pipe from the first moment.
    pub fn start(
        supervisor: &'a Supervisor,
        job: &Job,
        wiring: Wiring,
        whole: Option<Vec<u8>>,
    ) -> Result<Self, Failure> {
        let terminal = || Terminal::open().map_err(|_| Failure::NoTerminal);
        let limit = job.limits.output;
        let errors = Sink::on_pipe(job.limits.kept_stderr, STDERR_FLOOD)?;
        let (mut feed, output) = match wiring {
            Wiring::Pipes => (Feed::on_pipe()?, Sink::on_pipe(limit, limit)?),
            Wiring::StdoutOnTerminal => (Feed::on_pipe()?, Sink::on_terminal(&terminal()?, limit)?),
            Wiring::Terminal | Wiring::StderrApart => {
                let terminal = terminal()?;
                let output = Sink::on_terminal(&terminal, limit)?;
                (Feed::on_terminal(terminal)?, output)
            }
        };
        if let Some(input) = whole {
            feed.add(input, true);
            feed.push()?;
        }
        let stderr = if wiring == Wiring::Terminal {
            &output
        } else {
            &errors
        };
        let stdio = [&feed.program_end, &output.program_end, &stderr.program_end].map(AsFd::as_fd);
        Ok(Self {
            process: Process::start(supervisor, job, stdio)?,
            feed,
            output,
            errors,
            paused: Instant::now(),
            wiring,
            echo: Vec::new(),
        })
    }

    /// Plays one turn, and says how it ended. A session that goes on is put back in `open`.
    pub fn take_turn(mut self, turn: Turn, open: &mut Option<Self>) -> Reply {
        match turn.until {
            Until::Prompt | Until::Rest => {
                self.process.restart_the_clock();
                self.output.forget_total();
            }
            Until::Pause => self.process.discount(self.paused.elapsed()),
            Until::Output | Until::End => {}
        }
        let is_one_line = memchr::memchr_iter(b'\n', &turn.input).count() <= 1;
        let is_first = turn.input.is_empty() && !turn.ends_input;
        let is_raw = || self.feed.terminal.as_ref().is_some_and(Terminal::is_raw);
        self.echo = match turn.input.strip_suffix(b"\n") {
            Some(line) if is_raw() => [line, b"\r\n"].concat(),
            _ => Vec::new(),
        };
        self.feed.add(turn.input, turn.ends_input);
        let (start, mut busy_at) = (Instant::now(), Instant::now());
        let (mut nap, mut progress) = (SHORTEST_NAP, Progress::Running);
        if turn.until == Until::End {
            (nap, progress) = (TICK, self.process.wait(&[], HEAD_START)?);
        } else if turn.until == Until::Rest && is_first {
            nap = HEAD_START;
        }
        while progress == Progress::Running {
            self.feed.push()?;
            let mut streams = vec![self.output.poll(), self.errors.poll()];
            streams.extend(self.feed.poll());
            progress = self.process.wait(&streams, nap)?;
            nap = TICK.min(nap * 2);
            let has_printed = self.output.pull()?;
            self.errors.pull()?;
            if self.output.has_overflowed() || self.errors.has_overflowed() {
                return self.finish(Some(End::OutputLimit));
            }
            if progress != Progress::Running || turn.until == Until::End {
                continue;
            }
            let activity = self.activity(has_printed, is_one_line)?;
            if activity == Activity::Busy {
                busy_at = Instant::now();
            }
            let is_over = match turn.until {
                Until::Prompt if activity == Activity::Reading => true,
                Until::Rest if activity == Activity::Reading => {
                    !self.process.system().is_working() || busy_at.elapsed() >= SPINNING
                }
                Until::Prompt | Until::Rest if activity == Activity::Asleep => {
                    let patience = self.patience(turn.until);
                    if patience.is_none() {
                        busy_at = Instant::now();
                    }
                    patience.is_some_and(|patience| busy_at.elapsed() >= patience)
                }
                Until::Prompt | Until::Rest => false,
                Until::Pause if activity != Activity::Busy => true,
                _ => has_printed || start.elapsed() >= TURN,
            };
            // It may have printed just before it was seen to stop working.
            if is_over && self.output.pull_all()? {
                self.output.drop_start(&self.echo);
                let mut printed = std::mem::take(&mut self.output.kept);
                if self.wiring == Wiring::StderrApart {
                    self.errors.pull_all()?;
                    printed.append(&mut self.errors.kept);
                }
                self.paused = Instant::now();
                *open = Some(self);
                return Ok(Some(Event::Paused(activity, printed)));
            }
        }
        self.finish(match progress {
            Progress::Over(limit) => Some(limit),
            _ => None,
        })
    }

    /// Ends the program, which has `broken` a limit or else has exited, and returns the last event.
    pub fn finish(mut self, broken: Option<End>) -> Reply {
        let (end, time) = self.process.finish(broken)?;
        let end = if self.output.pull_all()? {
            end
        } else {
            End::OutputLimit
        };
        self.errors.pull_all()?;
        self.output.drop_start(&self.echo);
        Ok(Some(Event::Ended(Run {
            end,
            time,
            stdout: self.output.kept,
            stderr: self.errors.kept,
        })))
    }

    /// How long a sleeping program must stay silent to count as waiting for a line. `None` if it waits for something else.
    fn patience(&self, until: Until) -> Option<Duration> {
        let system = self.process.system();
        let terminal = self.feed.terminal.as_ref();
        match terminal.and_then(Terminal::device_if_probed) {
            _ if until == Until::Rest && !system.sees_threads() => Some(UNSEEN_WAIT),
            Some(device) => system.patience(device),
            None => Some(system.quiet()),
        }
    }

    /// Tells whether the program waits for input: it has taken all that it was given, and is asleep in a read.
    fn activity(&self, has_printed: bool, is_one_line: bool) -> io::Result<Activity> {
        if !self.feed.is_drained()? {
            return Ok(Activity::Busy);
        }
        let (system, terminal) = (self.process.system(), self.feed.terminal.as_ref());
        // The read that took the last line may not have returned yet. Output shows that it has,
        // and is far cheaper to look for than sleep.
        let has_replied = is_one_line && !self.output.kept.is_empty();
        Ok(
            if has_replied && terminal.is_some_and(Terminal::is_being_read) {
                Activity::Reading
            } else if has_printed || !system.is_asleep() {
                Activity::Busy
            } else if terminal.map_or_else(|| system.is_reading(), Terminal::is_being_read) {
                Activity::Reading
            } else {
                Activity::Asleep
            },
        )
    }
}
