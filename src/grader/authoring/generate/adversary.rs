//! `--from-class`: the programs that pass today are tried on every draw, and each way in which one fails
//! becomes a case. But a class that agrees against the reference is more likely right than it.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, ensure};
use indexmap::IndexMap;

use super::entrant::{Entrant, Failure, MOST_STOPS, Showing};
use crate::grader::class::Deliveries;
use crate::grader::compare::Questions;
use crate::grader::exercise::{Case, PatternFile};
use crate::grader::grading::explain::{Meter, Shrinker, Symptom};
use crate::grader::grading::{Judge, Outcome};
use crate::grader::runner::reference::Testbed;
use crate::grader::text::teacher;
use crate::grader::workers;

/// How many ways to fail are followed for a program, and how many scripts for each. The first script
/// may be one that the class disputes.
const MOST_WAYS: usize = 5;
const MOST_SCRIPTS: usize = 8;

pub struct Adversary<'a> {
    testbed: &'a Testbed<'a>,
    entrants: Vec<Entrant>,
    /// By pattern, the failures of each entrant that passes today.
    failures: BTreeMap<(String, usize), IndexMap<Symptom, Vec<Case>>>,
    /// By script: whether the class disputes it.
    polled: HashMap<Vec<u8>, bool>,
    challenge: Challenge,
}

#[derive(Default)]
pub struct Challenge {
    pub programs: usize,
    pub passing: usize,
    /// Each new script, and who fails it of those who passed.
    pub added: Vec<(Vec<u8>, Vec<String>)>,
    /// The smallest first.
    pub disputes: Vec<Dispute>,
}

pub struct Dispute {
    pub case: Case,
    pub students: usize,
    /// What they do.
    pub theirs: String,
}

impl<'a> Adversary<'a> {
    pub fn new(testbed: &'a Testbed, class: &Deliveries) -> Result<Self> {
        let exercise = testbed.exercise;
        ensure!(
            testbed.reference.is_foreseeable(exercise),
            "--from-class needs a reference that does not toss a coin"
        );
        let (failures, polled, challenge) = Default::default();
        let mut adversary = Self {
            testbed,
            entrants: Entrant::all_of(class, testbed)?,
            failures,
            polled,
            challenge,
        };
        let showings = adversary.poll(&Vec::from_iter(
            exercise
                .cases()
                .filter(|case| !case.expected.is_empty() || case.referee.is_some()),
        ))?;
        for (entrant, showing) in adversary.entrants.iter_mut().zip(showings) {
            (entrant.passes, entrant.slowest) = (showing.failures.is_empty(), showing.slowest);
        }
        Ok(adversary)
    }

    pub fn try_draws(&mut self, file: &PatternFile, cases: &[&Case]) -> Result<()> {
        let showings = self.show(cases, |entrant| {
            entrant.passes && entrant.stops < MOST_STOPS
        })?;
        for (number, showing) in showings.into_iter().enumerate() {
            self.entrants[number].stops += showing.stops;
            for (place, Failure { symptom, .. }) in showing.failures {
                let ways = self
                    .failures
                    .entry((file.name.clone(), number))
                    .or_default();
                if ways.len() < MOST_WAYS || ways.contains_key(&symptom) {
                    let scripts = ways.entry(symptom).or_default();
                    scripts.extend((scripts.len() < MOST_SCRIPTS).then(|| cases[place].clone()));
                }
            }
        }
        Ok(())
    }

    pub fn undisputed(&mut self, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        self.poll(&Vec::from_iter(&cases))?;
        cases.retain(|case| !self.polled[&case.input]);
        Ok(cases)
    }

    /// A small case for each way to fail on the draws of `file` that the `kept` ones do not show. None has
    /// one of the `excluded` scripts.
    pub fn new_cases(
        &mut self,
        file: &PatternFile,
        kept: &[&Case],
        excluded: &HashSet<Vec<u8>>,
    ) -> Result<Vec<Case>> {
        let mut added = Vec::new();
        for number in 0..self.entrants.len() {
            for (symptom, cases) in self
                .failures
                .remove(&(file.name.clone(), number))
                .unwrap_or_default()
            {
                let known = Vec::from_iter(kept.iter().copied().chain(&added));
                let shown = self.entrants[number]
                    .show(self.testbed.exercise, &known)?
                    .failures;
                let is_undisputed =
                    |place: usize| self.polled.get(&known[place].input) != Some(&true);
                if !shown
                    .iter()
                    .any(|(&place, failure)| failure.symptom == symptom && is_undisputed(place))
                {
                    added.extend(self.example(file, number, &symptom, cases, excluded)?);
                }
            }
        }
        let showings = self.show(&Vec::from_iter(&added), |entrant| entrant.passes)?;
        for (place, case) in added.iter().enumerate() {
            let caught = self
                .entrants
                .iter()
                .zip(&showings)
                .filter(|(_, showing)| showing.failures.contains_key(&place));
            self.challenge.added.push((
                case.input.clone(),
                caught.map(|(entrant, _)| entrant.name.clone()).collect(),
            ));
        }
        Ok(added)
    }

