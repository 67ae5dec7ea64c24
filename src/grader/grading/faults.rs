//! Lists every part of a run that is not what its case expects: a call's result, stdout, stderr and each file.

use super::call;
use super::evidence::{Fault, Stream};
use crate::grader::compare::{Expectation, Mismatch};
use crate::grader::model::{CALL_RESULT, Case, Outcome};
use crate::grader::runner::Observed;

/// Each fault, after the outcome that it would give alone. `in_stdout` is how stdout differs from its nearest golden,
/// and `stderr` is the part of the run's that the program wrote itself.
pub fn of(
    case: &Case,
    observed: &Observed,
    in_stdout: Option<Mismatch>,
    stderr: &[u8],
) -> Vec<(Outcome, Fault)> {
    let mut faults = Vec::new();
    if let Some((outcome, trouble)) = call::trouble(case, observed) {
        faults.push((outcome, Fault::Call(trouble.into())));
    }
    // What a function prints before it fails is beside the point.
    if !case.is_a_silent_call() && faults.iter().all(|(outcome, _)| outcome.is_right()) {
        faults.extend(in_stdout.map(|mismatch| differs(Stream::Stdout, mismatch)));
    }
    let is_accepted = observed.ruling.as_ref().is_some_and(|own| own.accepts);
    if case.checker.is_some() && !is_accepted {
        faults.push((Outcome::WrongAnswer, Fault::Rejected));
    }
    for (stream, golden, found) in beside_stdout(case, observed, stderr) {
        match (stream, found.map(|text| golden.mismatch(text))) {
            (Stream::File(name), None) => {
                faults.push((Outcome::WrongAnswer, Fault::MissingFile(name)));
            }
            (stream, mismatch) => faults.extend(mismatch.flatten().map(|own| differs(stream, own))),
        }
    }
    faults
}

/// The golden of stderr and that of each file, with the text that is held to it. A file that is missing has none.
pub fn beside_stdout<'a>(
    case: &'a Case,
    observed: &'a Observed,
    stderr: &'a [u8],
) -> Vec<(Stream, &'a Expectation, Option<&'a [u8]>)> {
    let mut streams = Vec::new();
    if let Some(golden) = &case.stderr {
        streams.push((Stream::Stderr, golden, Some(stderr)));
    }
    for (name, golden) in &case.after {
        if !(case.input.is_call && name == CALL_RESULT) {
            let left = observed.files.get(name).map(Vec::as_slice);
            streams.push((Stream::File(name.clone()), golden, left));
        }
    }
    streams
}

fn differs(stream: Stream, mismatch: Mismatch) -> (Outcome, Fault) {
    let outcome = if mismatch.is_wording {
        Outcome::Wording
    } else {
        Outcome::WrongAnswer
    };
    (outcome, Fault::Differs(stream, mismatch.difference))
}
