//! Under free questions, finds those of each golden, and keeps them in a file beside it.
//! Wherever results are read, tells the teacher which texts are not compared.

use super::AuthoringContext;
use crate::grader::compare::{Matcher, Questions, Wordings, key_of, notice};
use crate::grader::disk::Batch;
use crate::grader::exercise::questions_name;
use crate::grader::model::{Case, Result, ensure};
use crate::grader::text::plain;
use crate::grader::text::teacher::first_few;

/// The most prompts and titles that a message lists.
const MOST_SHOWN: usize = 12;

/// Marks the goldens of all the `cases` together, since one may not show which lines vary.
pub fn mark(context: &AuthoringContext, cases: &mut [Case]) -> Result<()> {
    let mut free = Vec::from_iter(cases.iter_mut().filter(|case| case.has_free_questions()));
    if free.is_empty() {
        return Ok(());
    }
    let talks = context.each(&free, |oracle, case| oracle.listen(case))?;
    let heard = talks
        .iter()
        .zip(&free)
        .map(|(talk, case)| (talk, case.goldens()));
    let found = notice(&Vec::from_iter(heard));
    for (case, questions) in free.iter_mut().zip(found) {
        case.set_questions(questions);
    }
    Ok(())
}

/// Adds to `batch` the questions of each golden that it changes, or that has none. A file of questions is left
/// as the teacher has it for as long as its golden stays the same.
pub fn stage(context: &AuthoringContext, batch: &mut Batch) -> Result<()> {
    let (mut cases, mut names) = (Vec::new(), Vec::new());
    let all = context.exercise.cases();
    for old in all.filter(|case| case.has_free_questions()) {
        let (mut case, mut stale) = (old.clone(), Vec::new());
        case.expected.clear();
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

/// Names the texts in the goldens of `cases` that are taken for results and for none, so that the teacher can object.
/// It is an error if there is nothing else in them.
pub fn dress<'a>(cases: impl Iterator<Item = &'a Case>) -> Result<String> {
    let goldens = Vec::from_iter(
        cases
            .filter(|case| case.reads_results())
            .flat_map(|case| &case.expected),
    );
    let key = key_of(goldens.iter().copied(), Wordings::default());
    if key.is_too_varied() {
        return Ok("The goldens have too many different sentences to tell results from prompts, so all their text is compared.\n".into());
    }
    let is_by_results =
        (goldens.iter()).all(|own| matches!(own.comparison.matcher, Matcher::Results));
    if key.counts_turns() && is_by_results {
        return Ok("Only the number of prompts varies, so a program must ask as often as the reference does, in any words.\n".into());
    }
    let dress = key.dress();
    let quoted = |text: &String| format!("\"{}\"", plain::text(text));
    let listed =
        |texts: &[String]| first_few(texts.iter().map(quoted).collect(), MOST_SHOWN).join(", ");
    let shown = listed(&dress);
    ensure!(
        key.has_results() || dress.is_empty(),
        "the reference prints no result, only {shown}, so any program would pass; print one, or set compare = \"exact\" without `questions`"
    );
    let required = if is_by_results {
        key.required()
    } else {
        Vec::new()
    };
    let lists = [
        (
            "Taken for results, which every program must give",
            listed(&required),
        ),
        (
            "Taken for prompts or titles, which students may word freely",
            shown,
        ),
    ];
    let lists = lists.iter().filter(|(_, texts)| !texts.is_empty());
    Ok(lists
        .map(|(title, texts)| format!("{title}: {texts}\n"))
        .collect())
}

/// As [`dress`], for the goldens that the exercise will have after `batch`.
pub fn dress_after(context: &AuthoringContext, batch: &Batch) -> Result<String> {
    let mut cases = Vec::from_iter(
        context
            .exercise
            .cases()
            .filter(|case| case.reads_results())
            .cloned(),
    );
    for case in &mut cases {
        let name = case.golden_name(0);
        case.expected = Vec::from_iter(batch.read(&name)?.map(|golden| case.expect(golden)));
        if let (Some(expected), Some(file)) = (
            case.expected.first_mut(),
            batch.read(questions_name(&name))?,
        ) {
            expected.questions = Questions::from_file(&file, &expected.golden).ok();
        }
    }
    dress(cases.iter())
}
