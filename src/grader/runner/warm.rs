//! Warm starts: a program's cases run in a runtime that is already up, in a sandbox of its own.
//!
//! A warm run is given out only if a cold one would have done the same, far from every limit. The server
//! sees to what the program may do; this file, to its limits and to when a server is worth having.

mod java;
mod job;
mod python;

use std::time::Duration;

use java::Java;
use job::{Answer, Plain};
use python::Python;

use crate::grader::language::warm::Server;
use crate::grader::model::{Case, End, Limits, Result, Run, Time};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::text::plain;

/// If it is set, each runner ends by telling how its program was started.
const TELL: &str = "COTEJO_TELL_STARTS";
/// A server costs about as much as this many cold runs, and many programs are run no more often.
const COLD_FIRST: usize = 3;
/// A program that is known to have this many cases gets its server at once.
const MANY_CASES: usize = 10;
/// A warm run may take one part in so many of the time that a cold start leaves.
const TIME_MARGIN: u32 = 8;
const LEAST_TIME: Duration = Duration::from_millis(10);
/// A server may be lost so many times, and once more for so many runs that it has given.
const MOST_LOSSES: usize = 2;
const RUNS_FOR_A_LOSS: usize = 50;

pub struct Warm<'a> {
    launcher: &'a Launcher,
    program: Program,
    /// What a server of this program's own adds to its environment. There is nothing if no seed can be set.
    variables: Vec<String>,
    python: Python<'a>,
    java: Option<Java>,
    /// The most CPU time of the first cold runs that ended by themselves.
    slowest_start: Duration,
    has_many_cases: bool,
    cold_runs: usize,
    warm_runs: usize,
    losses: usize,
    /// Why the last server was lost.
    reason: Option<String>,
    is_given_up: bool,
}

impl<'a> Warm<'a> {
    pub fn new(launcher: &'a Launcher, program: &Program, variables: Vec<String>) -> Self {
        Self {
            launcher,
            program: program.clone(),
            variables,
            python: Python::default(),
            java: None,
            slowest_start: Duration::ZERO,
            has_many_cases: false,
            cold_runs: 0,
            warm_runs: 0,
            losses: 0,
            reason: None,
            is_given_up: !launcher.host.starts_warm
                || launcher.host.types_scripts
                || program.is_typed_at,
        }
    }

    pub fn expect(&mut self, cases: usize) {
        self.has_many_cases = cases >= MANY_CASES;
    }

    /// Learns from a cold run.
    pub fn note(&mut self, case: &Case, run: &Run) {
        self.cold_runs += 1;
        if self.is_given_up {
            return;
        }
        if self.warm_runs == 0 && run.end == End::Exited(0) {
            self.slowest_start = self.slowest_start.max(run.time.cpu);
        }
        self.python.note(case, &self.program, run);
    }

    /// None if the case must run cold. The time is what a cold run would have taken.
    pub fn run(&mut self, case: &Case, limits: Limits) -> Result<Option<Run>> {
        if self.is_given_up {
            return Ok(None);
        }
        match self.offer(case, limits)? {
            Answer::Ran(run) => {
                self.warm_runs += 1;
                let startup = self
                    .java
                    .as_ref()
                    .map_or(self.python.startup(), Java::startup);
                let startup = startup.unwrap_or_default();
                let time = Time {
                    cpu: run.time.cpu + startup,
                    wall: run.time.wall + startup,
                };
                return Ok(Some(Run { time, ..run }));
            }
            Answer::Cold => {}
            Answer::Lost(reason) => {
                self.losses += 1;
                self.is_given_up = self.losses > MOST_LOSSES + self.warm_runs / RUNS_FOR_A_LOSS;
                self.reason = Some(reason);
            }
            Answer::Never(reason) => {
                (self.python, self.reason) = (Python::default(), Some(reason));
                self.is_given_up = true;
            }
        }
        Ok(None)
    }

    fn offer(&mut self, case: &Case, limits: Limits) -> Result<Answer> {
        let (program, slowest_start) = (&self.program, self.slowest_start);
        let Some(server) = Server::of(&program.command, limits.memory, program.driver.is_some())
        else {
            let reason = "it is not started as a plain program in Python or Java";
            return Ok(Answer::Never(reason.into()));
        };
        if self.java.is_none() && matches!(server, Server::Java(_)) {
            self.java = Some(Java::new(program, server.clone())?);
        }
        // A JVM that is up already costs nothing more.
        let is_paid_for = self.java.as_ref().and_then(Java::startup).is_some();
        if self.cold_runs < COLD_FIRST && !is_paid_for && !self.has_many_cases {
            return Ok(Answer::Cold);
        }
        let Some(mut case) = Plain::of(case, program) else {
            return Ok(Answer::Cold);
        };
        let narrow = |startup: Duration| narrowed(limits, startup.max(slowest_start));
        if let Some(java) = &mut self.java {
            // A cold run would have no seed either.
            if !program.is_graded || self.variables.is_empty() {
                case.orders.clear();
            }
            return java.run(self.launcher, case, limits, narrow);
        }
        let Some(narrowed) = self.python.startup().and_then(narrow) else {
            return Ok(Answer::Cold);
        };
        let python = &mut self.python;
        match python.start(self.launcher, (program, &server), &self.variables, limits)? {
            Some(answer) => Ok(answer),
            None => python.run(case, narrowed),
        }
    }
}

/// The limits of a warm run, which keep it far from the case's own. There are none if a cold start leaves too little time.
fn narrowed(limits: Limits, startup: Duration) -> Option<Limits> {
    let left = |limit: Duration| limit.saturating_sub(startup * 2);
    let cpu = left(limits.cpu.min(limits.wall)) / TIME_MARGIN;
    (cpu >= LEAST_TIME).then(|| Limits {
        cpu,
        // Sleeping takes as long warm as cold, and needs less of a margin.
        wall: left(limits.wall) / 2,
        ..limits
    })
}

impl Drop for Warm<'_> {
    fn drop(&mut self) {
        if (self.cold_runs > COLD_FIRST || self.warm_runs > 0) && std::env::var_os(TELL).is_some() {
            let why = self
                .reason
                .as_ref()
                .map(|reason| format!(": {}", plain::text(reason)));
            let (warm, cold, why) = (self.warm_runs, self.cold_runs, why.unwrap_or_default());
            self.launcher
                .host
                .warnings
                .add(format!("{warm} warm starts and {cold} cold{why}"));
        }
    }
}
