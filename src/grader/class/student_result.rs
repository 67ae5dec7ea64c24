//! One student's result in one exercise, as the class's reports need it.

use std::collections::BTreeMap;

use super::code::ShownFile;
use super::key::Cause;
use super::roster::Student;
use crate::grader::model::{Outcome, Report, RuleResult};
use crate::grader::output::formats::text;
use crate::grader::sheet::Doubt;
use crate::grader::text::{Locale, plain};

pub struct StudentResult<'a> {
    pub student: &'a Student,
    /// Or why the grader could give none.
    pub grade: Result<Grade, String>,
    /// Why it was made in this run. None if it was stored.
    pub made: Option<Cause>,
}

/// A report without its cases, which would outweigh all the rest in a large class.
pub struct Grade {
    pub outcome: Outcome,
    pub score: f64,
    pub rules: Vec<RuleResult>,
    pub feedback: String,
    pub scores_with_keys: BTreeMap<String, f64>,
    pub obstacle: Option<String>,
    pub code: Vec<ShownFile>,
    pub doubt: Option<Doubt>,
    /// It was run, and no case was right.
    pub passes_nothing: bool,
    /// Whether each of these was right, if it could be tried.
    pub build: Option<bool>,
    pub logic: Option<bool>,
    pub wording: Option<bool>,
}

impl StudentResult<'_> {
    /// The student's name, harmless and on one line.
    pub fn name(&self) -> String {
        plain::text(&self.student.name)
    }

    pub fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref().ok()
    }
}

impl Grade {
    pub fn is_missing(&self) -> bool {
        matches!(self.doubt, Some(Doubt::Missing(_)))
    }

    /// The outcome, in words.
    pub fn verdict(&self, lang: Locale) -> &'static str {
        match self.is_missing() {
            true => lang.pick("falta el archivo", "the file is missing"),
            false => lang.outcome(self.outcome),
        }
    }

    pub fn new(report: Report, code: Vec<ShownFile>, doubt: Option<Doubt>) -> Self {
        let outcomes = || report.cases.iter().map(|case| case.outcome);
        let worst_run = outcomes().filter(|&case| case != Outcome::Skipped).min();
        // Only a right result shows whether its text is right.
        let has_right_result = |case: &Outcome| matches!(case, Outcome::Wording | Outcome::Passed);
        let worst_text = outcomes().filter(has_right_result).min();
        Self {
            outcome: report.outcome,
            score: report.score,
            passes_nothing: worst_run.is_some() && worst_text.is_none(),
            feedback: text::render(&report),
            build: (report.outcome != Outcome::BadSubmission)
                .then_some(report.outcome != Outcome::BuildFailed),
            logic: worst_run.as_ref().map(has_right_result),
            wording: worst_text.map(|worst| worst == Outcome::Passed),
            scores_with_keys: report.scores_with_keys,
            obstacle: report.obstacle,
            code,
            doubt,
            rules: report.rules,
        }
    }
}
