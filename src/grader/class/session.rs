//! A class that has been graded: it takes in the teacher's files, and writes the reports.
//!
//! A plain run does each once. The server does both again after every change, from the results that are in memory.

use super::adjustments::{self, Adjustments, Mark, Names, Slot};
use super::doubts;
use super::gradebook::Column;
use super::grading::{Grading, NamedFiles, named_files};
use super::history::{self, History};
use super::key::Cause;
use super::page::Page;
use super::store;
use super::view::View;
use super::worksheet::Worksheet;
use super::{grades, marking, mistakes, queue};
use crate::grader::disk::Batch;
use crate::grader::model::Result;
use crate::grader::text::Locale;
use crate::grader::warnings::Warnings;

pub struct Session<'a> {
    pub grading: Grading<'a>,
    pub names: Names<'a>,
    /// The machine's own results, under the wordings that the exercises had when they were loaded.
    pub columns: Vec<Column<'a>>,
    pub history: History,
    pub worksheet: Option<&'a Worksheet>,
    pub lang: Locale,
    pub jobs: usize,
}

impl<'a> Session<'a> {
    /// Reads `adjustments.csv` and each `wordings.toml` as they now are, and applies them.
    pub fn view(&mut self) -> Result<View<'a>> {
        let adjustments = Adjustments::read(&self.grading.store.out, self.names)?;
        self.grade_named_files(named_files(&adjustments))?;
        self.view_with(adjustments)
    }

    /// The machine's own results. A shard has only some of the students, so the marks wait for the run that gathers them.
    pub fn view_of_shard(&mut self) -> Result<View<'a>> {
        self.history = History::default();
        self.view_with(Adjustments::parse(b"", self.names)?)
    }

    fn view_with(&mut self, adjustments: Adjustments<'a>) -> Result<View<'a>> {
        let (mut columns, mut listed) = (self.columns.clone(), Vec::new());
        for (exercise, column) in columns.iter_mut().enumerate() {
            let text = doubts::read_wordings(column.exercise)?;
            let wordings = doubts::parse_wordings(&text, column.exercise)?;
            listed.extend(doubts::list_and_settle(exercise, column, &wordings));
        }
        let (book, found) = marking::mark(columns, &adjustments, &self.history, self.lang);
        if !found.overwritten.is_empty() {
            let rows = Adjustments::parse(b"", self.names)?.with(&found.overwritten);
            self.grading.store.kept.keep_adjustments(&rows)?;
        }
        self.history = found.history;
        Ok(View {
            mistakes: mistakes::of_class(&book),
            disputes: mistakes::disputes(&book),
            queue: queue::of_class(&book),
            book,
            adjustments,
            concerns: found.concerns,
            doubts: listed,
        })
    }

    /// Grades again the work for which the teacher now names another file, or no longer names one.
    fn grade_named_files(&mut self, named: NamedFiles) -> Result<()> {
        let before = std::mem::replace(&mut self.grading.named, named);
        for (exercise, column) in self.columns.iter_mut().enumerate() {
            for result in &mut column.standings {
                let work = (result.student.name.clone(), exercise);
                if before.get(&work) != self.grading.named.get(&work) {
                    let graded = self.grading.grade(result.student, &[exercise], self.jobs);
                    let mut graded = graded.inspect_err(|_| self.grading.named = before.clone())?;
                    (result.grade, result.made) = (graded.remove(0), Some(Cause::Submission));
                }
            }
        }
        Ok(())
    }

    /// Puts these marks in `adjustments.csv`, which was read as `file`: all of them, or after an error none.
    pub fn save(&mut self, file: &Adjustments, marks: &[(Slot, Mark)]) -> Result<()> {
        let bytes = file.with(marks);
        let saved = Adjustments::parse(&bytes, self.names)?;
        let mut history = self.history.clone();
        for &(slot, _) in marks {
            let key = history::key(slot, self.names);
            history.saved(key, file.of(slot), saved.of(slot));
        }
        let mut batch = Batch::new(&self.grading.store.out);
        batch.write(adjustments::FILE_NAME, bytes);
        batch.write(history::FILE_NAME, serde_json::to_vec(&history)?);
        batch.commit()?;
        self.history = history;
        Ok(())
    }

    /// Writes the grades, the feedback and the course site's sheet, and `index.html` too if `has_page`.
    pub fn write_reports(&self, view: &View, has_page: bool, warnings: &Warnings) -> Result<()> {
        let (store, totals) = (self.grading.store, &view.book.totals);
        let mut reports = vec![(store::GRADES, grades::render(&view.book).into())];
        if has_page {
            reports.push((store::PAGE, Page::new(view, None).document().into()));
        }
        let path = store.out.join(store::WORKSHEET);
        if let Some(worksheet) = self.worksheet {
            reports.push((store::WORKSHEET, worksheet.fill(totals, warnings)));
        } else if path.exists() {
            let path = path.display();
            warnings.add(format!(
                "{path} is from an earlier run; give --worksheet to bring it up to date"
            ));
        }
        Ok(store.write_reports(&reports, totals, &self.history)?)
    }
}
