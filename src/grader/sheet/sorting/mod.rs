//! Sorts the files of a delivery among the exercises of a sheet, so that each is graded by itself.
//!
//! An exercise gets its own files, and those that they use. A change to any other file therefore leaves its result as it is.

mod auditions;
mod named;
mod search;

use std::collections::HashSet;
use std::ops::Range;
use std::sync::OnceLock;

use crate::grader::exercise::Exercise;
use crate::grader::grading::check::Grader;
use crate::grader::model::{Result, ensure, rejection, until_deadline};
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::behaviour::Audition;
use crate::grader::sheet::claim::{self, Names};
use crate::grader::sheet::file::Item;
use crate::grader::sheet::share::{Doubt, Share};
use crate::grader::submission::gather::Entry;

const NAMES_SHOWN: usize = 8;
/// So many programs of one delivery are tried for what they do.
const MOST_TRIED: usize = 30;

/// The exercises of a sheet, ready for any number of deliveries.
pub struct Sheet<'a> {
    graders: &'a [Grader],
    names: Vec<Names>,
    auditions: Vec<OnceLock<Audition>>,
}

pub struct Sorted<'a> {
    sheet: &'a Sheet<'a>,
    files: Vec<Item>,
    /// For each exercise, what was found other than by its globs.
    found: Vec<Found>,
    /// The programs whose number is that of no exercise of the sheet. The teacher has left those out, and need not be told.
    not_set: HashSet<usize>,
}

#[derive(Clone, Default)]
struct Found {
    /// The numbers, among the files, of the programs that could be it.
    programs: Vec<usize>,
    doubt: Option<Doubt>,
}

/// Fails if these exercises cannot be graded together.
pub fn ensure_fit<'a>(exercises: impl Iterator<Item = &'a Exercise> + Clone) -> Result<()> {
    let mut numbers = HashSet::new();
    for number in exercises
        .clone()
        .filter_map(|exercise| exercise.settings.number)
    {
        ensure!(
            numbers.insert(number),
            "two exercises have number = {number}"
        );
    }
    ensure!(
        exercises
            .clone()
            .any(|exercise| exercise.settings.weight > 0.0),
        "every exercise has weight 0"
    );
    Ok(())
}

impl<'a> Sheet<'a> {
    pub fn new(graders: &'a [Grader]) -> Result<Self> {
        let exercises = || graders.iter().map(|grader| &grader.exercise);

        let names = exercises()
            .map(|exercise| Names::of(exercise, exercises()))
            .collect::<anyhow::Result<_>>()?;
        Ok(Self {
            graders,
            names,
            auditions: graders.iter().map(|_| OnceLock::new()).collect(),
        })
    }

    fn with_number(&self, number: u32) -> Option<usize> {
        self.names
            .iter()
            .position(|names| names.number == Some(number))
    }
}

impl<'a> Sorted<'a> {
    /// Unless it `searches`, only globs count, as where `match` picks the file of a single exercise.
    pub fn new(
        sheet: &'a Sheet,
        entries: Vec<Entry>,
        is_from_canvas: bool,
        searches: bool,
        scratch: &Scratch,
    ) -> Result<Self> {
        let paths = Vec::from_iter(entries.iter().map(|entry| &*entry.name));
        let claims = claim::claims(&sheet.names, &paths, is_from_canvas);
        let files = entries
            .into_iter()
            .zip(claims)
            .map(|(entry, claim)| Item::new(entry, claim))
            .collect();
        let mut sorted = Self {
            sheet,
            files,
            found: vec![Found::default(); sheet.names.len()],
            not_set: HashSet::new(),
        };
        if searches && (0..sheet.names.len()).any(|exercise| sorted.is_missing(exercise)) {
            sorted.by_name_and_heading(scratch)?;
            sorted.by_function();
            until_deadline(sorted.by_behaviour())?;
        }
        Ok(sorted)
    }

    fn claimed(&self, exercise: usize) -> impl Iterator<Item = &Item> {
        self.files
            .iter()
            .filter(move |file| file.claim.exercises.contains(&exercise))
    }

    fn is_missing(&self, exercise: usize) -> bool {
        self.found[exercise].programs.is_empty() && self.claimed(exercise).all(Item::is_empty)
    }

    /// The programs that no exercise has. Of several copies, only the first counts.
    fn spare(&self) -> Vec<usize> {
        let is_taken = |at: usize| {
            !self.files[at].claim.exercises.is_empty()
                || self.found.iter().any(|found| found.programs.contains(&at))
        };
        let mut texts = HashSet::<_>::from_iter(
            (0..self.files.len())
                .filter(|&at| is_taken(at))
                .map(|at| &self.files[at].text),
        );
        let is_spare = |&at: &usize| {
            self.files[at].is_program()
                && !self.files[at].is_empty()
                && texts.insert(&self.files[at].text)
        };
        (0..self.files.len()).filter(is_spare).collect()
    }

    /// Whether the teacher should hear that the file or piece `at` is graded for nothing. Of a file that was cut, that is
    /// said of its pieces if some are graded, and else of the file.
    fn is_stray(&self, at: usize) -> bool {
        let file = &self.files[at];
        let graded = self
            .found
            .iter()
            .flat_map(|found| &found.programs)
            .map(|&other| &self.files[other]);
        let same_file = Vec::from_iter(graded.filter(|other| other.entry.name == file.entry.name));
        let is_left = match &file.lines {
            None => same_file.is_empty(),
            Some(own) => {
                let is_apart =
                    |lines: &Range<usize>| lines.end <= own.start || own.end <= lines.start;
                !same_file.is_empty()
                    && (same_file.iter()).all(|other| other.lines.as_ref().is_some_and(is_apart))
            }
        };
        is_left
            && !file.is_empty()
            && !self.not_set.contains(&at)
            && file.claim.exercises.is_empty()
    }

