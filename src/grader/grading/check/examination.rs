//! All that was learnt about a submission, before it is scored and put into words.

use crate::grader::exercise::Exercise;
use crate::grader::grading::evidence::{MemoryFaults, Obstacle};
use crate::grader::grading::explain::Explanation;
use crate::grader::grading::subject::Attempt;
use crate::grader::model::Outcome;
use crate::grader::model::{Rule, RuleKind};
use crate::grader::source::Breach;
use crate::grader::submission::Choice;
use std::collections::HashMap;

#[derive(Default)]
pub struct Examination {
    /// Why the submission earns nothing, whatever its cases say.
    pub obstacle: Option<Obstacle>,
    /// The program that was graded. `None` for a command, and where no program was found.
    pub choice: Option<Choice>,
    pub attempt: Attempt,
    pub explanation: Explanation,
    /// What `--probes` found.
    pub advice: Vec<String>,
    /// The name of a case that reached the time limit, and passes with more time.
    pub slow_case: Option<String>,
    pub memory_faults: Option<MemoryFaults>,
    /// The search for `memory_faults` was thorough, and so decides the rule of `sanitize`.
    pub is_memory_judged: bool,
    /// By the name of each rule on the source, how the program breaks it. It is empty if there is no source to read.
    pub breaches: HashMap<String, Vec<Breach>>,
}

impl Examination {
    /// The outcome of a rule on memory or on the source. Neither is earned without some right result.
    pub fn outcome_of(&self, rule: &Rule) -> Outcome {
        if rule.is_on_memory() {
            return match (self.is_memory_judged, &self.memory_faults) {
                (false, _) => Outcome::Skipped,
                (true, None) => Outcome::Passed,
                (true, Some(_)) => Outcome::Crashed,
            };
        }
        let has_a_right_result = self
            .attempt
            .results
            .outcomes
            .iter()
            .any(|outcome| outcome.is_right());
        match self.breaches.get(&rule.name) {
            Some(breaches) if breaches.is_empty() && has_a_right_result => Outcome::Passed,
            Some(breaches) if breaches.is_empty() => Outcome::Skipped,
            None if !has_a_right_result => Outcome::Skipped,
            _ => Outcome::WrongAnswer,
        }
    }

    /// Reads the source for each rule on it, and for each piece of advice.
    pub fn read_source(&mut self, exercise: &Exercise, choice: &Choice) {
        let mut files = None;
        for Rule { name, kind, .. } in exercise.rules.iter().chain(&exercise.advice) {
            if let RuleKind::Source { rule, .. } = kind
                && self.obstacle.is_none()
                && let files @ [_, ..] = &files.get_or_insert_with(|| choice.outlines())[..]
            {
                self.breaches
                    .insert(name.clone(), rule.breaches(files, &exercise.functions));
            }
        }
    }
}
