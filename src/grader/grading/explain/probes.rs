//! `--probes`: what the assignment leaves open is tried too, and only ever gives advice.

use anyhow::anyhow;

use super::Subject;
use crate::grader::grading::evidence::Advice;
use crate::grader::model::{Case, Input, Outcome, Result};
use crate::grader::pattern::Replay;
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{Oracle, Reference};

pub fn probe(subject: &Subject, reference: &Reference) -> Result<Vec<Advice>> {
    let Subject {
        exercise,
        judge,
        launcher,
        program,
        ..
    } = subject;
    let mut oracle = Oracle::new(exercise, reference, launcher)?;
    let mut runner = Runner::new(launcher, program)?;
    let mut advice = Vec::new();
    for (number, probe) in exercise.settings.probes.iter().enumerate() {
        let script = oracle.write(&probe.pattern()?, &mut Replay::new(&[]))?;
        let input = script
            .map_err(|_| anyhow!("the probe {:?} gives no script", probe.about))?
            .text;
        // Where the reference gives up, nothing is the right output; but the program should stop.
        let answered = oracle
            .case(&input, &exercise.blank_case(""))?
            .ok()
            .filter(|case| !case.status.is_failure());
        let case = answered.unwrap_or(Case {
            input: Input::script(input),
            ..Case::default()
        });
        let limits = exercise.settings.limits.for_case(&case);
        let outcome = judge.try_case(&mut runner, &case, limits)?.outcome;
        let is_fine =
            outcome >= Outcome::Wording || (case.expected.is_empty() && !outcome.is_limit());
        advice.extend((!is_fine).then_some(Advice::Probe {
            number,
            script: case.input.stdin,
            outcome,
        }));
    }
    Ok(advice)
}
