//! Grades one delivery on a whole sheet, into one report.

use std::path::Path;
use std::time::Instant;

use super::{Sheet, Sorted};
use crate::grader::grading::check::Grader;
use crate::grader::model::report::FORMAT;
use crate::grader::model::{CaseResult, Outcome, Report, Result, RuleResult};
use crate::grader::sandbox::Scratch;
use crate::grader::submission::Submission;
use crate::grader::submission::gather::{Scope, gather};
use crate::grader::text::plain;

/// `folder` is the sheet's, and `name` its name. A deadline is for all the exercises together.
pub fn check(
    name: &str,
    folder: &Path,
    graders: &[Grader],
    delivery: &Path,
    jobs: usize,
) -> Result<Report> {
    let (start, first) = (Instant::now(), &graders[0]);
    let (sheet, scratch) = (Sheet::new(graders)?, Scratch::new(&first.host.warnings)?);
    let (entries, refusal) = match gather(Scope::Sheet, delivery, Some(folder), None, &scratch) {
        Ok(entries) => (entries, None),
        Err(error) => (Vec::new(), Some(error.into_rejection()?)),
    };
    let sorted = Sorted::new(&sheet, entries, false, true, &scratch)?;
    let mut parts = Vec::new();
    for (place, grader) in graders.iter().enumerate() {
        // Each gets up to twice an even share of what is left, so that an endless program cannot starve the rest.
        let deadline = first.options.deadline.map(|all| {
            all.saturating_sub(start.elapsed()) * 2 / (graders.len() - place + 1) as u32
        });
        let mut share = sorted.share(place);
        share.rejection = refusal.clone().or(share.rejection);
        let submission = Submission::of(share.stage(&scratch))?;
        let mut report = grader.grade(&submission, deadline, jobs)?;
        share.annotate(&mut report);
        report.weight = Some(grader.exercise.settings.weight);
        parts.push(report);
    }
    Ok(combined(name, parts))
}

/// One report with the rules of all the `parts`, each named after its exercise and worth its share of 100.
fn combined(name: &str, parts: Vec<Report>) -> Report {
    let (lang, whole) = (
        parts[0].lang,
        parts.iter().filter_map(|part| part.weight).sum::<f64>(),
    );
    let (mut rules, mut cases, mut notes, mut score) = (Vec::new(), Vec::new(), Vec::new(), 0.0);
    for part in &parts {
        let (share, exercise) = (part.weight.unwrap_or(0.0) / whole, &part.exercise);
        let named = |own: &String| format!("{exercise}/{own}");
        score += share * part.score;
        let graded = part
            .graded
            .iter()
            .map(|file| lang.graded_file(&plain::text(file)));
        notes.extend(
            graded
                .chain(part.notes.clone())
                .map(|note| format!("{}: {note}", plain::text(exercise))),
        );
        if let Some(obstacle) = &part.obstacle {
            // With no program there is one thing to say, and no rule to say it of.
            let (name, outcome) = (exercise.clone(), part.outcome);
            cases.push(CaseResult {
                name: name.clone(),
                outcome,
            });
            let (rule, feedback) = (plain::text(&name), obstacle.clone());
            rules.push(RuleResult {
                name,
                rule,
                hidden: false,
                outcome,
                score: 0.0,
                max_score: 100.0 * share,
                same_as: None,
                feedback,
                cases: 1,
                doubt: Vec::new(),
            });
            continue;
        }
        cases.extend(part.cases.iter().map(|case| CaseResult {
            name: named(&case.name),
            outcome: case.outcome,
        }));
        rules.extend(part.rules.iter().map(|rule| RuleResult {
            name: named(&rule.name),
            rule: if rule.rule == plain::text(&rule.name) {
                plain::text(&named(&rule.name))
            } else {
                rule.rule.clone()
            },
            score: rule.score * share,
            max_score: rule.max_score * share,
            same_as: rule.same_as.as_ref().map(named),
            ..rule.clone()
        }));
    }
    Report {
        format: FORMAT,
        exercise: name.into(),
        lang,
        outcome: parts
            .iter()
            .map(|part| part.outcome)
            .min()
            .unwrap_or(Outcome::Skipped),
        score: (score * 100.0).round() / 100.0,
        graded: None,
        counterexample: None,
        obstacle: None,
        notes,
        is_cut_short: parts.iter().any(|part| part.is_cut_short),
        scores_with_keys: Default::default(),
        answers: Default::default(),
        weight: None,
        rules,
        cases,
        parts,
    }
}
