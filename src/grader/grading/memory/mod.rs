//! Looks for faults in a program's use of memory, in builds of its own.
//!
//! The sanitizers name most of them. A variable that was never set shows in a result that changes with
//! what such variables are filled with, and the compiler can then often name it.

mod builds;

use builds::Builds;
pub use builds::Rebuilder;

use crate::grader::exercise::Exercise;
use crate::grader::grading::Judge;
use crate::grader::grading::evidence::MemoryFaults;
use crate::grader::language::{self, MemoryFault, Misuse, Variant};
use crate::grader::model::{
    Case, CheckerKind, End, Error, Limits, Outcome, Result, Run, Stopped, Time, ensure,
};
use crate::grader::runner::{Executor, Observed, Runner};
use crate::grader::sandbox::Program;
use crate::grader::text::teacher;

/// How many failing cases are looked into for a hint, beside the largest.
const SMALLEST_CASES: usize = 4;
/// On how many passing cases a program is tried with text in its unset variables.
const PAINTED_CASES: usize = 8;
/// A program that tosses a coin of its own may repeat itself once.
const CONFIRMATIONS: usize = 2;

/// A program whose cases have been tried.
pub struct Search<'a> {
    pub exercise: &'a Exercise,
    pub judge: &'a Judge,
    pub source: Rebuilder<'a>,
    /// One for each case, in the exercise's order.
    pub outcomes: &'a [Outcome],
    pub slowest: Time,
}

#[derive(Clone, Copy)]
struct Tried<'a> {
    case: &'a Case,
    is_hidden: bool,
    outcome: Outcome,
}

/// How a run came out.
#[derive(PartialEq)]
enum Showing {
    Right,
    Stopped,
    Wrong(End, Vec<u8>),
}

impl<'a> Search<'a> {
    /// A quick look at a few failing cases. It changes no score, so what goes wrong in it finds nothing.
    pub fn for_a_hint(&self) -> Result<Option<MemoryFaults>> {
        let mut failing = self.tried();
        failing.retain(|tried| tried.outcome < Outcome::Wording);
        // Each hang has to be waited for.
        let mut limits = 0..;
        failing.retain(|tried| !tried.outcome.is_limit() || limits.next() == Some(0));
        if failing.len() > SMALLEST_CASES {
            failing.drain(SMALLEST_CASES..failing.len() - 1);
        }
        match self.look_at(&failing, false) {
            Err(error) if !matches!(error, Error::Stopped(Stopped::Signal(_))) => Ok(None),
            found => found,
        }
    }

    /// Every case that ended by itself, and leaks too.
    pub fn thoroughly(&self) -> Result<Option<MemoryFaults>> {
        let mut ended = self.tried();
        ended.retain(|tried| !tried.outcome.is_limit());
        self.look_at(&ended, true)
    }

    /// The build whose unset variables hold text, if it fails one of the smallest cases that the program passed.
    pub fn failing_when_painted(&self) -> Result<Option<Program>> {
        let Rebuilder {
            builder,
            choice,
            recodes,
        } = self.source;
        let mut passed = self.tried();
        passed.retain(|tried| tried.outcome >= Outcome::Wording);
        if passed.is_empty() || !self.source.may_read_unset() {
            return Ok(None);
        }
        let built = builder.build_variant(choice, Variant::Painted, recodes);
        let Some((painted, _)) = built? else {
            return Ok(None);
        };
        // To fill the heap too would make a right program use all the memory that it only reserves.
        let painted = Program {
            environment: &[],
            ..painted.for_grading()
        };
        let mut runner = Runner::new(builder.launcher, &painted)?;
        for Tried { case, .. } in passed.into_iter().take(PAINTED_CASES) {
            let limits = self.exercise.settings.limits.for_case(case);
            if self.judge.try_case(&mut runner, case, limits)?.outcome < Outcome::Wording {
                return Ok(Some(painted));
            }
        }
        Ok(None)
    }

