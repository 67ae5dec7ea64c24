//! From outcomes to the score, and from an examination to its report.

use super::{Examination, Grader};
use crate::console::text;
use crate::grader::evidence::{Example, Obstacle};
use crate::grader::exercise::Case;
use crate::grader::feedback::Writer;
use crate::grader::outcome::Outcome;
use crate::grader::report::{self, CaseResult, Report, RuleResult};
use crate::grader::run::Scratch;

/// The outcome is `Skipped` if the deadline came before any fault.
pub(super) fn report(grader: &Grader, found: &Examination, scratch: &Scratch) -> Report {
    let exercise = &grader.exercise;
    let writer = Writer::new(grader.options.lang, exercise, scratch);
    let total_weight: f64 = exercise.rules.iter().map(|rule| rule.weight).sum();
    let mut outcomes = found.results.outcomes.iter().copied();
    let mut findings = found.findings.iter().peekable();
    let (mut rules, mut cases, mut total) = (Vec::new(), Vec::new(), 0.0);
    for (number, rule) in exercise.rules.iter().enumerate() {
        let own = Vec::from_iter(
            rule.cases
                .iter()
                .map(|_| outcomes.next().unwrap_or(Outcome::Skipped)),
        );
        let max_score = 100.0 * rule.weight / total_weight;
        let score = match found.obstacle {
            Some(_) => 0.0,
            None => max_score * credit(&own, exercise.settings.wording_credit / 100.0),
        };
        total += score;
        let example = findings
            .next_if(|finding| finding.rule == number)
            .map(|finding| &finding.example);
        rules.push(RuleResult {
            name: rule.name.clone(),
            rule: writer.sentence(rule),
            hidden: rule.hidden,
            outcome: worst(own.iter().copied()),
            score: rounded(score, 4),
            max_score: rounded(max_score, 4),
            same_as: match example {
                Some(&Example::SameAs(first)) => Some(exercise.rules[first].name.clone()),
                _ => None,
            },
            feedback: example
                .map(|example| writer.example(example))
                .unwrap_or_default(),
            cases: rule.cases.len(),
        });
        let result = |(case, outcome): (&Case, _)| CaseResult {
            name: case.name.clone(),
            outcome,
        };
        cases.extend(rule.cases.iter().zip(own).map(result));
    }
    let results = &found.results;
    let notes = [
        results.gave_up.then(|| writer.gave_up()),
        results.ran_out_of_time.then(|| writer.ran_out_of_time()),
        results
            .rewording
            .as_ref()
            .map(|difference| writer.rewording(difference)),
    ];
    Report {
        format: report::FORMAT,
        exercise: exercise.name.clone(),
        lang: grader.options.lang,
        outcome: match found.obstacle {
            Some(Obstacle::Rejected(_)) => Outcome::BadSubmission,
            Some(Obstacle::BuildFailed(..)) => Outcome::BuildFailed,
            None => worst(rules.iter().map(|rule| rule.outcome)),
        },
        score: rounded(total, 2),
        counterexample: found
            .counterexample
            .as_deref()
            .map(|script| text::decode(script).into()),
        obstacle: found
            .obstacle
            .as_ref()
            .map(|obstacle| writer.obstacle(obstacle)),
        notes: notes
            .into_iter()
            .flatten()
            .chain(found.advice.iter().map(|advice| writer.advice(advice)))
            .collect(),
        is_cut_short: results.ran_out_of_time,
        rules,
        cases,
    }
}

/// The share of its weight that a rule earns.
fn credit(outcomes: &[Outcome], for_wording: f64) -> f64 {
    let earns = |outcome: &Outcome| match outcome {
        Outcome::Passed => 1.0,
        Outcome::Wording => for_wording,
        _ => 0.0,
    };
    outcomes.iter().map(earns).fold(1.0, f64::min)
}

fn worst(outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    outcomes.min().unwrap_or(Outcome::Skipped)
}

fn rounded(score: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (score * scale).round() / scale
}
