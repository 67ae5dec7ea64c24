//! Applies new entries of `wordings.toml` to a finished report of a class, without running the program again.

use std::collections::BTreeSet;

use super::score::{rounded, score, worst};
use crate::grader::compare::{Cause, Doubt, Told, Wordings};
use crate::grader::exercise::Exercise;
use crate::grader::model::{Outcome, Report, RuleResult};
use crate::grader::text::Locale;

/// Returns `report` with its doubts settled and its score worked out again, or `None` if `wordings` settle none.
pub fn settle(report: &Report, exercise: &Exercise, wordings: &Wordings) -> Option<Report> {
    let doubts = report.answers.values().flat_map(|answer| &answer.doubts);
    let doubts: BTreeSet<_> = doubts.collect();
    let ruled = |ruling| -> BTreeSet<&Doubt> {
        let is_ruled = |doubt: &&Doubt| wordings.settles(doubt) == Some(ruling);
        doubts.iter().copied().filter(is_ruled).collect()
    };
    let (right, wrong) = (ruled(true), ruled(false));
    if right.is_empty() && wrong.is_empty() {
        return None;
    }
    let mut report = report.clone();
    for case in &mut report.cases {
        let answer = report.answers.get_mut(&case.name);
        let Some(answer) = answer.filter(|answer| !answer.doubts.is_empty()) else {
            continue;
        };
        if answer.doubts.iter().any(|doubt| wrong.contains(doubt)) {
            answer.doubts.retain(|doubt| wrong.contains(doubt));
            case.outcome = Outcome::WrongAnswer;
            continue;
        }
        answer.doubts.retain(|doubt| !right.contains(doubt));
        if answer.doubts.is_empty() {
            report.answers.remove(&case.name);
            case.outcome = Outcome::Passed;
        }
    }
    rescore(&mut report, exercise);
    for answer in report.answers.values_mut() {
        answer.doubts.retain(|doubt| !wrong.contains(doubt));
    }
    Some(report)
}

/// Brings the rules, the outcome and the score of `report` in line with the outcomes of its cases.
fn rescore(report: &mut Report, exercise: &Exercise) {
    let mut outcomes = Vec::new();
    let mut cases = report.cases.iter();
    for (rule, result) in exercise.rules.iter().zip(&report.rules) {
        let own = cases.by_ref().take(result.cases);
        let own: Vec<_> = own.map(|case| case.outcome).collect();
        outcomes.extend(own.iter().take(rule.cases().len()));
    }
    let credit = exercise.settings.wording_credit;
    let as_before = |rule: usize| {
        report
            .rules
            .get(rule)
            .map_or(Outcome::Skipped, |own| own.outcome)
    };
    let scores = score(&exercise.rules, &outcomes, as_before, credit);
    if report.obstacle.is_none() {
        report.score = rounded(scores.iter().map(|rule| rule.earned).sum(), 2);
        report.outcome = worst(scores.iter().flat_map(|rule| rule.outcomes.clone()));
    }
    for ((rule, result), scored) in exercise.rules.iter().zip(&mut report.rules).zip(scores) {
        if report.obstacle.is_none() {
            result.score = rounded(scored.earned, 4);
        }
        if result.doubt.is_empty() {
            continue;
        }
        let mut left = Vec::new();
        for (case, &outcome) in rule.cases().iter().zip(&scored.outcomes) {
            let answer = report.answers.get(&case.name).into_iter();
            let doubts = answer.flat_map(|answer| &answer.doubts);
            left.extend(doubts.map(|doubt| (outcome, case.is_hidden, doubt)));
        }
        left.sort();
        reword(result, worst(scored.outcomes), &left, report.lang);
    }
}

/// Gives a rule its new `outcome`, and replaces an example that was of a doubt. `left` has the doubts that were not ruled
/// right, the worst first, each after its case's outcome and whether that case is hidden.
fn reword(rule: &mut RuleResult, outcome: Outcome, left: &[(Outcome, bool, &Doubt)], lang: Locale) {
    if rule.outcome == Outcome::Wording {
        rule.same_as = None;
        rule.feedback = match left.iter().find(|(_, is_hidden, _)| !is_hidden) {
            Some(&(outcome, _, doubt)) => sentence(doubt, outcome, lang),
            None if outcome == Outcome::Passed || rule.hidden => String::new(),
            None => lang.hidden_failures().into(),
        };
    }
    let open = left.iter().filter(|(own, ..)| *own == Outcome::Wording);
    let open: BTreeSet<_> = open.map(|&(.., doubt)| doubt.clone()).collect();
    rule.doubt = open.into_iter().collect();
    rule.outcome = outcome;
}

fn sentence(doubt: &Doubt, outcome: Outcome, lang: Locale) -> String {
    let told = Told {
        expected: doubt.means.clone(),
        found: doubt.says.clone(),
        ..Told::default()
    };
    let cause = match outcome {
        Outcome::Wording => Cause::Doubt,
        _ => Cause::WrongResult,
    };
    lang.result(cause, &told)
}
