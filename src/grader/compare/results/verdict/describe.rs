//! Puts a finding in the terms that feedback needs.

use std::collections::HashMap;
use std::ops::Range;

use super::{Comparing, Finding, Place};
use crate::grader::compare::difference::{Doubt, Told};
use crate::grader::compare::results::output::Output;
use crate::grader::compare::results::phrase::Phrase;
use crate::grader::compare::results::reading::Answer;
use crate::grader::compare::results::value::Likeness;
use crate::grader::compare::results::words::{SHORTEST, Words};
use crate::grader::compare::tokens::Token;
use crate::grader::compare::{Cause, Difference, Mismatch};

impl Comparing<'_> {
    /// Words `finding`. If it is a doubt, so are `all` the others.
    pub(super) fn describe(&self, finding: &Finding, all: &[Finding]) -> Mismatch {
        let Answer { golden, output, .. } = self.answer;
        let span = |own: &Output, place: &Option<Place>| {
            place
                .as_ref()
                .map(|(clause, value)| value.clone().unwrap_or(own.place_of(own.quotable(*clause))))
        };
        let (expected, found) = (
            span(&self.golden, &finding.expected),
            span(&self.output, &finding.found),
        );
        let text = |text: &[u8], span: &Option<Range<usize>>| {
            span.clone()
                .map(|span| String::from_utf8_lossy(&text[span]).into_owned())
                .unwrap_or_default()
        };
        let label = match (&finding.expected, &finding.found) {
            (Some(place), _) => label(&self.golden, golden, place, &self.reading.lists.of_role),
            (None, Some(place)) => label(&self.output, output, place, &self.reading.lists.of_slot),
            _ => None,
        };
        let cause = match (finding.likeness, &expected, &found) {
            (Likeness::Doubtful, ..) => Cause::Doubt,
            (_, None, _) => Cause::ExtraResult,
            (_, _, None) => Cause::MissingResult,
            _ => Cause::WrongResult,
        };
        let start = |span: &Option<Range<usize>>, text: &[u8]| {
            span.as_ref()
                .map_or(text.trim_ascii_end().len(), |span| span.start)
        };
        let mut difference = Difference::at(
            golden,
            start(&expected, golden),
            output,
            start(&found, output),
        )
        .because(cause);
        let Doubt { says, means, .. } = self.doubt(finding);
        difference.told = Some(Box::new(Told {
            label: label.unwrap_or_default(),
            expected: text(golden, &expected),
            found: text(output, &found),
            gist: self.gist(&finding.found).unwrap_or_default(),
            clause: if finding.expected.is_some() {
                means
            } else {
                says
            },
            doubts: (all.iter().filter(|_| cause == Cause::Doubt))
                .map(|doubt| self.doubt(doubt))
                .collect(),
        }));
        Mismatch {
            is_wording: cause == Cause::Doubt,
            difference,
        }
    }

    /// `finding` as a question for the teacher.
    fn doubt(&self, finding: &Finding) -> Doubt {
        let template = |own: &Output, text, place: &Option<Place>, label: Option<Range<usize>>| {
            let tokens = label.or_else(|| Some(own.quotable(place.as_ref()?.0)));
            tokens
                .map(|tokens| own.template(tokens, text))
                .unwrap_or_default()
        };
        let [of_golden, of_output] = self.labels_in(finding);
        Doubt {
            says: template(&self.output, self.answer.output, &finding.found, of_output),
            means: template(
                &self.golden,
                self.answer.golden,
                &finding.expected,
                of_golden,
            ),
            is_nearly: !finding.is_open,
        }
    }

    /// What the output says at `found`, in a form that is the same for `Total: 3,5` and `Son 3.50 euros`.
    fn gist(&self, found: &Option<Place>) -> Option<String> {
        let (clause, value) = found.clone()?;
        let Some(place) = value else {
            let shape = self.output.clauses[clause].shape;
            let mut meanings = self.reading.meanings.all.iter();
            let meaning = meanings.find(|meaning| meaning.shape == shape)?;
            return Some(format!("sentence {}", meaning.sentence));
        };
        let mut items = self.output.items_of(clause).iter();
        let item = items.find(|item| item.place == place);
        Some(match item.and_then(|item| item.value.number()) {
            Some(number) => format!("{number:.2}"),
            None => String::from_utf8_lossy(&self.answer.output[place]).into(),
        })
    }
}

/// The words that name the value at `place`, if it has one: `Promedio` in `Promedio: 3.67`, and `Hay … pares` in `Hay 3 pares`.
/// Short words say too little alone, so it is `El doble de 3 es`, and not `es`. The slots in `lists` hold results.
fn label(
    output: &Output,
    text: &[u8],
    (clause, value): &Place,
    lists: &HashMap<u64, usize>,
) -> Option<String> {
    let item =
        (output.items_of(*clause).iter()).find(|item| Some(&item.place) == value.as_ref())?;
    let Range { start, end } =
        Phrase::of(output, *clause).tokens(item.slot, |slot| lists.contains_key(&slot));
    let words = |tokens: Range<usize>| {
        Vec::from_iter(output.fixed(tokens).filter(|token| token.word().is_some()))
    };
    let (before, after) = (words(start..item.token), words(item.token..end));
    let are_adjacent = |one: &&Token, next: &&Token| {
        (text[one.place.end..next.place.start].trim_ascii()).is_empty()
    };
    let quoted = |first: &Token, last: &Token| {
        String::from_utf8_lossy(&text[first.place.start..last.place.end])
    };
    let runs: Vec<_> = before.chunk_by(are_adjacent).collect();
    let mut latest = runs.iter().rev().take(3);
    let telling = latest.find(|run| Words::of(run.iter().copied()).longest() >= SHORTEST);
    let lead = (telling.or(runs.last()).zip(before.last())).map(|(run, last)| quoted(run[0], last));
    let follows_a_colon =
        (output.fixed(start..item.token).last()).is_some_and(|token| token.is_mark_in(":="));
    match after
        .chunk_by(are_adjacent)
        .next()
        .filter(|_| !follows_a_colon)
    {
        Some(run) => Some(
            format!(
                "{} … {}",
                lead.unwrap_or_default(),
                quoted(run[0], run[run.len() - 1])
            )
            .trim_start()
            .into(),
        ),
        None => lead.map(String::from),
    }
}
