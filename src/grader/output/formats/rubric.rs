//! A report as the platforms show one: a row for each rule, with points that add up exactly.
//!
//! Every text is drawn again on the way, so that no format depends on how the report was made.

use super::text;
use crate::grader::model::{Outcome, Report, RuleResult};
use crate::grader::text::plain;

/// Rows are scored in hundredths of a point, as the report is.
const FULL_MARKS: f64 = 10_000.0;

pub struct Row<'a> {
    pub rule: &'a RuleResult,
    pub name: String,
    /// The rule's outcome as it counts. If the build failed and the rule was run only for feedback, a pass is `Skipped`.
    pub outcome: Outcome,
    /// The rule's outcome, in the student's language.
    pub verdict: &'static str,
    pub score: f64,
    pub max_score: f64,
    /// The rule's sentence, and the example that breaks it.
    pub details: String,
}

impl Row<'_> {
    pub fn is_kept(&self) -> bool {
        self.outcome == Outcome::Passed
    }

    pub fn title(&self) -> String {
        format!("{}: {}", self.name, self.verdict)
    }
}

/// One row for each rule, with points that add up to the score. Earned and lost points are rounded separately,
/// so a passed rule always shows full marks.
pub fn rows(report: &Report) -> Vec<Row<'_>> {
    let total = (report.score * 100.0).round();
    let rules = report.rules.iter();
    let won = apportion(total, rules.clone().map(|rule| rule.score));
    let lost = rules.clone().map(|rule| rule.max_score - rule.score);
    let lost = apportion(FULL_MARKS - total, lost);
    let row = |(rule, (won, lost)): (_, (f64, f64))| {
        let rule: &RuleResult = rule;
        let (name, outcome) = (plain::text(&rule.name), counted(report, rule.outcome));
        let sentence = (rule.rule != name).then(|| rule.rule.clone());
        let details = text::details(rule, report.lang);
        Row {
            rule,
            name,
            outcome,
            verdict: report.lang.verdict(outcome, std::slice::from_ref(rule)),
            score: won / 100.0,
            max_score: (won + lost) / 100.0,
            details: paragraphs(sentence.into_iter().chain([details])),
        }
    };
    rules.zip(won.zip(lost)).map(row).collect()
}

/// The outcome of a rule or a case as it counts for the grade.
pub fn counted(report: &Report, outcome: Outcome) -> Outcome {
    match (&report.obstacle, outcome) {
        (Some(_), Outcome::Passed) => Outcome::Skipped,
        _ => outcome,
    }
}

/// Whole numbers that add up to `total`, each less than one away from its share of it.
fn apportion(total: f64, shares: impl Iterator<Item = f64> + Clone) -> impl Iterator<Item = f64> {
    let whole = shares.clone().sum::<f64>().max(f64::MIN_POSITIVE);
    let (mut so_far, mut given) = (0.0, 0.0);
    shares.map(move |share| {
        so_far += share;
        let due = (so_far / whole * total).round();
        due - std::mem::replace(&mut given, due)
    })
}

/// The file that was graded, and the report's notes, each under its heading.
pub fn notes(report: &Report) -> String {
    let heading = report.lang.note_heading(&report.cases);
    let notes = report.notes.iter().map(|note| format!("{heading}\n{note}"));
    paragraphs(text::graded(report).into_iter().chain(notes))
}

/// The texts that say something, with a blank line between them and no control but the line feed.
pub fn paragraphs(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let drawn = |text: &str| Vec::from_iter(text.lines().map(plain::text)).join("\n");
    let texts = texts.into_iter().map(|text| drawn(text.as_ref()));
    Vec::from_iter(texts.filter(|text| !text.is_empty())).join("\n\n")
}

/// The whole lines of `text` that fit in `bytes`, and a mark if that is not all.
pub fn shortened(text: &str, bytes: usize) -> String {
    if text.len() <= bytes {
        return text.into();
    }
    let last_end = memchr::memrchr(b'\n', &text.as_bytes()[..bytes]);
    format!("{}[…]", &text[..last_end.map_or(0, |end| end + 1)])
}
