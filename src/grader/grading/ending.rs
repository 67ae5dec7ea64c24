//! Whether a run ended as its case asks.

use super::evidence::Fault;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::language::{self};
use crate::grader::model::{Case, End, Outcome, Run};

/// The outcome and the fault of a run that did not end as its case asks, or `None` if it did.
pub fn bad_end(case: &Case, run: &Run) -> Option<(Outcome, Fault)> {
    let ran_out = || language::shows(&run.stderr, |signs| signs.out_of_memory);
    let (outcome, end) = match run.end {
        end if case.status.accepts(end) && !dies_by_accident(case, run) => return None,
        // The case asks for a failing exit code, and a program that reports success has not crashed.
        End::Exited(0) => (Outcome::WrongAnswer, run.end),
        End::Exited(_) | End::Signalled(_) if ran_out() => (Outcome::MemoryLimit, End::MemoryLimit),
        End::Exited(_) | End::Signalled(_) | End::StackOverflow => (Outcome::Crashed, run.end),
        End::CpuLimit | End::WallLimit => (Outcome::TimeLimit, run.end),
        End::MemoryLimit => (Outcome::MemoryLimit, run.end),
        End::OutputLimit => (Outcome::OutputLimit, run.end),
    };
    Some((outcome, Fault::Ended(end)))
}

/// A runtime's exit code for any uncaught error may well be the one that the case asks for.
fn dies_by_accident(case: &Case, run: &Run) -> bool {
    let is_wanted = |error: &Uncaught| case.uncaught.as_ref().is_some_and(|own| error.is(own));
    case.status.is_failure()
        && Uncaught::of(&run.stderr).is_some_and(|(error, _)| !is_wanted(&error))
}

/// If the run died only of reading past its script, the stderr that it had written until then.
///
/// Such a read holds a window open. In C it just fails, and no language should cost more than another.
pub fn stderr_before_a_last_read<'a>(case: &Case, run: &'a Run) -> Option<&'a [u8]> {
    let has_failed = !case.status.is_failure() && matches!(run.end, End::Exited(1..));
    let (error, before) = Uncaught::of(&run.stderr).filter(|_| has_failed)?;
    error.is_end_of_input(&run.stderr).then_some(before)
}

/// Whether the program gave up of its own accord or for lack of input, rather than by an accident such as a
/// signal or any other uncaught error. If its output had gone wrong by then, that is the mistake to show.
pub fn has_given_up(run: &Run) -> bool {
    let error = Uncaught::of(&run.stderr);
    matches!(run.end, End::Exited(_))
        && error.is_none_or(|(error, _)| error.is_end_of_input(&run.stderr))
}
