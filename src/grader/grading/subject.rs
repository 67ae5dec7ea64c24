//! What the steps of one grading share: the program's source, the cases that it is tried on, and its best try so far.

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::Mutex;

use super::advice::KeysToTry;
use super::rebuilder::Rebuilder;
use super::schedule::{self, Results};
use super::score::{count_right, total};
use super::{Judge, Trial};
use crate::grader::digest::hash;
use crate::grader::exercise::Exercise;
use crate::grader::grading::evidence::Remark;
use crate::grader::model::{Case, Outcome, Result, Rule, until_deadline};
use crate::grader::runner::{Executor, Observed, Runner};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::submission::Treatment;
use crate::grader::workers::locked;

/// Fewer calls are not worth a batch, which is wasted on a program that fails one.
const LEAST_BATCH: usize = 5;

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

    /// Tries `program` on every case. The first that it fails warm is run again cold, in case a warm start can be told
    /// from a cold one after all. If the two runs differ, the program is tried again, all cold.
    pub fn try_all(&self, program: &Program) -> Result<Results> {
        let (launcher, program) = (self.launcher, program.clone().for_grading());
        let share = self.rules.iter().flat_map(Rule::cases).count() / self.jobs.max(1);
        let start = || Ok(Runner::new(launcher, &program)?.expecting(share));
        let batch = until_deadline(self.try_batch(&program))?.unwrap_or_default();
        let batch = Mutex::new(batch);
        let (results, warm) = self.try_each(|| Ok(schedule::replay(&batch, start)))?;
        let is_a_warm_failure = |(case, outcome): &(&Case, Outcome)| {
            outcome.is_fault() && warm.contains_key(&case.name)
        };
        if let Some((case, _)) = results.cases(self.rules).find(is_a_warm_failure)
            && let Some(cold) =
                until_deadline(start().and_then(|mut own| own.run(case, case.limits())))?
            && hash_of(&cold) != warm[&case.name]
        {
            return Ok(self.try_each(|| Ok(start()?.cold()))?.0);
        }
        Ok(results)
    }

    /// Makes in one run all the calls that only return a value. Their runs are given by the names of their cases, and only
    /// if all pass: a program with any fault has each call made alone.
    fn try_batch(&self, program: &Program) -> Result<HashMap<String, Observed>> {
        let cases = self.rules.iter().flat_map(Rule::cases);
        let calls: Vec<_> = cases.filter(|case| case.only_returns()).collect();
        if calls.len() < LEAST_BATCH {
            return Ok(HashMap::new());
        }
        let runs = Runner::run_batch(self.launcher, program, &calls)?;
        let mut passed = HashMap::new();
        for (case, observed) in calls.into_iter().zip(runs.unwrap_or_default()) {
            if self.judge.judge(case, &observed).outcome != Outcome::Passed {
                return Ok(HashMap::new());
            }
            passed.insert(case.name.clone(), observed);
        }
        Ok(passed)
    }

    /// Tries on every case the program that `start` gives each worker. Also returns a hash of each warm run, by the
    /// name of its case.
    fn try_each<E: Executor>(
        &self,
        start: impl Fn() -> Result<E> + Sync + Copy,
    ) -> Result<(Results, HashMap<String, u64>)> {
        let (kept, warm) = (Mutex::new(HashMap::new()), Mutex::new(HashMap::new()));
        let watch = |case: &Case, observed: &Observed| {
            if self.keys_to_try.would_judge(case, observed) {
                locked(&kept).insert(case.name.clone(), observed.clone());
            }
            if observed.is_warm {
                locked(&warm).insert(case.name.clone(), hash_of(observed));
            }
        };
        let to_read = &self.exercise.rules_to_read;
        let mut results = if self.is_reference {
            schedule::try_all(self.rules, self.judge, start, self.jobs, watch)?
        } else if to_read.is_empty() {
            schedule::read_and_try_all(self.rules, self.judge, start, self.jobs, watch)?
        } else {
            let (judge, _) = schedule::rehearse(to_read, self.judge, start, self.jobs)?;
            schedule::try_all(self.rules, &judge, start, self.jobs, watch)?
        };
        results.scores_with_keys = self
            .keys_to_try
            .scores(self.rules, &results, &locked(&kept));
        Ok((results, std::mem::take(&mut locked(&warm))))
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

    /// Ranks a try: by its score, and then by how many cases pass and how many are right but for their wording.
    pub fn merit(&self, results: &Results) -> (f64, usize, usize) {
        let right = |least| count_right(&results.outcomes, least);
        let score = total(self.rules, &results.outcomes, self.judge.wording_credit);
        (score, right(Outcome::Passed), right(Outcome::Wording))
    }
}

fn hash_of(Observed { run, files, .. }: &Observed) -> u64 {
    hash((run.end, &run.stdout, &run.stderr, files))
}
