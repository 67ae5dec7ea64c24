//! Tells a program that draws its random numbers in another way from one that is wrong.
//!
//! A case with a stored seed holds a program to the reference's draws, such as the secret of a guessing game. A right
//! program that draws otherwise has another secret, and fails nearly every such case. But under some other seed it draws
//! the reference's secret, and then passes; one with a wrong rule, such as hints the wrong way round, passes under none.

use std::time::Duration;

use crate::grader::compare::Doubt;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::model::{Case, Result};
use crate::grader::runner::Executor;
use crate::grader::text::Locale;

/// With a hundred possible secrets, so many seeds miss the right one once in 20,000 programs.
const MOST_SEEDS: u64 = 1000;
/// The search gives up after this much of the program's time.
const BUDGET: Duration = Duration::from_secs(60);

/// If the program draws otherwise, turns each of its failures of a seeded case into a doubt.
pub fn doubt_other_draws(subject: &Subject, attempt: &mut Attempt) -> Result<()> {
    let seeded = attempt
        .results
        .cases(subject.rules)
        .filter(|(case, _)| case.input.stored_seed.is_some());
    let (right, mut failing): (Vec<_>, Vec<_>) =
        seeded.partition(|(_, outcome)| outcome.is_right());
    if right.len() >= failing.len() || draws_nothing(subject) {
        return Ok(());
    }
    // A short script may try too little of the program, and a long one may take too many draws to come again.
    failing.sort_by_key(|&(case, _)| case.input.by_size());
    let probes = [failing.len() / 2, failing.len() * 9 / 10].map(|at| failing[at].0);
    for case in probes {
        if !passes_under_some_seed(subject, attempt, case)? {
            return Ok(());
        }
    }
    attempt.results.doubt_failures(
        subject.rules,
        |case| case.input.stored_seed.is_some(),
        &Doubt::of_chance(),
    );
    attempt.remark = Some(Locale::draws_otherwise);
    Ok(())
}

/// Whether the source shows that the program draws no numbers, in a language where that can be seen.
fn draws_nothing(subject: &Subject) -> bool {
    let Some(choice) = subject.source.as_ref().map(|source| source.choice) else {
        return false;
    };
    let language = choice
        .main
        .language()
        .filter(|language| !language.chance.is_empty());
    language.is_some_and(|language| {
        !language.draws_numbers(&choice.outlines(), &subject.exercise.functions)
    })
}

fn passes_under_some_seed(subject: &Subject, attempt: &Attempt, case: &Case) -> Result<bool> {
    let mut runner = subject.runner(&attempt.program)?;
    let (mut case, mut spent) = (case.clone(), Duration::ZERO);
    // With another secret, a program may well loop at the end of its script.
    let limits = case.limits().with_short_timeout(attempt.results.slowest);

    for seed in 0..MOST_SEEDS {
        case.input.stored_seed = Some(seed);
        let observed = runner.run_soonest(&case, limits)?;
        let trial = attempt.results.judge.judge(&case, &observed);
        spent += trial.time.wall;
        if trial.outcome.is_right() {
            return Ok(true);
        } else if spent > BUDGET {
            break;
        }
    }
    Ok(false)
}
