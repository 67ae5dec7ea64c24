//! Shrinks a script on which the reference has a flaw, and words the error.

use std::time::SystemTime;

use anyhow::anyhow;

use super::{Look, ReferenceValidator};
use crate::grader::language;
use crate::grader::model::Input;
use crate::grader::model::{CheckerKind, Error, Result};
use crate::grader::pattern::Verdict;
use crate::grader::runner::reference::{Flaw, Oracle, wait_for_a_second_after};
use crate::grader::runner::{Executor, Runner, Start};

/// Shrinking stops after this many runs that each had to be waited for.
const SLOW_RUNS: usize = 40;
/// A run that varies by chance may repeat itself once or twice.
const RUNS_TO_VARY: usize = 4;

impl ReferenceValidator<'_> {
    /// What the sanitizers say of `input`, with no need for the plain build to get through it.
    fn sanitizer_report(
        &self,
        oracle: &Oracle,
        sanitized: &mut Option<Runner>,
        input: &Input,
    ) -> Result<Option<Flaw>> {
        let Some(runner) = sanitized else {
            return Ok(None);
        };
        let mut case = self.blank_case();
        case.input = input.clone();
        case.checker
            .take_if(|own| own.kind != CheckerKind::Interactor);
        let said = runner
            .run(&case, oracle.limits(&case).for_sanitizers())?
            .run
            .stderr;
        Ok(language::shows(&said, |signs| signs.sanitizer_report).then_some(Flaw::Unsafe(said)))
    }

    fn flaw(
        &self,
        oracle: &mut Oracle,
        sanitized: &mut Option<Runner>,
        input: &Input,
        look: Look,
    ) -> Result<Option<Flaw>> {
        let case = match oracle.case(input, &self.blank_case())? {
            Ok(_) if look == Look::Once => return Ok(None),
            Ok(case) => case,
            Err(flaw) => return Ok(Some(flaw)),
        };
        for run in 0..RUNS_TO_VARY {
            if look == Look::Later && run == RUNS_TO_VARY - 1 {
                wait_for_a_second_after(SystemTime::now());
            }
            if let Some(flaw) = self.second_look(oracle, sanitized, &case, Start::Cold)? {
                return Ok(Some(flaw));
            }
        }
        Ok(None)
    }

    /// The error for a `flaw` that a look this hard has found.
    pub(super) fn report(
        &self,
        oracle: &mut Oracle,
        input: &Input,
        flaw: Flaw,
        hardest: Look,
    ) -> Result<Error> {
        let mut sanitized = self.sanitized_runner()?;
        // A hang or a crash may come of a write past an array, whose line only a sanitizer can name.
        let cause = match flaw {
            Flaw::Ended(..) => self.sanitizer_report(oracle, &mut sanitized, input)?,
            _ => None,
        };
        let flaw = cause.unwrap_or(flaw);
        let mut shows = |oracle: &mut Oracle, input: &Input, look| {
            let found = match flaw {
                Flaw::Unsafe(_) => self.sanitizer_report(oracle, &mut sanitized, input)?,
                _ => self.flaw(oracle, &mut sanitized, input, look)?,
            };
            Result::<_>::Ok(found.filter(|other| other.is_like(&flaw)))
        };
        // Only what follows the clock needs a wait for it.
        let look = match hardest {
            Look::Later if shows(oracle, input, Look::Twice)?.is_some() => Look::Twice,
            look => look,
        };
        let (mut smallest, mut slow_runs) = (input.clone(), 0);
        oracle.has_short_timeout = flaw.is_slow_to_see();
        if let Some(choices) = oracle.read(&self.file.pattern, input)? {
            let verdict = |oracle: &mut Oracle, input: &Input| {
                let found = shows(oracle, input, look)?;
                slow_runs += usize::from(
                    look == Look::Later || found.as_ref().is_some_and(Flaw::is_slow_to_see),
                );
                Ok(match found {
                    _ if slow_runs > SLOW_RUNS => Verdict::Stop,
                    Some(_) => Verdict::Fails,
                    None => Verdict::Passes,
                })
            };
            smallest = oracle.shrink(&self.file.pattern, choices, verdict)?.input;
        }
        oracle.has_short_timeout = false;
        let (input, flaw) = match shows(oracle, &smallest, look)? {
            Some(again) => (&smallest, again),
            None => (input, flaw.clone()),
        };
        let mut details = self.context.launcher.scratch.scrub(&flaw.details());
        if let Some(source) = self.context.reference.source() {
            details = source.launcher.scratch.scrub(&details);
        }
        let said = if details.is_empty() { "" } else { "\nIt said:" };
        let advice = match flaw {
            Flaw::Varies => {
                "If it tosses a coin, set `alternatives = true` in [generate]. If not, it may read a variable that it never set."
            }
            _ => {
                "Either the pattern allows more than the assignment does, or the reference is wrong."
            }
        };
        Ok(anyhow!(
            "the reference {flaw} on this {}:{}{said}{details}\n{advice}",
            if input.is_call { "call" } else { "script" },
            input.shown()
        )
        .into())
    }
}
