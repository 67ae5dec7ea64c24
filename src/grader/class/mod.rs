//! Grades a whole class, and writes what its teacher reads.
//!
//! The [`inbox`] lists what was handed in, the [`roster`] says whose it is, and [`Sheet`] which exercise
//! each file is for. [`grading`] gives each student a standing in each exercise, from the [`store`] while
//! its [`fingerprint`] holds and otherwise from the grader. The [`gradebook`] of those alone then makes
//! [`grades`], the [`page`] and the [`worksheet`], so they come out the same however the work was split or
//! interrupted.

mod advice;
mod attempts;
mod canvas;
mod code;
mod deliveries;
mod fingerprint;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod gradebook;
mod grades;
mod grading;
mod inbox;
mod key;
mod mistakes;
mod moodle;
mod page;
mod roster;
mod shard;

mod store;
mod student_result;
mod summary;
mod worksheet;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use advice::Advice;
pub use deliveries::Deliveries;
use fingerprint::Fingerprints;
use gradebook::{Column, Gradebook};
use grading::{ExerciseGrader, Grading};
use inbox::Inbox;
use key::Keys;
pub use shard::Shard;
use store::Store;
use summary::Summary;
use worksheet::Worksheet;

use crate::grader::exercise::Origin;
use crate::grader::grading::advice::KeysToTry;
use crate::grader::grading::check::{Grader, Options};
use crate::grader::model::{Context, Result, ensure};
use crate::grader::sandbox::Stop;
use crate::grader::sheet::{Sheet, ensure_fit};
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;
use crate::grader::workers::locked;

pub struct Request<'a> {
    /// The exercises to grade: at least one, and several for a sheet.
    pub exercises: Vec<Origin>,
    /// The paths that those were given by. One that is a sheet's may lie among the submissions.
    pub sheets: &'a [PathBuf],
    pub options: Options,
    pub submissions: &'a Path,
    pub out: &'a Path,
    pub worksheet: Option<&'a Path>,
    pub shard: Option<Shard>,
    pub jobs: usize,
}

/// Whatever is wrong with the request itself is an error before any student is graded.
pub fn grade(request: Request, stop: &Stop, warnings: &Warnings) -> Result<Summary> {
    let folders = Vec::from_iter(request.exercises.iter().filter_map(Origin::folder));
    let is_a_sheet = |path: &&Path| folders.iter().any(|folder| folder.parent() == Some(path));
    let sheets = Vec::from_iter(
        request
            .sheets
            .iter()
            .map(PathBuf::as_path)
            .filter(is_a_sheet),
    );
    let own = [Some(request.out), request.worksheet].into_iter().flatten();
    let own = Vec::from_iter(
        own.chain(folders.iter().copied())
            .chain(sheets.iter().copied()),
    );
    let is_sheet = request.exercises.len() > 1;
    let (inbox, entries) = Inbox::open(request.submissions, &own, is_sheet, warnings)?;
    let mut students = roster::students(entries);
    ensure!(
        !students.is_empty(),
        "{} holds no submissions",
        request.submissions.display()
    );
    let worksheet = request
        .worksheet
        .map(|path| Worksheet::read(path, warnings))
        .transpose()?;
    let inputs = [Some(request.submissions), request.worksheet];
    let inputs = Vec::from_iter(inputs.into_iter().flatten());
    let reports = match (request.shard, &worksheet) {
        (Some(_), _) => &[][..],
        (None, None) => &[store::PAGE, store::GRADES],
        (None, Some(_)) => &[store::PAGE, store::GRADES, store::WORKSHEET],
    };
    let names = distinct_names(&request.exercises)?;
    let store = Store::create(request.out, &names, &inputs, reports, &students, warnings)?;
    let secrets = [&inputs[..], &[request.out], &folders, &sheets].concat();
    let mut graders = Vec::new();
    for origin in request.exercises.iter().cloned() {
        let options = request.options.clone();
        let mut grader = Grader::new(origin, options, &secrets, stop.clone(), warnings)?;
        let place = || format!("exercise {}", grader.exercise.name);
        grader
            .validate_reference(request.jobs)
            .with_context(place)?;
        grader.keys_to_try = KeysToTry::of(&grader.exercise);
        grader.is_for_teacher = true;
        graders.push(grader);
    }
    let weight = |grader: &Grader| grader.exercise.settings.weight;
    if is_sheet {
        ensure_fit(graders.iter().map(|grader| &grader.exercise))?;
    }

    if let Some(shard) = request.shard {
        students = shard.slice(students);
    }
    let grading = grading(&graders, request.submissions, &inbox, &store)?;
    let standings = grading.grade_all(&students, request.jobs)?;
    let column = |(grader, standings): (&Grader, _)| Column {
        name: plain::text(&grader.exercise.name),
        weight: weight(grader),
        standings,
    };
    let columns = graders.iter().zip(standings).map(column).collect();
    let book = Gradebook::new(&students, columns, request.options.lang);
    let doubts = book.columns.iter().flat_map(summary::doubts);
    doubts.for_each(|text| warnings.add(text));
    summary::unmatched(&locked(&grading.unmatched))
        .into_iter()
        .chain(summary::misnumbered(&book))
        .for_each(|text| warnings.add(text));
    let written = match request.shard {
        Some(_) => vec![store.results()],
        None => {
            let names = write_reports(&book, worksheet.as_ref(), &store, warnings)?;
            names.iter().map(|name| request.out.join(name)).collect()
        }
    };
    let advise = |(grader, column): (&Grader, &Column)| {
        Advice::new(&column.standings, grader.keys_to_try.names())
    };
    let advice = Vec::from_iter(graders.iter().zip(&book.columns).map(advise));
    Ok(Summary::new(&book, &advice, &written)?)
}

