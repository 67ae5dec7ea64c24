//! Finds a smaller case that a program fails in the same way: any script of the case's pattern, with the
//! reference's output for it as its golden.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::time::Duration;

use crate::grader::exercise::Exercise;
use crate::grader::grading::{Judge, Trial};
use crate::grader::model::{Case, Limits, Outcome, Result, Time, until_deadline};
use crate::grader::pattern::{self, Choice, Method, Pattern, Replay, Script, Verdict};
use crate::grader::runner::Executor;
use crate::grader::runner::reference::Oracle;

/// Shrinking stops after this much of the programs' time. Each run is charged at least `LEAST_COST`,
/// so that for a quick program the budget is a fixed number of runs.
const BUDGET: Duration = Duration::from_secs(20);
const LEAST_COST: Duration = Duration::from_millis(5);
/// A run this long counts against the budget by its wall time and not its CPU time, so that a sleeping program
/// uses the budget up. Its failure is confirmed only once.
const LONG_RUN: Duration = Duration::from_millis(250);
/// How often the script that is finally shown must fail again.
const CONFIRMATIONS: usize = 4;

/// What the budget counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Meter {
    /// Someone waits for a grade.
    Time,
    /// The result is kept, so it must not depend on the machine's speed.
    Runs,
}

pub struct Shrinker<'a, E> {
    patterns: Vec<&'a Pattern>,
    oracle: Oracle<'a>,
    trier: Trier<'a, E>,
}

/// Tries scripts on the program, and remembers how each came out.
struct Trier<'a, E> {
    exercise: &'a Exercise,
    judge: &'a Judge,
    program: E,
    /// A visible case never shrinks to one of these, which would give away a hidden case and its golden.
    hidden_scripts: HashSet<&'a [u8]>,
    /// The most time that a good run of the program has taken.
    slowest: Time,
    meter: Meter,
    spent: Duration,
    /// By [`Self::key`]. None if the reference fails.
    tried: HashMap<u64, Option<Trial>>,
    /// By [`Self::key`], whether the script has been seen to fail every time, under the real limits.
    confirmed: HashMap<u64, bool>,
}

impl<'a, E: Executor> Shrinker<'a, E> {
    pub fn new(
        exercise: &'a Exercise,
        judge: &'a Judge,
        patterns: Vec<&'a Pattern>,
        oracle: Oracle<'a>,
        program: E,
        slowest: Time,
        meter: Meter,
    ) -> Self {
        let (tried, confirmed) = Default::default();
        let scripts = |is_hidden: bool| -> HashSet<&[u8]> {
            let cases = exercise.cases().filter(|case| case.is_hidden == is_hidden);
            cases.map(|case| &case.input.stdin[..]).collect()
        };
        let trier = Trier {
            hidden_scripts: &scripts(true) - &scripts(false),
            exercise,
            judge,
            program,
            slowest,
            meter,
            spent: Duration::ZERO,
            tried,
            confirmed,
        };
        Self {
            patterns,
            oracle,
            trier,
        }
    }

    pub fn renew_budget(&mut self) {
        self.trier.spent = Duration::ZERO;
    }

    /// A simpler case that `still_fails`, and its trial. There is none if the program varies.
    pub fn shrink(
        &mut self,
        case: &Case,
        still_fails: impl Fn(&Trial) -> bool,
    ) -> Result<Option<(Case, Trial)>> {
        self.search(pattern::shrink, case, still_fails)
    }

    /// The choices that make `case`, if it could have been drawn.
    pub(super) fn choices(&mut self, case: &Case) -> Result<Option<Vec<Choice>>> {
        let behind = until_deadline(self.choices_behind(case))?.flatten();
        Ok(behind.map(|(_, script)| script.choices()))
    }

    /// Whether the program is seen to pass the script that `choices` make in the pattern of `like`.
    pub(super) fn passes(&mut self, like: &Case, choices: &[Choice]) -> Result<bool> {
        let mut attempt = || {
            let Some((pattern, _)) = self.choices_behind(like)? else {
                return Ok(None);
            };
            match self.oracle.write(pattern, &mut Replay::new(choices))? {
                Ok(script) => self
                    .trier
                    .recall_or_try(&mut self.oracle, &script.text, like),
                Err(_) => Ok(None),
            }
        };
        let trial = until_deadline(attempt())?.flatten();
        Ok(trial.is_some_and(|trial| trial.outcome == Outcome::Passed))
    }

