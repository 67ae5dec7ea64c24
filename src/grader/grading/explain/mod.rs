//! Finds what to show for each broken rule: a small example of its own, or that of an earlier rule.
//!
//! The [`Shrinker`] makes a failing case smaller, [`mistakes`] groups the failures by their [`FailureKey`], and [`replay`]
//! runs each example on a terminal. All these runs are made only to explain. None changes a score.

mod answer;
mod key;
mod mistakes;
mod probes;
mod replay;
mod shrinker;

use std::collections::BTreeMap;

pub use answer::wrong_answer;
pub use key::FailureKey;
pub use mistakes::Mistake;
pub use probes::probe;
pub use shrinker::{Meter, Shrinker};

use crate::grader::exercise::PatternFile;
use crate::grader::grading::evidence::Replayed;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::model::{Result, until_deadline};
use crate::grader::runner::reference::{Oracle, Reference};
use crate::grader::sandbox::Stage;

/// Only the first few examples are shown on a terminal; more would bury them.
const REPLAYS: usize = 10;

#[derive(Default)]
pub struct Explanation {
    /// What to show for each broken rule that has a visible failure, by the rule's number.
    pub mistakes: BTreeMap<usize, Mistake>,
    /// The replays of the first few mistakes, by the rule's number.
    pub replays: BTreeMap<usize, Replayed>,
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
    let smallest = visible
        .map(|(case, _)| case)
        .min_by_key(|&case| case.input.by_size());
    let mistakes = mistakes::group(&results.failures, shrinker.as_mut())?;
    let examples = mistakes
        .iter()
        .filter_map(|(&rule, mistake)| match mistake {
            Mistake::Own(failure) => Some((rule, failure)),
            Mistake::SameAs(_) => None,
        });

    stopwatch.enter(Stage::Replay);
    let mut replays = BTreeMap::new();
    for (rule, failure) in examples.clone().take(REPLAYS) {
        let replayed = until_deadline(replay::replay(subject, attempt, failure))?;
        let (screen, variation) = replayed.unwrap_or_default();
        let expected_screen = match reference {
            Some(reference) if screen.is_some() && failure.case.reads_results() => {
                let oracle = Oracle::new(subject.exercise, reference, subject.launcher);
                until_deadline(oracle.and_then(|mut oracle| oracle.replay(&failure.case)))?
                    .flatten()
            }
            _ => None,
        };
        replays.insert(
            rule,
            Replayed {
                screen,
                expected_screen,
                variation,
            },
        );
    }

    stopwatch.enter(Stage::Shrinking);
    let failing = smallest
        .into_iter()
        .chain(examples.map(|(_, failure)| &failure.case));
    let mut smallest = failing.min_by_key(|case| case.input.by_size().0).cloned();
    if let (Some(shrinker), Some(case)) = (&mut shrinker, &mut smallest) {
        shrinker.renew_budget();
        if let Some(smaller) = shrinker.shrink(case, |_, trial| trial.outcome.is_fault())? {
            *case = smaller.case;
        }
    }
    let counterexample = smallest.map(|case| case.input.stdin);
    Ok(Explanation {
        mistakes,
        replays,
        counterexample,
    })
}

#[cfg(test)]
mod tests;
