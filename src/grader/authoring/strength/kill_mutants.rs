//! Tries each mutant on a list of cases, as far as its first failure.

use super::mutants::{Mutant, Mutants};
use crate::grader::exercise::Exercise;
use crate::grader::grading::{Judge, Trial};
use crate::grader::model::{Case, Result, Time};
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::runner::{Executor, Runner};
use crate::grader::workers;

/// What `work` makes of each mutant that builds, on every core.
pub fn each_viable<'m, R: Send>(
    context: &AuthoringContext,
    mutants: &'m Mutants,
    work: impl Fn(Runner) -> Result<R> + Sync,
) -> Result<Vec<(&'m Mutant, R)>> {
    let host = &context.launcher.host;
    let results = workers::map(
        "Mutants",
        &mutants.all,
        context.jobs,
        &host.stop,
        |mutant, _| {
            // A launcher of its own takes the build off the disk again.
            let launcher = host.launcher(None)?;
            let program = mutants.build(mutant, &launcher)?;
            program
                .map(|program| work(Runner::new(&launcher, &program)?))
                .transpose()
        },
    )?;
    let viable = mutants.all.iter().zip(results);
    Ok(viable
        .filter_map(|(mutant, result)| Some((mutant, result?)))
        .collect())
}

/// The place and the trial of the first case that `program` fails. Its time limits come from the
/// `slowest` run of the unchanged program.
pub fn first_failure<'c>(
    exercise: &Exercise,
    program: &mut impl Executor,
    cases: impl IntoIterator<Item = &'c Case>,
    slowest: Time,
) -> Result<Option<(usize, Trial)>> {
    for (place, case) in cases.into_iter().enumerate() {
        let limits = exercise
            .settings
            .limits
            .for_case(case)
            .with_short_timeout(slowest);
        let trial = Judge::default().try_case(program, case, limits)?;
        if trial.outcome.is_fault() {
            return Ok(Some((place, trial)));
        }
    }
    Ok(None)
}
