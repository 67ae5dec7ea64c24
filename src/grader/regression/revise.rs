//! Holds a run to the files of its case, and works out what each file that is wrong would have to become.
//!
//! The judge is that of grading. What differs is the case that it is given: see [`guarded`].

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::pieces::Edit;
use super::revision::{Finding, Revision, Topic};
use crate::grader::compare::Matcher;
use crate::grader::disk::read;
use crate::grader::exercise::after_suffix;
use crate::grader::grading::Judge;
use crate::grader::grading::evidence::Stream;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{CALL_RESULT, Case, Context, End, Result, Status};
use crate::grader::runner::reference::{AuthoringContext, Flaw};
use crate::grader::runner::{Left, Observed};
use crate::grader::text;

/// How much of what a program does is held to the case's files.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Stdout, the exit code, and the stderr and files that already have a golden.
    Listed,
    /// That, a stderr with no golden, and every file that the program makes, changes or deletes.
    Everything,
}

/// What is to become of the goldens of stdout.
pub enum Stdout {
    /// If no golden is right, the one nearest to the output changes.
    Nearest,
    /// If no golden is right, the first changes, and the alternatives stay.
    First,
    /// The goldens are replaced by these outputs.
    All(Vec<Vec<u8>>),
}

/// Runs each case once, and returns all that differs from its files. Each has its random seed, as in grading.
pub fn test(context: &AuthoringContext, folder: &Path) -> Result<Vec<Finding>> {
    let cases: Vec<_> = context.exercise.cases().collect();
    context.each(&cases, |oracle, &case| {
        let try_with = |script: &Case| {
            let observed = oracle
                .observe_everything(&seeded(script))
                .with_context(|| format!("case {}", case.name))?;
            revise(folder, case, observed, Stdout::Nearest, Scope::Everything)
        };
        case.try_either_script(try_with, Finding::size)
    })
}

/// `case` with its seed fixed, even if it stores none.
pub(super) fn seeded(case: &Case) -> Case {
    let mut case = case.clone();
    case.input.stored_seed = Some(case.input.seed());
    case
}

/// `case` as its author holds a program to it. Every byte counts, apart from the masks, whatever the exercise forgives
/// a student. Stderr must be `stderr`, and each given file that is `left` and has no golden must be unchanged.
fn guarded(case: &Case, stderr: &[u8], left: &Left) -> Case {
    let comparison = case.comparison.only_masks_and(Matcher::Exact);
    let exactly = |golden: &[u8]| comparison.expect(golden.into(), b"");
    let given = case.input.files.contents.iter();
    let files = given
        .filter(|(name, _)| left.contains_key(*name))
        .chain(case.files_left());
    Case {
        expected: case.goldens().into_iter().map(exactly).collect(),
        stderr: Some(exactly(stderr)),
        after: files
            .map(|(name, golden)| (name.clone(), exactly(golden)))
            .collect(),
        ..Case::default()
    }
}

/// Compares one run with the files of `case`, which lie in `folder`.
pub fn revise(
    folder: &Path,
    case: &Case,
    mut observed: Observed,
    stdout: Stdout,
    scope: Scope,
) -> Result<Finding> {
    let End::Exited(code) = observed.run.end else {
        return Ok(Finding {
            flaw: Some(Flaw::Ended(observed.run.end, observed.run.stderr)),
            ..Finding::default()
        });
    };
    let stored = |suffix| read(&folder.join(format!("{}.{suffix}", case.name)));
    let (stored_stderr, mut stored_deleted) = (stored("err")?, stored("deleted")?);
    stored_deleted.take_if(|_| scope == Scope::Listed);
    // A golden that only names an uncaught error asks for no more than that.
    let summary = |stderr: &[u8]| Some(Uncaught::of(stderr).filter(|_| code != 0)?.0.summary());
    if let (Some(golden), Some(error)) = (&stored_stderr, summary(&observed.run.stderr))
        && (*golden == error || scope == Scope::Listed && summary(golden) == Some(error))
    {
        observed.run.stderr.clone_from(golden);
    }
    let expected_stderr = stored_stderr.as_deref().unwrap_or_default();
    let guarded = guarded(case, expected_stderr, &observed.files);
    let wrong = Judge::default().wrong_streams(&guarded, &observed);
    let file = |suffix: &str, topic, stored: Option<&[u8]>, new| {
        Revision::new(case, format!("{}.{suffix}", case.name), topic, stored, new)
    };
    let mut compared = usize::from(stored_stderr.is_some())
        + usize::from(stored_deleted.is_some())
        + case.after.len();
    compared += match &stdout {
        Stdout::All(_) => case.expected.len(),
        _ => case.expected.len().min(1),
    };
    let is_right = !wrong.contains(&Stream::Stdout);
    let mut revisions = revise_stdout(case, stdout, observed.run.stdout, is_right);
    if !case.status.accepts(observed.run.end) {
        let (stored, new) = (stored("status")?, Status::Code(code).to_file());
        compared += usize::from(stored.is_some());
        let topic = Topic::Status {
            was: case.status,
            is: code,
        };
        revisions.push(file("status", topic, stored.as_deref(), new));
    }
    if wrong.contains(&Stream::Stderr) {
        let stays_if_empty = scope == Scope::Listed && case.stderr.is_some();
        let new = Some(observed.run.stderr).filter(|new| stays_if_empty || !new.is_empty());
        revisions.push(file("err", Topic::Stderr, stored_stderr.as_deref(), new));
    }
    if scope == Scope::Everything {
        revisions.extend(revise_deleted(case, stored_deleted, &observed.files));
    }
    let names: BTreeSet<_> = case.after.keys().chain(observed.files.keys()).collect();
    for name in names {
        let new = observed.files.get(name);
        let stored = case.after.get(name).map(|expected| &expected.golden[..]);
        let old = guarded.after.get(name).map(|expected| &expected.golden[..]);
        let topic = match (old, new) {
            (None, _) => Topic::Made(name.clone()),
            (_, None) if case.input.files.contents.contains_key(name) => {
                Topic::Deleted(name.clone())
            }
            (_, None) => Topic::NotMade(name.clone()),
            _ if !wrong.contains(&Stream::File(name.clone())) => continue,
            _ if name == CALL_RESULT => Topic::Value,
            _ => Topic::Contents,
        };
        // With no golden, a change is shown against the file that the program was given.
        revisions.push(Revision {
            stored: stored.map(Into::into),
            ..file(&after_suffix(name), topic, old, new.cloned())
        });
    }
    let unchanged = compared - revisions.iter().filter(|one| one.stored.is_some()).count();
    Ok(Finding {
        flaw: None,
        revisions,
        unchanged,
    })
}

