//! `--probes`: what the assignment leaves open is tried too, and only ever gives advice.

use anyhow::anyhow;

use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::language::Variant;
use crate::grader::model::{Case, Outcome, Result};
use crate::grader::pattern::Replay;
use crate::grader::runner::reference::{Oracle, Reference};
use crate::grader::text::Locale;

/// Tries each probe of the exercise, and then every case in an optimised build. Returns the notes for the student.
pub fn probe(
    subject: &Subject,
    attempt: &Attempt,
    reference: &Reference,
    lang: Locale,
) -> Result<Vec<String>> {
    let (exercise, mut runner) = (subject.exercise, subject.runner(&attempt.program)?);
    let mut oracle = Oracle::new(exercise, reference, subject.launcher)?;
    let mut advice = Vec::new();
    for probe in &exercise.settings.probes {
        let script = oracle.write(&probe.pattern()?, &mut Replay::new(&[]))?;
        let input = script
            .map_err(|_| anyhow!("the probe {:?} gives no script", probe.about))?
            .input;
        // Where the reference gives up, nothing is the right output; but the program should stop.
        let answered = oracle
            .case(&input, &exercise.blank_case(""))?
            .ok()
            .filter(|case| !case.status.is_failure());
        let case = answered.unwrap_or(Case {
            input,
            limit_settings: exercise.settings.limits,
            ..Case::default()
        });
        let outcome = attempt
            .results
            .judge
            .try_case(&mut runner, &case, case.limits())?
            .outcome;
        let is_fine = outcome.is_right() || (case.expected.is_empty() && !outcome.is_limit());
        if !is_fine {
            advice.push(lang.probe(probe, &case.input.stdin, outcome));
        }
    }
    if let Some(source) = &subject.source
        && let Some((optimised, _)) =
            source.variant(Variant::Optimised, attempt.treatment.recodes)?
    {
        let again = subject.try_all(&optimised)?.outcomes;
        let mut cases = attempt.results.cases(subject.rules).zip(again);
        let changed =
            cases.find(|&((_, before), after)| before == Outcome::Passed && after.is_fault());
        advice.extend(changed.map(|((case, _), _)| lang.changes_when_optimised(&case.name)));
    }
    Ok(advice)
}
