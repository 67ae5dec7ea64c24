//! `--format text`: what the student reads. The verdict comes first, in case a platform cuts the rest.

use std::collections::HashMap;
use std::slice;

use crate::grader::model::{Outcome, Report, RuleResult};
use crate::grader::text::{Locale, plain};

/// One exercise in the feedback on a sheet.
pub struct Part<'a> {
    pub name: String,
    pub score: f64,
    pub weight: f64,
    pub verdict: &'a str,
    pub feedback: String,
}

/// The feedback on a sheet starts with every score, in case a platform cuts the rest.
pub fn sheet(score: f64, parts: &[Part], lang: Locale) -> String {
    let is_weighted = parts.iter().any(|part| part.weight != parts[0].weight);
    let mut feedback = lang.score(score) + "\n";
    for Part {
        name,
        score,
        weight,
        verdict,
        ..
    } in parts
    {
        feedback += &format!("  {name}: {score} ({verdict})");
        if is_weighted {
            feedback += &format!(", {} {weight}", lang.pick("peso", "weight"));
        }
        feedback.push('\n');
    }
    for part in parts {
        feedback += &format!("\n{}\n{}", "─".repeat(40), part.feedback);
    }
    feedback
}

pub fn render(report: &Report) -> String {
    let lang = report.lang;
    if !report.parts.is_empty() {
        let part = |part: &Report| Part {
            name: plain::text(&part.exercise),
            score: part.score,
            weight: part.weight.unwrap_or(0.0),
            verdict: lang.verdict(part.outcome, &part.rules),
            feedback: render(part),
        };
        return sheet(
            report.score,
            &Vec::from_iter(report.parts.iter().map(part)),
            lang,
        );
    }
    let heading = [headline(report)].into_iter().chain(graded(report));
    let mut sections = vec![Vec::from_iter(heading).join("\n")];
    sections.extend(report.obstacle.clone());

    let mut echoes = HashMap::<_, Vec<_>>::new();
    for rule in &report.rules {
        if let Some(first) = &rule.same_as {
            echoes
                .entry(first)
                .or_default()
                .push(plain::text(&rule.name));
        }
    }
    let broken = report
        .rules
        .iter()
        .filter(|rule| rule.outcome.is_fault() && rule.same_as.is_none());
    for rule in broken {
        let echo = echoes
            .get(&rule.name)
            .map(|names| lang.also_breaks(&names.join(", ")));
        let body = [Some(details(rule, lang)), echo]
            .into_iter()
            .flatten()
            .filter(|text| !text.is_empty());
        sections.push(body.fold(title(rule, lang), |text, part| {
            text + "\n" + &indented(&part)
        }));
    }

    for note in &report.notes {
        let heading = lang.note_heading(&report.cases);
        sections.push(format!("{heading}\n{}", indented(note)));
    }
    if report
        .rules
        .iter()
        .any(|rule| rule.outcome != Outcome::Skipped)
    {
        let kept = report
            .rules
            .iter()
            .filter(|rule| rule.outcome == Outcome::Passed);
        sections.push(lang.rules_kept(kept.count(), report.rules.len()));
    }
    sections.join("\n\n") + "\n"
}

/// The exercise, the outcome and the score, on one line.
pub fn headline(report: &Report) -> String {
    let (lang, name) = (report.lang, plain::text(&report.exercise));
    let (outcome, code) = (
        lang.verdict(report.outcome, &report.rules),
        report.outcome.code(),
    );
    format!("{name}: {outcome} ({code}). {}", lang.score(report.score))
}

/// The sentence that names the file which was graded.
pub fn graded(report: &Report) -> Option<String> {
    let name = report.graded.as_deref()?;
    Some(report.lang.graded_file(&plain::text(name)))
}

/// A broken rule's example, or why there is none.
pub fn details(rule: &RuleResult, lang: Locale) -> String {
    match rule.hidden && rule.outcome.is_fault() {
        true => lang.hidden_rule().into(),
        false => rule.feedback.clone(),
    }
}

fn title(rule: &RuleResult, lang: Locale) -> String {
    let (name, outcome) = (
        plain::text(&rule.name),
        lang.verdict(rule.outcome, slice::from_ref(rule)),
    );
    match rule.rule == name {
        true => format!("✗ {name}: {outcome}"),
        false => format!("✗ {name}: {outcome}\n  {}", rule.rule),
    }
}

fn indented(text: &str) -> String {
    Vec::from_iter(text.lines().map(|line| format!("  {line}"))).join("\n")
}
