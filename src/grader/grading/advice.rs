//! What a submission would score with another `compare` in `exercise.toml`.
//!
//! No program is run for it: the outputs are judged again.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use crate::grader::compare::{Matcher, key_of};
use crate::grader::exercise::Exercise;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::score::total;
use crate::grader::model::{Case, Outcome, Rule, RuleKind};
use crate::grader::runner::Observed;
use crate::grader::workers::locked;

/// A longer output, or one for a longer golden, is not worth judging again.
const LONGEST: usize = 1 << 17;

/// The keys that could raise some scores, the narrowest first, each with the rules as it would have them.
#[derive(Default)]
pub struct KeysToTry(Vec<(&'static str, Vec<Rule>)>);

/// Works out what one program would score under each key, from its runs.
pub struct ScoresWithKeys<'a> {
    keys_to_try: &'a KeysToTry,
    /// By the name of its case.
    runs: Mutex<HashMap<String, Observed>>,
}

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

impl<'a> ScoresWithKeys<'a> {
    pub fn new(keys_to_try: &'a KeysToTry) -> Self {
        Self {
            keys_to_try,
            runs: Mutex::default(),
        }
    }

    pub fn note(&self, case: &Case, observed: &Observed) {
        if !self.keys_to_try.0.is_empty()
            && observed.run.stdout.len().max(case.golden_size()) <= LONGEST
        {
            locked(&self.runs).insert(case.name.clone(), observed.clone());
        }
    }

    /// By name, the score under each key that would raise that of these `results`.
    pub fn scores(&self, rules: &[Rule], results: &Results) -> BTreeMap<String, f64> {
        let rounded = |rules, outcomes: &[Outcome]| {
            (total(rules, outcomes, results.judge.wording_credit) * 100.0).round() / 100.0
        };
        let (runs, mut scores) = (locked(&self.runs), BTreeMap::new());
        for (name, loose) in self.keys_to_try.0.iter().filter(|_| results.has_fault()) {
            let judge = results.judge.having_read(
                results
                    .cases(loose)
                    .filter_map(|(case, _)| Some((case, runs.get(&case.name)?))),
            );
            let again = |(case, own): (&Case, Outcome)| match runs.get(&case.name) {
                Some(observed) if own.is_fault() => own.max(judge.judge(case, observed).outcome),
                _ => own,
            };
            let score = rounded(loose, &Vec::from_iter(results.cases(loose).map(again)));
            if score > rounded(rules, &results.outcomes) {
                scores.insert(name.to_string(), score);
            }
        }
        scores
    }
}
