//! Looks for faults in a program's use of memory, in builds of its own.
//!
//! The sanitizers name most of them. A variable that was never set shows in a result that changes with
//! what such variables are filled with, and the compiler can then often name it.

use std::collections::hash_map::{Entry, HashMap};

use super::evidence::MemoryFaults;
use super::rebuilder::Rebuilder;
use super::subject::{Attempt, Subject};
use crate::grader::language::{self, MemoryFault, Misuse, Variant};
use crate::grader::model::{Case, CheckerKind, End, Error, Outcome, Result, Stopped, ensure};
use crate::grader::runner::{Executor, Runner};
use crate::grader::sandbox::Program;
use crate::grader::text::teacher;

/// How many failing cases are looked into for a hint, beside the largest.
const SMALLEST_CASES: usize = 4;
/// A program that tosses a coin of its own may repeat itself once.
const CONFIRMATIONS: usize = 2;

struct Search<'a> {
    subject: &'a Subject<'a>,
    source: &'a Rebuilder<'a>,
    attempt: &'a Attempt,
    /// The search decides the rule of `sanitize`, and is not only for a hint.
    is_thorough: bool,
    runners: HashMap<Variant, Runner<'a>>,
}

/// How a run of one of the special builds came out.
#[derive(PartialEq)]
enum Showing {
    Right,
    Stopped,
    Wrong(End, Vec<u8>),
}

/// Takes a quick look at a few failing cases. It changes no score, so an error in it just finds nothing.
pub fn find_a_hint(subject: &Subject, attempt: &Attempt) -> Result<Option<MemoryFaults>> {
    let mut failing = tried(subject, attempt);
    failing.retain(|(_, outcome)| !outcome.is_right());
    // Each hang has to be waited for, so only the first is looked into.
    let mut limits = 0..;
    failing.retain(|(_, outcome)| !outcome.is_limit() || limits.next() == Some(0));
    if failing.len() > SMALLEST_CASES {
        failing.drain(SMALLEST_CASES..failing.len() - 1);
    }
    match search(subject, attempt, &failing, false) {
        Err(error) if !matches!(error, Error::Stopped(Stopped::Signal(_))) => Ok(None),
        found => found,
    }
}

/// Looks into every case that ended by itself, and for leaks too. This decides the rule of `sanitize`.
pub fn audit(subject: &Subject, attempt: &Attempt) -> Result<Option<MemoryFaults>> {
    let mut ended = tried(subject, attempt);
    ended.retain(|(_, outcome)| !outcome.is_limit());
    search(subject, attempt, &ended, true)
}

/// The cases that were run, with their outcomes: the visible ones first, each kind from the smallest.
pub fn tried<'a>(subject: &Subject<'a>, attempt: &Attempt) -> Vec<(&'a Case, Outcome)> {
    let mut tried: Vec<_> = attempt.results.cases(subject.rules).collect();
    tried.retain(|&(_, outcome)| outcome != Outcome::Skipped);
    tried.sort_by_key(|&(case, _)| (case.is_hidden, case.input.by_size()));
    tried
}

/// Returns the faults of the first of `cases` that shows any.
fn search(
    subject: &Subject,
    attempt: &Attempt,
    cases: &[(&Case, Outcome)],
    is_thorough: bool,
) -> Result<Option<MemoryFaults>> {
    let is_checkable = |source: &&Rebuilder| !source.choice.tunings(Variant::Zeroed).is_empty();
    let Some(source) = subject.source.as_ref().filter(is_checkable) else {
        return Ok(None);
    };
    let runners = HashMap::new();
    let mut search = Search {
        subject,
        source,
        attempt,
        is_thorough,
        runners,
    };
    for &(case, outcome) in cases {
        let faults = search.faults_in(case, outcome)?;
        if !faults.is_empty() {
            let is_typed = case.checker_with(CheckerKind::Interactor).is_none();
            let script = (is_typed && !case.is_hidden).then(|| case.input.stdin.clone());
            return Ok(Some(MemoryFaults { faults, script }));
        }
    }
    Ok(None)
}

