//! The class while it is served: it follows the teacher's files, and makes the changes that the page asks for.

use std::fs;

use crate::grader::class::adjustments::{self, Mark, Slot};
use crate::grader::class::change::{self, Change, Target};
use crate::grader::class::doubts;
use crate::grader::class::page::{Page, Served};
use crate::grader::class::session::Session;
use crate::grader::class::view::View;
use crate::grader::digest::hash;
use crate::grader::model::{Context, Error, Result};
use crate::grader::warnings::Warnings;

pub struct Live<'a> {
    session: Session<'a>,
    pub view: View<'a>,
    /// A hash of the teacher's files, as they were when `view` was made.
    files: Option<u64>,
    /// Why the reports are behind the teacher's files, if they are.
    problem: Option<String>,
    /// It goes up whenever the page has something new to show.
    pub version: usize,
    /// `index.html` has every student's code, so it is written only when the teacher pauses.
    is_page_behind: bool,
}

/// Why a change was not saved.
pub enum Refusal {
    /// What it would replace is no longer what the form showed.
    Conflict,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl<'a> Live<'a> {
    pub fn new(session: Session<'a>, view: View<'a>) -> Self {
        Self {
            session,
            view,
            files: None,
            problem: None,
            version: 0,
            is_page_behind: false,
        }
    }

    pub fn page(&self) -> Page<'_> {
        let served = Served {
            version: self.version,
            problem: self.problem.clone(),
            kept: self.session.grading.store.kept.adjustments(),
        };
        Page::new(&self.view, Some(served))
    }

    fn hash_of_files(&self) -> u64 {
        let store = self.session.grading.store;
        let wordings = self.view.book.columns.iter();
        let wordings: Vec<_> = wordings
            .map(|own| doubts::read_wordings(own.exercise).ok())
            .collect();
        let adjustments = fs::read(store.out.join(adjustments::FILE_NAME)).ok();
        hash((adjustments, wordings, store.kept.adjustments()))
    }

    /// Brings the view and the reports up to date with the teacher's files. It fails if those cannot be read.
    pub fn follow_files(&mut self) -> Result<()> {
        let files = Some(self.hash_of_files());
        let mut read = Ok(());
        if files != self.files {
            read = self.session.view().map(|view| {
                (self.view, self.files, self.is_page_behind) = (view, files, true);
                self.version += 1;
            });
        } else if self.problem.is_none() {
            return Ok(());
        }
        match &read {
            Ok(()) => self.set_problem(self.write_reports(false).err().as_ref()),
            Err(error) => self.set_problem(Some(error)),
        }
        read
    }

    /// Writes `index.html`, if it lacks a change.
    pub fn catch_up(&mut self) {
        if self.is_page_behind && self.problem.is_none() {
            let written = self.write_reports(true);
            self.is_page_behind = written.is_err();
            self.set_problem(written.err().as_ref());
        }
    }

    /// Writes all that is left to write, and returns the class as it ends up.
    pub fn finish(mut self) -> Result<View<'a>> {
        self.follow_files()?;
        self.write_reports(true)?;
        Ok(self.view)
    }

    fn write_reports(&self, has_page: bool) -> Result<()> {
        // The warnings on the worksheet were shown before the server started.
        self.session
            .write_reports(&self.view, has_page, &Warnings::default())
    }

    fn set_problem(&mut self, error: Option<&Error>) {
        let problem = error.map(Error::to_string);
        self.version += usize::from(problem != self.problem);
        self.problem = problem;
    }

    /// Saves `change`. If the reports then cannot be written, it is still saved, and the page says what is behind.
    pub fn apply(&mut self, change: &Change) -> Result<(), Refusal> {
        self.follow_files()?;
        let mark = Mark::new(&change.score, &change.comment, &change.file)?;
        let (view, mut marks) = (&self.view, Vec::new());
        if view.version(&change.target).as_ref() != Some(&change.was) {
            return Err(Refusal::Conflict);
        }
        let slots = match &change.target {
            Target::Slots(slots) => slots.clone(),
            Target::Mistake { exercise, id } => {
                let mistake = view.mistake(*exercise, id).ok_or(Refusal::Conflict)?;
                for slot in view.former_slots(mistake) {
                    marks.push((slot, Mark::default()));
                }
                mistake.slots()
            }
            Target::Doubt { exercise, doubt } => {
                let ruling = [true, false]
                    .into_iter()
                    .find(|&own| change::ruling(Some(own)) == change.ruling);
                doubts::save_ruling(view.book.columns[*exercise].exercise, doubt, ruling)?;
                Vec::new()
            }
        };
        for slot in slots {
            marks.push((slot, self.mark_for(slot, &mark)?));
        }
        if !marks.is_empty() {
            self.session.save(&self.view.adjustments, &marks)?;
        }
        // Keeping a mark as it is changes its history, and not the file.
        self.files = None;
        // An error from here on is shown as the page's problem.
        let _ = self.follow_files();
        Ok(())
    }

    /// `mark` as it is saved in `slot`: with the id of its mistake, if it is shared.
    fn mark_for(&self, slot: Slot, mark: &Mark) -> Result<Mark> {
        let columns = &self.view.book.columns;
        let column = columns
            .get(slot.exercise.unwrap_or_default())
            .context("there is no such exercise")?;
        let result = column
            .standings
            .get(slot.student)
            .context("there is no such student")?;
        if !slot.is_shared || mark.is_empty() {
            return Ok(mark.clone());
        }
        let mistake = result.grade().and_then(|grade| grade.mistake.clone());
        Ok(Mark {
            mistake: mistake
                .with_context(|| format!("{} makes no mistake there", result.name()))?,
            ..mark.clone()
        })
    }
}
