//! Puts an examination into words, as its report.

use std::collections::BTreeSet;

use super::examination::Examination;
use super::remarks;
use crate::console::text;
use crate::grader::compare::Doubt;
use crate::grader::exercise::Exercise;
use crate::grader::grading::evidence::Obstacle;
use crate::grader::grading::explain::Mistake;
use crate::grader::grading::feedback::Writer;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::score::{count_right, rounded, score, worst};
use crate::grader::model::report::FORMAT;
use crate::grader::model::{CaseResult, Credit, Outcome, Report, Rule, RuleKind, RuleResult};
use crate::grader::sandbox::Scratch;
use crate::grader::text::{Locale, plain};

/// Scores what was found, and words it in `lang`. The outcome is `Skipped` if the deadline came before any fault.
/// Only a report that `is_for_teacher` has what the program did in hidden cases.
pub(super) fn report(
    exercise: &Exercise,
    lang: Locale,
    found: &Examination,
    scratch: &Scratch,
    is_for_teacher: bool,
) -> Report {
    let mut writer = Writer::new(lang, exercise, scratch);
    writer.slow_case = found.slow_case.as_deref();
    let (results, credit) = (&found.attempt.results, exercise.settings.wording_credit);
    let scores = score(
        &exercise.rules,
        &results.outcomes,
        |number| found.outcome_of(&exercise.rules[number]),
        credit,
    );
    let mut on_memory = (found.memory_faults.as_ref()).map(|faults| writer.memory_faults(faults));
    let on_source =
        |rule: &Rule| writer.breaches(rule, found.breaches.get(&rule.name), found.choice.as_ref());
    let (mut rules, mut cases, mut total) = (Vec::new(), Vec::new(), 0.0);
    for (number, (rule, scored)) in exercise.rules.iter().zip(scores).enumerate() {
        let earned = if found.obstacle.is_some() {
            0.0
        } else {
            scored.earned
        };
        total += earned;
        let outcome = worst(scored.outcomes.iter().copied());
        let mistake = found.explanation.mistakes.get(&number);
        let same_as = match mistake {
            Some(&Mistake::SameAs(first)) => Some(exercise.rules[first].name.clone()),
            _ => None,
        };
        let feedback = match (&rule.kind, mistake) {
            (RuleKind::Memory { .. }, _) => on_memory.take_if(|_| outcome.is_fault()),
            (RuleKind::Source { .. }, _) => outcome.is_fault().then(|| on_source(rule)),
            (_, Some(Mistake::Own(failure))) => {
                let example = writer.example(failure, found.explanation.replays.get(&number));
                let is_a_share =
                    rule.credit == Credit::Cases && earned > 0.0 && !outcome.is_right();
                let failed =
                    scored.outcomes.len() - count_right(&scored.outcomes, Outcome::Wording);
                let share = is_a_share
                    .then(|| format!("\n{}", lang.failed_cases(failed, scored.outcomes.len())));
                example.map(|example| example + &share.unwrap_or_default())
            }
            (_, Some(Mistake::SameAs(first))) => {
                Some(lang.same_fault(&plain::text(&exercise.rules[*first].name)))
            }
            _ => fails_only_hidden_cases(rule, &scored.outcomes)
                .then(|| lang.hidden_failures().into()),
        };
        let mut doubts = doubts_in(rule, results, false);
        if is_for_teacher {
            doubts.extend(doubts_in(rule, results, true));
        }
        rules.push(RuleResult {
            name: rule.name.clone(),
            rule: writer.sentence(rule),
            hidden: rule.is_hidden(),
            outcome,
            score: rounded(earned, 4),
            max_score: rounded(scored.possible, 4),
            same_as,
            feedback: feedback.filter(|_| !rule.is_hidden()).unwrap_or_default(),
            cases: scored.outcomes.len(),
            doubt: doubts.into_iter().collect(),
        });
        // A report lists a rule with no cases as one case, under the rule's name.
        let names = rule
            .cases()
            .iter()
            .map(|case| &case.name)
            .chain([&rule.name]);
        for (name, outcome) in names.cloned().zip(scored.outcomes) {
            cases.push(CaseResult { name, outcome });
        }
    }
    let notes = [
        on_memory,
        results.gave_up.then(|| lang.gave_up().into()),
        results
            .ran_out_of_time
            .then(|| lang.ran_out_of_time().into()),
        (results.reads_after_finishing).then(|| lang.reads_after_finishing().into()),
        (results.rewording.as_ref()).map(|difference| writer.rewording(difference)),
    ];
    let mut notes: Vec<String> = notes.into_iter().flatten().collect();
    let choice = found.choice.as_ref();
    if let Some(choice) = choice {
        notes.extend(remarks::on_source(choice, found, lang));
    }
    notes.extend(found.attempt.remark.map(|remark| remark(lang).into()));
    for rule in &exercise.advice {
        if found
            .breaches
            .get(&rule.name)
            .is_some_and(|own| !own.is_empty())
        {
            notes.push(format!("{}\n{}", writer.sentence(rule), on_source(rule)));
        }
    }
    notes.extend(found.advice.clone());
    // A guess that passes nothing may well be the wrong file.
    let doubt = choice.and_then(|choice| choice.doubt.clone());
    let passes_nothing = !results.outcomes.contains(&Outcome::Passed);
    let doubt = doubt.filter(|_| total == 0.0 && passes_nothing && !results.ran_out_of_time);
    let doubt = doubt.map(Obstacle::Rejected);
    let obstacles = Vec::from_iter(doubt.iter().chain(&found.obstacle));
    let worded = Vec::from_iter(obstacles.iter().map(|obstacle| writer.obstacle(obstacle)));
    Report {
        format: FORMAT,
        exercise: exercise.name.clone(),
        lang,
        outcome: match obstacles.first() {
            Some(Obstacle::Rejected(_)) => Outcome::BadSubmission,
            Some(Obstacle::BuildFailed(..)) => Outcome::BuildFailed,
            None => worst(rules.iter().map(|rule| rule.outcome)),
        },
        score: rounded(total, 2),
        counterexample: found
            .explanation
            .counterexample
            .as_deref()
            .map(|script| text::decode(script).into()),
        graded: choice.map(|choice| choice.main.shown()),
        obstacle: (!worded.is_empty()).then(|| worded.join("\n")),
        notes,
        is_cut_short: results.ran_out_of_time || found.attempt.is_unsettled,
        scores_with_keys: (results.scores_with_keys.clone().into_iter())
            .filter(|_| found.obstacle.is_none())
            .collect(),
        answers: if is_for_teacher {
            results.answers.clone()
        } else {
            Default::default()
        },
        rules,
        cases,
        parts: Vec::new(),
        weight: None,
    }
}

/// The first few distinct doubts of the rule's hidden cases, or of its visible ones.
fn doubts_in(rule: &Rule, results: &Results, is_hidden: bool) -> BTreeSet<Doubt> {
    const MOST: usize = 12;
    let cases = rule.cases().iter().filter(|own| own.is_hidden == is_hidden);
    let answers = cases.filter_map(|case| results.answers.get(&case.name));
    let doubts: BTreeSet<_> = answers.flat_map(|answer| &answer.doubts).collect();
    doubts.into_iter().take(MOST).cloned().collect()
}

/// `outcomes` are those of the rule's cases.
fn fails_only_hidden_cases(rule: &Rule, outcomes: &[Outcome]) -> bool {
    let cases = rule.cases().iter().zip(outcomes);
    let mut failing = cases.filter(|(_, outcome)| outcome.is_fault()).peekable();
    failing.peek().is_some() && failing.all(|(case, _)| case.is_hidden)
}
