//! `cotejo strength`: how many small bugs, planted in the reference, the exercise's cases catch.

mod mutants;
mod mutate;
mod report;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;

pub use mutants::Mutants;
pub use report::{Strength, Survivor};

use crate::grader::authoring::sample::{self, ReferenceValidator, Sample};
use crate::grader::exercise::PatternFile;
use crate::grader::grading::Judge;
use crate::grader::grading::explain::{Meter, Shrinker};
use crate::grader::grading::schedule::try_all;
use crate::grader::model::{Case, Context, Input, Outcome, Result, Time, bail};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{AuthoringContext, Reference};

pub fn measure(context: &AuthoringContext, patterns: &[PatternFile]) -> Result<Strength> {
    let exercise = &context.exercise;
    let mutants = mutants_of(context)?;
    let mut slowest = try_unchanged(context)?;
    let mut drawn = Vec::new();
    for file in patterns {
        let mut sample = sample::sample(
            context,
            file,
            mutants.hints(),
            Some(mutants.language),
            &Default::default(),
            |_| Ok(()),
        )?;
        if exercise.settings.generate.alternatives {
            sample.cases.truncate(exercise.settings.generate.cases);
            ReferenceValidator::plain(context, file).settle(&mut sample.cases, sample.ended)?;
        }
        slowest = slowest.max(sample.slowest);
        drawn.push(sample);
    }
    // The smaller a case, the sooner it is run.
    let mut cases = Vec::from_iter(exercise.cases());
    cases.sort_by_key(|&case| case.input.by_size());
    let viable = mutants.each_viable(|mut mutant| {
        if first_failure(&mut mutant, cases.iter().copied(), slowest)?.is_some() {
            return Ok(None);
        }
        // No case catches it. A drawn script may.
        expose(context, mutant, patterns, &drawn, slowest).map(Some)
    })?;
    let survivors = viable.iter().filter_map(|(mutant, survival)| {
        Some(Survivor {
            script: survival.clone()?,
            change: mutants.change(mutant),
        })
    });
    Ok(Strength {
        cases: cases.len(),
        mutants: viable.len(),
        unviable: mutants.all.len() - viable.len(),
        survivors: survivors.collect(),
        drawn: (!patterns.is_empty()).then(|| drawn.iter().map(|sample| sample.cases.len()).sum()),
    })
}

pub fn mutants_of<'a>(context: &'a AuthoringContext) -> Result<Mutants<'a>> {
    Mutants::of(context)?.context(
        "mutants are made of source: name a source file, or a folder of them, as the reference",
    )
}

/// The index of the first case that `mutant` fails. Its time limits come from the `slowest` run of the unchanged program.
pub fn first_failure<'c>(
    mutant: &mut Runner,
    cases: impl IntoIterator<Item = &'c Case>,
    slowest: Time,
) -> Result<Option<usize>> {
    Judge::default().first_failure(mutant, cases, Some(slowest), Outcome::is_fault)
}

/// The time of the reference's slowest case. If it failed one, every mutant would count as caught.
fn try_unchanged(context: &AuthoringContext) -> Result<Time> {
    let Reference::Program(program, _) = &context.reference else {
        return Ok(Time::default());
    };
    let start = || Runner::new(&context.launcher, program);
    let results = try_all(
        &context.exercise.rules,
        &Judge::default(),
        start,
        context.jobs,
        |_, _| (),
    )?;
    let mut cases = results.cases(&context.exercise.rules);
    match cases.find(|(_, outcome)| outcome.is_fault()) {
        Some((case, outcome)) => bail!(
            "the reference itself fails case {} ({}); mend it, or run `cotejo record` if the golden is out of date{}",
            case.name,
            outcome.code(),
            case.input.shown()
        ),
        None => Ok(results.slowest),
    }
}

/// The smallest script found, of any pattern, on which `mutant` parts from the reference.
fn expose(
    context: &AuthoringContext,
    mut mutant: Runner,
    patterns: &[PatternFile],
    drawn: &[Sample],
    slowest: Time,
) -> Result<Option<Input>> {
    let exercise = &context.exercise;
    for (file, sample) in patterns.iter().zip(drawn) {
        let Some(place) = first_failure(&mut mutant, &sample.cases, slowest)? else {
            continue;
        };
        let (case, judge): (&Case, _) = (&sample.cases[place], Judge::default());
        let patterns = if context.reference.is_foreseeable(exercise) {
            std::slice::from_ref(file)
        } else {
            &[]
        };
        let mut shrinker = Shrinker::new(
            &judge,
            patterns,
            context.oracle()?,
            mutant,
            slowest,
            Meter::Runs,
        );
        let smaller = shrinker.shrink(case, |_, trial| trial.outcome.is_fault())?;
        return Ok(Some(
            smaller.map_or(case.input.clone(), |failure| failure.case.input),
        ));
    }
    Ok(None)
}