    /// The visible ones first, and the small.
    fn tried(&self) -> Vec<Tried<'a>> {
        let rules = self.exercise.rules.iter();
        let cases = rules.flat_map(|rule| rule.cases.iter().map(|case| (case, case.is_hidden)));
        let tried = cases
            .zip(self.outcomes)
            .map(|((case, is_hidden), &outcome)| Tried {
                case,
                is_hidden,
                outcome,
            });
        let mut tried = Vec::from_iter(tried.filter(|tried| tried.outcome != Outcome::Skipped));
        tried.sort_by_key(|tried| {
            (
                tried.is_hidden,
                tried.case.input.stdin.len(),
                &tried.case.input,
            )
        });
        tried
    }

    fn look_at(&self, cases: &[Tried], is_thorough: bool) -> Result<Option<MemoryFaults>> {
        let mut builds = Builds::new(&self.source);
        if !self.source.has(Variant::Zeroed) {
            return Ok(None);
        }
        for tried in cases {
            let faults = self.faults_in(tried, &mut builds, is_thorough)?;
            if !faults.is_empty() {
                let is_typed = tried.case.checker_with(CheckerKind::Interactor).is_none();
                let script = (is_typed && !tried.is_hidden).then(|| tried.case.input.stdin.clone());
                return Ok(Some(MemoryFaults { faults, script }));
            }
        }
        Ok(None)
    }

    fn faults_in(
        &self,
        tried: &Tried,
        builds: &mut Builds,
        is_thorough: bool,
    ) -> Result<Vec<MemoryFault>> {
        let (case, limits) = (
            tried.case,
            self.exercise.settings.limits.for_case(tried.case),
        );
        let (variant, limits) = match is_thorough {
            true => (Variant::Audited, limits.for_sanitizers()),
            false => (
                Variant::Sanitized,
                limits.for_sanitizers().with_short_timeout(self.slowest),
            ),
        };
        let mut sanitized = None;
        if let Some((showing, said)) = self.run(builds, variant, case, limits)? {
            let faults = self.source.faults(&said);
            if !faults.is_empty() {
                // A program could write a hidden script into a report of its own making.
                let hide = |fault: MemoryFault| match tried.is_hidden {
                    true => MemoryFault::somewhere(fault.misuse),
                    false => fault,
                };
                return Ok(faults.into_iter().map(hide).collect());
            }
            let is_troubled = language::shows(&said, |signs| signs.sanitizer_trouble)
                && !language::shows(&said, |signs| signs.sanitizer_report);
            ensure!(
                !(is_thorough && is_troubled && showing != Showing::Right),
                "`sanitize` needs the sanitizers, which do not run here{}",
                teacher::quoted(&said)
            );
            sanitized = Some(showing);
        }
        ensure!(
            !is_thorough || sanitized.is_some(),
            "`sanitize` needs the sanitizers, with which the compiler here does not build; install libasan and libubsan"
        );
        if !self.reads_what_is_unset(tried, builds, limits, sanitized, is_thorough)? {
            return Ok(Vec::new());
        }
        let mut faults = self.source.unset_variables()?;
        faults.extend(
            faults
                .is_empty()
                .then(|| MemoryFault::somewhere(Misuse::Unset)),
        );
        Ok(faults)
    }

    /// The sanitized build fills unset variables with garbage, but has the real clock and other addresses,
    /// so it only tells when a plain build with that garbage is worth making.
    fn reads_what_is_unset(
        &self,
        &Tried { case, outcome, .. }: &Tried,
        builds: &mut Builds,
        limits: Limits,
        sanitized: Option<Showing>,
        is_thorough: bool,
    ) -> Result<bool> {
        let mut show = |variant| {
            Result::<_>::Ok(
                self.run(builds, variant, case, limits)?
                    .map(|(showing, _)| showing),
            )
        };
        let (zeroed, was_right) = (show(Variant::Zeroed)?, outcome >= Outcome::Wording);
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

    /// With its stderr. None if there is no such build.
    fn run(
        &self,
        builds: &mut Builds,
        variant: Variant,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<(Showing, Vec<u8>)>> {
        let Some(runner) = builds.runner(variant)? else {
            return Ok(None);
        };
        let mut noted = FirstRun(runner, None);
        let outcome = self.judge.try_case(&mut noted, case, limits)?.outcome;
        Ok(noted.1.map(|(end, stdout, stderr)| match outcome {
            Outcome::Passed | Outcome::Wording => (Showing::Right, stderr),
            outcome if outcome.is_limit() => (Showing::Stopped, stderr),
            _ => (Showing::Wrong(end, stdout), stderr),
        }))
    }
}

/// Keeps the end, the stdout and the stderr of its first run.
struct FirstRun<'a, E>(&'a mut E, Option<(End, Vec<u8>, Vec<u8>)>);

impl<E: Executor> Executor for FirstRun<'_, E> {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        let observed = self.0.run(case, limits)?;
        let Run {
            end,
            stdout,
            stderr,
            ..
        } = &observed.run;
        self.1
            .get_or_insert_with(|| (*end, stdout.clone(), stderr.clone()));
        Ok(observed)
    }
}
