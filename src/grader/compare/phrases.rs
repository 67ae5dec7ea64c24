//! Comparison by required phrases, in which `{n}` stands for a number and all other text is free.

use std::ops::Range;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use regex::bytes::{Regex, RegexBuilder};

use super::fold::{LOST_LETTER, are_alike, first_char, first_real_difference, fold};
use super::{Cause, Difference, Mismatch};

const PLACEHOLDER: &str = "{n}";
const NUMBER: &str = "-?[0-9]+(?:[.,][0-9]+)?";
/// These two keep the patterns small enough to compile, always.
const MOST_PHRASES: usize = 200;
const LONGEST_PHRASE: usize = 500;

pub struct Phrases {
    /// The longest first, so that none hides another that begins with it.
    phrases: Vec<String>,
    exact: Regex,
    /// Finds them in folded text. Only a failing output needs it.
    folded: OnceLock<Regex>,
}

impl Phrases {
    pub fn new(phrases: &[impl AsRef<str>]) -> Result<Self> {
        ensure!(
            phrases.len() <= MOST_PHRASES,
            "there are more than {MOST_PHRASES} phrases"
        );
        let mut phrases: Vec<String> = phrases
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
            let has_substance = fold(phrase.as_bytes()).next().is_some();
            ensure!(
                has_substance,
                "the phrase {phrase:?} has no letter or number"
            );
        }
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        Ok(Self {
            exact: compile(&phrases, exact_pattern).context("cannot use the phrases")?,
            folded: OnceLock::new(),
            phrases,
        })
    }

    /// Where the phrases stand in `text`, letter for letter.
    pub fn find<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.exact.find_iter(text).map(|found| found.range())
    }

    pub fn mismatch(&self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let wanted: Vec<_> = self.find(golden).collect();
        let mut found = self.find(actual);
        let is_kept = |phrase: &Range<usize>, start: usize| {
            let end = start + phrase.len();
            actual[start..].starts_with(&golden[phrase.clone()])
                && (!ends_line(&golden[phrase.end..]) || ends_line(&actual[end..]))
        };
        let mut is_next = |phrase: &Range<usize>| {
            found
                .next()
                .is_some_and(|at| at.len() == phrase.len() && is_kept(phrase, at.start))
        };
        let kept = wanted.iter().take_while(|phrase| is_next(phrase)).count();
        if kept == wanted.len() && found.next().is_none() {
            return None;
        }

        // To say what is wrong, pair each phrase with the one that the output loosely has in its place.
        let loose = self.find_loosely(actual, wanted.len() + 1);
        let is_same_result = |(phrase, (_, found)): (&Range<usize>, &(usize, String))| {
            let expected: Vec<_> = fold(&golden[phrase.clone()]).map(|(_, c)| c).collect();
            expected.len() == found.chars().count()
                && expected
                    .iter()
                    .zip(found.chars())
                    .all(|(&a, b)| are_alike(a, b))
        };
        let right = wanted
            .iter()
            .zip(&loose)
            .take_while(|&pair| is_same_result(pair))
            .count();
        let is_wording = right == wanted.len() && right == loose.len();
        let index = if is_wording { kept } else { right };
        let start = loose.get(index).map(|(start, _)| *start);
        Some(Mismatch {
            is_wording,
            difference: describe(golden, wanted.get(index), actual, start, is_wording),
        })
    }

    /// Up to `most` occurrences once wording is ignored: where each starts, and its folded text.
    fn find_loosely(&self, text: &[u8], most: usize) -> Vec<(usize, String)> {
        let pattern = self.folded.get_or_init(|| {
            compile(&self.phrases, folded_pattern).expect("the phrases are few, short and escaped")
        });
        let folded: String = fold(text).map(|(_, character)| character).collect();
        let mut places = fold(text).zip(folded.char_indices());
        let locate = |found: regex::bytes::Match| {
            let ((start, _), _) = places.find(|(_, (at, _))| *at == found.start())?;
            Some((start, folded[found.range()].to_owned()))
        };
        pattern
            .find_iter(folded.as_bytes())
            .take(most)
            .filter_map(locate)
            .collect()
    }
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

fn compile(phrases: &[String], pattern: fn(&str) -> String) -> Result<Regex, regex::Error> {
    let whole_numbers = |phrase: &String| {
        // A phrase that starts or ends with a digit must not match a part of a longer number.
        let is_digit = |c: char| c.is_ascii_digit();
        let head = if phrase.starts_with(is_digit) {
            "-?[0-9]*"
        } else {
            ""
        };
        let tail = if phrase.ends_with(is_digit) {
            "[0-9]*"
        } else {
            ""
        };
        format!("{head}{}{tail}", pattern(phrase))
    };
    let patterns: Vec<_> = phrases.iter().map(whole_numbers).collect();
    RegexBuilder::new(&patterns.join("|"))
        .size_limit(1 << 30)
        .nest_limit(1000)
        .build()
}

fn exact_pattern(phrase: &str) -> String {
    Vec::from_iter(phrase.split(PLACEHOLDER).map(regex::escape)).join(NUMBER)
}

fn folded_pattern(phrase: &str) -> String {
    // Each placeholder is folded as a number of the same length, so that places stay as they are.
    let sample = phrase.replace(PLACEHOLDER, "000");
    let is_placeholder = |at: usize| phrase.as_bytes()[at..].starts_with(PLACEHOLDER.as_bytes());
    let piece = |(at, character): (usize, char)| match character {
        ' ' | '.' | ',' => "[ .,]?".into(),
        '0' if is_placeholder(at) => NUMBER.into(),
        '0' if phrase.as_bytes()[at] != b'0' => String::new(),
        _ if character.is_alphabetic() => format!("[{character}{LOST_LETTER}]"),
        _ => regex::escape(&character.to_string()),
    };
    fold(sample.as_bytes()).map(piece).collect()
}
