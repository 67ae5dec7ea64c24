//! Grades a whole class, and writes what its teacher reads.
//!
//! The [`inbox`] lists what was handed in, the [`roster`] says whose it is, and `sheet` which exercise
//! each file is for. [`grading`] gives each student a standing in each exercise, from the [`store`] while
//! its [`fingerprint`] holds and otherwise from the grader. The [`session`] applies the teacher's [`adjustments`] to
//! those, and makes a [`view`] of the class. That alone then makes [`grades`], the [`page`] and the [`worksheet`], so
//! they come out the same however the work was split or interrupted. With `--serve`, [`serve`] does so again after each
//! [`change`].

mod adjustments;
mod advice;
mod attempts;
mod canvas;
mod change;
mod code;
mod deliveries;
mod doubts;
mod fingerprint;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod gradebook;
mod grades;
mod grading;
mod history;
mod inbox;
mod key;
mod marking;
mod mistakes;
mod moodle;
mod page;
mod queue;
mod roster;
mod serve;
mod session;
mod shard;
mod store;
mod student_result;
mod summary;
mod table;
mod view;
mod warnings;
mod work;
mod worksheet;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use adjustments::{Adjustments, Names};
pub use deliveries::Deliveries;
use gradebook::Column;
use grading::{Grading, named_files};
use session::Session;
pub use shard::Shard;
use store::Store;
use worksheet::Worksheet;

use crate::grader::exercise::Origin;
use crate::grader::grading::advice::KeysToTry;
use crate::grader::grading::check::{Grader, Options};
use crate::grader::model::{Context, Result, ensure};
use crate::grader::sandbox::Stop;
use crate::grader::sheet::ensure_fit;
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
    /// The assignment to fill in, if the worksheet is Canvas's.
    pub column: Option<&'a str>,
    pub shard: Option<Shard>,
    pub serves: bool,
    pub jobs: usize,
}

/// Whatever is wrong with the request itself is an error before any student is graded. `say` shows the summary,
/// and the address of the page if it is served.
pub fn grade(
    request: Request,
    stop: &Stop,
    warnings: &Warnings,
    say: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    // The folders of the exercises, and of their sheets.
    let mut folders: Vec<_> = request
        .exercises
        .iter()
        .filter_map(Origin::folder)
        .collect();
    for sheet in request.sheets {
        if folders.iter().any(|folder| folder.parent() == Some(sheet)) {
            folders.push(sheet);
        }
    }
    let own = [&[request.out], request.worksheet.as_slice(), &folders].concat();
    let is_sheet = request.exercises.len() > 1;
    let mut students = Deliveries::open(request.submissions, &own, is_sheet, warnings)?.students;
    let worksheet = request
        .worksheet
        .map(|path| Worksheet::read(path, request.column, warnings))
        .transpose()?;
    let inputs = [&[request.submissions], request.worksheet.as_slice()].concat();
    let reports = match (request.shard, &worksheet) {
        (Some(_), _) => &[][..],
        (None, None) => &[store::PAGE, store::GRADES],
        (None, Some(_)) => &[store::PAGE, store::GRADES, store::WORKSHEET],
    };
    let names = distinct_names(&request.exercises)?;
    let store = Store::create(request.out, &names, &inputs, reports, &students, warnings)?;
    let _lock = store::lock(&store.results(), request.serves)?;
    let exercises: Vec<_> = names.iter().map(|name| plain::text(name)).collect();
    let names = Names {
        students: &students,
        exercises: &exercises,
    };
    let named = named_files(&Adjustments::read(request.out, names)?);
    let secrets = [&inputs[..], &[request.out], &folders].concat();
    let graders = graders(&request, &secrets, stop, warnings)?;
    let grading = Grading::new(&graders, request.submissions, named, &store)?;

    if let Some(shard) = request.shard {
        students = shard.slice(students);
    }
    let standings = grading.grade_all(&students, request.jobs)?;
    let mut columns = Vec::new();
    for ((grader, name), standings) in graders.iter().zip(&exercises).zip(standings) {
        columns.push(Column {
            name: name.clone(),
            exercise: &grader.exercise,
            standings,
        });
    }
    let session = Session {
        grading,
        names: Names {
            students: &students,
            exercises: &exercises,
        },
        columns,
        history: store.history(),
        worksheet: worksheet.as_ref(),
        lang: request.options.lang,
        jobs: request.jobs,
    };
    report(session, &request, stop, warnings, say)
}

/// Writes the reports and says the summary, and then serves the page if that is asked for.
fn report(
    mut session: Session,
    request: &Request,
    stop: &Stop,
    warnings: &Warnings,
    say: impl Fn(&str) -> Result<()>,
) -> Result<()> {
    let mut view = match request.shard {
        Some(_) => session.view_of_shard()?,
        None => session.view()?,
    };
    for text in warnings::of_class(&view, &locked(&session.grading.unmatched)) {
        warnings.add(text);
    }
    let mut written = vec![store::RESULTS];
    if request.shard.is_none() {
        session.write_reports(&view, true, warnings)?;
        written = vec![store::PAGE, store::GRADES, store::FEEDBACK];
        written.extend(request.worksheet.map(|_| store::WORKSHEET));
    }
    let written: Vec<_> = written.iter().map(|name| request.out.join(name)).collect();
    let mut advice = Vec::new();
    for (own, column) in session.grading.exercises.iter().zip(&view.book.columns) {
        advice.push(advice::text(column, &own.grader.keys_to_try));
    }
    let summary = summary::text(&view, &advice, &written)?;
    if request.serves {
        if let Err(failure) = summary::ensure_complete(&view) {
            warnings.add(failure.to_string());
        }
        let announce = |address: &str| {
            say(&format!(
                "{summary}Mark at {address} and stop with Ctrl-C\n"
            ))
        };
        view = serve::serve(session, view, stop, announce)?;
    } else {
        say(&summary)?;
    }
    Ok(summary::ensure_complete(&view)?)
}

/// Loads each exercise, and tries its reference. Students' programs cannot read the `secrets`.
fn graders(
    request: &Request,
    secrets: &[&Path],
    stop: &Stop,
    warnings: &Warnings,
) -> Result<Vec<Grader>> {
    let mut graders = Vec::new();
    for origin in request.exercises.iter().cloned() {
        let options = request.options.clone();
        let mut grader = Grader::new(origin, options, secrets, stop.clone(), warnings)?;
        let place = || format!("exercise {}", grader.exercise.name);
        grader
            .validate_reference(request.jobs)
            .with_context(place)?;
        grader.keys_to_try = KeysToTry::of(&grader.exercise);
        grader.is_for_teacher = true;
        graders.push(grader);
    }
    if graders.len() > 1 {
        ensure_fit(graders.iter().map(|grader| &grader.exercise))?;
    }
    Ok(graders)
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