    /// As [`Self::shrink`], by any `method`.
    pub(super) fn search(
        &mut self,
        method: Method,
        case: &Case,
        still_fails: impl Fn(&Trial) -> bool,
    ) -> Result<Option<(Case, Trial)>> {
        let Some(Some((pattern, script))) = until_deadline(self.choices_behind(case))? else {
            return Ok(None);
        };
        let (trier, mut best, mut varies) = (&mut self.trier, None, false);
        let mut verdict = |oracle: &mut Oracle, script: &[u8]| {
            if trier.spent >= BUDGET {
                return Ok(Verdict::Stop);
            }
            let Some(trial) = trier
                .recall_or_try(oracle, script, case)?
                .filter(&still_fails)
            else {
                return Ok(Verdict::Passes);
            };
            // One unlucky run would lead the search away from the fault for good.
            let Ok(case) = oracle.case(script, case)? else {
                return Ok(Verdict::Passes);
            };
            varies = trial.outcome != Outcome::TimeLimit
                && !still_fails(&trier.try_with_short_timeout(&case)?);
            best = Some((case, trial));
            Ok(if varies {
                Verdict::Stop
            } else {
                Verdict::Fails
            })
        };
        let search = || match verdict(&mut self.oracle, &script.text)? {
            Verdict::Fails => self
                .oracle
                .shrink(method, pattern, script, verdict)
                .map(drop),
            Verdict::Passes | Verdict::Stop => Ok(()),
        };
        until_deadline(search())?;
        let Some((smaller, trial)) =
            best.filter(|(smaller, _)| !varies && smaller.input.stdin != case.input.stdin)
        else {
            return Ok(None);
        };
        let is_sure = until_deadline(self.trier.confirm(&smaller, &trial, still_fails))?;
        let is_sure = is_sure.unwrap_or(trial.outcome != Outcome::TimeLimit);
        Ok(is_sure.then(|| {
            (
                Case {
                    name: case.name.clone(),
                    ..smaller
                },
                trial,
            )
        }))
    }

    /// Only a case that is nothing but a script can have been drawn. If the reference no longer gives its
    /// goldens, it cannot speak for smaller ones.
    fn choices_behind(&mut self, case: &Case) -> Result<Option<(&'a Pattern, Script)>> {
        if !case.is_only_a_script() || self.trier.spent >= BUDGET {
            return Ok(None);
        }
        for &pattern in &self.patterns {
            if let Some(script) = self.oracle.read(pattern, &case.input.stdin)? {
                let agrees = self
                    .oracle
                    .case(&case.input.stdin, case)?
                    .is_ok_and(|own| own.expects_as(case));
                return Ok(agrees.then_some((pattern, script)));
            }
        }
        Ok(None)
    }
}

impl<E: Executor> Trier<'_, E> {
    fn recall_or_try(
        &mut self,
        oracle: &mut Oracle,
        script: &[u8],
        like: &Case,
    ) -> Result<Option<Trial>> {
        if !like.is_hidden && self.hidden_scripts.contains(script) {
            return Ok(None);
        }
        let key = self.key(script, like);
        if let Some(trial) = self.tried.get(&key) {
            return Ok(trial.clone());
        }
        let case = oracle.trial_case(script, like)?;
        let time = oracle.take_time();
        self.spent += match (&case, self.meter) {
            (Err(flaw), _) if flaw.is_slow_to_see() => BUDGET / 4,
            (_, Meter::Time) if time > LEAST_COST => time,
            _ => Duration::ZERO,
        };
        let trial = case
            .ok()
            .map(|case| self.try_with_short_timeout(&case))
            .transpose()?;
        self.tried.insert(key, trial.clone());
        Ok(trial)
    }

    fn try_with_short_timeout(&mut self, case: &Case) -> Result<Trial> {
        let limits = self.limits(case).with_short_timeout(self.slowest);
        let trial = self.judge.try_case(&mut self.program, case, limits)?;
        self.spent += match self.meter {
            Meter::Runs if trial.outcome == Outcome::TimeLimit => LONG_RUN,
            Meter::Runs => LEAST_COST,
            Meter::Time if trial.time.wall >= LONG_RUN => trial.time.wall,
            Meter::Time => trial.time.cpu.max(LEAST_COST),
        };
        Ok(trial)
    }

    /// Under the real limits, since under a short timeout a slow run passes for a hang.
    fn confirm(
        &mut self,
        case: &Case,
        trial: &Trial,
        still_fails: impl Fn(&Trial) -> bool,
    ) -> Result<bool> {
        let (key, limits) = (self.key(&case.input.stdin, case), self.limits(case));
        if let Some(&is_sure) = self.confirmed.get(&key) {
            return Ok(is_sure);
        }
        let mut is_sure = true;
        for _ in 0..if trial.time.wall < LONG_RUN {
            CONFIRMATIONS
        } else {
            1
        } {
            let again = self.judge.try_case(&mut self.program, case, limits)?;
            is_sure &= again.outcome == trial.outcome && still_fails(&again);
        }
        self.confirmed.insert(key, is_sure);
        Ok(is_sure)
    }

    /// The cache key of a drawn case: a hash of its script, its comparison and its checker, since nothing else
    /// affects its outcome.
    fn key(&self, script: &[u8], like: &Case) -> u64 {
        let checker = like.checker.as_ref().map(|own| (&own.path, &own.arguments));
        self.tried
            .hasher()
            .hash_one((script, like.comparison.number, checker))
    }

    fn limits(&self, case: &Case) -> Limits {
        self.exercise.settings.limits.for_case(case)
    }
}
