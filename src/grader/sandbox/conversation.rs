//! Two programs, each in its own sandbox, with each one's output passed to the other's input.
//!
//! They take turns, so it is known which of them time was spent on, and which ended first.

use super::protocol::{Activity, Event, Until, Wiring};
use super::session::Session;
use super::{Sandbox, Work, shortage};
use crate::grader::model::{End, Limits, Result, Run, ensure};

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

/// One of the two programs, and what it was last seen to do.
struct Side<'s, 'a> {
    session: Session<'s, 'a>,
    activity: Activity,
    /// `Some` once it has ended.
    run: Option<Run>,
}

/// Runs `program` and `partner` until both have ended. If the partner ends in a way that `is_final`, the program is
/// not waited for.
pub fn converse<'a>(
    program: Speaker<'_, 'a>,
    partner: Speaker<'_, 'a>,
    wiring: Wiring,
    is_final: impl Fn(End) -> bool,
) -> Result<Conversation> {
    let both = Limits {
        memory: program.limits.memory + partner.limits.memory,
        ..program.limits
    };
    let _share = program.sandbox.wait_for_memory(&both)?;
    program.sandbox.host.tally.add(Work::Run);
    let folder = program.sandbox.folder().to_owned();
    let (mut partner, _) = Side::start(partner, wiring)?;
    let mut text = partner.turn(false)?;
    let (mut program, has_terminal) = Side::start(program, wiring)?;
    program.session.send(&text);
    // A lull is a round in which neither program prints or works.
    let (mut lulls, mut readings, mut is_told, mut is_stuck) = (0, 0, false, false);
    while program.run.is_none() || partner.run.is_none() {
        let was_running = program.run.is_none();
        if partner.run.is_some() {
            program.session.close();
        }
        let is_decided = partner.run.as_ref().is_some_and(|run| is_final(run.end));
        let heard = if was_running && (is_decided || readings == STUCK_ROUNDS) {
            let event = program.session.kill()?;
            program.note(event)
        } else {
            program.turn(lulls > 0)?
        };
        let has_waited = program.run.as_ref().map(|run| run.end) == Some(End::WallLimit);
        is_stuck |= was_running && has_waited && lulls > 0 && partner.run.is_none();
        partner.session.send(&heard);
        // The partner first has its say on all that the program printed.
        is_told |= !was_running && (partner.activity == Activity::Reading || lulls > 1);
        if is_told {
            partner.session.close();
        }
        let said = partner.turn(lulls > 0 && heard.is_empty())?;
        if program.run.is_none() {
            program.session.send(&said);
        }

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
    let (mut program, partner) = program.run.zip(partner.run).expect("both have ended");
    shortage::check_disk(&folder, &mut program)?;
    ensure!(
        has_terminal || !is_stuck,
        Machine,
        "a program and its interactor were left waiting for each other, perhaps because \
         this machine has no terminal for them to print to; give it /dev/ptmx and /dev/pts"
    );
    Ok(Conversation {
        program,
        partner,
        text,
        is_ended_by_partner: !is_told,
        is_stuck,
    })
}

impl<'s, 'a> Side<'s, 'a> {
    fn start(speaker: Speaker<'s, 'a>, wiring: Wiring) -> Result<(Self, bool)> {
        let (session, is_as_asked) =
            Session::start(speaker.sandbox, speaker.arguments, speaker.limits, wiring)?;
        let side = Self {
            session,
            activity: Activity::Busy,
            run: None,
        };
        Ok((side, is_as_asked))
    }

    /// Lets the program run for a turn, unless it has ended, and returns what it prints.
    fn turn(&mut self, is_in_a_lull: bool) -> Result<Vec<u8>> {
        if self.run.is_some() {
            return Ok(Vec::new());
        }
        let until = if is_in_a_lull {
            Until::Output
        } else {
            Until::Pause
        };
        let event = self.session.next_event(until)?;
        Ok(self.note(event))
    }

    fn note(&mut self, event: Event) -> Vec<u8> {
        match event {
            Event::Paused(activity, printed) => {
                self.activity = activity;
                printed
            }
            Event::Ended(run) => std::mem::take(&mut self.run.insert(run).stdout),
        }
    }
}
