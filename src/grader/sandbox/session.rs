//! A session: one program that is running in a sandbox, which the grader feeds and watches a step at a time.
//!
//! Call [`Session::next_event`] to let it run, [`Session::send`] to give it input and [`Session::close`] to end
//! that input. For a run whose whole input is known, [`Sandbox::run`] is quicker.

use super::client::out_of_turn;
use super::protocol::{Event, Failure, Request, Turn, Until, Wiring};
use super::{Sandbox, Work};
use crate::grader::model::{Limits, Result, Run};

/// Dropping a session kills its program.
pub struct Session<'s, 'a> {
    sandbox: &'s mut Sandbox<'a>,
    /// What the program is given at the start of its next turn.
    input: Vec<u8>,
    ends_input: bool,
    is_running: bool,
}

/// Whether a terminal passes on these lines as they are.
pub fn is_typeable(script: &[u8]) -> bool {
    /// The longest line that a terminal takes, with room to spare.
    const LINE_LIMIT: usize = 1000;
    let is_plain = |byte: &u8| !byte.is_ascii_control() || b"\t\r".contains(byte);
    let mut lines = script.split(|&byte| byte == b'\n');
    lines.all(|line| line.len() <= LINE_LIMIT && line.iter().all(is_plain))
}

impl<'s, 'a> Session<'s, 'a> {
    /// Starts the sandbox's program. A machine with no terminals gives pipes instead, and the flag is then false.
    pub fn start(
        sandbox: &'s mut Sandbox<'a>,
        arguments: &[String],
        limits: Limits,
        wiring: Wiring,
    ) -> Result<(Self, bool)> {
        let mut start =
            |wiring| sandbox.ask(&Request::Start(sandbox.job(arguments, limits)?, wiring));
        let is_as_asked = !matches!(start(wiring)?, Err(Failure::NoTerminal));
        if !is_as_asked && start(Wiring::Pipes)?.is_err() {
            return Err(out_of_turn());
        }
        let session = Self {
            sandbox,
            input: Vec::new(),
            ends_input: false,
            is_running: true,
        };
        Ok((session, is_as_asked))
    }

    /// Starts the program on a terminal, as a person would. Returns `None` if the machine has none.
    pub fn on_terminal(
        sandbox: &'s mut Sandbox<'a>,
        arguments: &[String],
        limits: Limits,
        wiring: Wiring,
    ) -> Result<Option<Self>> {
        sandbox.host.tally.add(Work::Dialogue);
        let (session, has_terminal) = Self::start(sandbox, arguments, limits, wiring)?;
        Ok(has_terminal.then_some(session))
    }

    pub fn send(&mut self, input: &[u8]) {
        self.input.extend(input);
    }

    /// Ends the program's input. A terminal tells that to one read only, so a program may ask again.
    pub fn close(&mut self) {
        self.ends_input = true;
    }

    /// Hands over what was sent, and lets the program run `until` something happens.
    pub fn next_event(&mut self, until: Until) -> Result<Event> {
        let input = std::mem::take(&mut self.input);
        let ends_input = std::mem::take(&mut self.ends_input);
        self.ask(&Request::Turn(Turn {
            input,
            ends_input,
            until,
        }))
    }

    /// Stops the program, which then ends as one that was still waiting at its time limit.
    pub fn kill(&mut self) -> Result<Event> {
        self.ask(&Request::Kill)
    }

    /// Answers each prompt. `answer` gets what was printed since the one before, and returns the text to send, an
    /// empty one to end the input, or `None` to kill the program. The result is the run, if it ended by itself.
    pub fn talk(self, answer: impl FnMut(&[u8]) -> Result<Option<Vec<u8>>>) -> Result<Option<Run>> {
        self.talk_at(Until::Prompt, answer)
    }

    /// Answers as [`Self::talk`] does, each time that a turn ends by `until`.
    pub fn talk_at(
        mut self,
        until: Until,
        mut answer: impl FnMut(&[u8]) -> Result<Option<Vec<u8>>>,
    ) -> Result<Option<Run>> {
        loop {
            match self.next_event(until)? {
                Event::Ended(run) => return Ok(Some(run)),
                Event::Paused(_, printed) => match answer(&printed)? {
                    Some(text) if text.is_empty() => self.close(),
                    Some(text) => self.send(&text),
                    None => return Ok(None),
                },
            }
        }
    }

    fn ask(&mut self, request: &Request) -> Result<Event> {
        self.is_running = false;
        let Ok(Some(event)) = self.sandbox.ask(request)? else {
            return Err(out_of_turn());
        };
        self.is_running = matches!(event, Event::Paused(..));
        Ok(event)
    }
}

impl Drop for Session<'_, '_> {
    fn drop(&mut self) {
        if self.is_running {
            // If this fails the grader is stopping, and the supervisor ends the program as it quits.
            let _ = self.kill();
        }
    }
}
