//! Comparison by required phrases, in which `{n}` stands for a number, `{word}` for a run of characters
//! that are not blank, and all other text is free.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::finder::{Finder, Loose};
use super::fold::{are_alike, first_char, fold};
use super::mismatch::first_real_difference;
use super::wordy::WORD;
use super::{Cause, Difference, Mismatch, notation};

/// These two keep the patterns small enough to compile, always.
const MOST_PHRASES: usize = 200;
const LONGEST_PHRASE: usize = 500;

pub struct Phrases(pub(super) Finder);

impl Phrases {
    pub fn new(phrases: &[impl AsRef<str>]) -> Result<Self> {
        ensure!(
            phrases.len() <= MOST_PHRASES,
            "there are more than {MOST_PHRASES} phrases"
        );
        let phrases: Vec<String> = phrases
            .iter()
            .map(|phrase| phrase.as_ref().into())
            .collect();
        for phrase in &phrases {
            ensure!(
                phrase.len() <= LONGEST_PHRASE,
                "a phrase is longer than {LONGEST_PHRASE} bytes"
            );
            ensure!(
                !phrase.contains(['\n', '\r']),
                "the phrase {phrase:?} is not one line"
            );
            let has_substance = fold(phrase.replace(WORD, "").as_bytes()).next().is_some();
            ensure!(
                has_substance,
                "the phrase {phrase:?} has no letter or number"
            );
        }
        Finder::new(phrases).map(Self)
    }

    /// Where the phrases stand in `text`, letter for letter and as whole words.
    pub fn find<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.0.exact(text)
    }

    pub fn mismatch(&self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let wanted: Vec<_> = self.find(golden).collect();
        let mut found = self.find(actual);
        let mut is_next = |phrase: &Range<usize>| {
            found
                .next()
                .is_some_and(|at| is_kept(golden, phrase, actual, &at))
        };
        let kept = wanted.iter().take_while(|phrase| is_next(phrase)).count();
        if kept == wanted.len() && found.next().is_none() {
            return None;
        }

        // To say what is wrong, pair each phrase with the one that the output loosely has in its place.
        let loose = Vec::from_iter(self.0.loose(actual).take(wanted.len() + 1));
        let is_same_result = |(phrase, found): (&Range<usize>, &Loose)| {
            let phrase = &golden[phrase.clone()];
            let expected: Vec<_> = fold(phrase).map(|(_, c)| c).collect();
            expected.len() == found.folded.chars().count()
                && expected
                    .iter()
                    .zip(found.folded.chars())
                    .all(|(&a, b)| are_alike(a, b))
                && notation::first_difference(core(phrase), core(&actual[found.place.clone()]))
                    .is_none()
                && self.0.marks_as_words(phrase)
                    == self.0.marks_as_words(&actual[found.place.clone()])
        };
        let right = wanted
            .iter()
            .zip(&loose)
            .take_while(|&pair| is_same_result(pair))
            .count();
        let is_wording = right == wanted.len() && right == loose.len();
        let index = if is_wording { kept } else { right };
        let start = loose.get(index).map(|found| found.place.start);
        Some(Mismatch {
            is_wording,
            difference: describe(golden, wanted.get(index), actual, start, is_wording),
        })
    }
}

/// Whether the output has at `found` what the golden has at `phrase`, and ends its line if that does.
pub(super) fn is_kept(
    golden: &[u8],
    phrase: &Range<usize>,
    actual: &[u8],
    found: &Range<usize>,
) -> bool {
    actual[found.clone()] == golden[phrase.clone()]
        && (!ends_line(&golden[phrase.end..]) || ends_line(&actual[found.end..]))
}

/// A phrase without the punctuation at its ends.
fn core(phrase: &[u8]) -> &[u8] {
    let mut folded = fold(phrase);
    let start = folded.clone().next().map_or(0, |(at, _)| at);
    let mut end = start;
    while folded.next().is_some() {
        end = folded.end();
    }
    &phrase[start..end]
}

/// The difference between a phrase of the golden and what the output has at `start`.
pub(super) fn describe(
    golden: &[u8],
    phrase: Option<&Range<usize>>,
    actual: &[u8],
    start: Option<usize>,
    is_wording: bool,
) -> Difference {
    let (Some(phrase), Some(start)) = (phrase, start) else {
        let expected = phrase.map_or(golden.len(), |phrase| phrase.start);
        let found = start.unwrap_or(actual.trim_ascii_end().len());
        let mut difference = Difference::at(golden, expected, actual, found);
        let end = phrase.map_or(expected, |phrase| phrase.end);
        difference.expected = difference.expected.starting_at(expected).ending_at(end);
        return difference.because(if phrase.is_some() {
            Cause::MissingPhrase
        } else {
            Cause::ExtraPhrase
        });
    };
    // The loose match starts at a letter, and the phrase may open with punctuation.
    let text = &golden[phrase.clone()];
    let opening = &text[..fold(text).next().map_or(0, |(at, _)| at)];
    let start = start
        - if actual[..start].ends_with(opening) {
            opening.len()
        } else {
            0
        };
    let mut difference = Difference::after_common_start(golden, phrase.start, actual, start);
    if !is_wording && difference.cause.is_cosmetic() {
        let (expected, found) = first_real_difference(text, &actual[start..]).unwrap_or_default();
        difference = Difference::in_result(golden, phrase.start + expected, actual, start + found);
    }
    if is_wording
        && difference.expected.offset >= phrase.end
        && !matches!(difference.cause, Cause::ColourCode | Cause::Invisible(_))
    {
        difference.cause = Cause::TextAfterPhrase;
    }
    if is_wording && !difference.cause.is_cosmetic() {
        difference.cause = Cause::Punctuation;
    }
    difference.expected = difference
        .expected
        .starting_at(phrase.start)
        .ending_at(phrase.end);
    difference.actual = difference.actual.starting_at(start);
    difference
}

fn ends_line(mut rest: &[u8]) -> bool {
    while let Some(blank) = first_char(rest).filter(|&c| c.is_whitespace() && c != '\n') {
        rest = &rest[blank.len_utf8()..];
    }
    matches!(rest, [] | [b'\n', ..])
}
