//! Which keys of `exercise.toml` would raise the scores of a class, and for how many students.

use std::collections::BTreeMap;
use std::fmt;

use super::student_result::StudentResult;

/// A key is worth a word if it helps one in so many of those who lose points.
const ONE_IN: usize = 5;

pub struct Advice(Vec<Line>);

struct Line {
    /// The line to add to `exercise.toml`.
    keys: String,
    /// By a student's index, the score that they would get if `keys` were added to `exercise.toml`.
    scores: BTreeMap<usize, f64>,
}

impl Advice {
    /// `keys_to_try` come with the narrowest first, and a wider one is named only if it does more.
    pub fn new(standings: &[StudentResult], keys_to_try: impl Iterator<Item = String>) -> Self {
        let grades = Vec::from_iter(standings.iter().filter_map(StudentResult::grade));
        let losing = grades.iter().filter(|grade| grade.score < 100.0).count();
        let mut lines = Vec::<Line>::new();
        for keys in keys_to_try {
            let scores = grades.iter().enumerate();
            let scores =
                scores.filter_map(|(at, grade)| Some((at, *grade.scores_with_keys.get(&keys)?)));
            let scores = BTreeMap::from_iter(scores);
            let is_new = |(student, score): (&usize, &f64)| {
                lines
                    .iter()
                    .all(|line| line.scores.get(student) < Some(score))
            };
            let is_wide = scores.len() * ONE_IN >= losing;
            if is_wide && scores.iter().any(is_new) {
                lines.push(Line { keys, scores });
            }
        }
        Self(lines)
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.is_empty() {
            writeln!(
                f,
                "If the assignment allows it, a key in exercise.toml would raise some scores:"
            )?;
        }
        for Line { keys, scores } in &self.0 {
            let full = scores.values().filter(|&&score| score >= 100.0).count();
            let students = if scores.len() == 1 {
                "student"
            } else {
                "students"
            };
            let count = scores.len();
            writeln!(
                f,
                "{count:>6} {students} ({full} would reach 100) with {keys}"
            )?;
        }
        Ok(())
    }
}
