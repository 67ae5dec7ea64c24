//! The failure key: what two failures share if they are taken for one mistake.
//!
//! It is the outcome and the place where the run goes wrong, as a test tool tells errors apart by their type and line.
//! `Suma: 5` for `Suma: 7` and `Suma: 0` for `Suma: 12` have one key, and a wrong number after `Resta:` has another.

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};

use crate::grader::call::{CallFault, Ending};
use crate::grader::compare::{Cause, Difference, Spot};
use crate::grader::grading::Trial;
use crate::grader::grading::evidence::CallTrouble;
use crate::grader::grading::evidence::{Fault, Stream};
use crate::grader::model::{Case, End, Outcome};

/// How many of the golden's words before a difference name its place.
const WORDS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FailureKey {
    pub outcome: Outcome,
    place: Place,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    /// How a program that crashed ended, and the file and line of its uncaught error.
    End(End, Option<(String, u32)>),
    /// The words that lead up to a wrong result.
    Result(Stream, BTreeSet<Vec<u8>>),
    /// The kind of a slip in the wording, such as a missing accent.
    Wording(Stream, Cause),
    /// The words of a checker's rejection.
    Ruling(Vec<u8>),
    /// The function that was called, the kind of trouble, how the call ended, and the place of its error.
    Call(
        String,
        Discriminant<CallTrouble>,
        Option<Discriminant<Ending>>,
        Option<(String, u32)>,
    ),
    /// No place is known, as for a limit.
    Unknown,
}

impl FailureKey {
    pub fn of(case: &Case, trial: &Trial) -> Self {
        let outcome = trial.outcome;
        let place = trial
            .fault
            .as_ref()
            .map_or(Place::Unknown, |evidence| match &evidence.fault {
                Fault::Ended(end) if !outcome.is_limit() => Place::End(
                    *end,
                    evidence
                        .crash
                        .as_ref()
                        .and_then(|crash| crash.place.clone()),
                ),
                Fault::Differs(
                    stream,
                    Difference {
                        told: Some(told), ..
                    },
                ) => Place::Result(
                    stream.clone(),
                    BTreeSet::from(
                        [&told.clause, &told.label].map(|text| text.clone().into_bytes()),
                    ),
                ),
                Fault::Differs(stream, difference) if outcome == Outcome::Wording => {
                    Place::Wording(stream.clone(), difference.cause)
                }
                Fault::Differs(stream, difference) => {
                    Place::Result(stream.clone(), label(case, &difference.expected))
                }
                Fault::MissingFile(name) => {
                    Place::Result(Stream::File(name.clone()), BTreeSet::new())
                }
                Fault::Call(trouble) => {
                    let function = case
                        .input
                        .call()
                        .map(|call| call.function)
                        .unwrap_or_default();
                    let kind = match &**trouble {
                        CallTrouble::Result(CallFault::Ends(_, ending)) => {
                            Some(discriminant(ending))
                        }
                        _ => None,
                    };
                    Place::Call(
                        function,
                        discriminant(trouble),
                        kind,
                        evidence
                            .crash
                            .as_ref()
                            .and_then(|crash| crash.place.clone()),
                    )
                }
                Fault::Rejected => {
                    let message = evidence
                        .ruling
                        .iter()
                        .flat_map(|ruling| &ruling.for_student);
                    Place::Ruling(message.copied().filter(u8::is_ascii_alphabetic).collect())
                }
                _ => Place::Unknown,
            });
        Self { outcome, place }
    }
}

/// The last whole words before `spot` in its line, leaving out those that only repeat the case's input.
fn label(case: &Case, spot: &Spot) -> BTreeSet<Vec<u8>> {
    let is_apart = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphabetic();
    let is_echo = |word: &[u8]| {
        let mut typed = case.input.texts().flat_map(|text| text.split(is_apart));
        typed.any(|own| own.eq_ignore_ascii_case(word))
    };
    // The last piece is the start of the word that differs, or is empty.
    let words = spot.before.rsplit(is_apart).skip(1);
    let fixed = words.filter(|word| !word.is_empty() && !is_echo(word));
    fixed.take(WORDS).map(Vec::from).collect()
}
