//! Turns failures into findings: shrinks each script, merges those that show one fault, and films it.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::judge::{Evidence, Fault};
use super::schedule::Results;
use super::{Examiner, Grader, Trial, until_deadline};
use crate::grader::compare::Cause;
use crate::grader::exercise::Case;
use crate::grader::outcome::Outcome;
use crate::grader::run::{End, Launcher, Limits, Program, Screen, Time};

/// Only the first few examples are shown on a terminal; more would bury them.
const FILMS: usize = 10;
/// After this many examples, a crash or a limit that was shown already gets no other.
const ENOUGH_EXAMPLES: usize = 3;
/// Shrinking stops after this much of the program's time. Each run is charged at least `LEAST_COST`,
/// so that for a quick program the budget is a fixed number of runs.
const BUDGET: Duration = Duration::from_secs(20);
const LEAST_COST: Duration = Duration::from_millis(5);
/// While explaining, a run counts as endless at ten times the slowest good one, and no sooner than this.
const LEAST_PATIENCE: Duration = Duration::from_millis(250);

pub struct Finding {
    /// The number of the broken rule.
    pub rule: usize,
    pub example: Example,
}

pub enum Example {
    Own {
        case: Box<Case>,
        evidence: Box<Evidence>,
        screen: Option<Screen>,
    },
    /// That of an earlier rule shows the same fault.
    SameAs(usize),
}

/// The findings in rule order, and the smallest script that fails outside the hidden rules.
pub fn explain(
    grader: &Grader,
    launcher: &Launcher,
    program: &Program,
    results: &mut Results,
) -> Result<(Vec<Finding>, Option<Vec<u8>>)> {
    if results.failures.is_empty() {
        return Ok((Vec::new(), None));
    }
    let mut lab = Lab {
        grader,
        examiner: until_deadline(Examiner::new(launcher, program))?,
        slowest: results.slowest,
        spent: Duration::ZERO,
        tried: HashMap::new(),
    };
    let mut findings = Findings::default();
    let mut smallest = smallest_failing(grader, results).cloned();
    for (number, (place, trial)) in std::mem::take(&mut results.failures) {
        let rule = &grader.exercise.rules[number];
        let symptom = Symptom::of(&trial);
        if findings.echo_of_its_kind(number, &symptom, rule.is_generated) {
            continue;
        }
        // Keeping the symptom stops the script from drifting to another rule's bug.
        let same_symptom = |other: &Trial| Symptom::of(other) == symptom;
        let (case, shrunk) = lab.shrink(rule.cases[place].clone(), same_symptom)?;
        if smallest
            .as_ref()
            .is_none_or(|other| case.input.len() < other.input.len())
        {
            smallest = Some(case.clone());
        }
        if findings.echo_of_its_script(number, symptom, &case) {
            continue;
        }
        let screen = if findings.shown.len() <= FILMS {
            lab.film(&case)?
        } else {
            None
        };
        if let Some(evidence) = shrunk.unwrap_or(trial).fault {
            let case = case.into();
            findings.add(
                number,
                Example::Own {
                    case,
                    evidence,
                    screen,
                },
            );
        }
    }
    lab.spent = Duration::ZERO;
    let smallest = smallest
        .map(|case| lab.shrink(case, |trial| trial.outcome.is_fault()))
        .transpose()?;
    Ok((findings.all, smallest.map(|(case, _)| case.input)))
}

#[derive(Default)]
struct Findings {
    all: Vec<Finding>,
    /// Each example so far: its rule, its symptom and its case.
    shown: Vec<(usize, Symptom, Case)>,
}

impl Findings {
    fn add(&mut self, rule: usize, example: Example) {
        self.all.push(Finding { rule, example });
    }

    /// Refers to an earlier example where one more would teach nothing: a slip in the text shows in
    /// every script, generated cases only combine other rules, and one hang looks like the next.
    fn echo_of_its_kind(&mut self, rule: usize, symptom: &Symptom, is_generated: bool) -> bool {
        let is_alike = |earlier: &Symptom| match symptom.outcome {
            Outcome::Wording => earlier == symptom,
            Outcome::WrongAnswer if !is_generated => false,
            outcome => {
                earlier.outcome == outcome && (is_generated || self.shown.len() >= ENOUGH_EXAMPLES)
            }
        };
        let first = self.shown.iter().find(|(_, earlier, _)| is_alike(earlier));
        let first = first.map(|&(first, ..)| first);
        first
            .map(|first| self.add(rule, Example::SameAs(first)))
            .is_some()
    }

