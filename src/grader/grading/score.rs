//! From the outcomes of the cases to each rule's share of 100 points.

use std::collections::{HashMap, HashSet};

use crate::grader::compare::Expectation;
use crate::grader::model::{Case, Credit, Outcome, Rule, RuleKind};

/// The largest share of its points that a rule earns while any of its cases fails.
const MOST_WITH_A_FAILURE: f64 = 0.9;

pub struct RuleScore {
    /// The outcome of each of the rule's cases. The rule on memory has a single one.
    pub outcomes: Vec<Outcome>,
    pub earned: f64,
    pub possible: f64,
}

/// Works out each rule's points. A rule earns its share of 100 if all its cases pass, and else what its `credit` says.
/// Where a broken rule has a `penalty`, the difference from its share is [spread](spread) over the rules.
///
/// `outcomes` are in the order of the cases, and a missing one is skipped. `memory` is the outcome of the rule on memory,
/// if there is one. `wording_credit` is the percentage that a rule earns when its only faults are of wording.
pub fn score(
    rules: &[Rule],
    outcomes: &[Outcome],
    memory: Outcome,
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
    let of_rule = |rule: &Rule| {
        let outcomes: Vec<_> = match &rule.kind {
            RuleKind::Cases(cases) => outcomes.by_ref().take(cases.len()).collect(),
            RuleKind::Memory { .. } => vec![memory],
        };
        let possible = 100.0 * rule.weight / total_weight;
        let right = Vec::from_iter(outcomes.iter().filter(|outcome| outcome.is_right()));
        let share = match rule.credit {
            _ if right.len() == outcomes.len() => 1.0,
            Credit::All => 0.0,
            Credit::Cases => partial_share(rule.cases(), right.len()),
        };
        let kept = share * right.into_iter().map(earns).fold(1.0, f64::min);
        let earned = possible * kept;
        extra_loss += (rule.penalty).map_or(0.0, |penalty| (penalty - possible) * (1.0 - kept));
        RuleScore {
            outcomes,
            earned,
            possible,
        }
    };
    let mut scores = Vec::from_iter(rules.iter().map(of_rule));
    spread(extra_loss, &mut scores);
    scores
}

/// The share of `cases` that are `right`, counted from as many as the best constant output would pass.
fn partial_share(cases: &[Case], right: usize) -> f64 {
    let mut alike = HashMap::<u64, usize>::new();
    for gist in cases
        .iter()
        .flat_map(|case| HashSet::<u64>::from_iter(case.expected.iter().map(Expectation::gist)))
    {
        *alike.entry(gist).or_default() += 1;
    }
    let free = alike.into_values().max().unwrap_or(0);
    (right.saturating_sub(free) as f64 / (cases.len() - free).max(1) as f64)
        .min(MOST_WITH_A_FAILURE)
}

/// The score out of 100 that these `outcomes` earn, if the program uses its memory well. It ranks one try against another.
pub fn total(rules: &[Rule], outcomes: &[Outcome], wording_credit: f64) -> f64 {
    let scores = score(rules, outcomes, Outcome::Passed, wording_credit);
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

pub fn worst(outcomes: impl IntoIterator<Item = Outcome>) -> Outcome {
    outcomes.into_iter().min().unwrap_or(Outcome::Skipped)
}
