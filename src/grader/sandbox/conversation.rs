//! Two programs, each in its own sandbox, with each one's output passed to the other's input.
//!
//! They take turns, so it is known which of them time was spent on, and which ended first.

use super::protocol::{Activity, Reply, Request, Turn};
use super::{Output, Sandbox, Work, shortage};
use crate::grader::model::{End, Limits, Result, Run, bail, ensure};

/// Two programs that are both seen to wait for input in this many rounds of turns will do so for ever.
const STUCK_ROUNDS: usize = 3;
/// How much of a long conversation is kept, at its start and at its end.
const KEPT: usize = 4096;

pub struct Speaker<'s, 'a> {
    pub sandbox: &'s mut Sandbox<'a>,
    pub arguments: &'s [String],
    pub limits: Limits,
}

/// Neither run has its stdout.
pub struct Conversation {
    pub program: Run,
    pub partner: Run,
    /// What both printed, as a terminal would show it.
    pub text: Vec<u8>,
    /// The partner ended without having been told that the program had.
    pub is_ended_by_partner: bool,
    /// The program was stopped while each waited for the other.
    pub is_stuck: bool,
}

struct Side<'s, 'a> {
    sandbox: &'s mut Sandbox<'a>,
    /// What it is still to be given.
    input: Vec<u8>,
    activity: Activity,
    /// It prints to a pipe only because the machine has no terminal to give.
    lacks_terminal: bool,
    run: Option<Run>,
}

/// If the partner ends in a way that `is_final`, the program is not waited for.
pub fn converse<'a>(
    program: Speaker<'_, 'a>,
    partner: Speaker<'_, 'a>,
    output: Output,
    is_final: impl Fn(End) -> bool,
) -> Result<Conversation> {
    let both = Limits {
        memory: program.limits.memory + partner.limits.memory,
        ..program.limits
    };
    let _share = program.sandbox.wait_for_memory(&both)?;
    program.sandbox.host.tally.add(Work::Run);
    let (mut partner, mut text) = Side::start(partner, output)?;
    let (mut program, printed) = Side::start(program, output)?;
    let lacks_terminal = program.lacks_terminal || partner.lacks_terminal;
    (program.input, partner.input) = (text.clone(), printed.clone());
    text.extend(printed);
    let (mut lulls, mut readings, mut is_told, mut is_stuck) = (0, 0, false, false);
    loop {
        match (program.run.take(), partner.run.take()) {
            (Some(mut own), Some(partner)) => {
                shortage::check_disk(program.sandbox.folder(), &mut own)?;
                ensure!(
                    !(is_stuck && lacks_terminal),
                    Machine,
                    "a program and its interactor were left waiting for each other, perhaps because \
                     this machine has no terminal for them to print to; give it /dev/ptmx and /dev/pts"
                );
                return Ok(Conversation {
                    program: own,
                    partner,
                    text,
                    is_ended_by_partner: !is_told,
                    is_stuck,
                });
            }
            runs => (program.run, partner.run) = runs,
        }
        let was_running = program.run.is_none();
        let heard = match partner.run.as_ref().is_some_and(|run| is_final(run.end))
            || readings == STUCK_ROUNDS
        {
            true => program.ask(&Request::HangUp)?,
            false => program.turn(partner.run.is_some(), lulls > 0)?,
        };
        let has_waited = program
            .run
            .as_ref()
            .is_some_and(|run| run.end == End::WallLimit);
        is_stuck |= was_running && has_waited && lulls > 0 && partner.run.is_none();
        partner.input.extend(&heard);
        // The partner first has its say on all that the program printed.
        let has_had_its_say = partner.activity == Activity::Reading || lulls > 1;
        is_told |= !was_running && partner.input.is_empty() && has_had_its_say;
        let said = partner.turn(is_told, lulls > 0 && heard.is_empty())?;
        program
            .input
            .extend(program.run.is_none().then_some(&said).into_iter().flatten());

        let sides = [&program, &partner].map(|side| side.run.is_none().then_some(side.activity));
        let is_lull = heard.is_empty() && said.is_empty() && !sides.contains(&Some(Activity::Busy));
        lulls = if is_lull { lulls + 1 } else { 0 };
        let both_read = is_lull && sides == [Some(Activity::Reading); 2];
        readings = if both_read { readings + 1 } else { 0 };
        text.extend([heard, said].concat());
        if text.len() > 3 * KEPT {
            text.drain(KEPT..text.len() - KEPT);
        }
    }
}

impl<'s, 'a> Side<'s, 'a> {
    /// With what it prints in its first turn.
    fn start(speaker: Speaker<'s, 'a>, output: Output) -> Result<(Self, Vec<u8>)> {
        let sandbox = speaker.sandbox;
        let mut start_with = |output| {
            let job = sandbox.job(speaker.arguments, b"", speaker.limits)?;
            sandbox.ask(&Request::Wired(job, output))
        };
        let mut reply = start_with(output)?;
        let lacks_terminal = matches!(reply, Reply::NoTerminal);
        if lacks_terminal {
            reply = start_with(Output::Pipe)?;
        }
        let mut side = Self {
            sandbox,
            input: Vec::new(),
            activity: Activity::Busy,
            lacks_terminal,
            run: None,
        };
        let printed = side.take_in(reply)?;
        Ok((side, printed))
    }

    fn turn(&mut self, ends_input: bool, is_in_a_lull: bool) -> Result<Vec<u8>> {
        let input = std::mem::take(&mut self.input);
        self.ask(&Request::Turn(Turn {
            input,
            ends_input,
            is_in_a_lull,
        }))
    }

    /// Gives what it prints. One that has ended is asked nothing.
    fn ask(&mut self, request: &Request) -> Result<Vec<u8>> {
        if self.run.is_some() {
            return Ok(Vec::new());
        }
        let reply = self.sandbox.ask(request)?;
        self.take_in(reply)
    }

    /// Notes the state that `reply` tells of, and gives what was printed.
    fn take_in(&mut self, reply: Reply) -> Result<Vec<u8>> {
        let printed = match reply {
            Reply::Wired { activity, printed } => {
                self.activity = activity;
                printed
            }
            Reply::Piped { run, stdout } => {
                self.run = Some(run);
                stdout
            }
            _ => bail!(Machine, "the supervisor answered out of turn"),
        };
        self.sandbox.trailer(printed)
    }
}