    /// The programs that are graded for no exercise, and that no other file uses.
    pub fn unmatched(&self) -> Vec<String> {
        let used = HashSet::<_>::from_iter(
            (0..self.found.len())
                .flat_map(|exercise| self.share(exercise).files)
                .map(|entry| entry.path),
        );
        let spare = self
            .spare()
            .into_iter()
            .filter(|&at| self.is_stray(at))
            .map(|at| &self.files[at])
            .filter(|file| !used.contains(&file.entry.path));
        spare.take(NAMES_SHOWN).map(Item::shown).collect()
    }

    /// The files for an exercise.
    pub fn share(&self, exercise: usize) -> Share {
        let found = &self.found[exercise];
        if !found.programs.is_empty() {
            let own = Vec::from_iter(found.programs.iter().map(|&at| &self.files[at]));
            let doubt = found
                .doubt
                .clone()
                .filter(|doubt| !matches!(doubt, Doubt::CommentedOut(_)));
            return Share {
                lines: own[0].lines.clone(),
                doubt,
                ..self.with_what_they_use(exercise, own)
            };
        }
        let mut own = Vec::from_iter(self.claimed(exercise));
        // As in any submission, a program outside an archive comes before what is in one.
        let programs = own.iter().filter(|file| file.is_program());
        if let Some(depth) = programs.map(|file| file.entry.depth).min() {
            own.retain(|file| file.entry.depth <= depth);
        }
        if !own.is_empty() {
            return Share {
                doubt: doubt(&own),
                ..self.with_what_they_use(exercise, own)
            };
        }
        let strays = (0..self.files.len())
            .filter(|&at| self.is_stray(at))
            .take(NAMES_SHOWN);
        let strays = Vec::from_iter(strays.map(|at| self.files[at].shown()));
        let (rejection, doubt) = match &found.doubt {
            Some(doubt @ Doubt::CommentedOut(file)) => (
                rejection!(
                    "En {file}, el código de este ejercicio está comentado, así que no se ejecuta. Quita los # o las comillas que lo rodean.",
                    "In {file}, the code of this exercise is commented out, so it does not run. Remove the # marks or the quotes around it."
                ),
                doubt.clone(),
            ),
            _ => (
                self.sheet.names[exercise].missing(self.usual_extension(), &strays),
                Doubt::Missing(strays),
            ),
        };
        Share {
            doubt: Some(doubt),
            rejection: Some(rejection),
            ..Share::default()
        }
    }

    fn usual_extension(&self) -> &str {
        self.files
            .iter()
            .find_map(|file| file.entry.language()?.extensions.first().copied())
            .unwrap_or("py")
    }

    fn with_what_they_use<'s>(&'s self, exercise: usize, mut own: Vec<&'s Item>) -> Share {
        let mut had = HashSet::<_>::from_iter(own.iter().map(|file| &file.name));
        let mut next = 0;
        while let Some(&user) = own.get(next) {
            let (uses, imports) = (
                user.uses(),
                user.custom_imports(&self.sheet.names[exercise]),
            );
            let uses = |other: &Item| {
                let is_alike = other.entry.name.extension() == user.entry.name.extension();
                other.lines.is_none()
                    && (uses(other) || is_alike && imports.contains(&other.entry.stem()))
            };
            let mut used = Vec::from_iter(
                self.files
                    .iter()
                    .filter(|other| !had.contains(&other.name) && uses(other)),
            );
            // Each exercise's folder may have its own `util.py`.
            let beside = HashSet::<_>::from_iter(
                used.iter()
                    .filter(|other| other.entry.folder() == user.entry.folder())
                    .map(|other| &other.name),
            );
            used.retain(|other| {
                other.entry.folder() == user.entry.folder() || !beside.contains(&other.name)
            });
            had.extend(used.iter().map(|file| &file.name));
            own.extend(used);
            next += 1;
        }
        Share::of(own.iter().map(|file| file.entry.clone()).collect())
    }
}

/// What is unclear about the files that an exercise's globs fit.
fn doubt(own: &[&Item]) -> Option<Doubt> {
    let mut programs = Vec::from_iter(own.iter().filter(|file| file.is_program()));
    if programs.iter().any(|file| !file.entry.may_be_draft()) {
        programs.retain(|file| !file.entry.may_be_draft());
    }
    let shared = programs.iter().find(|file| file.claim.exercises.len() > 1);
    if let Some(file) = shared {
        return Some(Doubt::Shared(file.entry.shown()));
    }
    let users = Vec::from_iter(programs.iter().map(|file| (&file.name, file.uses())));
    let mut texts = HashSet::new();
    programs.retain(|file| {
        let mut others = users.iter().filter(|(name, _)| **name != file.name);
        !others.any(|(_, uses)| uses(file)) && texts.insert(&file.text)
    });
    let names = programs.iter().take(NAMES_SHOWN);
    (programs.len() > 1).then(|| Doubt::Several(names.map(|file| file.entry.shown()).collect()))
}
