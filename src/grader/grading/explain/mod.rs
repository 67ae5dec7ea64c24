//! Finds what to show for each broken rule: a small example of its own, or that of an earlier rule.
//!
//! The [`Shrinker`] makes a failing case smaller, [`mistakes`] groups the failures by their [`FailureKey`], and [`replay`]
//! runs each example on a terminal. All these runs are made only to explain. None changes a score.

mod key;
mod mistakes;
mod probes;
mod replay;
mod shrinker;

use std::collections::BTreeMap;

pub use key::FailureKey;
use mistakes::Mistake;
pub use probes::probe;
pub use shrinker::{Meter, Shrinker};

use crate::grader::exercise::PatternFile;
use crate::grader::grading::evidence::Example;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::model::{Case, Result, until_deadline};
use crate::grader::runner::reference::{Oracle, Reference};
use crate::grader::sandbox::Stage;

/// Only the first few examples are shown on a terminal; more would bury them.
const REPLAYS: usize = 10;

#[derive(Default)]
pub struct Explanation {
    /// What to show for each broken rule that has a visible failure, by the rule's number.
    pub examples: BTreeMap<usize, Example>,
    /// The smallest script that was found to fail, outside the hidden cases.
    pub counterexample: Option<Vec<u8>>,
}

/// Cases are shrunk only if there is a reference, to any script that one of the `patterns` allows.
pub fn explain(
    subject: &Subject,
    attempt: &Attempt,
    reference: Option<&Reference>,
    patterns: &[PatternFile],
) -> Result<Explanation> {
    let (results, stopwatch) = (&attempt.results, &subject.launcher.stopwatch);
    let shrinker = |reference| {
        let oracle = Oracle::new(subject.exercise, reference, subject.launcher)?;
        let runner = subject.runner(&attempt.program)?;
        Ok(Shrinker::new(
            &results.judge,
            patterns,
            oracle,
            runner,
            results.slowest,
            Meter::Time,
        ))
    };
    let mut shrinker = until_deadline(reference.map(shrinker).transpose())?.flatten();
    let visible = results
        .cases(subject.rules)
        .filter(|(case, outcome)| outcome.is_fault() && !case.is_hidden);
    let mut failing: Vec<Case> = visible
        .min_by_key(|&(case, _)| case.input.by_size())
        .map(|(case, _)| case.clone())
        .into_iter()
        .collect();
    let mut examples = BTreeMap::new();
    for (rule, mistake) in mistakes::group(&results.failures, shrinker.as_mut())? {
        let failure = match mistake {
            Mistake::Own(failure) => failure,
            Mistake::SameAs(earlier) => {
                examples.insert(rule, Example::SameAs(earlier));
                continue;
            }
        };
        failing.push(failure.case.clone());
        stopwatch.enter(Stage::Replay);
        let replayed = (failing.len() <= REPLAYS + 1)
            .then(|| until_deadline(replay::replay(subject, attempt, &failure)));
        let (screen, variation) = replayed.transpose()?.flatten().unwrap_or_default();
        let replay_reference = |reference| {
            Oracle::new(subject.exercise, reference, subject.launcher)?.replay(&failure.case)
        };
        let expected_screen = reference
            .filter(|_| screen.is_some() && failure.case.reads_results())
            .map(replay_reference);
        let expected_screen = until_deadline(expected_screen.transpose())?
            .flatten()
            .flatten();
        if let Some(evidence) = failure.trial.fault {
            let case = failure.case.into();
            examples.insert(
                rule,
                Example::Own {
                    case,
                    evidence,
                    screen,
                    expected_screen,
                    variation,
                },
            );
        }
    }
    stopwatch.enter(Stage::Shrinking);
    let mut smallest = failing
        .into_iter()
        .min_by_key(|case| case.input.by_size().0);
    if let (Some(shrinker), Some(case)) = (&mut shrinker, &mut smallest) {
        shrinker.renew_budget();
        if let Some(smaller) = shrinker.shrink(case, |_, trial| trial.outcome.is_fault())? {
            *case = smaller.case;
        }
    }
    let counterexample = smallest.map(|case| case.input.stdin);
    Ok(Explanation {
        examples,
        counterexample,
    })
}

#[cfg(test)]
mod tests;
