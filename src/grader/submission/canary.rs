//! Tests a language's tools on the least program that there is. If that fails, so would any submission.

use std::io::Write;

use super::{Builder, javac, runnable, tool};
use crate::grader::language::Language;
use crate::grader::model::{Case, End, LimitSettings, Result, ensure};
use crate::grader::sandbox::{Program, Purpose};

impl Builder<'_> {
    /// Fails unless the least program in `language` builds.
    pub fn build_canary(&self, language: Language) -> Result<Program> {
        let name = format!("canary.{}", language.extensions[0]);
        let mut sandbox = self
            .launcher
            .launch(&tool(language.tool.as_ref())?, Purpose::Build)?;
        sandbox
            .create(name.as_ref())?
            .write_all(language.canary.as_bytes())?;
        let limits = LimitSettings::default();
        let command = language.build_command(std::slice::from_ref(&name));
        let run = if language == Language::Java {
            javac::run(
                &self.launcher.host,
                &mut sandbox,
                &command[1..],
                limits.for_build(),
            )?
        } else {
            sandbox.run(&command[1..], b"", limits.for_build())?
        };
        ensure!(
            run.end == End::Exited(0),
            Machine,
            "{} cannot build even an empty program here; if it works outside cotejo, \
             try --allow-read PATH or --no-confine\n{}",
            language.tool,
            String::from_utf8_lossy(&run.stderr),
        );
        runnable::built(language, None, sandbox.folder(), &name, limits.memory())
    }

    /// Fails unless the least program in `language` builds and runs.
    pub fn check_runtime(&self, language: Language) -> Result<()> {
        let canary = self.build_canary(language)?;
        let limits = Case::default().limits();
        let run = self
            .launcher
            .launch(&canary, Purpose::Run)?
            .run(&[], b"", limits)?;
        ensure!(
            !matches!(run.end, End::Exited(1..) | End::Signalled(_)),
            Machine,
            "not even an empty program in {} runs here; if one does outside cotejo, \
             try --allow-read PATH or --no-confine\n{}",
            language.name,
            run.log(),
        );
        Ok(())
    }
}