impl Search<'_> {
    fn faults_in(&mut self, case: &Case, outcome: Outcome) -> Result<Vec<MemoryFault>> {
        let variant = if self.is_thorough {
            Variant::Audited
        } else {
            Variant::Sanitized
        };
        let (sanitized, said) = self.run(variant, case)?.unzip();
        let said = said.unwrap_or_default();
        let faults = self.source.faults(&said);
        if !faults.is_empty() {
            // A program could write a hidden script into a report of its own making.
            let hide = |fault: MemoryFault| {
                if case.is_hidden {
                    MemoryFault::somewhere(fault.misuse)
                } else {
                    fault
                }
            };
            return Ok(faults.into_iter().map(hide).collect());
        }
        if self.is_thorough {
            ensure!(
                sanitized.is_some(),
                Machine,
                "`sanitize` needs the sanitizers, with which the compiler here does not build; install libasan and libubsan"
            );
            let is_troubled = language::shows(&said, |signs| signs.sanitizer_trouble)
                && !language::shows(&said, |signs| signs.sanitizer_report);
            ensure!(
                !is_troubled || sanitized == Some(Showing::Right),
                Machine,
                "`sanitize` needs the sanitizers, which do not run here{}",
                teacher::quoted(&said)
            );
        }
        if !self.reads_what_is_unset(case, outcome, sanitized)? {
            return Ok(Vec::new());
        }
        let mut faults = self
            .source
            .unset_variables(self.attempt.treatment.recodes)?;
        if faults.is_empty() {
            faults.push(MemoryFault::somewhere(Misuse::Unset));
        }
        Ok(faults)
    }

    /// Whether the result of `case` changes with what unset variables hold. The sanitized build fills unset variables with garbage, but has the real clock and other addresses,
    /// so it only tells when a plain build with that garbage is worth making.
    fn reads_what_is_unset(
        &mut self,
        case: &Case,
        outcome: Outcome,
        sanitized: Option<Showing>,
    ) -> Result<bool> {
        let is_thorough = self.is_thorough;
        let mut show = |variant| self.run(variant, case).map(|run| run.unzip().0);
        let (zeroed, was_right) = (show(Variant::Zeroed)?, outcome.is_right());
        // Without the optimiser it may only be slow.
        if zeroed == Some(Showing::Stopped) && !outcome.is_limit() {
            return Ok(false);
        }
        let is_right = zeroed
            .as_ref()
            .map_or(was_right, |own| *own == Showing::Right);
        let is_other = |showing: Option<Showing>| showing.is_some() && showing != zeroed;
        let mut differs = is_right != was_right;
        if !differs && zeroed.is_some() && is_other(sanitized) {
            differs = is_other(show(Variant::Garbage)?);
        }
        if !differs && is_thorough && is_right {
            let painted = show(Variant::Painted)?;
            differs = painted.is_some_and(|showing| showing != Showing::Right);
        }
        for _ in 0..CONFIRMATIONS {
            differs = differs && show(Variant::Zeroed)? == zeroed;
        }
        Ok(differs)
    }

    /// Runs one of the special builds, and returns how it did and its stderr. Returns `None` if there is no such build.
    fn run(&mut self, variant: Variant, case: &Case) -> Result<Option<(Showing, Vec<u8>)>> {
        let Some((program, _)) = self
            .source
            .variant(variant, self.attempt.treatment.recodes)?
        else {
            return Ok(None);
        };
        let program = Program {
            is_typed_at: self.attempt.program.is_typed_at,
            ..program
        };
        let runner = match self.runners.entry(variant) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.subject.runner(&program)?),
        };
        let (limits, slowest) = (case.limits().for_sanitizers(), self.attempt.results.slowest);
        let limits = match variant {
            _ if self.is_thorough => limits,
            Variant::Sanitized => limits.with_short_timeout(slowest),
            _ => limits.with_short_native_timeout(slowest),
        };
        let observed = runner.run(case, limits)?;
        let (trial, run) = (
            self.attempt.results.judge.judge(case, &observed),
            observed.run,
        );
        let showing = match trial.outcome {
            outcome if outcome.is_right() => Showing::Right,
            outcome if outcome.is_limit() => Showing::Stopped,
            _ => Showing::Wrong(run.end, run.stdout),
        };
        Ok(Some((showing, run.stderr)))
    }
}
