//! One student's result in one exercise, as the class's reports need it.

use std::collections::BTreeMap;
use std::sync::Arc;

use regex::regex;

use super::adjustments::Marks;
use super::code::ShownFile;
use super::history::Basis;
use super::key::Cause;
use super::roster::Student;
use crate::grader::digest::Digest;
use crate::grader::model::{Outcome, Report, RuleResult, WrongAnswer};
use crate::grader::output::formats::text;
use crate::grader::sheet::Doubt;
use crate::grader::text::{Locale, plain};

#[derive(Clone)]
pub struct StudentResult<'a> {
    pub student: &'a Student,
    /// The machine's own grade, or why it could give none.
    pub grade: Result<Arc<Grade>, String>,
    /// Why it was made in this run. None if it was stored.
    pub made: Option<Cause>,
    pub marks: Marks,
}

/// What a student handed in for one exercise.
pub struct Delivery {
    /// A digest of the files that were graded.
    pub digest: String,
    pub code: Vec<ShownFile>,
    pub doubt: Option<Doubt>,
    /// The names of all the student's programs, any of which the teacher may choose.
    pub programs: Vec<String>,
    /// The teacher has named a file that is not there.
    pub lacks_named_file: bool,
}

/// A report without the cases that passed, which would outweigh all the rest in a large class.
pub struct Grade {
    pub outcome: Outcome,
    pub score: f64,
    pub rules: Vec<RuleResult>,
    pub feedback: String,
    pub scores_with_keys: BTreeMap<String, f64>,
    pub obstacle: Option<String>,
    pub delivery: Arc<Delivery>,
    /// By the name of each failing case, its outcome and what the program did in it.
    pub failures: BTreeMap<String, (Outcome, WrongAnswer)>,
    /// An id that the programs which fail in the same way share. `None` for a right program, and where there is none.
    pub mistake: Option<String>,
    /// The whole report, if it has doubts that the teacher may settle.
    pub doubtful: Option<Report>,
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
        self.grade.as_deref().ok()
    }

    /// The score that counts: the machine's, as the teacher has adjusted it.
    pub fn score(&self) -> Option<f64> {
        self.marks.apply(self.grade().map(|grade| grade.score))
    }

    /// What the student reads, with the teacher's score and comments.
    pub fn feedback(&self, lang: Locale) -> String {
        let text = self.grade().map_or("", |grade| &grade.feedback);
        self.marks
            .annotate(text, self.grade().map(|grade| grade.score), lang)
    }

    /// The outcome, in words.
    pub fn verdict(&self, lang: Locale) -> &'static str {
        match self.grade() {
            Some(grade) if grade.is_missing() => {
                lang.pick("falta el archivo", "the file is missing")
            }
            Some(grade) => lang.outcome(grade.outcome),
            None if self.score().is_some() => lang.pick("corregido a mano", "marked by hand"),
            None => lang.pick("sin nota", "no grade"),
        }
    }

    pub fn basis(&self) -> Option<Basis> {
        self.grade().map(|grade| Basis {
            delivery: grade.delivery.digest.clone(),
            score: Some(grade.score),
        })
    }
}

impl Grade {
    pub fn is_missing(&self) -> bool {
        matches!(self.delivery.doubt, Some(Doubt::Missing(_)))
    }

    /// Whether the rules were only tried as advice, because `-Werror` stopped the build.
    pub fn is_advice(&self) -> bool {
        self.build == Some(false) && self.logic.is_some()
    }

    pub fn new(report: Report, delivery: Arc<Delivery>) -> Self {
        let outcomes = || report.cases.iter().map(|case| case.outcome);
        let worst_run = outcomes().filter(|&case| case != Outcome::Skipped).min();
        // Only a right result shows whether its text is right.
        let worst_text = outcomes().filter(|case| case.is_right()).min();
        let failures = report.cases.iter().filter_map(|case| {
            let answer = report.answers.get(&case.name)?;
            Some((case.name.clone(), (case.outcome, answer.clone())))
        });
        let has_doubts = report.rules.iter().any(|rule| !rule.doubt.is_empty());
        Self {
            outcome: report.outcome,
            score: report.score,
            passes_nothing: worst_run.is_some() && worst_text.is_none(),
            feedback: text::render(&report),
            build: (report.outcome != Outcome::BadSubmission)
                .then_some(report.outcome != Outcome::BuildFailed),
            logic: worst_run.map(Outcome::is_right),
            wording: worst_text.map(|worst| worst == Outcome::Passed),
            failures: failures.collect(),
            mistake: mistake_id(&report),
            doubtful: has_doubts.then(|| report.clone()),
            scores_with_keys: report.scores_with_keys,
            obstacle: report.obstacle,
            delivery,
            rules: report.rules,
        }
    }
}

/// A digest of how the program fails: the compiler's first error, and each failing case with its wrong answer.
fn mistake_id(report: &Report) -> Option<String> {
    if !report.outcome.is_fault() || report.outcome == Outcome::BadSubmission {
        return None;
    }
    let mut digest = Digest::default();
    digest.add(report.obstacle.as_deref().map_or("", first_error));
    for case in report
        .cases
        .iter()
        .filter(|case| is_part_of_mistake(case.outcome, report.outcome))
    {
        let answer = report.answers.get(&case.name).map_or("", |own| &own.key);
        digest.add(&case.name).add(case.outcome.code()).add(answer);
    }
    // Without the letter, a spreadsheet would take some ids for numbers.
    Some(format!("m{}", &digest.finish()[..12]))
}

/// Whether `text` has the form of a mistake's id, and is not a word that the teacher typed in its place.
pub fn is_mistake_id(text: &str) -> bool {
    text.strip_prefix('m').is_some_and(|digits| {
        digits.len() == 12 && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

/// Whether a case or a rule with this `outcome` shows the mistake of a program whose own is `overall`. Slips of wording
/// count only where there is nothing worse, so that they do not split a mistake of logic.
pub fn is_part_of_mistake(outcome: Outcome, overall: Outcome) -> bool {
    outcome < Outcome::Wording || (outcome == Outcome::Wording && overall == outcome)
}

/// The first error in a compiler's log, without its file and line. It is the whole log if no line has the usual form.
pub fn first_error(log: &str) -> &str {
    let error = regex!(r"(?i)\b(?:\w*error(?:\[\w+\])?: |undefined reference).+");
    error.find(log).map_or(log, |found| found.as_str())
}
