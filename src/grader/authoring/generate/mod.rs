//! `cotejo generate`: from the reference and each pattern, a folder of ordinary cases.
//!
//! A [`sample`] draws and ranks scripts; the reference's mutants say which of them [`keep`] must have;
//! a class may add more, in [`from_class`]. Nothing is written until all of that has gone well.

mod draft;
mod folder;
mod from_class;
mod keep;
mod plan;
mod student_program;
mod summary;

use std::collections::HashSet;
use std::path::Path;

pub use draft::draft;
use folder::Folder;
use from_class::ClassTrial;
use plan::{Plan, name_in};

use crate::grader::authoring::strength::{Mutants, first_failure};
use crate::grader::class::Deliveries;
use crate::grader::disk::Batch;
use crate::grader::exercise::{PatternFile, SIZE_LIMIT};
use crate::grader::grading::Judge;
use crate::grader::model::{Case, Context, Input, Result, ensure};
use crate::grader::runner::reference::{AuthoringContext, questions};

/// Returns what to tell the teacher. `root` is the exercise's folder.
pub fn generate(
    context: &AuthoringContext,
    root: &Path,
    patterns: &[PatternFile],
    class: Option<&Deliveries>,
) -> Result<String> {
    let (exercise, mutants) = (&context.exercise, Mutants::of(context)?);
    let folders = patterns
        .iter()
        .map(|file| Folder::open(root, &file.name))
        .collect::<Result<Vec<_>>>()?;
    let is_ours = |case: &Case| {
        patterns
            .iter()
            .zip(&folders)
            .any(|(file, folder)| name_in(file, case).is_some_and(|name| folder.owns(name)))
    };
    let typed = Vec::from_iter(exercise.cases().filter(|case| !is_ours(case)));
    look_at_typed_cases(context, &typed)?;
    let mut class_trial = class
        .map(|class| ClassTrial::new(context, class))
        .transpose()?;

    let mut plans: Vec<Plan> = (patterns.iter().zip(folders))
        .map(|(file, folder)| Plan::new(exercise, file, folder, class.is_some()))
        .collect();
    // Visible cases are chosen first, so that the hidden ones can be drawn among the other scripts.
    for is_hidden in [false, true] {
        let excluded = scripts_on_the_other_side(is_hidden, &typed, &plans);
        let mut side: Vec<&mut Plan> = (plans.iter_mut())
            .filter(|plan| plan.is_hidden == is_hidden)
            .collect();
        for plan in &mut side {
            plan.draw(context, mutants.as_ref(), &excluded, class_trial.as_mut())?;
        }
        // A mutant that tosses a coin would be caught by one script today and by another tomorrow.
        let mutants = (mutants.as_ref()).filter(|_| !exercise.settings.generate.alternatives);
        choose(context, mutants, side)?;
    }
    plans
        .iter_mut()
        .try_for_each(|plan| plan.settle(context).with_context(|| plan.file.path.clone()))?;

    let findings = class_trial
        .map(|class_trial| add_cases_from_class(class_trial, &typed, &mut plans))
        .transpose()?;
    let cases = plans.iter().flat_map(Plan::cases).chain(typed);
    look_at_goldens(cases.clone())?;
    let dress = questions::dress(cases)?;
    let (mut batch, mut said) = (Batch::new(root), String::new());
    for plan in &mut plans {
        let has_changed = plan.stage(&mut batch)?;
        said += &summary::of_plan(plan, has_changed);
    }
    context.launcher.host.stop.check()?;
    batch.commit()?;
    Ok(said + &dress + &findings.as_ref().map_or(String::new(), summary::of_class))
}

