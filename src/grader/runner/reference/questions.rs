//! Under free questions, finds those of each golden, and keeps them in a file beside it.

use std::sync::Arc;

use super::AuthoringContext;
use crate::grader::compare::{Repertoire, notice};
use crate::grader::disk::Batch;
use crate::grader::exercise::questions_name;
use crate::grader::model::{Case, Result};

/// Marks the goldens of all the `cases` together, since one may not show which lines vary.
pub fn mark(context: &AuthoringContext, cases: &mut [Case]) -> Result<()> {
    let mut free = Vec::from_iter(cases.iter_mut().filter(|case| case.has_free_questions()));
    let Some(repertoire) = free.first().map(|case| case.comparison.repertoire.clone()) else {
        return Ok(());
    };
    let talks = context.each(&free, |oracle, case| oracle.listen(case))?;
    if talks
        .iter()
        .any(|talk| talk.turns.is_empty() && talk.ending.is_none())
    {
        context.launcher.host.warnings.add(
            "the reference could not be run on a terminal, so its questions are told by their words alone; read the .questions files",
        );
    }
    let heard = talks
        .iter()
        .zip(&free)
        .map(|(talk, case)| (talk, case.goldens()));
    let found = notice(&Vec::from_iter(heard), &repertoire);
    for (case, questions) in free.iter_mut().zip(found) {
        case.set_questions(questions);
    }
    Ok(())
}

/// Adds to `batch` the questions of each golden that it changes, or that has none. A file of questions is left
/// as the teacher has it for as long as its golden stays the same.
///
/// `known` is the whole exercise's repertoire, for a context that has only a part of it.
pub fn stage(
    context: &AuthoringContext,
    batch: &mut Batch,
    known: Option<Arc<Repertoire>>,
) -> Result<()> {
    let (mut cases, mut names) = (Vec::new(), Vec::new());
    let all = context.exercise.cases();
    for old in all.filter(|case| case.has_free_questions()) {
        let (mut case, mut stale) = (old.clone(), Vec::new());
        case.expected.clear();
        if let Some(known) = &known {
            case.comparison.repertoire = known.clone();
        }
        for name in golden_names(old, batch)? {
            let questions = questions_name(&name);
            let Some(golden) = batch.read(&name)? else {
                if batch.read(&questions)?.is_some() {
                    batch.remove(&questions);
                }
                continue;
            };
            let mut before = old.golden_files.iter().zip(&old.expected);
            let is_kept = before.any(|(file, expected)| {
                *file == name && expected.golden == golden && expected.questions.is_some()
            });
            stale.push((!is_kept).then_some(questions));
            case.expected.push(case.expect(golden));
        }
        cases.push(case);
        names.push(stale);
    }
    if names.iter().flatten().all(Option::is_none) {
        return Ok(());
    }
    mark(context, &mut cases)?;
    for (case, stale) in cases.iter().zip(names) {
        for (expected, name) in case.expected.iter().zip(stale) {
            let (Some(name), Some(questions)) = (name, &expected.questions) else {
                continue;
            };
            batch.update(name.into(), questions.to_file(&expected.golden))?;
        }
    }
    Ok(())
}

/// The files of the goldens that `case` will have after `batch`, and of those that it had before.
fn golden_names(case: &Case, batch: &Batch) -> Result<Vec<String>> {
    let mut names = Vec::new();
    while batch.read(case.golden_name(names.len()))?.is_some() {
        names.push(case.golden_name(names.len()));
    }
    for name in &case.golden_files {
        if !names.contains(name) {
            names.push(name.clone());
        }
    }
    Ok(names)
}
