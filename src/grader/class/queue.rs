//! The results that a person should look at: files that were not found or were guessed, and zeros that may be unfair.
//!
//! A result leaves the queue when the teacher gives it any mark, even `+0`.

use std::collections::BTreeMap;

use super::gradebook::Gradebook;
use super::student_result::Grade;
use crate::grader::model::Outcome;
use crate::grader::sheet::Doubt;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// There is no program to grade.
    NoFile,
    /// The program was chosen among several, or by what it does.
    FileInDoubt,
    /// The score is 0, and would be higher with this line in `exercise.toml`.
    ZeroWithoutKey(String),
    /// The score is 0 only because `-Werror` made an error of a warning.
    ZeroForWarnings,
    /// The score is 0 since the program crashes in every case, as it does if it reads its input in another layout.
    ZeroForCrashes,
}

/// By a reason and an exercise, the students who are in the queue for it. Both are given by their places in the gradebook.
pub type Queue = BTreeMap<(Reason, usize), Vec<usize>>;

pub fn of_class(book: &Gradebook) -> Queue {
    let mut waiting = Queue::new();
    for (exercise, column) in book.columns.iter().enumerate() {
        for (student, grade) in column.grades() {
            let is_unmarked = column.standings[student].marks.is_empty();
            if let Some(reason) = reason(grade).filter(|_| is_unmarked) {
                waiting.entry((reason, exercise)).or_default().push(student);
            }
        }
    }
    waiting
}

fn reason(grade: &Grade) -> Option<Reason> {
    let is_in_doubt = matches!(
        grade.delivery.doubt,
        Some(Doubt::Several(_) | Doubt::Shared(_) | Doubt::Guessed(_) | Doubt::Joined(_))
    );
    let best_key = grade
        .scores_with_keys
        .iter()
        .max_by(|a, b| a.1.total_cmp(b.1));
    if is_in_doubt {
        Some(Reason::FileInDoubt)
    } else if grade.outcome == Outcome::BadSubmission {
        Some(Reason::NoFile)
    } else if grade.score > 0.0 {
        None
    } else if let Some((key, _)) = best_key {
        Some(Reason::ZeroWithoutKey(key.clone()))
    } else if grade.is_advice() && !grade.passes_nothing {
        Some(Reason::ZeroForWarnings)
    } else {
        (grade.outcome == Outcome::Crashed && grade.passes_nothing)
            .then_some(Reason::ZeroForCrashes)
    }
}
