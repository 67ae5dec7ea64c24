//! From the outcomes of the cases to each rule's share of 100 points.

use std::collections::{HashMap, HashSet};

use crate::grader::digest::hash;
use crate::grader::model::{Case, Credit, Outcome, Rule, RuleKind};

/// The largest share of its points that a rule earns while any of its cases fails.
const MOST_WITH_A_FAILURE: f64 = 0.9;

pub struct RuleScore {
    /// The outcome of each of the rule's cases. A rule with no cases has a single one.
    pub outcomes: Vec<Outcome>,
    pub earned: f64,
    pub possible: f64,
}

/// Works out each rule's points. A rule earns its share of 100 if all its cases pass, and else what its `credit` says.
/// Where a broken rule has a `penalty`, the difference from its share is [spread](spread) over the rules.
///
/// `outcomes` are in the order of the cases, and a missing one is skipped. `without_cases` gives the outcome of a rule on
/// memory or on the source, by its number. `wording_credit` is the percentage that a rule earns when its only faults are of wording.
pub fn score(
    rules: &[Rule],
    outcomes: &[Outcome],
    without_cases: impl Fn(usize) -> Outcome,
    wording_credit: f64,
) -> Vec<RuleScore> {
    let total_weight: f64 = rules.iter().map(|rule| rule.weight).sum();
    let mut outcomes = outcomes
        .iter()
        .copied()
        .chain(std::iter::repeat(Outcome::Skipped));
    let earns = |outcome: &Outcome| match outcome {
        Outcome::Passed => 1.0,
        Outcome::Wording => wording_credit / 100.0,
        _ => 0.0,
    };
    let mut extra_loss = 0.0;
    let of_rule = |(number, rule): (usize, &Rule)| {
        let outcomes: Vec<_> = match &rule.kind {
            RuleKind::Cases(cases) => outcomes.by_ref().take(cases.len()).collect(),
            RuleKind::Memory { .. } | RuleKind::Source { .. } => vec![without_cases(number)],
        };
        let possible = 100.0 * rule.weight / total_weight;
        let kept = match rule.credit {
            Credit::Cases if outcomes.iter().any(|&outcome| outcome != Outcome::Passed) => {
                partial_share(rule.cases(), &outcomes, wording_credit / 100.0)
            }
            _ => outcomes.iter().map(earns).fold(1.0, f64::min),
        };
        let earned = possible * kept;
        extra_loss += (rule.penalty).map_or(0.0, |penalty| (penalty - possible) * (1.0 - kept));
        RuleScore {
            outcomes,
            earned,
            possible,
        }
    };
    let mut scores = Vec::from_iter(rules.iter().enumerate().map(of_rule));
    spread(extra_loss, &mut scores);
    scores
}

/// The share of `cases` that pass, counted from as many as the best constant output would pass. Cases of `wording` count
/// either as right, with `for_wording` of the whole, or as failed, whichever earns more.
fn partial_share(cases: &[Case], outcomes: &[Outcome], for_wording: f64) -> f64 {
    let mut alike = HashMap::<u64, usize>::new();
    for case in cases {
        let files: Vec<_> = case.files_left().collect();
        for gist in HashSet::<u64>::from_iter(
            case.expected
                .iter()
                .map(|expected| hash((expected.gist(), &files))),
        ) {
            *alike.entry(gist).or_default() += 1;
        }
    }
    let free = alike.into_values().max().unwrap_or(0);
    let share = |least: Outcome| match count_right(outcomes, least) {
        count if count == cases.len() => 1.0,
        count => (count.saturating_sub(free) as f64 / (cases.len() - free).max(1) as f64)
            .min(MOST_WITH_A_FAILURE),
    };
    share(Outcome::Passed).max(share(Outcome::Wording) * for_wording)
}

/// The score out of 100 that these `outcomes` earn, if the program keeps the rules that have no cases. It ranks one try against another.
pub fn total(rules: &[Rule], outcomes: &[Outcome], wording_credit: f64) -> f64 {
    let scores = score(rules, outcomes, |_| Outcome::Passed, wording_credit);
    scores.iter().map(|rule| rule.earned).sum()
}

/// Platforms add the rules up, so what penalties take beyond their rules' shares comes off the other rules,
/// and what they leave goes back to the broken ones.
fn spread(extra_loss: f64, scores: &mut [RuleScore]) {
    let room = |score: &RuleScore| match extra_loss > 0.0 {
        true => -score.earned,
        false => score.possible - score.earned,
    };
    let all = scores.iter().map(room).sum::<f64>().abs();
    if all > 0.0 {
        for score in scores {
            score.earned += room(score) * (extra_loss.abs() / all).min(1.0);
        }
    }
}

/// How many of the `outcomes` are right, and no worse than `least`.
pub fn count_right(outcomes: &[Outcome], least: Outcome) -> usize {
    outcomes
        .iter()
        .filter(|&&outcome| outcome.is_right() && outcome >= least)
        .count()
}

pub fn worst(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    outcomes.into_iter().min().unwrap_or(Outcome::Skipped)
}

#[test]
fn partial_credit_starts_above_a_constant_output_and_a_doubt_never_costs_more_than_a_failure() {
    use Outcome::{Passed, Wording, WrongAnswer};
    let case = |number: usize| Case {
        expected: vec![
            crate::grader::compare::Matcher::Exact.expect(Vec::from(if number < 60 {
                "Aprobado"
            } else {
                "Suspenso"
            })),
        ],
        ..Case::default()
    };
    let rule = Rule {
        credit: Credit::Cases,
        ..Rule::new("", RuleKind::Cases((0..100).map(case).collect()))
    };
    let earned = |passed: usize, rest: Outcome| {
        let outcomes = [vec![Passed; passed], vec![rest; 100 - passed]].concat();
        total(std::slice::from_ref(&rule), &outcomes, 80.0).round()
    };
    assert_eq!(
        [0, 60, 80, 99, 100].map(|passed| earned(passed, WrongAnswer)),
        [0.0, 0.0, 50.0, 90.0, 100.0]
    );
    assert_eq!(
        [0, 80, 99].map(|passed| earned(passed, Wording)),
        [80.0, 80.0, 90.0]
    );
}
