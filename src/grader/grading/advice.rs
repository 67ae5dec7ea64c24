//! What a submission would score with one more key in `exercise.toml`.
//!
//! No program is run for it. Each output that fails is compared again, and only until its rule is seen to
//! be lost under that key too.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, OnceLock};

use crate::grader::compare::{Comparison, Matcher, Questions, Repertoire, Tolerance};
use crate::grader::exercise::Exercise;
use crate::grader::grading::Judge;
use crate::grader::grading::score::total;
use crate::grader::model::{Case, Outcome};
use crate::grader::runner::Observed;
use crate::grader::workers::locked;

/// A longer output, or one for a longer golden, is not worth comparing again.
const LONGEST: usize = 1 << 17;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Spacing,
    Tokens,
    Numbers,
    AnyOrder,
    Tolerance(f64),
    FreeQuestions,
}

struct KeySet {
    keys: Vec<Key>,
    repertoire: OnceLock<Arc<Repertoire>>,
}

/// The sets of keys that the exercise does not have yet, and that could raise some scores.
#[derive(Default)]
pub struct KeysToTry(Vec<KeySet>);

/// Works out what one program would score under each set of keys, from its failing runs.
pub struct ScoresWithKeys<'a> {
    keys_to_try: &'a KeysToTry,
    exercise: &'a Exercise,
    /// By the numbers of a set of keys and of a rule: the worst outcome of the rule's failing cases under those keys.
    worst: Mutex<HashMap<(usize, usize), Outcome>>,
}

impl Key {
    fn text(self) -> String {
        match self {
            Self::Spacing => "compare = \"spacing\"".into(),
            Self::Tokens => "compare = \"tokens\"".into(),
            Self::Numbers => "compare = \"numbers\"".into(),
            Self::AnyOrder => "any_order = true".into(),
            Self::Tolerance(absolute) => format!("tolerance = {absolute}"),
            Self::FreeQuestions => "questions = \"free\"".into(),
        }
    }

    /// Sets this key in `comparison`. Returns false if it would forgive nothing more.
    fn loosen(self, comparison: &mut Comparison) -> bool {
        match (self, &comparison.matcher) {
            _ if is_imported(comparison) => return false,
            (Self::Spacing, Matcher::Exact) => comparison.matcher = Matcher::Spacing,
            (Self::Tokens, Matcher::Exact | Matcher::Spacing) => {
                comparison.matcher = Matcher::Tokens
            }
            (Self::Numbers, own) if own.reads_all_text() => comparison.matcher = Matcher::Numbers,
            (Self::AnyOrder, _) if !comparison.any_order => comparison.any_order = true,
            (Self::Tolerance(absolute), _) if comparison.tolerance.is_none() => {
                comparison.tolerance = Some(Tolerance {
                    absolute,
                    relative: 0.0,
                });
            }
            (Self::FreeQuestions, _) if !comparison.has_free_questions => {
                comparison.has_free_questions = true;
            }
            _ => return false,
        }
        true
    }
}

/// Whether a comparison is another grader's. No key is advised for one.
fn is_imported(comparison: &Comparison) -> bool {
    matches!(comparison.matcher, Matcher::Plain(..) | Matcher::Contest(_))
        || !comparison.later_matchers.is_empty()
}

/// A tolerance of one unit in the last of so many decimals: 0.01 for two. Whole numbers stay exact.
fn tolerance_for(decimals: usize) -> f64 {
    match decimals {
        0 => 0.0,
        _ => format!("1e-{decimals}").parse().unwrap_or(0.0),
    }
}

impl KeysToTry {
    pub fn of(exercise: &Exercise) -> Self {
        let goldens = exercise.cases().flat_map(|case| &case.expected);
        let short = goldens.filter(|one| one.golden.len() <= LONGEST);
        let each = Vec::from_iter(short.map(|one| one.decimals()));
        let decimals = each.iter().copied().flatten().max();
        // Students round to two decimals, unless the results are too small for that.
        let is_tiny = |golden: &[u8]| memchr::memmem::find(golden, b"0.00").is_some();
        let is_any_tiny =
            (exercise.cases().flat_map(|case| &case.expected)).any(|one| is_tiny(&one.golden));
        let places = decimals
            .unwrap_or(0)
            .min(if is_any_tiny { usize::MAX } else { 2 });
        let near = Key::Tolerance(tolerance_for(places));
        let has_numbers = each.iter().all(Option::is_some);
        let (free, tokens, numbers) = (Key::FreeQuestions, Key::Tokens, Key::Numbers);
        let lists: [&[Key]; 11] = [
            &[Key::Spacing],
            &[tokens],
            &[near],
            &[Key::AnyOrder],
            &[free],
            &[free, tokens],
            &[free, near],
            &[free, Key::AnyOrder],
            &[numbers],
            &[free, numbers],
            &[free, numbers, near],
        ];
        let is_of_use = |key: &Key| {
            (*key != numbers || has_numbers)
                && (*key != near || decimals.is_some())
                && (exercise.cases()).any(|case| key.loosen(&mut case.comparison.clone()))
        };
        let mut keys_to_try = Vec::<KeySet>::new();
        // A built-in exercise has no file to put a key in.
        for list in lists
            .into_iter()
            .filter(|_| exercise.origin.folder().is_some())
        {
            let keys = Vec::from_iter(list.iter().copied().filter(is_of_use));
            if !keys.is_empty() && keys_to_try.iter().all(|other| other.keys != keys) {
                let repertoire = OnceLock::new();
                keys_to_try.push(KeySet { keys, repertoire });
            }
        }
        Self(keys_to_try)
    }

