//! Grades a whole class, and writes what its teacher reads.
//!
//! The [`inbox`] lists what was handed in, and the [`roster`] says whose it is. [`marking`] gives each
//! student a [`Mark`], from the [`store`] while its [`key`] holds and otherwise from the grader. The
//! marks alone then make [`grades`], the [`page`] and the [`worksheet`], so those come out the same
//! however the work was split or interrupted.

#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grades;
mod inbox;
mod key;
mod mark;
mod marking;
mod mistakes;
mod moodle;
mod page;
mod roster;
mod shard;
mod store;
mod summary;
mod workers;
mod worksheet;

use std::path::Path;

use anyhow::{Result, ensure};

use super::exercise::Origin;
use super::grade::{Grader, Options};
use super::run::Stop;
use inbox::Inbox;
use mark::Mark;
use marking::Marking;
pub use shard::Shard;
use store::Store;
use summary::Summary;
use worksheet::Worksheet;

pub struct Request<'a> {
    pub exercise: Origin,
    pub options: Options,
    pub submissions: &'a Path,
    pub out: &'a Path,
    pub worksheet: Option<&'a Path>,
    pub shard: Option<Shard>,
    pub jobs: usize,
}

/// Whatever is wrong with the request itself is an error before any student is graded.
pub fn grade(request: Request, stop: &Stop) -> Result<Summary> {
    let own = [Some(request.out), request.worksheet];
    let own = Vec::from_iter(own.into_iter().flatten().chain(request.exercise.folder()));
    let (inbox, entries) = Inbox::open(request.submissions, &own)?;
    let mut students = roster::students(entries);
    ensure!(
        !students.is_empty(),
        "{} holds no submissions",
        request.submissions.display()
    );
    let worksheet = request.worksheet.map(Worksheet::read).transpose()?;
    let inputs = [Some(request.submissions), request.worksheet];
    let inputs = Vec::from_iter(inputs.into_iter().flatten());
    let store = Store::create(request.out, &inputs)?;
    let secrets = [&inputs[..], &[request.out]].concat();
    let grader = Grader::new(request.exercise, request.options, &secrets, stop.clone())?;
    let marking = Marking {
        keys: key::Keys::new(&grader, request.submissions)?,
        grader: &grader,
        inbox: &inbox,
        store: &store,
        stop,
    };

    if let Some(shard) = request.shard {
        students = shard.slice(students);
    }
    let (marks, reused) = marking.mark_all(&students, request.jobs)?;
    let written = match request.shard {
        Some(_) => vec![store.results()],
        None => write_reports(&marks, &grader, worksheet.as_ref(), &store)?,
    };
    Ok(Summary::new(&marks, reused, written))
}

/// Gives the paths to show the teacher.
fn write_reports(
    marks: &[Mark],
    grader: &Grader,
    worksheet: Option<&Worksheet>,
    store: &Store,
) -> Result<Vec<std::path::PathBuf>> {
    let page = page::render(&grader.exercise.name, marks, grader.options.lang);
    let mut written = vec![
        store.write(store::PAGE, page.as_bytes())?,
        store.write(store::GRADES, grades::render(marks).as_bytes())?,
        store.write_feedback(marks)?,
    ];
    match worksheet {
        Some(worksheet) => {
            let filled = worksheet.fill(marks);
            written.push(store.write(store::WORKSHEET, &filled.bytes)?);
            filled.warnings.iter().for_each(|text| super::warn(text));
        }
        None => store.warn_of_old_worksheet(),
    }
    Ok(written)
}
