//! Gives each student a standing in each exercise: the stored one while its key holds, or else a new one.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::anyhow;

use super::adjustments::{Adjustments, Marks};
use super::fingerprint::Fingerprints;
use super::inbox;
use super::key::{self, Cause};
use super::roster::Student;
use super::store::Store;
use super::student_result::{Grade, StudentResult};
use super::work::Work;
use crate::grader::grading::check::Grader;
use crate::grader::model::{Error, Result, Stopped};
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::{Share, Sheet, Sorted};
use crate::grader::submission::gather::{Scope, gather};
use crate::grader::workers;

/// The file that the teacher wants graded, by the student's name and the exercise's place.
pub type NamedFiles = BTreeMap<(String, usize), String>;

pub struct Grading<'a> {
    pub exercises: Vec<Fingerprints<'a>>,
    sheet: Sheet<'a>,
    /// A delivery's files are sorted among the exercises. Otherwise all of them are for the only one.
    is_sorted: bool,
    pub named: NamedFiles,
    /// By a student's name, their programs that are graded for no exercise.
    pub unmatched: Mutex<BTreeMap<String, Vec<String>>>,
    pub store: &'a Store,
}

pub fn named_files(adjustments: &Adjustments) -> NamedFiles {
    let mut named = NamedFiles::new();
    for (slot, mark) in &adjustments.marks {
        if let Some(exercise) = slot.exercise.filter(|_| !mark.file.is_empty()) {
            let student = adjustments.names.students[slot.student].name.clone();
            named.insert((student, exercise), mark.file.clone());
        }
    }
    named
}

impl<'a> Grading<'a> {
    pub fn new(
        graders: &'a [Grader],
        submissions: &Path,
        named: NamedFiles,
        store: &'a Store,
    ) -> Result<Self> {
        let exercises = graders
            .iter()
            .map(|own| Fingerprints::new(own, submissions));
        Ok(Self {
            exercises: exercises.collect::<Result<_>>()?,
            sheet: Sheet::new(graders)?,
            is_sorted: graders.len() > 1 || graders[0].exercise.settings.globs.is_some(),
            named,
            unmatched: Mutex::default(),
            store,
        })
    }

