//! Every student's standing in every exercise, and what those add up to.

use super::adjustments::{Mark, Marks};
use super::history::Basis;
use super::roster::Student;
use super::student_result::{Grade, StudentResult};
use crate::grader::exercise::Exercise;
use crate::grader::grading::score::rounded;
use crate::grader::output::formats::text;
use crate::grader::text::{Locale, plain};

pub struct Gradebook<'a> {
    pub columns: Vec<Column<'a>>,
    /// Each student's overall grade, in the order of the roster.
    pub totals: Vec<Total<'a>>,
    pub lang: Locale,
}

/// One exercise of the gradebook, with every student's result in it.
#[derive(Clone)]
pub struct Column<'a> {
    /// The exercise's name, escaped for display.
    pub name: String,
    pub exercise: &'a Exercise,
    /// Each student's result, in the order of the roster.
    pub standings: Vec<StudentResult<'a>>,
}

pub struct Total<'a> {
    pub student: &'a Student,
    /// The weighted mean of the exercises. `None` unless each has a score: a fault of the machine must not count as a 0.
    pub unadjusted: Option<f64>,
    /// The teacher's mark on the whole delivery of a sheet.
    pub marks: Marks,
    pub grade: Option<Overall>,
}

pub struct Overall {
    pub score: f64,
    pub feedback: String,
}

impl<'a> Gradebook<'a> {
    /// `whole` gives the mark on a student's whole delivery.
    pub fn new(
        students: &'a [Student],
        columns: Vec<Column<'a>>,
        whole: impl Fn(usize) -> Mark,
        lang: Locale,
    ) -> Self {
        let total = |(place, student)| {
            let marks = Marks {
                own: whole(place),
                ..Marks::default()
            };
            let (unadjusted, feedback) = overall(&columns, place, lang).unzip();
            let grade = marks.apply(unadjusted).map(|score| Overall {
                score,
                feedback: marks.annotate(&feedback.unwrap_or_default(), unadjusted, lang),
            });
            Total {
                student,
                unadjusted,
                marks,
                grade,
            }
        };
        let totals = students.iter().enumerate().map(total).collect();
        Self {
            columns,
            totals,
            lang,
        }
    }

    /// The gradebook's only exercise, or `None` for a sheet of several.
    pub fn only(&self) -> Option<&Column<'a>> {
        self.columns.first().filter(|_| self.columns.len() == 1)
    }

    /// A student's result in each exercise.
    pub fn results(&self, student: usize) -> impl Iterator<Item = &StudentResult<'a>> {
        self.columns.iter().map(move |own| &own.standings[student])
    }

    pub fn is_adjusted(&self, student: usize) -> bool {
        !self.totals[student].marks.is_empty()
            || self.results(student).any(|own| !own.marks.is_empty())
    }

    /// What a mark on a student's whole delivery is made on.
    pub fn basis(&self, student: usize) -> Option<Basis> {
        let grades = self.results(student).map(StudentResult::grade);
        let grades: Vec<_> = grades.collect::<Option<_>>()?;
        Some(Basis {
            delivery: grades.iter().map(|own| &*own.delivery.digest).collect(),
            score: Some(weighted(&self.columns, grades.iter().map(|own| own.score))),
        })
    }
}

impl Column<'_> {
    fn weight(&self) -> f64 {
        self.exercise.settings.weight
    }

    /// The machine's grades, each after its student's index.
    pub fn grades(&self) -> impl Iterator<Item = (usize, &Grade)> {
        let standings = self.standings.iter().enumerate();
        standings.filter_map(|(student, own)| Some((student, own.grade()?)))
    }

    /// To one decimal. None if nobody has a grade.
    pub fn mean(&self) -> Option<f64> {
        let scores: Vec<_> = self
            .standings
            .iter()
            .filter_map(StudentResult::score)
            .collect();
        mean(&scores)
    }
}

impl Total<'_> {
    /// The student's name, harmless and on one line.
    pub fn name(&self) -> String {
        plain::text(&self.student.name)
    }

    pub fn score(&self) -> Option<f64> {
        self.grade.as_ref().map(|grade| grade.score)
    }
}

/// To one decimal.
pub fn mean(scores: &[f64]) -> Option<f64> {
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    (!scores.is_empty()).then(|| rounded(mean, 1))
}

/// A student's score and feedback in all the exercises together.
fn overall(columns: &[Column], student: usize, lang: Locale) -> Option<(f64, String)> {
    let mut parts = Vec::new();
    for column in columns {
        let result = &column.standings[student];
        parts.push(text::Part {
            name: column.name.clone(),
            score: result.score()?,
            weight: column.weight(),
            verdict: result.verdict(lang),
            feedback: result.feedback(lang),
        });
    }
    if parts.len() == 1 {
        return parts.pop().map(|only| (only.score, only.feedback));
    }
    let score = weighted(columns, parts.iter().map(|part| part.score));
    Some((score, text::sheet(score, &parts, lang)))
}

/// The mean of a student's `scores` in these exercises, by the weight of each.
fn weighted(columns: &[Column], scores: impl Iterator<Item = f64>) -> f64 {
    let weights = || columns.iter().map(Column::weight);
    let earned: f64 = weights().zip(scores).map(|(one, other)| one * other).sum();
    rounded(earned / weights().sum::<f64>(), 2)
}
