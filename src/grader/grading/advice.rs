//! What a submission would score with another `compare` in `exercise.toml`.
//!
//! No program is run for it: the outputs are judged again.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use crate::grader::compare::{Matcher, key_of};
use crate::grader::exercise::Exercise;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::score::{rounded, total};
use crate::grader::model::{Case, Outcome, Rule, RuleKind};
use crate::grader::runner::Observed;

/// A longer output, or one for a longer golden, is not worth judging again.
const LONGEST: usize = 1 << 17;

/// The keys that could raise some scores, the narrowest first, each with the rules as it would have them.
#[derive(Default)]
pub struct KeysToTry(Vec<(&'static str, Vec<Rule>)>);

impl KeysToTry {
    pub fn of(exercise: &Exercise) -> Self {
        let keys = [
            ("compare = \"spacing\"", Matcher::Spacing),
            ("compare = \"results\"", Matcher::Results),
        ];
        // A built-in exercise has no file to put a key in.
        let keys = keys
            .into_iter()
            .filter(|_| exercise.origin.folder().is_some());
        Self(
            keys.filter_map(|(name, matcher)| Some((name, loosened(exercise, &matcher)?)))
                .collect(),
        )
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, _)| name.to_string())
    }

    /// Whether this run is worth keeping for [`Self::scores`].
    pub fn would_judge(&self, case: &Case, observed: &Observed) -> bool {
        !self.0.is_empty() && observed.run.stdout.len().max(case.golden_size()) <= LONGEST
    }

    /// By name, the score under each key that would raise that of these `results`. `runs` are by the names of their cases.
    pub fn scores(
        &self,
        rules: &[Rule],
        results: &Results,
        runs: &HashMap<String, Observed>,
    ) -> BTreeMap<String, f64> {
        let credit = results.judge.wording_credit;
        let mut scores = BTreeMap::new();
        for (name, loose) in self.0.iter().filter(|_| results.has_fault()) {
            let judge = results.judge_of(loose, runs);
            let again = |(case, own): (&Case, Outcome)| match runs.get(&case.name) {
                Some(observed) if own.is_fault() => own.max(judge.judge(case, observed).outcome),
                _ => own,
            };
            let outcomes: Vec<_> = results.cases(loose).map(again).collect();
            let score = rounded(total(loose, &outcomes, credit), 2);
            if score > rounded(total(rules, &results.outcomes, credit), 2) {
                scores.insert(name.to_string(), score);
            }
        }
        scores
    }
}

/// The rules with `matcher` wherever it forgives more, if it does anywhere. Another grader's comparison is left alone.
fn loosened(exercise: &Exercise, matcher: &Matcher) -> Option<Vec<Rule>> {
    let is_stricter = |case: &Case| {
        let is_ours = case.checker.is_none() && case.comparison.later_matchers.is_empty();
        is_ours
            && matches!(
                (&case.comparison.matcher, matcher),
                (Matcher::Exact, _) | (Matcher::Spacing | Matcher::Tokens, Matcher::Results)
            )
    };
    exercise.cases().find(|case| is_stricter(case))?;
    let mut rules = exercise.rules.clone();
    let mut cases = Vec::new();
    for rule in &mut rules {
        if let RuleKind::Cases(own) = &mut rule.kind {
            cases.extend(own);
        }
    }
    for case in cases.iter_mut().filter(|case| is_stricter(case)) {
        case.comparison.matcher = matcher.clone();
        for place in 0..case.expected.len() {
            let questions = case.expected[place].questions.take();
            case.expected[place] = case.expect(case.expected[place].golden.clone());
            case.expected[place].questions = questions;
        }
    }
    let key = Arc::new(key_of(
        cases.iter().flat_map(|case| &case.expected),
        exercise.wordings.clone(),
    ));
    cases.into_iter().for_each(|case| case.set_key(&key));
    Some(rules)
}
