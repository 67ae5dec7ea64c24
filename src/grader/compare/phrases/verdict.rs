//! Holds the phrases of an output to the golden's, as results or as dictated questions.

use std::ops::Range;

use bstr::ByteSlice;

use super::{Loose, Phrases};
use crate::grader::compare::fold::{are_alike, fold, folded};
use crate::grader::compare::lexer::first_unequal;
use crate::grader::compare::mismatch::first_real_difference;
use crate::grader::compare::{Cause, Difference, Mismatch, notation};

/// How far after the last right question its successor is looked for.
const REACH: usize = 4096;
/// A text is a version of a question if it opens with this share of it: one part in so many.
const LEAST_SHARE: usize = 4;

impl Phrases {
    /// Where the phrases are in each text, and how many of the golden's the output has, in order and as they stand.
    /// One that ends its line in the golden must end its line in the output.
    fn pair(&self, golden: &[u8], actual: &[u8]) -> ([Vec<Range<usize>>; 2], usize) {
        let wanted: Vec<_> = self.find(golden).collect();
        // One phrase too many is enough to tell that there are more.
        let found: Vec<_> = self.find(actual).take(wanted.len() + 1).collect();
        let is_kept = |(phrase, at): &(&Range<usize>, &Range<usize>)| {
            actual[at.start..at.end] == golden[phrase.start..phrase.end]
                && (!ends_line(&golden[phrase.end..]) || ends_line(&actual[at.end..]))
        };
        let kept = wanted.iter().zip(&found).take_while(is_kept).count();
        ([wanted, found], kept)
    }

    pub fn mismatch(&self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let ([wanted, found], kept) = self.pair(golden, actual);
        if kept == wanted.len() && kept == found.len() {
            return None;
        }

        // To say what is wrong, pair each phrase with the one that the output loosely has in its place.
        let loose: Vec<_> = self.loose(actual).take(wanted.len() + 1).collect();
        let is_same_result = |&(phrase, found): &(&Range<usize>, &Loose)| {
            let (phrase, own) = (&golden[phrase.clone()], &actual[found.place.clone()]);
            first_unequal(fold(phrase), found.folded.char_indices(), are_alike).is_none()
                && notation::first_difference(core(phrase), core(own)).is_none()
                && self.marks_as_words(phrase) == self.marks_as_words(own)
        };
        let right = wanted.iter().zip(&loose).take_while(is_same_result).count();
        let is_wording = right == wanted.len() && right == loose.len();
        let index = if is_wording { kept } else { right };
        let start = loose.get(index).map(|found| found.place.start);
        Some(Mismatch {
            is_wording,
            difference: describe(golden, wanted.get(index), actual, start, is_wording),
        })
    }

    /// What stands for each `{word}` of an occurrence, where folding would leave nothing of it, as of `-`.
    fn marks_as_words<'a>(&self, occurrence: &'a [u8]) -> Vec<&'a [u8]> {
        let Some(groups) = self.loose_pattern().captures(occurrence) else {
            return Vec::new();
        };
        let words = groups.iter().skip(1).flatten().map(|word| word.as_bytes());
        words.filter(|word| folded(word).is_empty()).collect()
    }

    /// The first question of the golden that is not asked as it stands, beside the output's version of it
    /// if that can be told.
    ///
    /// A result that is missing is wrong whatever stands in its place. A question that is missing was asked in
    /// other words, and the next right one must not be taken for it.
    pub fn rewording(&self, golden: &[u8], actual: &[u8]) -> Option<Difference> {
        if golden == actual {
            return None;
        }
        let ([wanted, asked], kept) = self.pair(golden, actual);
        let next_asked = asked.get(kept).map(|at| at.start);
        let Some(question) = wanted.get(kept) else {
            return next_asked.map(|start| describe(golden, None, actual, Some(start), true));
        };
        let from = asked[..kept].last().map_or(0, |at| at.end);
        let between = from..next_asked.unwrap_or(actual.len()).min(from + REACH);
        let text = &golden[question.clone()];
        // With none left out, another of the questions has been asked in its place.
        let start = self
            .version_of(text, actual, between)
            .or(next_asked.filter(|_| asked.len() >= wanted.len()));
        let mut difference = describe(golden, Some(question), actual, start, true);
        // On a pipe the next prompts follow on the same line, which is not how a student sees them.
        let closing = text.trim_ascii_end().last();
        let rest = &difference.actual.after;
        let is_closing = |byte| Some(byte) == closing && byte.is_ascii_punctuation();
        if let Some(last) = rest.iter().position(is_closing) {
            let spaces = rest[last + 1..].iter().take_while(|&&byte| byte == b' ');
            let end = difference.actual.offset + last + 1 + spaces.count();
            difference.actual = difference.actual.ending_at(end);
        }
        Some(difference)
    }

    /// Where the first text starts that opens as `question` does, and is no more like another question.
    fn version_of(&self, question: &[u8], actual: &[u8], within: Range<usize>) -> Option<usize> {
        let question = folded(question);
        let text: Vec<_> = fold(&actual[within.clone()]).collect();
        let shared = |question: &str, at: usize| {
            let pairs = question.chars().zip(&text[at..]);
            pairs.take_while(|(a, (_, b))| a == b).count()
        };
        let is_version = |&at: &usize| {
            let (length, mut all) = (shared(&question, at), self.phrases.iter());
            length * LEAST_SHARE >= question.chars().count()
                && all.all(|other| shared(&folded(other.as_bytes()), at) <= length)
        };
        let at = (0..text.len()).find(is_version)?;
        Some(within.start + text[at].0)
    }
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
fn describe(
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
    let start = actual[..start]
        .strip_suffix(opening)
        .map_or(start, <[u8]>::len);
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

fn ends_line(rest: &[u8]) -> bool {
    let rest = rest.trim_start_with(|c| c.is_whitespace() && c != '\n');
    matches!(rest, [] | [b'\n', ..])
}