    pub fn finish(mut self) -> Challenge {
        self.challenge
            .disputes
            .sort_by_key(|dispute| dispute.case.input.len());
        let passing = self
            .entrants
            .iter()
            .filter(|entrant| entrant.passes)
            .count();
        Challenge {
            programs: self.entrants.len(),
            passing,
            ..self.challenge
        }
    }

    /// The first of the failing `cases` that is not disputed, shrunk if that is not disputed either.
    fn example(
        &mut self,
        file: &PatternFile,
        number: usize,
        symptom: &Symptom,
        cases: Vec<Case>,
        excluded: &HashSet<Vec<u8>>,
    ) -> Result<Option<Case>> {
        let judge = Judge::default();
        for case in cases {
            let entrant = &self.entrants[number];
            let (mut oracle, program) = (self.testbed.oracle()?, entrant.runner()?);
            // A draw's golden may come from a warm start, and this one may be kept.
            let Ok(case) = oracle.case(&case.input, &case)? else {
                continue;
            };
            let mut shrinker = Shrinker::new(
                self.testbed.exercise,
                &judge,
                vec![&file.pattern],
                oracle,
                program,
                entrant.slowest,
                Meter::Runs,
            );
            let smaller = shrinker.shrink(&case, |trial| Symptom::of(trial) == *symptom)?;
            drop(shrinker);
            for candidate in smaller.map(|(case, _)| case).into_iter().chain([case]) {
                if excluded.contains(&candidate.input) {
                    continue;
                }
                if !self.polled.contains_key(&candidate.input) {
                    self.poll(&[&candidate])?;
                }
                if !self.polled[&candidate.input] {
                    return Ok(Some(candidate));
                }
            }
        }
        Ok(None)
    }

    /// Tries the whole class, and notes each case on which most of it gives one wrong result.
    fn poll(&mut self, cases: &[&Case]) -> Result<Vec<Showing>> {
        let showings = self.show(cases, |_| true)?;
        for (place, &case) in cases.iter().enumerate() {
            let failures = Vec::from_iter(
                showings
                    .iter()
                    .filter_map(|showing| showing.failures.get(&place)),
            );
            let is_most = |count: usize| count > 1 && 2 * count > showings.len();
            let backing = |one: &Failure| {
                failures
                    .iter()
                    .filter(|other| agree(case, one, other))
                    .count()
            };
            let leader = failures
                .iter()
                .filter(|_| is_most(failures.len()))
                .find(|one| is_most(backing(one)));
            let dispute = leader.map(|leader| Dispute {
                case: case.clone(),
                students: backing(leader),
                theirs: match leader.symptom.outcome {
                    Outcome::WrongAnswer => format!("prints:{}", teacher::quoted(&leader.stdout)),
                    _ => leader.end.to_string(),
                },
            });
            if self.polled.insert(case.input.clone(), dispute.is_some()) != Some(true) {
                self.challenge.disputes.extend(dispute);
            }
        }
        Ok(showings)
    }

    /// One for each entrant; an empty one for those who are not `chosen`.
    fn show(
        &self,
        cases: &[&Case],
        chosen: impl Fn(&Entrant) -> bool + Sync,
    ) -> Result<Vec<Showing>> {
        let show = |(): &mut (), entrant: &Entrant| match chosen(entrant) {
            true => entrant.show(self.testbed.exercise, cases),
            false => Ok(Showing::default()),
        };
        workers::spread(
            &self.entrants,
            self.testbed.jobs,
            &self.testbed.launcher.host.stop,
            |_| Ok(()),
            show,
        )
    }
}

/// Whether two programs fail `case` in the same way.
fn agree(case: &Case, one: &Failure, other: &Failure) -> bool {
    let has_same_result = || {
        let mut first = case.expect(one.stdout.clone());
        first.questions =
            (case.comparison.has_free_questions).then(|| Questions::guess(&one.stdout));
        (first.mismatch(&other.stdout)).is_none_or(|mismatch| mismatch.is_wording)
    };
    one.symptom.outcome == other.symptom.outcome
        && (one.symptom.outcome != Outcome::WrongAnswer || has_same_result())
}
