//! Tries each mutant on a list of cases, as far as its first failure.

use super::mutants::{Mutant, Mutants};
use crate::grader::grading::Judge;
use crate::grader::model::{Case, Outcome, Result, Time};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::AuthoringContext;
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

/// The index of the first case that `mutant` fails. Its time limits come from the `slowest` run of the unchanged program.
pub fn first_failure<'c>(
    mutant: &mut Runner,
    cases: impl IntoIterator<Item = &'c Case>,
    slowest: Time,
) -> Result<Option<usize>> {
    Judge::default().first_failure(mutant, cases, Some(slowest), Outcome::is_fault)
}
