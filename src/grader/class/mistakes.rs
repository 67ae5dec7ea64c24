//! Which mistakes a class made, and who made each. One fault counts once, whatever it breaks.

use std::collections::BTreeMap;

use super::gradebook::Gradebook;
use super::student_result::Grade;
use crate::grader::model::Outcome;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mistake {
    /// The rule at this place in the exercise is broken.
    Rule(usize),
    /// No rule is to blame: there is no program, or it does not build, never gets to its end, or words a
    /// right result wrongly.
    General(Outcome),
}

/// One mistake in one exercise. Exercises and students are given by their places in the gradebook.
pub struct Made {
    pub exercise: usize,
    pub mistake: Mistake,
    pub students: Vec<usize>,
}

/// The most common first. A file that is missing is nothing to teach again, and is left out.
pub fn of_class(book: &Gradebook) -> Vec<Made> {
    let mut makers = BTreeMap::<_, Vec<_>>::new();
    for (exercise, column) in book.columns.iter().enumerate() {
        for (student, standing) in column.standings.iter().enumerate() {
            let grade = standing.grade().filter(|grade| !grade.is_missing());
            for mistake in grade.into_iter().flat_map(of_student) {
                makers.entry((exercise, mistake)).or_default().push(student);
            }
        }
    }
    let made = |((exercise, mistake), students)| Made {
        exercise,
        mistake,
        students,
    };
    let mut mistakes = Vec::from_iter(makers.into_iter().map(made));
    mistakes.sort_by_key(|made| std::cmp::Reverse(made.students.len()));
    mistakes
}

impl Mistake {
    /// What the feedback of one who made it shows of it. A hidden rule shows nothing.
    pub fn example(self, grade: &Grade) -> Option<&str> {
        let rule = match self {
            Self::Rule(place) => grade.rules.get(place),
            Self::General(outcome) if outcome <= Outcome::BuildFailed => {
                return grade.obstacle.as_deref();
            }
            Self::General(outcome) => {
                let mut own = grade.rules.iter().filter(|rule| rule.same_as.is_none());
                own.find(|rule| rule.outcome == outcome && !rule.feedback.is_empty())
            }
        };
        Some(&*rule?.feedback).filter(|text| !text.is_empty())
    }
}

fn of_student(grade: &Grade) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    if grade.build != Some(true) {
        mistakes.push(Mistake::General(grade.outcome));
    }
    if grade.wording == Some(false) {
        mistakes.push(Mistake::General(Outcome::Wording));
    }
    match never_ends_well(grade) {
        Some(outcome) => mistakes.push(Mistake::General(outcome)),
        None => {
            let rules = grade.rules.iter().enumerate();
            let own =
                rules.filter(|(_, rule)| rule.outcome < Outcome::Wording && rule.same_as.is_none());
            mistakes.extend(own.map(|(place, _)| Mistake::Rule(place)));
        }
    }
    mistakes
}

/// How a program ends if it gave no result, right or wrong, in any case.
fn never_ends_well(grade: &Grade) -> Option<Outcome> {
    let has_right_result = grade.wording.is_some();
    let worst = grade.rules.iter().map(|rule| rule.outcome).min()?;
    (!has_right_result && (worst == Outcome::Crashed || worst.is_limit())).then_some(worst)
}
