//! What one program did in all the cases of an exercise.

use std::collections::{BTreeMap, HashMap};

use crate::grader::compare::{Difference, Doubt};
use crate::grader::grading::{Failure, Judge};
use crate::grader::model::{Case, Outcome, Rule, Time, WrongAnswer};
use crate::grader::runner::Observed;

#[derive(Default)]
pub struct Results {
    /// The outcome of each case, in the exercise's order. The list is empty if nothing was run.
    pub outcomes: Vec<Outcome>,
    /// By the number of a rule: its worst failing visible case, and of several such the smallest.
    pub failures: BTreeMap<usize, Failure>,
    /// By the number of a rule: its worst failing hidden case. These are never shown.
    pub hidden_failures: BTreeMap<usize, Failure>,
    /// By the name of each failing case, what the program did in it.
    pub answers: BTreeMap<String, WrongAnswer>,
    /// The judge that knows how to read this program.
    pub judge: Judge,
    /// How many cases ended in a crash.
    pub crashes: usize,
    pub rewording: Option<Box<Difference>>,
    pub reads_after_finishing: bool,
    /// The longest times of any case that ended by itself.
    pub slowest: Time,
    /// The scores that the program would get with more keys in `exercise.toml`, by the text of those keys.
    pub scores_with_keys: BTreeMap<String, f64>,
    pub gave_up: bool,
    pub ran_out_of_time: bool,
    /// The deadline cut off cases that could have raised the score, and the program is not to blame.
    pub is_undecided: bool,
}

impl Results {
    /// Each case of `rules`, which must be those that were tried, with its outcome.
    pub fn cases<'a>(&self, rules: &'a [Rule]) -> impl Iterator<Item = (&'a Case, Outcome)> {
        rules
            .iter()
            .flat_map(Rule::cases)
            .zip(self.outcomes.iter().copied())
    }

    /// The judge that has read these `runs` of the cases of `rules`, which are given by the names of their cases.
    pub fn judge_of(&self, rules: &[Rule], runs: &HashMap<String, Observed>) -> Judge {
        let cases = rules.iter().flat_map(Rule::cases);
        let runs = cases.filter_map(|case| Some((case, runs.get(&case.name)?)));
        self.judge.having_read(runs)
    }

    /// Turns each failure of the cases that are `chosen` into this `doubt`.
    pub fn doubt_failures(
        &mut self,
        rules: &[Rule],
        chosen: impl Fn(&Case) -> bool,
        doubt: &Doubt,
    ) {
        let cases = rules.iter().flat_map(Rule::cases);
        for (case, outcome) in cases.zip(&mut self.outcomes) {
            if chosen(case) && !outcome.is_right() {
                *outcome = Outcome::Wording;
                let answer = WrongAnswer {
                    key: "doubt".into(),
                    says: String::new(),
                    doubts: vec![doubt.clone()],
                };
                self.answers.insert(case.name.clone(), answer);
            }
        }
        self.failures.retain(|_, failure| !chosen(&failure.case));
        self.hidden_failures
            .retain(|_, failure| !chosen(&failure.case));
        self.gave_up &= self.outcomes.contains(&Outcome::Skipped);
    }

    pub fn has_fault(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is_fault())
    }

    pub fn has_reached_a_limit(&self) -> bool {
        self.outcomes.iter().any(|outcome| outcome.is_limit())
    }

    pub fn all_crashed(&self) -> bool {
        self.crashes == self.outcomes.len()
    }
}