/// The exercises' names. They must differ even ignoring case, since each names a column and a folder.
fn distinct_names(exercises: &[Origin]) -> Result<Vec<String>> {
    let names = Vec::from_iter(exercises.iter().map(Origin::name));
    let mut seen = HashSet::new();
    for name in &names {
        ensure!(
            seen.insert(roster::folded(name)),
            "two exercises are called {name}; give each folder a name of its own"
        );
    }
    Ok(names)
}

fn grading<'a>(
    graders: &'a [Grader],
    submissions: &Path,
    inbox: &'a Inbox,
    store: &'a Store,
) -> Result<Grading<'a>> {
    let mut exercises = Vec::new();
    for grader in graders {
        exercises.push(ExerciseGrader {
            grader,
            fingerprints: Fingerprints::new(grader, submissions)?,
            keys: Keys::new(grader)?,
        });
    }
    let is_sorted = graders.len() > 1 || graders[0].exercise.settings.globs.is_some();
    let mut sheet = is_sorted.then(|| Sheet::new(graders)).transpose()?;
    sheet
        .iter_mut()
        .for_each(|sheet| sheet.is_by_globs = graders.len() == 1);
    Ok(Grading {
        exercises,
        sheet,
        unmatched: Default::default(),
        inbox,
        store,
    })
}

/// Returns the names under `--out` to show the teacher.
fn write_reports(
    book: &Gradebook,
    worksheet: Option<&Worksheet>,
    store: &Store,
    warnings: &Warnings,
) -> Result<Vec<&'static str>> {
    let (page, grades) = (page::render(book), grades::render(book));
    let mut reports = vec![
        (store::PAGE, page.as_bytes()),
        (store::GRADES, grades.as_bytes()),
    ];
    let mut shown = vec![store::PAGE, store::GRADES, store::FEEDBACK];
    let filled = worksheet.map(|worksheet| worksheet.fill(&book.totals));
    match &filled {
        Some(filled) => {
            reports.push((store::WORKSHEET, &filled.bytes));
            shown.push(store::WORKSHEET);
            for text in &filled.warnings {
                warnings.add(text);
            }
        }
        None => store.warn_of_old_worksheet(warnings),
    }
    store.write_reports(&reports, &book.totals)?;
    Ok(shown)
}