    /// Grades the class. Returns a list for each exercise, with the results in the order of `students`.
    pub fn grade_all<'s>(
        &self,
        students: &'s [Student],
        jobs: usize,
    ) -> Result<Vec<Vec<StudentResult<'s>>>> {
        let stop = &self.exercises[0].grader.host.stop;
        // Knowing first how few are left lets a late delivery have every core.
        let recall = |student: &Student, _| self.recall(student);
        let stored = workers::map("Reading", students, jobs, stop, recall)?;
        let lacking = |(student, stored): (_, &Vec<Result<_, _>>)| {
            let places = Vec::from_iter((0..stored.len()).filter(|&at| stored[at].is_err()));
            (!places.is_empty()).then_some((student, places))
        };
        let pending = Vec::from_iter(students.iter().zip(&stored).filter_map(lacking));
        let grade =
            |(student, places): &(&Student, Vec<_>), cores| self.grade(student, places, cores);
        let fresh = workers::map("Grading", &pending, jobs, stop, grade)?;

        let mut fresh = fresh.into_iter().flatten();
        let mut columns = Vec::from_iter(self.exercises.iter().map(|_| Vec::new()));
        for (student, stored) in students.iter().zip(stored) {
            for (column, stored) in columns.iter_mut().zip(stored) {
                let made = stored.as_ref().err().copied();
                let grade = stored.ok().map(Arc::new).map(Ok).or_else(|| fresh.next());
                column.extend(grade.map(|grade| StudentResult {
                    student,
                    grade,
                    made,
                    marks: Marks::default(),
                }));
            }
        }
        Ok(columns)
    }

    /// Loads a student's stored grade for each exercise, or else the reason why it must be graded again.
    fn recall(&self, student: &Student) -> Result<Vec<Result<Grade, Cause>>> {
        let places = Vec::from_iter(0..self.exercises.len());
        if !self.store.has_any(student) {
            return Ok(places.iter().map(|_| Err(Cause::Absent)).collect());
        }
        self.with_work(student, &places, |place, work| {
            // Whatever keeps the files from being read is met again, and reported, in grading.
            let (stored, work) = match (self.store.load(student, place), work) {
                (Ok(stored), Ok(work)) => (stored, work),
                (stored, _) => return Ok(Err(stored.err().unwrap_or(Cause::Submission))),
            };
            if let Some(cause) = key::change(&stored.key, &work.key) {
                return Ok(Err(cause));
            }
            // A namesake's arrival lengthens a name.
            if stored.student != student.name {
                self.store
                    .save(student, place, &stored.key, &stored.report)?;
            }
            Ok(Ok(work.into_grade(stored.report)))
        })
    }

    /// Grades a student's work for each exercise in `places`, whatever is stored. An inner error is why they have no grade
    /// in it. The outer one stops the class.
    pub fn grade(
        &self,
        student: &Student,
        places: &[usize],
        cores: usize,
    ) -> Result<Vec<Result<Arc<Grade>, String>>> {
        self.with_work(student, places, |place, work| {
            match work.and_then(|work| Ok((work.examine(cores)?, work))) {
                Ok((report, work)) => {
                    // A result that the deadline cut short counts today, and is not reused.
                    let key = if report.is_cut_short { "" } else { &work.key };
                    self.store.save(student, place, key, &report)?;
                    Ok(Ok(Arc::new(work.into_grade(report))))
                }
                Err(error @ Error::Stopped(Stopped::Signal(_))) => Err(error),
                Err(error) => {
                    self.exercises[place].grader.host.stop.check()?;
                    self.store.forget(student, place)?;
                    Ok(Err(format!("{error:#}")))
                }
            }
        })
    }

    /// Unpacks the student's delivery once, and gives `take` their work for each exercise in `places`.
    fn with_work<T>(
        &self,
        student: &Student,
        places: &[usize],
        take: impl Fn(usize, Result<Work>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let open = || -> Result<_> {
            let scratch = Scratch::new(&self.exercises[0].grader.host.warnings)?;
            Ok((self.works(student, places, &scratch)?, scratch))
        };
        let places = places.iter().copied();
        match open() {
            Ok((works, _scratch)) => places.zip(works).map(|(at, work)| take(at, work)).collect(),
            Err(error @ Error::Stopped(_)) => Err(error),
            Err(error) => places
                .map(|at| take(at, Err(Error::Machine(anyhow!("{error}")))))
                .collect(),
        }
    }

    /// The outer error is that of the whole delivery.
    fn works(
        &self,
        student: &Student,
        places: &[usize],
        scratch: &Scratch,
    ) -> Result<Vec<Result<Work<'a>>>> {
        let (first, is_sheet) = (self.exercises[0].grader, self.exercises.len() > 1);
        let allowed = first.allowed_languages().filter(|_| !is_sheet);
        let scope = if self.is_sorted {
            Scope::Sheet
        } else {
            Scope::Program
        };
        let open = || -> Result<_> {
            let path = inbox::stage(&student.parts, scratch)?;
            let folder = first.exercise.origin.folder();
            Ok((gather(scope, &path, folder, allowed, scratch)?, path))
        };
        let (entries, whole) = match open() {
            Ok((entries, path)) => (entries, Ok(path)),
            Err(error) => (Vec::new(), Err(error.into_rejection()?)),
        };
        let is_canvas = student.canvas.is_some();
        let sorted = Sorted::new(&self.sheet, entries.clone(), is_canvas, is_sheet, scratch)?;
        let named = |place| self.named.get(&(student.name.clone(), place));
        let named_share = |place| sorted.named(place, named(place)?);
        if is_sheet {
            let mut unmatched = sorted.unmatched();
            for share in (0..self.exercises.len()).filter_map(named_share) {
                unmatched.retain(|name| share.files.iter().all(|own| own.shown() != *name));
            }
            if !unmatched.is_empty() {
                workers::locked(&self.unmatched).insert(student.name.clone(), unmatched);
            }
        }
        let programs = sorted.programs();
        let one = |&place: &usize| {
            let chosen = named_share(place);
            let lacks_named_file = named(place).is_some() && chosen.is_none();
            let found = || (self.is_sorted && whole.is_ok()).then(|| sorted.share(place));
            let (path, share) = match chosen.or_else(found) {
                Some(share) => (share.stage(scratch), share),
                None => (
                    whole.clone().map_err(Into::into),
                    Share::of(entries.clone()),
                ),
            };
            let exercise = &self.exercises[place];
            let notes = share.notes(exercise.grader.options.lang);
            let (key, submission) = exercise.key(path, &notes, scratch)?;
            Ok(Work {
                key,
                grader: exercise.grader,
                submission,
                share,
                programs: programs.clone(),
                lacks_named_file,
            })
        };
        Ok(places.iter().map(one).collect())
    }
}
