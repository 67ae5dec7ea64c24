//! `--probes`: what the assignment leaves open is tried too, and only ever gives advice.

use anyhow::Result;

use super::schedule::{self, Results};
use super::{Examiner, Grader};
use crate::grader::evidence::Advice;
use crate::grader::outcome::Outcome;
use crate::grader::run::{Launcher, Program};

pub fn probe(
    grader: &Grader,
    launcher: &Launcher,
    program: &Program,
    optimised: impl FnOnce() -> Result<Option<Program>>,
    results: &Results,
    jobs: usize,
) -> Result<Vec<Advice>> {
    let Some(builtin) = grader
        .exercise
        .origin
        .builtin()
        .filter(|_| !results.gave_up)
    else {
        return Ok(Vec::new());
    };
    let mut advice = Vec::new();
    let mut examiner = Examiner::new(launcher, program)?;
    for probe in builtin.probes {
        let case = builtin.case("", (probe.script)().split_whitespace());
        let limits = grader.exercise.settings.limits.for_case(&case);
        let (run, files) = examiner.run(&case, limits)?;
        let outcome = grader.judge.judge(&case, &run, &files).outcome;
        // When the input ends early nothing is the right output, but the program should stop.
        let is_fine =
            outcome >= Outcome::Wording || (case.goldens.is_empty() && !outcome.is_limit());
        advice.extend((!is_fine).then_some(Advice::Probe(probe, outcome)));
    }
    if let Some(optimised) = optimised()? {
        let again = schedule::try_all(grader, launcher, &optimised, jobs)?.outcomes;
        let mut cases = grader
            .exercise
            .cases()
            .zip(results.outcomes.iter().zip(again));
        let changed =
            cases.find(|&(_, (&before, after))| before == Outcome::Passed && after.is_fault());
        advice.extend(changed.map(|(case, _)| Advice::ChangesWhenOptimised(case.name.clone())));
    }
    Ok(advice)
}
