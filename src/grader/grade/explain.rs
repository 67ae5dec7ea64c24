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
use crate::grader::run::{End, Launcher, Limits, Program, Screen};

/// Only the first few examples are shown on a terminal; more would bury them.
const FILMS: usize = 3;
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
        patience: LEAST_PATIENCE.max(results.slowest * 10),
        spent: Duration::ZERO,
        tried: HashMap::new(),
    };
    let (mut findings, mut seen) = (Vec::new(), HashMap::new());
    let mut smallest = smallest_failing(grader, results).cloned();
    for (rule, (place, trial)) in std::mem::take(&mut results.failures) {
        // Keeping the symptom stops the script from drifting to another rule's bug.
        let symptom = Symptom::of(&trial);
        let case = grader.exercise.rules[rule].cases[place].clone();
        let (case, shrunk) = lab.shrink(case, |other| Symptom::of(other) == symptom)?;
        let Some(evidence) = shrunk.unwrap_or(trial).fault else {
            continue;
        };
        smallest = smallest
            .filter(|other| other.input.len() <= case.input.len())
            .or(Some(case.clone()));

        // One slip in the text shows in every script.
        let script = (symptom.outcome != Outcome::Wording)
            .then(|| (case.input.clone(), case.arguments.clone()));
        let first = *seen.entry((symptom, script)).or_insert(rule);
        let example = if first == rule {
            let screen = if seen.len() <= FILMS {
                lab.film(&case)?
            } else {
                None
            };
            let case = case.into();
            Example::Own {
                case,
                evidence,
                screen,
            }
        } else {
            Example::SameAs(first)
        };
        findings.push(Finding { rule, example });
    }
    lab.spent = Duration::ZERO;
    let smallest = smallest
        .map(|case| lab.shrink(case, |trial| trial.outcome.is_fault()))
        .transpose()?;
    Ok((findings, smallest.map(|(case, _)| case.input)))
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
    patience: Duration,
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
            _ => run.cpu.max(LEAST_COST),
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
            cpu: limits.cpu.min(self.patience),
            ..limits
        }
    }
}
