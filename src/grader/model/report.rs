//! The result of grading one submission, which every format is written from.
//!
//! Its texts are ready for the student: drawn, and with nothing of a hidden case. Names of files, rules and
//! cases, and the counterexample, are as the exercise has them. A class's reports, which are for the teacher, also
//! quote what the program printed in a hidden case that it failed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::grader::compare::Doubt;
use crate::grader::text::Locale;

/// The version of the JSON. Fields may be added within a version.
pub const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub exercise: String,
    pub lang: Locale,
    pub outcome: Outcome,
    /// The submission's score, from 0 to 100.
    pub score: f64,
    /// The submission's main file. None for a command, and where no program was found.
    #[serde(default)]
    pub graded: Option<String>,
    /// The smallest failing script outside the hidden rules.
    pub counterexample: Option<String>,
    /// Why the outcome is `bad-submission` or `build-failed`. Every rule then scores 0, even if it was
    /// tried as advice and passed.
    pub obstacle: Option<String>,
    /// Remarks. Only one on cases that were not tried bears on the score.
    pub notes: Vec<String>,
    /// The deadline came before the last case.
    #[serde(skip)]
    pub is_cut_short: bool,
    /// For a class: by the keys that `exercise.toml` would need, each higher score.
    #[serde(
        rename = "prospects",
        default,
        skip_serializing_if = "BTreeMap::is_empty"
    )]
    pub scores_with_keys: BTreeMap<String, f64>,
    /// For a class: by the name of each case that the program failed, what it did there.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, WrongAnswer>,
    pub rules: Vec<RuleResult>,
    pub cases: Vec<CaseResult>,
    /// For a sheet: the report of each exercise. The rules and cases above are all of theirs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Report>,
    /// For a part of a sheet: its exercise's weight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RuleResult {
    /// The distinct texts that could be neither passed nor failed. Those of hidden cases are only in a class's results.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubt: Vec<Doubt>,
    pub name: String,
    /// The rule's sentence, or else its name.
    pub rule: String,
    pub hidden: bool,
    pub outcome: Outcome,
    /// The points that the rule earned of the submission's 100. `max_score` is what it could have earned.
    pub score: f64,
    pub max_score: f64,
    /// The earlier rule whose example shows the same fault.
    pub same_as: Option<String>,
    /// The example for the student. It is empty unless the rule is visible and broken.
    pub feedback: String,
    /// How many of the report's cases are its own. They follow those of the rule before it.
    pub cases: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub outcome: Outcome,
}

/// What a program did in a case that it failed. A class compares these to find who made the same mistake.
#[derive(Clone, Serialize, Deserialize)]
pub struct WrongAnswer {
    /// A short digest, which is equal for two programs that fail the case in the same way, each in its own words.
    pub key: String,
    /// The program's wrong line or its error, escaped for display. It is empty if there is none.
    pub says: String,
    /// The doubts, if the case has nothing worse.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<Doubt>,
}
