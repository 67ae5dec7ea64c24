//! Judges what came of a call. What the function prints is then compared as any output is.

use super::evidence::CallTrouble;
use crate::grader::call::{self, CallFault, CallResult, Ending, Value};
use crate::grader::model::{CALL_RESULT, Case, Outcome};
use crate::grader::runner::Observed;

/// Returns `None` if `case` is no call, or if nothing is wrong with it but perhaps its text.
pub fn trouble(case: &Case, observed: &Observed) -> Option<(Outcome, CallTrouble)> {
    let read = |text: &Vec<u8>| CallResult::parse(&String::from_utf8_lossy(text)).ok();
    let (call, expected) = (
        case.input.call()?,
        read(&case.after.get(CALL_RESULT)?.golden)?,
    );
    let Some(found) = observed.files.get(CALL_RESULT).and_then(read) else {
        return Some((Outcome::WrongAnswer, CallTrouble::Exits));
    };
    let tolerance = case
        .comparison
        .tolerance
        .map(|own| (own.absolute, own.relative));
    let (prints, should_print) = (
        !observed.run.stdout.trim_ascii().is_empty(),
        !case.is_a_silent_call(),
    );
    let fault = call::compare(&call, &expected, &found, tolerance);
    Some(match (fault, found.ending) {
        (
            Some(CallFault::Ends(
                Ending::Returns(right),
                Ending::Nothing | Ending::Returns(Value::None),
            )),
            _,
        ) if prints && !should_print => (Outcome::WrongAnswer, CallTrouble::PrintsInstead(right)),
        (Some(fault @ CallFault::Ends(..)), Ending::Raises(_)) => {
            (Outcome::Crashed, CallTrouble::Result(fault))
        }
        (Some(fault @ CallFault::Brackets(..)), _) => {
            (Outcome::Wording, CallTrouble::Result(fault))
        }
        (Some(fault), _) => (Outcome::WrongAnswer, CallTrouble::Result(fault)),
        (None, Ending::Returns(value))
            if should_print
                && !prints
                && expected.ending == Ending::Nothing
                && value != Value::None =>
        {
            (Outcome::WrongAnswer, CallTrouble::ReturnsInstead(value))
        }
        (None, _) if prints && !should_print => (Outcome::Wording, CallTrouble::AlsoPrints),
        (None, _) => return None,
    })
}
