//! Runs a case on a terminal, where its script is typed a line at each wait.

use super::{Pace, Runner, Screen, Typist};
use crate::grader::model::{Case, CheckerKind, End, Error, Limits, Result, Run};
use crate::grader::sandbox::{Session, Wiring, is_typeable};

pub(super) fn no_terminal() -> Error {
    Error::Machine(anyhow::anyhow!(
        "this needs a pseudo-terminal, and the machine has none"
    ))
}

impl<'a> Runner<'a> {
    /// Runs `case` on a terminal, where C flushes each line, so this also shows what a crash would lose in a buffer.
    /// There is no screen if a terminal would change the script, or with an interactor, whose ruling has the conversation.
    pub fn replay(&mut self, case: &Case, limits: Limits) -> Result<Option<Screen>> {
        /// More output than this between two answers is not worth showing.
        const FLOOD: usize = 8 * 1024;
        if case.input.is_call
            || case.checker_with(CheckerKind::Interactor).is_some()
            || !is_typeable(&case.input.stdin)
        {
            return Ok(None);
        }
        let _share = self.sandbox.wait_for_memory(&limits)?;
        let mut typist = Typist::new(&case.input.stdin, Pace::Lines, usize::MAX);
        self.type_at(
            case,
            Limits {
                output: FLOOD,
                ..limits
            },
            &mut typist,
        )?;
        // Nothing reads its files, and they may have filled the disk.
        self.sandbox.clear()?;
        Ok(Some(typist.screen).filter(|screen| !screen.is_empty()))
    }

    /// Has `typist` answer the program on a terminal. It notes nothing if the machine has none.
    pub fn type_at(&mut self, case: &Case, limits: Limits, typist: &mut Typist) -> Result<()> {
        if let Some(session) = self.on_terminal(case, limits)?
            && let Some(run) = session.talk(|printed| Ok(typist.answer(printed)))?
        {
            typist.finish(run);
        }
        Ok(())
    }

    /// Starts the program on a terminal, with all that `case` gives it but its script.
    pub fn session(&mut self, case: &Case, limits: Limits) -> Result<Session<'_, 'a>> {
        self.on_terminal(case, limits)?.ok_or_else(no_terminal)
    }

    fn on_terminal(&mut self, case: &Case, limits: Limits) -> Result<Option<Session<'_, 'a>>> {
        let (runner, arguments) = (self.for_case(case)?, &case.input.args);
        runner.prepare(case, false)?;
        Session::on_terminal(&mut runner.sandbox, arguments, limits, Wiring::Terminal)
    }

    /// Runs `case` as `input = "typed"` asks. Returns `None` if the machine has no terminal.
    pub fn run_typed(&mut self, case: &Case, limits: Limits) -> Result<Option<Run>> {
        let runner = self.for_case(case)?;
        runner.prepare(case, false)?;
        runner.type_script(case, limits)
    }

    /// Types the script of a case that is prepared. The run has all that was printed, and nothing that was typed.
    pub(super) fn type_script(&mut self, case: &Case, limits: Limits) -> Result<Option<Run>> {
        let _share = self.sandbox.wait_for_memory(&limits)?;
        let arguments = &case.input.args;
        let Some(session) =
            Session::on_terminal(&mut self.sandbox, arguments, limits, Wiring::StderrApart)?
        else {
            return Ok(None);
        };
        let mut typist = Typist::new(&case.input.stdin, Pace::Lines, usize::MAX);
        let mut stdout = Vec::new();
        let ending = session.talk(|printed| {
            stdout.extend(printed);
            Ok(typist
                .answer(printed)
                .filter(|_| stdout.len() <= limits.output))
        })?;
        // A program that had to be stopped would have gone on asking for ever.
        let mut run = ending.unwrap_or(Run::new(End::WallLimit, Vec::new()));
        run.stdout.splice(..0, stdout);
        if run.stdout.len() > limits.output {
            run.stdout.truncate(limits.output);
            run.end = End::OutputLimit;
        }
        self.sandbox.check_disk(&mut run)?;
        Ok(Some(run))
    }
}
