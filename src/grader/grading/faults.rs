//! Lists every part of a run that is not what its case expects: a call's result, stdout, stderr and each file.

use super::call;
use super::evidence::{Fault, Stream};
use crate::grader::compare::Mismatch;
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
    if let Some(mismatch) = case.stderr.as_ref().and_then(|own| own.mismatch(stderr)) {
        faults.push(differs(Stream::Stderr, mismatch));
    }
    for (name, golden) in &case.after {
        if case.input.is_call && name == CALL_RESULT {
            continue;
        }
        match observed.files.get(name).map(|left| golden.mismatch(left)) {
            None => faults.push((Outcome::WrongAnswer, Fault::MissingFile(name.clone()))),
            Some(Some(mismatch)) => faults.push(differs(Stream::File(name.clone()), mismatch)),
            Some(None) => {}
        }
    }
    faults
}

fn differs(stream: Stream, mismatch: Mismatch) -> (Outcome, Fault) {
    let outcome = if mismatch.is_wording {
        Outcome::Wording
    } else {
        Outcome::WrongAnswer
    };
    (outcome, Fault::Differs(stream, mismatch.difference))
}
