//! `--from-class`: the programs that pass today are tried on every draw, and each way in which one fails
//! becomes a case. But a class that agrees against the reference is more likely right than it.

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexMap;

use super::student_program::{Failure, MOST_STOPS, Showing, StudentProgram};
use crate::grader::class::Deliveries;
use crate::grader::exercise::PatternFile;
use crate::grader::grading::explain::{FailureKey, Meter, Shrinker};
use crate::grader::model::{Case, Input, Outcome, Result, ensure};
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::text::teacher;
use crate::grader::workers;

/// How many ways to fail are followed for a program, and how many scripts for each. The first script
/// may be one that the class disputes.
const MOST_WAYS: usize = 5;
const MOST_SCRIPTS: usize = 8;

pub struct ClassTrial<'a> {
    context: &'a AuthoringContext,
    students: Vec<StudentProgram>,
    /// The drawn cases that each passing student fails, by the pattern's name and the student's index.
    failures: BTreeMap<(String, usize), IndexMap<FailureKey, Vec<Case>>>,
    /// For each script that the class was tried on, whether most students agree against the reference.
    polled: HashMap<Input, bool>,
    findings: ClassFindings,
}

#[derive(Default)]
pub struct ClassFindings {
    pub programs: usize,
    pub passing: usize,
    /// Each script that was added as a case, with the students who passed before and now fail it.
    pub added: Vec<(Input, Vec<String>)>,
    /// The smallest first.
    pub disputes: Vec<Dispute>,
}

pub struct Dispute {
    pub case: Case,
    pub students: usize,
    /// What they do.
    pub theirs: String,
}

impl<'a> ClassTrial<'a> {
    pub fn new(context: &'a AuthoringContext, class: &Deliveries) -> Result<Self> {
        let exercise = &context.exercise;
        ensure!(
            context.reference.is_foreseeable(exercise),
            "--from-class needs a reference that does not toss a coin"
        );
        ensure!(
            exercise.cases().next().is_some() || !exercise.blank_case("").reads_results(),
            "results are learned from the cases: run `cotejo generate` once without --from-class"
        );
        let (failures, polled, findings) = Default::default();
        let mut class_trial = Self {
            context,
            students: StudentProgram::all_of(class, context)?,
            failures,
            polled,
            findings,
        };
        let showings = class_trial.poll(&Vec::from_iter(
            exercise
                .cases()
                .filter(|case| !case.expected.is_empty() || case.checker.is_some()),
        ))?;
        for (student, showing) in class_trial.students.iter_mut().zip(showings) {
            (student.passes, student.slowest) = (showing.failures.is_empty(), showing.slowest);
            class_trial.findings.programs += 1;
            class_trial.findings.passing += usize::from(student.passes);
        }
        Ok(class_trial)
    }

    pub fn try_draws(&mut self, file: &PatternFile, cases: &[&Case]) -> Result<()> {
        let showings = self.show(cases, |student| {
            student.passes && student.stops < MOST_STOPS
        })?;
        for (number, showing) in showings.into_iter().enumerate() {
            self.students[number].stops += showing.stops;
            for (place, Failure { key, .. }) in showing.failures {
                let ways = self
                    .failures
                    .entry((file.name.clone(), number))
                    .or_default();
                if ways.len() < MOST_WAYS || ways.contains_key(&key) {
                    let scripts = ways.entry(key).or_default();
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
        excluded: &HashSet<Input>,
    ) -> Result<Vec<Case>> {
        let mut added = Vec::new();
        for number in 0..self.students.len() {
            for (key, cases) in self
                .failures
                .remove(&(file.name.clone(), number))
                .unwrap_or_default()
            {
                let known = Vec::from_iter(kept.iter().copied().chain(&added));
                let shown = self.students[number].show(&known)?.failures;
                let is_undisputed =
                    |place: usize| self.polled.get(&known[place].input) != Some(&true);
                if !shown
                    .iter()
                    .any(|(&place, failure)| failure.key == key && is_undisputed(place))
                {
                    added.extend(self.example(file, number, &key, cases, excluded)?);
                }
            }
        }
        let showings = self.show(&Vec::from_iter(&added), |student| student.passes)?;
        for (place, case) in added.iter().enumerate() {
            let caught = self
                .students
                .iter()
                .zip(&showings)
                .filter(|(_, showing)| showing.failures.contains_key(&place));
            self.findings.added.push((
                case.input.clone(),
                caught.map(|(student, _)| student.name.clone()).collect(),
            ));
        }
        Ok(added)
    }

    pub fn finish(mut self) -> ClassFindings {
        (self.findings.disputes).sort_by_key(|dispute| dispute.case.input.by_size().0);
        self.findings
    }

    /// The first of the failing `cases` that is not disputed, shrunk if that is not disputed either.
    fn example(
        &mut self,
        file: &PatternFile,
        number: usize,
        key: &FailureKey,
        cases: Vec<Case>,
        excluded: &HashSet<Input>,
    ) -> Result<Option<Case>> {
        for case in cases {
            let student = &self.students[number];
            let (mut oracle, program) = (self.context.oracle()?, student.runner()?);
            // A draw's golden may come from a warm start, and this one may be kept.
            let Ok(case) = oracle.case(&case.input, &case)? else {
                continue;
            };
            let mut shrinker = Shrinker::new(
                &student.judge,
                std::slice::from_ref(file),
                oracle,
                program,
                student.slowest,
                Meter::Runs,
            );
            let smaller =
                shrinker.shrink(&case, |case, trial| FailureKey::of(case, trial) == *key)?;
            drop(shrinker);
            for candidate in smaller
                .map(|failure| failure.case)
                .into_iter()
                .chain([case])
            {
                if excluded.contains(&candidate.input.normalized()) {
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
            let failures = || showings.iter().filter_map(|own| own.failures.get(&place));
            let is_most = |count: usize| count > 1 && 2 * count > showings.len();
            let backing = |one| failures().filter(|other| agree(case, one, other)).count();
            let most_fail = is_most(failures().count());
            let leader = failures().find(|&one| most_fail && is_most(backing(one)));
            let dispute = leader.map(|leader| Dispute {
                case: case.clone(),
                students: backing(leader),
                theirs: match leader.key.outcome {
                    Outcome::WrongAnswer => format!("prints:{}", teacher::quoted(&leader.stdout)),
                    _ => leader.end.to_string(),
                },
            });
            if self.polled.insert(case.input.clone(), dispute.is_some()) != Some(true) {
                self.findings.disputes.extend(dispute);
            }
        }
        Ok(showings)
    }

    /// One for each student; an empty one for those who are not `chosen`.
    fn show(
        &self,
        cases: &[&Case],
        chosen: impl Fn(&StudentProgram) -> bool + Sync,
    ) -> Result<Vec<Showing>> {
        let show = |(): &mut (), student: &StudentProgram| match chosen(student) {
            true => student.show(cases),
            false => Ok(Showing::default()),
        };
        workers::spread(
            &self.students,
            self.context.jobs,
            &self.context.launcher.host.stop,
            |_| Ok(()),
            show,
        )
    }
}

/// Whether two programs fail `case` in the same way.
fn agree(case: &Case, one: &Failure, other: &Failure) -> bool {
    let has_same_result = || {
        let first = case.expect(one.stdout.clone());
        (first.mismatch(&other.stdout)).is_none_or(|mismatch| mismatch.is_wording)
    };
    one.key.outcome == other.key.outcome
        && (one.key.outcome != Outcome::WrongAnswer || has_same_result())
}