    /// Refers to an earlier example with this very script, or else notes that this one is shown.
    fn echo_of_its_script(&mut self, rule: usize, symptom: Symptom, case: &Case) -> bool {
        let is_same = |other: &Case| {
            (&other.input, &other.arguments, &other.before)
                == (&case.input, &case.arguments, &case.before)
        };
        match self
            .shown
            .iter()
            .find(|(_, earlier, other)| *earlier == symptom && is_same(other))
        {
            Some(&(first, ..)) => self.add(rule, Example::SameAs(first)),
            None => {
                self.shown.push((rule, symptom, case.clone()));
                return false;
            }
        }
        true
    }
}

fn smallest_failing<'a>(grader: &'a Grader, results: &Results) -> Option<&'a Case> {
    let rules = grader.exercise.rules.iter();
    let cases = rules.flat_map(|rule| rule.cases.iter().map(|case| (case, rule.hidden)));
    let failing = cases
        .zip(&results.outcomes)
        .filter(|((_, hidden), outcome)| outcome.is_fault() && !hidden);
    failing
        .map(|((case, _), _)| case)
        .min_by_key(|case| case.input.len())
}

/// What a failure looks like, apart from its numbers.
#[derive(PartialEq, Eq, Hash)]
struct Symptom {
    outcome: Outcome,
    cause: Option<Cause>,
    expected_words: Vec<u8>,
}

impl Symptom {
    fn of(trial: &Trial) -> Self {
        let difference = trial
            .fault
            .as_ref()
            .and_then(|evidence| match &evidence.fault {
                Fault::Differs(_, difference) => Some(difference),
                _ => None,
            });
        let line = difference
            .iter()
            .flat_map(|d| d.expected.before.iter().chain(&d.expected.after));
        let cause = difference.map(|difference| difference.cause);
        Self {
            outcome: trial.outcome,
            cause: cause.filter(|_| trial.outcome == Outcome::Wording),
            expected_words: line.copied().filter(u8::is_ascii_alphabetic).collect(),
        }
    }
}

/// Runs the program again, on scripts of our own choosing.
struct Lab<'a> {
    grader: &'a Grader,
    /// None once the deadline has passed.
    examiner: Option<Examiner<'a>>,
    slowest: Time,
    spent: Duration,
    /// By a hash of the script.
    tried: HashMap<u64, Trial>,
}

impl Lab<'_> {
    /// Simplifies `case` for as long as it `still_fails`. There is a trial if anything changed.
    fn shrink(
        &mut self,
        mut case: Case,
        still_fails: impl Fn(&Trial) -> bool,
    ) -> Result<(Case, Option<Trial>)> {
        let Some(builtin) = self.grader.exercise.origin.builtin() else {
            return Ok((case, None));
        };
        let mut last = None;
        'simplify: loop {
            for simpler in builtin.simpler_cases(&case) {
                let Some(trial) = self.try_case(&simpler)? else {
                    break;
                };
                if still_fails(&trial) {
                    (case, last) = (simpler, Some(trial));
                    continue 'simplify;
                }
            }
            return Ok((case, last));
        }
    }

    /// None when the budget or the time is up.
    fn try_case(&mut self, case: &Case) -> Result<Option<Trial>> {
        let key = std::hash::BuildHasher::hash_one(self.tried.hasher(), &case.input);
        if let Some(trial) = self.tried.get(&key) {
            return Ok(Some(trial.clone()));
        }
        let limits = self.limits(case);
        let Some(examiner) = self.examiner.as_mut().filter(|_| self.spent < BUDGET) else {
            return Ok(None);
        };
        let Some((run, files)) = until_deadline(examiner.run(case, limits))? else {
            return Ok(None);
        };
        let trial = self.grader.judge.judge(case, &run, &files);
        self.spent += match run.end {
            End::CpuLimit => limits.cpu,
            End::WallLimit => limits.wall,
            _ => run.time.cpu.max(LEAST_COST),
        };
        self.tried.insert(key, trial.clone());
        Ok(Some(trial))
    }

    fn film(&mut self, case: &Case) -> Result<Option<Screen>> {
        let limits = self.limits(case);
        let Some(examiner) = &mut self.examiner else {
            return Ok(None);
        };
        Ok(until_deadline(examiner.film(case, limits))?.flatten())
    }

    fn limits(&self, case: &Case) -> Limits {
        let limits = self.grader.exercise.settings.limits.for_case(case);
        Limits {
            cpu: limits.cpu.min(LEAST_PATIENCE.max(self.slowest.cpu * 10)),
            wall: limits.wall.min(LEAST_PATIENCE * 2 + self.slowest.wall * 10),
            ..limits
        }
    }
}