    /// The lines of each, with the narrowest first.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(KeySet::name)
    }
}

impl KeySet {
    fn name(&self) -> String {
        Vec::from_iter(self.keys.iter().map(|key| key.text())).join("\n")
    }

    /// No reference has been asked where its questions are, so they are guessed.
    fn applied_to(&self, case: &Case, repertoire: Arc<Repertoire>) -> Case {
        let mut loose = case.clone();
        if is_imported(&case.comparison) {
            return loose;
        }
        loose.comparison.repertoire = repertoire;
        for key in &self.keys {
            key.loosen(&mut loose.comparison);
        }
        let guesses = loose.comparison.has_free_questions && !case.comparison.has_free_questions;
        for (place, old) in case.expected.iter().enumerate() {
            let guess = || guesses.then(|| Questions::guess(&old.golden));
            loose.expected[place] = loose.expect(old.golden.clone());
            loose.expected[place].questions = old.questions.clone().or_else(guess);
        }
        loose
    }

    fn outcome(&self, exercise: &Exercise, case: &Case, observed: &Observed) -> Outcome {
        let repertoire = self.repertoire.get_or_init(|| {
            let cases = exercise
                .cases()
                .map(|case| self.applied_to(case, Arc::default()));
            Repertoire::of(&Vec::from_iter(cases.flat_map(|case| case.expected))).into()
        });
        let loose = self.applied_to(case, repertoire.clone());
        Judge::default().judge(&loose, observed).outcome
    }
}

impl<'a> ScoresWithKeys<'a> {
    pub fn new(keys_to_try: &'a KeysToTry, exercise: &'a Exercise) -> Self {
        Self {
            keys_to_try,
            exercise,
            worst: Mutex::default(),
        }
    }

    /// Takes a run that failed a case of `rule` with the outcome `own`.
    pub fn note(&self, rule: usize, case: &Case, own: Outcome, observed: &Observed) {
        let is_long = observed.run.stdout.len().max(case.golden_size()) > LONGEST;
        for (number, keys) in self.keys_to_try.0.iter().enumerate() {
            let so_far = locked(&self.worst).get(&(number, rule)).copied();
            let is_lost = so_far.is_some_and(|worst| !worst.is_right());
            let outcome = if is_lost || is_long || case.checker.is_some() {
                own
            } else {
                own.max(keys.outcome(self.exercise, case, observed))
            };
            let mut all = locked(&self.worst);
            let worst = all.entry((number, rule)).or_insert(outcome);
            *worst = outcome.min(*worst);
        }
    }

    /// By name, the score under each set of keys that would raise it.
    pub fn scores(&self, outcomes: &[Outcome]) -> BTreeMap<String, f64> {
        let (rules, credit) = (&self.exercise.rules, self.exercise.settings.wording_credit);
        let rounded =
            |outcomes: &[Outcome]| (total(rules, outcomes, credit) * 100.0).round() / 100.0;
        let (worst, mut scores) = (locked(&self.worst), BTreeMap::new());
        for (number, keys) in self.keys_to_try.0.iter().enumerate() {
            let rule_of_each = (0..)
                .zip(rules)
                .flat_map(|(at, rule)| rule.cases().iter().map(move |_| at));
            let under_keys = |(rule, &own): (usize, &Outcome)| match worst.get(&(number, rule)) {
                Some(&other) if own.is_fault() => other,
                _ => own,
            };
            let score = rounded(
                &rule_of_each
                    .zip(outcomes)
                    .map(under_keys)
                    .collect::<Vec<_>>(),
            );
            if score > rounded(outcomes) {
                scores.insert(keys.name(), score);
            }
        }
        scores
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::compare::Mode;

    #[test]
    fn the_tolerance_is_one_in_the_last_decimal() {
        let advised = [0, 2, 6].map(|decimals| Key::Tolerance(tolerance_for(decimals)).text());
        assert_eq!(
            advised,
            ["0", "0.01", "0.000001"].map(|n| format!("tolerance = {n}"))
        );
    }

    #[test]
    fn no_key_is_advised_for_an_imported_comparison() {
        let regex = Matcher::new(Mode::Regex, &[]).unwrap();
        let mut with_alternative = Comparison::default();
        assert!(Key::AnyOrder.loosen(&mut with_alternative.clone()));
        with_alternative.later_matchers.push(regex.clone());
        assert!(!Key::AnyOrder.loosen(&mut with_alternative));
        assert!(!Key::AnyOrder.loosen(&mut regex.into()));
    }
}
