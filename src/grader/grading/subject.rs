//! What the steps of one grading share: the program's source, the cases that it is tried on, and its best try so far.

use std::ffi::OsString;

use super::advice::{KeysToTry, ScoresWithKeys};
use super::evidence::Remark;
use super::rebuilder::Rebuilder;
use super::schedule::{self, Results, WarmRuns};
use super::score::total;
use super::{Judge, Trial};
use crate::grader::exercise::Exercise;
use crate::grader::model::{Case, Outcome, Result, Rule};
use crate::grader::runner::{Executor, Observed, Runner};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::submission::Treatment;

/// One program under examination: a submission, or the reference when the goldens are checked.
pub struct Subject<'a> {
    pub exercise: &'a Exercise,
    /// The exercise's rules, or a selection of their cases.
    pub rules: &'a [Rule],
    pub judge: &'a Judge,
    /// The reference needs no reading, and is often tried on too few cases for one.
    pub is_reference: bool,
    pub launcher: &'a Launcher,
    /// `None` for a command that the teacher typed, which is in `command`.
    pub source: Option<Rebuilder<'a>>,
    pub command: &'a [OsString],
    pub keys_to_try: &'a KeysToTry,
    /// How many cases run at once.
    pub jobs: usize,
}

/// One way to build and run a subject, and what came of it.
#[derive(Default)]
pub struct Attempt {
    pub program: Program,
    pub treatment: Treatment<'static>,
    /// What the student is told of this way, if it is not the usual one.
    pub remark: Option<Remark>,
    pub results: Results,
    /// The deadline came before another way could be judged.
    pub is_unsettled: bool,
}

impl Subject<'_> {
    pub fn runner(&self, program: &Program) -> Result<Runner<'_>> {
        Runner::new(self.launcher, &program.clone().for_grading())
    }

    /// Tries `program` on every case. If a cold run contradicts a warm one that it failed, it is tried again, all cold.
    pub fn try_all(&self, program: &Program) -> Result<Results> {
        let (launcher, program) = (self.launcher, program.clone().for_grading());
        let share = self.rules.iter().flat_map(Rule::cases).count() / self.jobs.max(1);
        let start = || Ok(Runner::new(launcher, &program)?.expecting(share));
        let warm_runs = WarmRuns::default();
        let results = self.try_each(|| Ok(warm_runs.noting(start()?)))?;
        if warm_runs.are_confirmed(results.cases(self.rules), start)? {
            return Ok(results);
        }
        self.try_each(|| Ok(WarmRuns::forbidding(start()?)))
    }

    /// Tries on every case the program that `start` gives each worker.
    fn try_each<E: Executor>(
        &self,
        start: impl Fn() -> Result<E> + Sync + Copy,
    ) -> Result<Results> {
        let with_keys = ScoresWithKeys::new(self.keys_to_try);
        let watch = |case: &Case, observed: &Observed| with_keys.note(case, observed);
        let to_read = &self.exercise.rules_to_read;
        let mut results = if self.is_reference {
            schedule::try_all(self.rules, self.judge, start, self.jobs, watch)?
        } else if to_read.is_empty() {
            schedule::read_and_try_all(self.rules, self.judge, start, self.jobs, watch)?
        } else {
            let judge =
                schedule::read_and_try_all(to_read, self.judge, start, self.jobs, |_, _| ())?.judge;
            schedule::try_all(self.rules, &judge, start, self.jobs, watch)?
        };
        results.scores_with_keys = with_keys.scores(self.rules, &results);
        Ok(results)
    }

    /// Tries `program` on one case, with so many `times` the case's time.
    pub fn try_one(
        &self,
        judge: &Judge,
        program: &Program,
        case: &Case,
        times: u32,
    ) -> Result<Trial> {
        let mut limits = case.limits();
        (limits.cpu, limits.wall) = (limits.cpu * times, limits.wall * times);
        judge.try_case(&mut self.runner(program)?, case, limits)
    }

    /// Ranks a try: by its score, and then by how many cases pass and how many fail only in wording.
    pub fn merit(&self, results: &Results) -> (f64, usize, usize) {
        let count = |outcome| {
            results
                .outcomes
                .iter()
                .filter(|&&own| own == outcome)
                .count()
        };
        let score = total(self.rules, &results.outcomes, self.judge.wording_credit);
        (score, count(Outcome::Passed), count(Outcome::Wording))
    }
}
