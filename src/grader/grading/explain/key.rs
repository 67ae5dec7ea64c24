//! The failure key: what two failures share if they are taken for one mistake.
//!
//! It is the outcome and the place where the run goes wrong, as a test tool tells errors apart by their type and line.
//! `Suma: 5` for `Suma: 7` and `Suma: 0` for `Suma: 12` have one key, and a wrong number after `Resta:` has another.

use std::collections::BTreeSet;
use std::mem::discriminant;

use crate::grader::call::CallFault;
use crate::grader::compare::Spot;
use crate::grader::digest::hash;
use crate::grader::grading::Trial;
use crate::grader::grading::evidence::{CallTrouble, Evidence, Fault, Stream};
use crate::grader::model::{Case, Outcome};

/// How many of the golden's words before a difference name its place.
const WORDS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FailureKey {
    pub outcome: Outcome,
    /// A hash of what tells the place.
    place: u64,
}

impl FailureKey {
    pub fn of(case: &Case, trial: &Trial) -> Self {
        let outcome = trial.outcome;
        let place = trial
            .fault
            .as_ref()
            .map_or(0, |evidence| place(case, outcome, evidence));
        Self { outcome, place }
    }
}

fn place(case: &Case, outcome: Outcome, evidence: &Evidence) -> u64 {
    let error_line = evidence
        .crash
        .as_ref()
        .and_then(|crash| crash.place.as_ref());
    let of_result = |stream: &Stream, words: BTreeSet<&[u8]>| hash(("result", stream, words));
    match &evidence.fault {
        Fault::Ended(end) if !outcome.is_limit() => hash(("end", end, error_line)),
        Fault::Differs(stream, difference) => match &difference.told {
            Some(told) => of_result(
                stream,
                [told.clause.as_bytes(), told.label.as_bytes()].into(),
            ),
            // Slips in the wording are one mistake if they are of one kind, such as a missing accent.
            None if outcome == Outcome::Wording => hash(("wording", stream, difference.cause)),
            None => of_result(stream, label(case, &difference.expected)),
        },
        Fault::MissingFile(name) => of_result(&Stream::File(name.clone()), BTreeSet::new()),
        Fault::Call(trouble) => {
            let function = case.input.call().map(|call| call.function);
            let ending = match &**trouble {
                CallTrouble::Result(CallFault::Ends(_, ending)) => Some(discriminant(ending)),
                _ => None,
            };
            hash((
                "call",
                function,
                discriminant(&**trouble),
                ending,
                error_line,
            ))
        }
        Fault::Rejected => {
            let message = evidence.ruling.iter().flat_map(|own| &own.for_student);
            let letters: Vec<_> = message.filter(|byte| byte.is_ascii_alphabetic()).collect();
            hash(("ruling", letters))
        }
        // A limit has no place.
        Fault::Ended(_) | Fault::AsksNothing => 0,
    }
}

/// The last whole words before `spot` in its line, leaving out those that only repeat the case's input.
fn label<'a>(case: &Case, spot: &'a Spot) -> BTreeSet<&'a [u8]> {
    let is_apart = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphabetic();
    let is_echo = |word: &[u8]| {
        let mut typed = case.input.texts().flat_map(|text| text.split(is_apart));
        typed.any(|own| own.eq_ignore_ascii_case(word))
    };
    // The last piece is the start of the word that differs, or is empty.
    let words = spot.before.rsplit(is_apart).skip(1);
    let fixed = words.filter(|word| !word.is_empty() && !is_echo(word));
    fixed.take(WORDS).collect()
}
