//! Which mistakes a class made, and who made each.
//!
//! Two programs make one mistake if they fail the same cases with the same wrong answers, whatever rules those cases are
//! in. So a student is in one group for each exercise, and one with two bugs is grouped with neither alone: a mark that
//! is given once must be fair to all who get it.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;

use super::adjustments::{Mark, Slot};
use super::gradebook::{Column, Gradebook};
use super::student_result::Grade;
use crate::grader::model::{Case, Outcome, WrongAnswer};

/// Fewer students than this may well agree on a wrong answer.
const FEWEST_TO_DISPUTE: usize = 3;

/// One mistake in one exercise. Exercises and students are given by their places in the gradebook.
pub struct Mistake {
    pub exercise: usize,
    pub id: String,
    pub students: Vec<usize>,
}

/// A case to which most of the class gives one same answer, and not that of its golden.
pub struct Dispute<'a> {
    pub exercise: usize,
    /// The smallest such case of the exercise.
    pub case: &'a Case,
    /// What one of the `students` prints.
    pub says: String,
    pub students: Vec<usize>,
    /// How many programs were run on the case.
    pub out_of: usize,
    /// The names of the exercise's other such cases.
    pub others: Vec<&'a str>,
}

/// The most common first.
pub fn of_class(book: &Gradebook) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for (exercise, column) in book.columns.iter().enumerate() {
        let mut makers = IndexMap::<_, Vec<_>>::new();
        for (student, grade) in column.grades() {
            if let Some(id) = &grade.mistake {
                makers.entry(id).or_default().push(student);
            }
        }
        mistakes.extend(makers.into_iter().map(|(id, students)| Mistake {
            exercise,
            id: id.clone(),
            students,
        }));
    }
    mistakes.sort_by_key(|mistake| Reverse(mistake.students.len()));
    mistakes
}

impl Mistake {
    /// The slots that its mark is saved in: one for each student.
    pub fn slots(&self) -> Vec<Slot> {
        let slot = |&student: &usize| Slot::shared(student, self.exercise);
        self.students.iter().map(slot).collect()
    }

    /// The mark that all its students have, which may be empty. `None` if theirs differ.
    pub fn mark<'b>(&self, book: &'b Gradebook) -> Option<&'b Mark> {
        let results = &book.columns[self.exercise].standings;
        let mut marks = self
            .students
            .iter()
            .map(|&own| &results[own].marks.of_mistake);
        let first = marks.next()?;
        marks.all(|other| other.says_as(first)).then_some(first)
    }
}

/// The dispute of each exercise that has one.
pub fn disputes<'a>(book: &Gradebook<'a>) -> Vec<Dispute<'a>> {
    let columns = book.columns.iter().enumerate();
    columns
        .filter_map(|(exercise, column)| dispute(exercise, column))
        .collect()
}

fn dispute<'a>(exercise: usize, column: &Column<'a>) -> Option<Dispute<'a>> {
    let was_run = |(_, grade): &(usize, &Grade)| grade.logic.is_some();
    let out_of = column.grades().filter(was_run).count();
    let mut agreeing = HashMap::<(&str, &str), Vec<(usize, &WrongAnswer)>>::new();
    for (student, grade) in column.grades() {
        for (case, (outcome, answer)) in &grade.failures {
            // A doubt is listed as one, and a crash is no answer.
            if matches!(outcome, Outcome::WrongAnswer | Outcome::Wording)
                && answer.doubts.is_empty()
            {
                agreeing
                    .entry((case, &answer.key))
                    .or_default()
                    .push((student, answer));
            }
        }
    }
    let is_most = |count: usize| count >= FEWEST_TO_DISPUTE && 2 * count > out_of;
    let majorities = agreeing.into_iter().filter(|(_, own)| is_most(own.len()));
    let majorities: HashMap<_, _> = majorities.map(|((case, _), own)| (case, own)).collect();
    let cases = column.exercise.cases();
    let cases: Vec<_> = cases
        .filter(|case| majorities.contains_key(&*case.name))
        .collect();
    let case = *cases.iter().min_by_key(|&&case| case.input.by_size())?;
    let majority = &majorities[&*case.name];
    let names = cases.iter().map(|&own| &*own.name);
    Some(Dispute {
        exercise,
        case,
        says: majority[0].1.says.clone(),
        students: majority.iter().map(|&(student, _)| student).collect(),
        out_of,
        others: names.filter(|name| *name != case.name).collect(),
    })
}
