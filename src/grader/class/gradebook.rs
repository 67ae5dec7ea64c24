//! Every student's standing in every exercise, and what those add up to.

use super::roster::Student;
use super::student_result::{Grade, StudentResult};
use crate::grader::output::formats::text;
use crate::grader::sheet::Doubt;
use crate::grader::text::{Locale, plain};

pub struct Gradebook<'a> {
    pub columns: Vec<Column<'a>>,
    /// Each student's overall grade, in the order of the roster.
    pub totals: Vec<Total<'a>>,
    pub lang: Locale,
}

/// One exercise of the gradebook, with every student's result in it.
pub struct Column<'a> {
    /// The exercise's name, escaped for display.
    pub name: String,
    pub weight: f64,
    /// Each student's result, in the order of the roster.
    pub standings: Vec<StudentResult<'a>>,
}

pub struct Total<'a> {
    pub student: &'a Student,
    /// The weighted grade. `None` unless every exercise has one: a fault of the machine must not count as a 0.
    pub grade: Option<Overall>,
}

pub struct Overall {
    pub score: f64,
    pub feedback: String,
}

impl<'a> Gradebook<'a> {
    pub fn new(students: &'a [Student], columns: Vec<Column<'a>>, lang: Locale) -> Self {
        let total = |(place, student): (usize, _)| {
            let grades = columns.iter().map(|column| column.standings[place].grade());
            let grades = grades.collect::<Option<Vec<_>>>();
            let grade = grades.map(|grades| overall(&columns, &grades, lang));
            Total { student, grade }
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
}

impl Column<'_> {
    pub fn grades(&self) -> impl Iterator<Item = &Grade> {
        self.standings.iter().filter_map(StudentResult::grade)
    }

    /// To one decimal. None if nobody has a grade.
    pub fn mean(&self) -> Option<f64> {
        mean(&Vec::from_iter(self.grades().map(|grade| grade.score)))
    }

    /// The doubts about which file is for this exercise, each with its student's index.
    pub fn doubts(&self) -> impl Iterator<Item = (usize, &Doubt)> {
        let standings = self.standings.iter().enumerate();
        standings.filter_map(|(place, own)| Some((place, own.grade()?.doubt.as_ref()?)))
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
    (!scores.is_empty()).then_some((mean * 10.0).round() / 10.0)
}

fn overall(columns: &[Column], grades: &[&Grade], lang: Locale) -> Overall {
    if let [only] = grades {
        return Overall {
            score: only.score,
            feedback: only.feedback.clone(),
        };
    }
    let both = || columns.iter().zip(grades);
    let earned: f64 = both().map(|(own, grade)| own.weight * grade.score).sum();
    let weight: f64 = columns.iter().map(|column| column.weight).sum();
    let score = (earned / weight * 100.0).round() / 100.0;
    let part = |(column, grade): (&Column, &&Grade)| text::Part {
        name: column.name.clone(),
        score: grade.score,
        weight: column.weight,
        verdict: grade.verdict(lang),
        feedback: grade.feedback.clone(),
    };
    Overall {
        score,
        feedback: text::sheet(score, &Vec::from_iter(both().map(part)), lang),
    }
}
