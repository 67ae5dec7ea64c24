//! All that was learnt about a submission, before it is scored and put into words.

use crate::grader::grading::evidence::{Advice, MemoryFaults, Obstacle};
use crate::grader::grading::explain::Explanation;
use crate::grader::grading::subject::Attempt;
use crate::grader::model::Outcome;
use crate::grader::submission::Choice;

#[derive(Default)]
pub struct Examination {
    /// The report may list the doubts of hidden cases.
    pub is_for_teacher: bool,
    /// Why the submission earns nothing, whatever its cases say.
    pub obstacle: Option<Obstacle>,
    /// The program that was graded. `None` for a command, and where no program was found.
    pub choice: Option<Choice>,
    pub attempt: Attempt,
    pub explanation: Explanation,
    /// What `--probes` found.
    pub advice: Vec<Advice>,
    /// The name of a case that reached the time limit, and passes with more time.
    pub slow_case: Option<String>,
    pub memory_faults: Option<MemoryFaults>,
    /// The search for `memory_faults` was thorough, and so decides the rule of `sanitize`.
    pub is_memory_judged: bool,
}

impl Examination {
    /// The outcome of the rule of `sanitize`.
    pub fn memory_outcome(&self) -> Outcome {
        match (self.is_memory_judged, &self.memory_faults) {
            (false, _) => Outcome::Skipped,
            (true, None) => Outcome::Passed,
            (true, Some(_)) => Outcome::Crashed,
        }
    }
}