/// `is_right` says that `output` passes one of the goldens.
fn revise_stdout(case: &Case, stdout: Stdout, output: Vec<u8>, is_right: bool) -> Vec<Revision> {
    let (masks, files) = (&case.comparison.masks, case.golden_files.iter().cloned());
    let mut goldens: BTreeMap<_, _> = files.zip(case.goldens()).collect();
    let revision = |name: String, stored: Option<&[u8]>, new: Vec<u8>| {
        // A call that prints nothing has an empty golden, and no file for it.
        let topic = if stored.is_some() || case.is_a_silent_call() && !case.expected.is_empty() {
            Topic::Stdout
        } else {
            Topic::MoreGoldens
        };
        Revision::new(case, name, topic, stored, Some(new))
    };
    let mut revisions = Vec::new();
    match stdout {
        Stdout::All(outputs) => {
            for (index, output) in outputs.into_iter().enumerate() {
                let name = case.golden_name(index);
                let stored = goldens.remove(&name);
                if !stored.is_some_and(|old| masks.equate(old, &output)) {
                    revisions.push(revision(name, stored, output));
                }
            }
            let stale =
                |(name, old)| Revision::new(case, name, Topic::FewerGoldens, Some(old), None);
            revisions.extend(goldens.into_iter().map(stale));
        }
        _ if is_right => {}
        Stdout::Nearest if goldens.len() > 1 => {
            let each = case
                .golden_files
                .iter()
                .map(|name| revision(name.clone(), Some(goldens[name]), output.clone()));
            revisions.extend(each.min_by_key(Revision::distance));
        }
        _ => {
            let name = case.golden_name(0);
            revisions.push(revision(name.clone(), goldens.remove(&name), output));
        }
    }
    revisions
}

/// The revision of `NAME.deleted`, in which each name that comes onto the list or leaves it is an edit.
fn revise_deleted(case: &Case, stored: Option<Vec<u8>>, left: &Left) -> Option<Revision> {
    let list = text::read(stored.as_deref().unwrap_or_default());
    let is_a_name = |line: &&str| !line.trim().is_empty();
    let listed: BTreeSet<_> = list.lines().filter(is_a_name).collect();
    let given = case.input.files.contents.keys().map(String::as_str);
    let gone: BTreeSet<_> = given.filter(|&name| !left.contains_key(name)).collect();
    let (mut old, mut new, mut edits) = (Vec::new(), Vec::new(), Vec::new());
    for &file in listed.union(&gone) {
        let append = |list: &mut Vec<u8>, has_it: bool| {
            let start = list.len();
            list.extend(file.bytes().chain([b'\n']).filter(|_| has_it));
            start..list.len()
        };
        let edit = Edit {
            old: append(&mut old, listed.contains(file)),
            new: append(&mut new, gone.contains(file)),
        };
        if edit.old.is_empty() {
            edits.push((Topic::Deleted(file.into()), edit));
        } else if edit.new.is_empty() {
            edits.push((Topic::NotDeleted(file.into()), edit));
        }
    }
    (!edits.is_empty()).then(|| Revision {
        name: format!("{}.deleted", case.name),
        stored,
        old: old.into(),
        new: new.into(),
        is_to_go: gone.is_empty(),
        step: None,
        edits,
    })
}