/// The teacher's own cases are the one outside check of the reference.
fn look_at_typed_cases(context: &AuthoringContext, typed: &[&Case]) -> Result<()> {
    let fails = context.each(typed, |oracle, case| {
        Ok(Judge::default()
            .judge(case, &oracle.observe(case)?)
            .outcome
            .is_fault())
    })?;
    let warnings = &context.launcher.host.warnings;
    if let Some(Case { name, .. }) = typed.iter().find(|case| case.expected.is_empty()) {
        warnings.add(format!(
            "{name}.in has no golden yet; `cotejo record` writes it"
        ));
    }
    if let Some((Case { name, .. }, _)) = typed
        .iter()
        .zip(fails)
        .find(|(case, fails)| *fails && !case.expected.is_empty())
    {
        warnings.add(format!(
            "the reference fails case {name}; one of the two is wrong"
        ));
    }
    Ok(())
}

/// The scripts that a hidden pattern must not draw, because students see them; or those that a visible
/// pattern must not draw, because they are hidden.
fn scripts_on_the_other_side(is_hidden: bool, typed: &[&Case], plans: &[Plan]) -> HashSet<Input> {
    let typed = typed.iter().copied();
    let planned = plans.iter().filter(|plan| plan.is_hidden != is_hidden);
    planned
        .flat_map(Plan::cases)
        .chain(typed.filter(|case| case.is_hidden != is_hidden))
        .map(|case| case.input.normalized())
        .collect()
}

/// Chooses the cases that each plan keeps. Each mutant is built once for all of them.
fn choose(
    context: &AuthoringContext,
    mutants: Option<&Mutants>,
    mut open: Vec<&mut Plan>,
) -> Result<()> {
    open.retain(|plan| !plan.is_standing);
    // For each mutant that builds and each plan, the place of the first drawn case that catches the mutant.
    let mut tried = None;
    if let Some(mutants) = mutants.filter(|_| !open.is_empty()) {
        tried = Some(mutants.each_viable(|mut mutant| {
            let samples = open.iter().map(|plan| &plan.sample);
            let places = samples.map(|own| first_failure(&mut mutant, &own.cases, own.slowest));
            places.collect::<Result<Vec<_>>>()
        })?);
    }
    let most = context.exercise.settings.generate.cases;
    for (number, plan) in open.iter_mut().enumerate() {
        let viable = tried.iter().flatten();
        let witnesses: Vec<_> = viable.filter_map(|(_, places)| places[number]).collect();
        let (kept, caught) = keep::keep(&plan.sample.cases, &witnesses, most);
        (plan.drawn, plan.caught) = (kept, tried.as_ref().map(|viable| (caught, viable.len())));
    }
    Ok(())
}

/// Adds the class's cases to the plans, and takes out any new case that the class disputes.
fn add_cases_from_class(
    mut class_trial: ClassTrial,
    typed: &[&Case],
    plans: &mut [Plan],
) -> Result<from_class::ClassFindings> {
    for number in 0..plans.len() {
        let excluded = scripts_on_the_other_side(plans[number].is_hidden, typed, plans);
        let plan = &mut plans[number];
        if !plan.is_standing {
            plan.drawn = class_trial.undisputed(std::mem::take(&mut plan.drawn))?;
        }
        let kept: Vec<&Case> = plan.cases().collect();
        let added = class_trial.new_cases(plan.file, &kept, &excluded)?;
        plan.from_class.extend(added);
    }
    Ok(class_trial.finish())
}

/// Refuses what `check` would refuse.
fn look_at_goldens<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> Result<()> {
    let mut goldens = cases.clone().flat_map(|case| &case.expected);
    let size = cases
        .map(|case| case.input.by_size().0 + case.expected.len() * case.golden_size())
        .sum::<usize>();
    ensure!(
        size as u64 <= SIZE_LIMIT,
        "the cases would pass {} MiB; lower `cases` in [generate], or narrow the pattern",
        SIZE_LIMIT >> 20
    );
    ensure!(
        !goldens.all(|expected| expected.lacks_phrases()),
        "the reference prints none of the phrases in exercise.toml; look for a typo"
    );
    Ok(())
}
