//! Warm starts: a program's cases run in a runtime that is already up, in a sandbox of its own.
//!
//! A warm run is given out only if a cold one would have done the same, far from every limit. The server
//! sees to what the program may do; this file, to its limits and to when a server is worth having.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use super::{Launcher, Sandbox};
use crate::grader::language::warm::Server;
use crate::grader::model::{Context, End, Limits, Result, Run, Time};
use crate::grader::sandbox::{Program, Purpose, Reservation, WarmJob, WarmReply};
use crate::grader::text::plain;

/// If it is set, each runner ends by telling how its program was started.
const TELL: &str = "COTEJO_TELL_STARTS";
/// A server costs about as much as this many cold runs, and many programs are run no more often.
const COLD_FIRST: usize = 3;
/// A longer script would not lie whole in its pipe when the program starts.
const SCRIPT_LIMIT: usize = 60 << 10;
/// A warm run may take one part in so many of the time that a cold start leaves.
const TIME_MARGIN: u32 = 8;
const LEAST_TIME: Duration = Duration::from_millis(10);
/// A server may be lost so many times, and once more for so many runs that it has given.
const MOST_LOSSES: usize = 2;
const RUNS_FOR_A_LOSS: usize = 50;

/// All that a warm run is given.
#[derive(Clone)]
pub struct Plain {
    pub script: Vec<u8>,
    /// The case's random seed, as the preloaded library reads it.
    pub orders: String,
}

pub struct Warm<'a> {
    launcher: &'a Launcher,
    program: Program,
    /// What the server adds to its environment.
    variables: Vec<String>,
    server: Option<(Sandbox<'a>, Reservation)>,
    /// A cold run that ended well, which each server must first repeat byte for byte.
    model: Option<(Plain, Run)>,
    /// The least and the most CPU time of such runs.
    startup: (Duration, Duration),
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
            server: None,
            model: None,
            startup: (Duration::MAX, Duration::ZERO),
            cold_runs: 0,
            warm_runs: 0,
            losses: 0,
            reason: None,
            is_given_up: !launcher.host.starts_warm
                || launcher.host.types_scripts
                || program.is_typed_at,
        }
    }

    /// Learns from a cold run. There is no `case` if it needed more than a script.
    pub fn note(&mut self, case: impl FnOnce() -> Option<Plain>, run: &Run) {
        self.cold_runs += 1;
        let is_small = run.stdout.len() + run.stderr.len() <= SCRIPT_LIMIT;
        if self.is_given_up || self.server.is_some() || run.end != End::Exited(0) || !is_small {
            return;
        }
        let Some(case) = case().filter(|case| case.script.len() <= SCRIPT_LIMIT) else {
            return;
        };
        let (cpu, (least, most)) = (run.time.cpu, self.startup);
        self.startup = (least.min(cpu), most.max(cpu));
        if cpu < least {
            self.model = Some((case, run.clone()));
        }
    }

    /// None if the case must run cold. The time is what a cold run would have taken.
    pub fn run(
        &mut self,
        case: impl FnOnce() -> Option<Plain>,
        limits: Limits,
    ) -> Result<Option<Run>> {
        let time = limits.cpu.min(limits.wall);
        let time = time.saturating_sub(self.startup.1 * 2) / TIME_MARGIN;
        if self.is_given_up || self.cold_runs < COLD_FIRST || time < LEAST_TIME {
            return Ok(None);
        }
        let Some(case) = case().filter(|case| case.script.len() <= SCRIPT_LIMIT) else {
            return Ok(None);
        };
        if self.server.is_none() {
            self.start(limits)?;
        }
        // Java's stack is a quarter of the memory, up to 256 MiB, so none comes near its end.
        let growth = (limits.memory / 16).min(64 << 20);
        let run = self.ask(
            case,
            Limits {
                cpu: time,
                ..limits
            },
            growth,
        )?;
        self.warm_runs += usize::from(run.is_some());
        Ok(run.map(|run| Run {
            time: Time {
                cpu: run.time.cpu + self.startup.0,
                wall: run.time.wall + self.startup.0,
            },
            ..run
        }))
    }

    fn start(&mut self, limits: Limits) -> Result<()> {
        let Some(server) = Server::of(
            &self.program.command,
            limits.memory,
            self.program.driver.is_some(),
        ) else {
            self.give_up("it is not started as a plain program in Python or Java");
            return Ok(());
        };
        let (Some((case, cold)), Some(memory)) =
            (self.model.clone(), Reservation::take(limits.memory / 2))
        else {
            return Ok(());
        };
        let mut sandbox = self.launch(&server)?;
        sandbox.variables.clone_from(&self.variables);
        match sandbox.start_server(limits)? {
            WarmReply::Lost(reason) => self.give_up(&reason),
            _ => self.server = Some((sandbox, memory)),
        }
        let is_alike = |warm: Run| {
            (warm.end, warm.stdout, warm.stderr) == (cold.end, cold.stdout, cold.stderr)
        };
        if !self.ask(case, limits, u64::MAX)?.is_some_and(is_alike) && self.server.is_some() {
            self.give_up("it did not repeat a cold run");
        }
        Ok(())
    }

    fn launch(&self, server: &Server) -> Result<Sandbox<'a>> {
        let folder = self.launcher.scratch.folder()?;
        for (name, bytes) in &server.files {
            let path = folder.join(name);
            let parent = path.parent().unwrap_or(&folder);
            fs::create_dir_all(parent)
                .and_then(|()| fs::set_permissions(parent, Permissions::from_mode(0o755)))
                .and_then(|()| fs::write(&path, bytes))
                .and_then(|()| fs::set_permissions(&path, Permissions::from_mode(0o644)))
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        let mut program = self.program.clone();
        program.command.splice(1.., server.arguments(&folder));
        program.readable.push(folder);
        self.launcher.launch(&program, Purpose::Run)
    }

    fn ask(&mut self, case: Plain, limits: Limits, growth: u64) -> Result<Option<Run>> {
        let Some((sandbox, _)) = &mut self.server else {
            return Ok(None);
        };

        sandbox.clear()?;
        let job = WarmJob {
            input: case.script,
            orders: case.orders,
            limits: Limits {
                memory: limits.memory / 2,
                ..limits
            },
            growth,
        };
        let reason = match sandbox.run_warm(job)? {
            WarmReply::Ready(run) => return Ok(run),
            WarmReply::Lost(reason) => reason,
        };
        self.give_up(&reason);
        self.losses += 1;
        self.is_given_up = self.losses > MOST_LOSSES + self.warm_runs / RUNS_FOR_A_LOSS;
        Ok(None)
    }

    fn give_up(&mut self, reason: &str) {
        (self.server, self.reason, self.is_given_up) = (None, Some(reason.into()), true);
    }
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
