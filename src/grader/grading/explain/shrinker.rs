//! Finds a smaller case that a program fails in the same way: any script of the case's pattern, with the
//! reference's output for it as its golden.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use std::time::Duration;

use crate::grader::exercise::PatternFile;
use crate::grader::grading::{Failure, Judge, Trial};
use crate::grader::model::{Case, Input, Outcome, Result, Time, until_deadline};
use crate::grader::pattern::{Pattern, Script, Verdict};
use crate::grader::runner::reference::Oracle;
use crate::grader::runner::{Executor, Start};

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
    /// The budget counts the programs' time, since someone waits for a grade.
    Time,
    /// The result is kept, so it must not depend on the machine's speed.
    Runs,
}

pub struct Shrinker<'a, E> {
    patterns: &'a [PatternFile],
    oracle: Oracle<'a>,
    trier: Trier<'a, E>,
}

/// Tries scripts on the program, and remembers how each came out.
struct Trier<'a, E> {
    judge: &'a Judge,
    program: E,
    /// A visible case never shrinks to one of these, which would give away a hidden case and its golden.
    hidden_scripts: HashSet<Input>,
    /// The most time that a good run of the program has taken.
    slowest: Time,
    meter: Meter,
    spent: Duration,
    /// By a hash of a script, its comparison and its checker, since nothing else affects its outcome. It holds `None`
    /// where the reference fails.
    tried: HashMap<u64, Option<Trial>>,
}

impl<'a, E: Executor> Shrinker<'a, E> {
    pub fn new(
        judge: &'a Judge,
        patterns: &'a [PatternFile],
        oracle: Oracle<'a>,
        program: E,
        slowest: Time,
        meter: Meter,
    ) -> Self {
        let exercise = oracle.exercise;
        let scripts = |is_hidden: bool| -> HashSet<Input> {
            let cases = exercise.cases().filter(|case| case.is_hidden == is_hidden);
            cases.map(|case| case.input.normalized()).collect()
        };
        let trier = Trier {
            hidden_scripts: &scripts(true) - &scripts(false),
            judge,
            program,
            slowest,
            meter,
            spent: Duration::ZERO,
            tried: HashMap::new(),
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

    /// Looks for a simpler case that `still_fails`. It finds none if the program's output varies from run to run.
    pub fn shrink(
        &mut self,
        case: &Case,
        still_fails: impl Fn(&Case, &Trial) -> bool,
    ) -> Result<Option<Failure>> {
        let Some(Some((pattern, script))) = until_deadline(self.choices_behind(case))? else {
            return Ok(None);
        };
        let (trier, mut best, mut varies) = (&mut self.trier, None, false);
        let mut verdict = |oracle: &mut Oracle, script: &Input| {
            if trier.spent >= BUDGET {
                return Ok(Verdict::Stop);
            }
            let drawn = Case {
                input: script.clone(),
                ..Case::default()
            };
            let trial = trier.recall_or_try(oracle, script, case)?;
            let Some(trial) = trial.filter(|trial| still_fails(&drawn, trial)) else {
                return Ok(Verdict::Passes);
            };
            let Ok(mut smaller) = oracle.case_from(Start::WarmIfPossible, script, case)? else {
                return Ok(Verdict::Passes);
            };
            // One unlucky run would lead the search away from the fault for good.
            varies = trial.outcome != Outcome::TimeLimit
                && !still_fails(&smaller, &trier.try_with_short_timeout(&smaller)?);
            smaller.name.clone_from(&case.name);
            best = Some(Failure {
                case: smaller,
                trial,
            });
            Ok(if varies {
                Verdict::Stop
            } else {
                Verdict::Fails
            })
        };
        let search = || match verdict(&mut self.oracle, &script.input)? {
            Verdict::Fails => self.oracle.shrink(pattern, script, verdict).map(drop),
            Verdict::Passes | Verdict::Stop => Ok(()),
        };
        until_deadline(search())?;
        let Some(best) = best.filter(|best| !varies && best.case.input != case.input) else {
            return Ok(None);
        };
        // The search ran the reference warm. The golden that is shown or kept comes from a cold run.
        let cold = until_deadline(self.oracle.case(&best.case.input, case))?;
        if cold.is_some_and(|cold| !cold.is_ok_and(|cold| cold.expects_as(&best.case))) {
            return Ok(None);
        }
        let is_sure = until_deadline(self.trier.confirm(&best, still_fails))?;
        Ok(is_sure
            .unwrap_or(best.trial.outcome != Outcome::TimeLimit)
            .then_some(best))
    }

    /// Finds a pattern that could have drawn `case`, and the choices that draw it. There is none if the case expects
    /// something of stderr, or if the reference no longer gives its goldens, and so cannot speak for smaller cases.
    fn choices_behind(&mut self, case: &Case) -> Result<Option<(&'a Pattern, Script)>> {
        if case.stderr.is_some() || case.uncaught.is_some() || self.trier.spent >= BUDGET {
            return Ok(None);
        }
        for PatternFile { pattern, .. } in self.patterns {
            if let Some(script) = self.oracle.read(pattern, &case.input)? {
                let own = self
                    .oracle
                    .case_from(Start::WarmIfPossible, &case.input, case)?;
                return Ok(own
                    .is_ok_and(|own| own.expects_as(case))
                    .then_some((pattern, script)));
            }
        }
        Ok(None)
    }
}

impl<E: Executor> Trier<'_, E> {
    fn recall_or_try(
        &mut self,
        oracle: &mut Oracle,
        script: &Input,
        like: &Case,
    ) -> Result<Option<Trial>> {
        if !like.is_hidden && self.hidden_scripts.contains(&script.normalized()) {
            return Ok(None);
        }
        let checker = like.checker.as_ref().map(|own| (&own.path, &own.arguments));
        let key =
            self.tried
                .hasher()
                .hash_one((script, like.comparison.number, checker, &like.run));
        if let Some(trial) = self.tried.get(&key) {
            return Ok(trial.clone());
        }
        let case = oracle.case_from(Start::WarmIfPossible, script, like)?;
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
        let limits = case.limits().with_short_timeout(self.slowest);
        let trial = self.judge.try_case(&mut self.program, case, limits)?;
        self.spent += match self.meter {
            Meter::Runs if trial.outcome == Outcome::TimeLimit => LONG_RUN,
            Meter::Runs => LEAST_COST,
            Meter::Time if trial.time.wall >= LONG_RUN => trial.time.wall,
            Meter::Time => trial.time.cpu.max(LEAST_COST),
        };
        Ok(trial)
    }

    /// Whether the case fails every time under its real limits, since under a short timeout a slow run passes for a hang.
    fn confirm(
        &mut self,
        Failure { case, trial }: &Failure,
        still_fails: impl Fn(&Case, &Trial) -> bool,
    ) -> Result<bool> {
        let runs = if trial.time.wall < LONG_RUN {
            CONFIRMATIONS
        } else {
            1
        };
        for _ in 0..runs {
            let again = self
                .judge
                .try_case(&mut self.program, case, case.limits())?;
            if again.outcome != trial.outcome || !still_fails(case, &again) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
