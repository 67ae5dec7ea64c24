//! Python's warm starts. A runner has a server of its own, which holds its one program and forks for each case.

use std::time::Duration;

use memchr::memmem;

use super::job::{Answer, Plain, SCRIPT_LIMIT, is_alike, job};
use crate::grader::language::warm::Server;
use crate::grader::model::{Case, End, Limits, Result, Run};
use crate::grader::sandbox::{Launcher, Program, Reservation, WarmReply};
use crate::grader::submission::servers::{self, Running};

#[derive(Default)]
pub struct Python<'a> {
    running: Option<Running<'a>>,
    /// The quickest cold run that ended by itself, which each server must first repeat byte for byte.
    model: Option<(Plain, Run)>,
}

impl<'a> Python<'a> {
    /// Learns from a cold run.
    pub fn note(&mut self, case: &Case, program: &Program, run: &Run) {
        let is_small = run.stdout.len() + run.stderr.len() <= SCRIPT_LIMIT;
        let is_fit = is_small && matches!(run.end, End::Exited(_)) && !shows_the_runtime(run);
        let is_quickest = self.startup().is_none_or(|least| run.time.cpu < least);
        if self.running.is_none()
            && is_fit
            && is_quickest
            && let Some(case) = Plain::of(case, program)
        {
            self.model = Some((case, run.clone()));
        }
    }

    /// The CPU time of a cold start, if a cold run has shown it.
    pub fn startup(&self) -> Option<Duration> {
        Some(self.model.as_ref()?.1.time.cpu)
    }

    /// Starts a server if there is none. Returns an answer for the case if none can be had.
    pub fn start(
        &mut self,
        launcher: &'a Launcher,
        server: (&Program, &Server),
        variables: &[String],
        limits: Limits,
    ) -> Result<Option<Answer>> {
        if self.running.is_some() {
            return Ok(None);
        }
        let (Some((case, cold)), Some(memory)) =
            (self.model.clone(), Reservation::take(limits.memory / 2))
        else {
            return Ok(Some(Answer::Cold));
        };
        match servers::start(launcher, server, variables, limits, memory)? {
            Ok(running) => self.running = Some(running),
            Err(reason) => return Ok(Some(Answer::Never(reason))),
        }
        Ok(match self.ask(case, limits)? {
            reply if is_alike(&reply, &cold) => None,
            WarmReply::Ready(_) => Some(Answer::Never("it did not repeat a cold run".into())),
            lost => Some(lost.into()),
        })
    }

    pub fn run(&mut self, case: Plain, limits: Limits) -> Result<Answer> {
        Ok(match self.ask(case, limits)? {
            WarmReply::Ready(Some(run)) if shows_the_runtime(&run) => Answer::Cold,
            reply => reply.into(),
        })
    }

    fn ask(&mut self, case: Plain, limits: Limits) -> Result<WarmReply> {
        let Some(Running { sandbox, .. }) = &mut self.running else {
            return Ok(WarmReply::Ready(None));
        };
        sandbox.clear()?;
        let reply = sandbox.run_warm(job(case.orders, case.script, limits, u64::MAX))?;
        if let WarmReply::Lost(_) = reply {
            self.running = None;
        }
        Ok(reply)
    }
}

/// Whether a run printed what differs in a fork: an address, as in `<map object at 0x7f3a>`, or a frame of the server's.
fn shows_the_runtime(run: &Run) -> bool {
    let has = |text: &[u8], part: &str| memmem::find(text, part.as_bytes()).is_some();
    [" at 0x", " AT 0X", "/serve.py"]
        .iter()
        .any(|part| has(&run.stdout, part) || has(&run.stderr, part))
}
