//! Runs an example again, on a terminal and on a pipe, and sees whether it always goes the same way.

use crate::grader::grading::evidence::{Remark, Stream};
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::grading::{Failure, Judge, Trial};
use crate::grader::model::{Outcome, Result};
use crate::grader::runner::{Screen, Stroke, printed_on};
use crate::grader::text::Locale;

/// How often an example is run again on a pipe, and how often before a terminal is held to be the cause.
const RERUNS: usize = 2;
const RERUNS_IN_DOUBT: usize = 12;
/// The reruns of one example stop once they have taken this long.
const RERUN_SECONDS: f64 = 0.5;

pub fn replay(
    subject: &Subject,
    attempt: &Attempt,
    failure: &Failure,
) -> Result<(Option<Screen>, Option<Remark>)> {
    let Failure { case, trial } = failure;
    let limits = case.limits().with_short_timeout(attempt.results.slowest);
    let mut runner = subject.runner(&attempt.program)?;
    let screen = runner.replay(case, limits)?;
    let is_in_doubt = screen
        .as_ref()
        .is_some_and(|screen| contradicts(screen, failure, &attempt.results.judge));
    let reruns = match is_in_doubt {
        _ if trial.outcome.is_limit() => 0,
        true => RERUNS_IN_DOUBT,
        false => RERUNS,
    };
    let gist = |trial: &Trial| {
        (
            trial.outcome,
            trial.difference().map(|(_, own)| own.actual.line_text()),
        )
    };
    let mut spent = 0.0;
    for _ in 0..reruns {
        let again = attempt.results.judge.try_case(&mut runner, case, limits)?;
        // Under a short timeout, a slow run passes for a hang.
        if again.outcome != Outcome::TimeLimit && gist(&again) != gist(trial) {
            return Ok((screen, Some(Locale::varies_between_runs)));
        }
        spent += again.time.wall.as_secs_f64();
        if spent > RERUN_SECONDS {
            break;
        }
    }
    Ok((screen, is_in_doubt.then_some(Locale::varies_on_a_terminal)))
}

/// Whether the terminal shows a right output, or gets as far as the wrong line and does not show it.
fn contradicts(screen: &Screen, Failure { case, trial }: &Failure, judge: &Judge) -> bool {
    let Some((Stream::Stdout, difference)) = trial.difference() else {
        return false;
    };
    if screen.contains(&Stroke::Flood) {
        return false;
    }
    let printed = printed_on(screen);
    // A terminal mixes standard error in, so only a program that writes none can be seen to be right.
    let is_right = judge.accepts(case, &printed);
    let has_errors = (trial.fault.iter()).any(|evidence| !evidence.stderr.text.is_empty());
    let mut shown = printed.iter();
    let shows_the_line =
        (difference.actual.line_text().iter()).all(|byte| shown.any(|b| b == byte));
    let is_whole = printed.len() >= difference.actual.offset;
    // A reworded question is a fault that the golden's phrases do not see.
    let has_free_text = case.expected.iter().any(|e| e.phrases().is_some());
    let is_in_result = trial.outcome != Outcome::Wording || !has_free_text;
    (is_right && !has_errors && is_in_result) || (is_whole && !shows_the_line)
}
