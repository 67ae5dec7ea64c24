//! Java's warm starts. All the programs of a command share its JVMs, so each job carries the program's classes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::job::{Answer, Plain, is_alike, job};
use crate::grader::disk::{files_under, write_readable};
use crate::grader::language::warm::{self, Server, chance};
use crate::grader::model::{Limits, Result, Run};
use crate::grader::sandbox::{Launcher, Program, Purpose, WarmReply};
use crate::grader::submission::servers::Lease;
use crate::grader::submission::tool;
use crate::grader::workers::locked;

/// A larger program would not fit in the server's socket together with a script.
const CLASSES_LIMIT: usize = 128 << 10;
const START_LIMIT: Duration = Duration::from_secs(3);
const PROBE: &str = "Probe";
const PROBE_SCRIPT: &str = "árbol\n18 2.5\n";

/// The cold run of `Probe.java`, by the command that starts a JVM, up to its class path.
static PROBES: Mutex<BTreeMap<Vec<OsString>, Run>> = Mutex::new(BTreeMap::new());

/// One program, as the shared JVMs take it.
pub struct Java {
    runtime: Program,
    server: Server,
    /// The command that starts it cold, without the folder of classes and the main one.
    command: Vec<OsString>,
    main: String,
    /// The lines that hold its classes, as `Serve.java` reads them.
    classes: String,
    is_screened: bool,
}

impl Java {
    /// `program` is one that [`Server::of`] gives this `server` for.
    pub fn new(program: &Program, server: Server) -> Result<Self> {
        let (command, own) = program.command.split_at(program.command.len() - 2);
        let (folder, mut classes) = (Path::new(&own[0]), String::new());
        let mut names = files_under(folder)?;
        names.sort();
        for name in names {
            let class = fs::read(folder.join(&name))?;
            // The server has its own copy of `Chance`.
            if Some(&class[..]) != warm::class_file(chance::CLASS_FILE) {
                classes += &lines(&name.with_extension("").to_string_lossy(), &class);
            }
        }
        Ok(Self {
            runtime: tool(&command[0])?,
            server,
            command: command.into(),
            main: own[1].to_string_lossy().into(),
            classes,
            is_screened: false,
        })
    }

    /// The CPU time of a cold start, which is known once any program has had a JVM like this one's.
    pub fn startup(&self) -> Option<Duration> {
        Some(locked(&PROBES).get(&self.command)?.time.cpu)
    }

    /// Runs `case` within the limits that `narrow` makes of the case's own, given the time of a cold start.
    pub fn run(
        &mut self,
        launcher: &Launcher,
        case: Plain,
        limits: Limits,
        narrow: impl Fn(Duration) -> Option<Limits>,
    ) -> Result<Answer> {
        if self.classes.len() > CLASSES_LIMIT {
            return Ok(Answer::Never("it is too large".into()));
        }
        // A JVM serves every program, so this one's short limit must not end it as it starts.
        let limits = Limits {
            cpu: START_LIMIT,
            wall: START_LIMIT * 2,
            ..limits
        };
        let probe = self.probe(launcher, limits)?;
        let Some(narrowed) = narrow(probe.time.cpu) else {
            return Ok(Answer::Cold);
        };
        let server = (&self.runtime, &self.server);
        let mut jvm = match Lease::take(&launcher.host, server, limits, limits.memory / 2)? {
            Ok(jvm) => jvm,
            Err(reason) => return Ok(Answer::Never(reason)),
        };
        if jvm.is_new {
            let class = warm::class_file("Probe.class").unwrap_or_default();
            let orders = format!("\n{PROBE}\n{}", lines(PROBE, class));
            let reply = jvm.ask(job(orders, PROBE_SCRIPT.into(), limits, u64::MAX))?;
            if !is_alike(&reply, &probe) {
                let reason = "its JVM did not repeat a cold run".into();
                return Ok(Answer::Never(jvm.refuse_all(reason)));
            }
        }
        if !self.is_screened {
            let orders = format!("\n\n{}", self.classes);
            match jvm.ask(job(orders, Vec::new(), limits, u64::MAX))? {
                WarmReply::Ready(Some(run)) if run.stdout.is_empty() => self.is_screened = true,
                WarmReply::Ready(Some(run)) => return Ok(Answer::Never(run.log())),
                reply => return Ok(reply.into()),
            }
        }
        // Java's stack is a quarter of the memory, up to 256 MiB, so none comes near its end.
        let growth = (limits.memory / 16).min(64 << 20);
        let orders = format!("{}\n{}\n{}", case.orders, self.main, self.classes);
        let reply = jvm.ask(job(orders, case.script, narrowed, growth))?;
        launcher.host.stop.check()?;
        Ok(reply.into())
    }

    fn probe(&self, launcher: &Launcher, limits: Limits) -> Result<Run> {
        let mut probes = locked(&PROBES);
        if let Some(run) = probes.get(&self.command) {
            return Ok(run.clone());
        }
        let (folder, mut program) = (launcher.scratch.folder()?, self.runtime.clone());
        let class = warm::class_file("Probe.class").unwrap_or_default();
        write_readable(&folder, "Probe.class".as_ref(), class)?;
        program.command = [&self.command[..], &[folder.clone().into(), PROBE.into()]].concat();
        program.readable.push(folder);
        let mut sandbox = launcher.launch(&program, Purpose::Run)?;
        let run = sandbox.run(&[], PROBE_SCRIPT.as_bytes(), limits)?;
        probes.insert(self.command.clone(), run.clone());
        Ok(run)
    }
}

fn lines(name: &str, class: &[u8]) -> String {
    format!("{name}\n{}\n", BASE64_STANDARD.encode(class))
}
