//! Tells a program that draws its random numbers in another way from one that is wrong.
//!
//! A case with a stored seed holds a program to the reference's draws, such as the secret of a guessing game. A right
//! program that draws otherwise has another secret, and fails nearly every such case. But under some other seed it draws
//! the reference's secret, and then passes; a wrong program passes under none.

use std::time::Duration;

use crate::grader::compare::Doubt;
use crate::grader::grading::evidence::Remark;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::model::{Case, Outcome, Result};
use crate::grader::runner::Executor;

/// With a hundred possible secrets, so many seeds miss the right one once in 20,000 programs.
const MOST_SEEDS: u64 = 1000;
/// The search stops after this much of the program's time, and the program then has the benefit of the doubt.
const BUDGET: Duration = Duration::from_secs(60);

/// If the program draws otherwise, turns each of its failures of a seeded case into a doubt.
pub fn doubt_other_draws(subject: &Subject, attempt: &mut Attempt) -> Result<()> {
    let seeded = attempt
        .results
        .cases(subject.rules)
        .filter(|(case, _)| case.input.stored_seed.is_some());
    let (right, mut failing): (Vec<_>, Vec<_>) =
        seeded.partition(|(_, outcome)| outcome.is_right());
    if right.len() >= failing.len() {
        return Ok(());
    }
    // A short script may try too little of the program, and a long one may take too many draws to come again.
    failing.sort_by_key(|&(case, _)| case.input.by_size());
    let probes = [failing.len() / 2, failing.len() * 3 / 4].map(|at| failing[at].0);
    for case in probes {
        if !passes_under_some_seed(subject, attempt, case)? {
            return Ok(());
        }
    }
    let (results, mut index) = (&mut attempt.results, 0);
    for (number, rule) in subject.rules.iter().enumerate() {
        for case in rule.cases() {
            if case.input.stored_seed.is_some() && !results.outcomes[index].is_right() {
                results.outcomes[index] = Outcome::Wording;
                results
                    .doubts
                    .entry((number, case.is_hidden))
                    .or_default()
                    .insert(Doubt::of_chance());
            }
            index += 1;
        }
    }
    results
        .failures
        .retain(|_, failure| failure.case.input.stored_seed.is_none());
    results
        .hidden_failures
        .retain(|_, failure| failure.case.input.stored_seed.is_none());
    (results.gave_up, attempt.remark) = (false, Some(Remark::DrawsOtherwise));
    Ok(())
}

fn passes_under_some_seed(subject: &Subject, attempt: &Attempt, case: &Case) -> Result<bool> {
    let (mut runner, mut case, mut spent) = (
        subject.runner(&attempt.program)?,
        case.clone(),
        Duration::ZERO,
    );
    // With another secret, a program may well loop at the end of its script.
    let limits = case.limits().with_short_timeout(attempt.results.slowest);
    let mut has_ended = false;
    for seed in 0..MOST_SEEDS {
        case.input.stored_seed = Some(seed);
        let observed = match runner.run_warm(&case, limits)? {
            Some(warm) => warm,
            None => runner.run(&case, limits)?,
        };
        let trial = attempt.results.judge.judge(&case, &observed);
        has_ended |= !trial.outcome.is_limit();
        spent += trial.time.cpu;
        if trial.outcome.is_right() {
            return Ok(true);
        } else if spent > BUDGET {
            return Ok(has_ended);
        }
    }
    Ok(false)
}
