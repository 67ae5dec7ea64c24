//! Tells which exercise a program does, by trying it on a few small cases of each.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use crate::grader::exercise::Exercise;
use crate::grader::grading::Judge;
use crate::grader::grading::score::count_right;
use crate::grader::model::{Case, End, EntryPoint, Outcome, Result, Time};
use crate::grader::runner::{Executor, Observed, Runner};

/// On so many cases a program is tried.
pub const CASES: usize = 10;
/// On so many of them a program must be right, to be tried further in a quick round.
const FIRST: usize = 2;
/// A program gets only ten times this for a case, until it has ended one well.
const USUAL: Duration = Duration::from_millis(100);
/// The percentage of the cases that a program must get right, if it plainly does the exercise.
const PLAINLY: usize = 70;

/// How well a program does an exercise. The better of two is the greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    percent_right: usize,
    /// The cases that it passes with no doubt or slip of wording.
    percent_passed: usize,
}

impl Fit {
    pub fn is_plain(self) -> bool {
        self.percent_right >= PLAINLY
    }

    pub fn is_perfect(self) -> bool {
        self.percent_passed == 100
    }
}

/// How long a program that starts badly is still tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// It is given up if it gets one of the first cases wrong.
    FirstCases,
    AllCases,
}

/// The few cases of an exercise that programs are tried on.
pub struct Audition {
    cases: Vec<Case>,
    /// Its programs are built and judged with nothing of its own, so one build serves for all such exercises.
    pub is_usual: bool,
    /// The cases have different results.
    is_varied: bool,
}

impl Audition {
    /// Takes the smallest case with each result in turn. A hidden one may be among them: nothing of it is shown.
    pub fn of(exercise: &Exercise) -> Self {
        let mut cases = Vec::from_iter(exercise.cases());
        cases.sort_by_key(|case| case.input.by_size());
        let mut seen = HashMap::<_, usize>::new();
        let round = |case: &&Case| {
            let count = seen.entry(case.gists().next()).or_default();
            *count += 1;
            *count
        };
        cases.sort_by_cached_key(round);
        cases.truncate(CASES);
        let gists = HashSet::<_>::from_iter(cases.iter().map(|case| case.gists().next()));
        let settings = &exercise.settings;
        let has_commands = settings.source.is_some()
            || settings.run.is_some()
            || settings.languages.is_some()
            || settings.pseint_base.is_some();
        Self {
            is_usual: !has_commands
                && exercise.entry_points.iter().eq([&EntryPoint::Main])
                && exercise.support.is_empty()
                && exercise.checkers.is_empty(),
            is_varied: gists.len() > 1,
            cases: cases.into_iter().cloned().collect(),
        }
    }

    /// Tries a program on the cases, up to where it is no use going on. Returns `None` if `patience` runs out.
    pub fn fit(&self, runner: &mut Runner, patience: Patience) -> Result<Option<Fit>> {
        let (mut runs, mut bad_ends, mut hangs) = (Vec::new(), 0, 0);
        let may_miss = self.cases.len() * (100 - PLAINLY) / 100;
        for case in &self.cases {
            let mut limits = case.limits();
            if bad_ends == runs.len() {
                limits = limits.with_short_timeout(Time {
                    cpu: USUAL,
                    wall: USUAL,
                });
            }
            let observed = runner.run_soonest(case, limits)?;
            bad_ends += usize::from(!case.status.accepts(observed.run.end));
            hangs += usize::from(matches!(observed.run.end, End::CpuLimit | End::WallLimit));
            runs.push((case, observed));
            if hangs > may_miss || (bad_ends > may_miss && bad_ends == runs.len()) {
                break;
            }
            if patience == Patience::FirstCases
                && runs.len() == FIRST
                && count_right(&judged(&runs), Outcome::Wording) < FIRST
            {
                return Ok(None);
            }
        }
        let outcomes = judged(&runs);
        let percent = |least| 100 * count_right(&outcomes, least) / self.cases.len().max(1);
        // Where all the cases have one result, nearly any text would be a doubt.
        let right = if self.is_varied {
            Outcome::Wording
        } else {
            Outcome::Passed
        };
        Ok(Some(Fit {
            percent_right: percent(right),
            percent_passed: percent(Outcome::Passed),
        }))
    }
}

/// The outcomes of one program's `runs`, when it is read from these alone.
fn judged(runs: &[(&Case, Observed)]) -> Vec<Outcome> {
    let runs = || runs.iter().map(|(case, observed)| (*case, observed));
    let judge = Judge::default().having_read(runs());
    runs()
        .map(|(case, observed)| judge.judge(case, observed).outcome)
        .collect()
}
