//! What a failure looks like, apart from its numbers.

use crate::grader::compare::{Cause, Difference, Spot};
use crate::grader::grading::Trial;
use crate::grader::grading::evidence::Fault;
use crate::grader::model::{End, Outcome};

/// Keeping it while shrinking stops a script from drifting to another bug.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Symptom {
    pub outcome: Outcome,
    cause: Option<Cause>,
    expected_words: Vec<u8>,
}

impl Symptom {
    pub fn of(trial: &Trial) -> Self {
        let difference = difference(trial);
        let cause = difference.map(|difference| difference.cause);
        Self {
            outcome: trial.outcome,
            cause: cause.filter(|_| trial.outcome == Outcome::Wording),
            expected_words: difference.map_or(Vec::new(), |d| words(&line(&d.expected))),
        }
    }
}

/// A symptom, and what the program did in place of the right thing.
#[derive(PartialEq)]
pub(super) struct Manner {
    symptom: Symptom,
    end: Option<End>,
    actual_words: Vec<u8>,
}

impl Manner {
    pub fn of(trial: &Trial) -> Self {
        // After a phrase that is missing, the output's line is any line.
        let printed = difference(trial).filter(|d| d.cause != Cause::MissingPhrase);
        let printed = printed.filter(|_| trial.outcome != Outcome::Wording);
        let mut symptom = Symptom::of(trial);
        symptom.expected_words.make_ascii_lowercase();
        Self {
            symptom,
            end: match trial.fault.as_ref().map(|evidence| &evidence.fault) {
                Some(&Fault::Ended(end)) if !trial.outcome.is_limit() => Some(end),
                _ => None,
            },
            actual_words: printed
                .map_or(Vec::new(), |d| words(&line(&d.actual)).to_ascii_lowercase()),
        }
    }
}

pub(super) fn difference(trial: &Trial) -> Option<&Difference> {
    match &trial.fault.as_ref()?.fault {
        Fault::Differs(_, difference) => Some(difference),
        _ => None,
    }
}

pub(super) fn line(spot: &Spot) -> Vec<u8> {
    [&spot.before[..], &spot.after].concat()
}

pub(super) fn words(text: &[u8]) -> Vec<u8> {
    Vec::from_iter(text.iter().copied().filter(u8::is_ascii_alphabetic))
}
