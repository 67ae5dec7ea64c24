//! Gives each student a standing in each exercise: the stored one while its key holds, or else a new one.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::anyhow;

use super::code;
use super::fingerprint::Fingerprints;
use super::inbox::Inbox;
use super::key::{self, Cause, Keys};
use super::roster::Student;
use super::store::Store;
use super::student_result::{Grade, StudentResult};
use crate::grader::digest::Digest;
use crate::grader::grading::check::Grader;
use crate::grader::model::{Error, Rejection, Report, Result, Stopped};
use crate::grader::sandbox::Scratch;
use crate::grader::sheet::{Share, Sheet, Sorted};
use crate::grader::submission::Submission;
use crate::grader::submission::gather::{Scope, gather_for};
use crate::grader::workers;

pub struct Grading<'a> {
    pub exercises: Vec<ExerciseGrader<'a>>,
    /// `None` if all of a delivery is for the only exercise.
    pub sheet: Option<Sheet<'a>>,
    /// By a student's name, their programs that are graded for no exercise.
    pub unmatched: Mutex<BTreeMap<String, Vec<String>>>,
    pub inbox: &'a Inbox,
    pub store: &'a Store,
}

/// What grades one exercise.
pub struct ExerciseGrader<'a> {
    pub grader: &'a Grader,
    pub fingerprints: Fingerprints<'a>,
    pub keys: Keys,
}

/// What a student handed in for one exercise, ready for the grader.
struct Work<'a> {
    key: String,
    submission: Result<Submission, Rejection>,
    share: Share,
    scratch: &'a Scratch,
}

impl Grading<'_> {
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
        let fresh = workers::map(
            "Grading",
            &pending,
            jobs,
            stop,
            |(student, places), cores| {
                self.with_work(student, places, |place, work| {
                    self.grade(student, place, work, cores)
                })
            },
        )?;

        let mut fresh = fresh.into_iter().flatten();
        let mut columns = Vec::from_iter(self.exercises.iter().map(|_| Vec::new()));
        for (student, stored) in students.iter().zip(stored) {
            for (column, stored) in columns.iter_mut().zip(stored) {
                let made = stored.as_ref().err().copied();
                let grade = stored.ok().map(Ok).or_else(|| fresh.next());
                column.extend(grade.map(|grade| StudentResult {
                    student,
                    grade,
                    made,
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
            Ok(Ok(self.exercises[place].grade_of(stored.report, work)))
        })
    }

    /// The inner error is why this student has no grade. The outer one stops the class.
    fn grade(
        &self,
        student: &Student,
        place: usize,
        work: Result<Work>,
        cores: usize,
    ) -> Result<Result<Grade, String>> {
        let own = &self.exercises[place];
        match work.and_then(|work| Ok((own.examine(&work, cores)?, work))) {
            Ok((report, work)) => {
                // A result that the deadline cut short counts today, and is not reused.
                let key = if report.is_cut_short { "" } else { &work.key };
                self.store.save(student, place, key, &report)?;
                Ok(Ok(own.grade_of(report, work)))
            }
            Err(error @ Error::Stopped(Stopped::Signal(_))) => Err(error),
            Err(error) => {
                own.grader.host.stop.check()?;
                self.store.forget(student, place)?;
                Ok(Err(format!("{error:#}")))
            }
        }
    }

    /// Unpacks the student's delivery once, and gives `take` their work for each exercise in `places`.
    fn with_work<T>(
        &self,
        student: &Student,
        places: &[usize],
        take: impl Fn(usize, Result<Work>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let fail_all = |error: Error| {
            let fail = |&place: &usize| take(place, Err(Error::Machine(anyhow!("{error}"))));
            places.iter().map(fail).collect()
        };
        let first = self.exercises[0].grader;
        let scratch = match Scratch::new(&first.host.warnings) {
            Ok(scratch) => scratch,
            Err(error) => return fail_all(error.into()),
        };
        let opened = self.inbox.stage(&student.parts, &scratch).and_then(|path| {
            let allowed = first
                .allowed_languages()
                .filter(|_| self.exercises.len() == 1);
            let scope = if self.sheet.is_none() {
                Scope::Program
            } else {
                Scope::Sheet
            };
            let entries = gather_for(
                scope,
                &path,
                first.exercise.origin.folder(),
                allowed,
                &scratch,
            )?;
            Ok((path, entries))
        });
        let (whole, entries) = match opened.map_err(Error::into_rejection) {
            Ok((path, entries)) => (Ok(path), entries),
            Err(Ok(rejection)) => (Err(rejection), Vec::new()),
            Err(Err(error)) => return fail_all(error),
        };
        let sheet = self.sheet.as_ref().filter(|_| whole.is_ok());
        let sorted = match sheet
            .map(|sheet| Sorted::new(sheet, entries.clone(), student.canvas.is_some(), &scratch))
            .transpose()
        {
            Ok(sorted) => sorted,
            Err(error @ Error::Stopped(_)) => return Err(error),
            Err(error) => return fail_all(error),
        };
        let unmatched = sorted
            .as_ref()
            .filter(|_| self.exercises.len() > 1)
            .map(Sorted::unmatched);
        if let Some(programs) = unmatched.filter(|programs| !programs.is_empty()) {
            workers::locked(&self.unmatched).insert(student.name.clone(), programs);
        }
        let one = |&place: &usize| {
            let (path, share) = match sorted.as_ref().map(|sorted| sorted.share(place)) {
                None => (
                    whole.clone().map_err(Into::into),
                    Share {
                        files: entries.clone(),
                        ..Share::default()
                    },
                ),
                Some((share, None)) => (share.stage(&scratch), share),
                Some((share, Some(missing))) => (Err(missing.into()), share),
            };
            take(place, self.exercises[place].work(path, share, &scratch))
        };
        places.iter().map(one).collect()
    }
}

impl ExerciseGrader<'_> {
    fn work<'a>(
        &self,
        path: Result<PathBuf>,
        share: Share,
        scratch: &'a Scratch,
    ) -> Result<Work<'a>> {
        let found = path.and_then(|path| Ok((self.fingerprints.of(&path, scratch)?, path)));
        let (fingerprint, submission) = match found {
            Ok((fingerprint, path)) => (fingerprint, Ok(Submission::Path(path))),
            Err(error) => {
                let rejection = error.into_rejection()?;
                (self.fingerprints.of_rejected(&rejection), Err(rejection))
            }
        };
        let mut digest = Digest::default();
        digest
            .add(fingerprint)
            .add(share.notes(self.grader.options.lang).concat());
        Ok(Work {
            key: self.keys.of(&digest.finish()),
            submission,
            share,
            scratch,
        })
    }

    fn examine(&self, work: &Work, cores: usize) -> Result<Report> {
        let mut report = match &work.submission {
            Ok(submission) => self.grader.grade(submission, cores)?,
            Err(rejection) => self.grader.reject(rejection.clone(), work.scratch),
        };
        work.share.annotate(&mut report);
        Ok(report)
    }

    fn grade_of(&self, report: Report, work: Work) -> Grade {
        let built_as = self.grader.exercise.settings.source.as_deref();
        let code = code::read(&Vec::from_iter(&work.share.files), &report, built_as);
        Grade::new(report, code, work.share.doubt)
    }
}
