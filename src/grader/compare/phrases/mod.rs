//! Comparison by required phrases, in which `{n}` stands for a number, `{word}` for a run of characters
//! that are not blank, and all other text is free.
//!
//! [`Phrases`] finds them in a text as whole words, with the regular expressions of [`patterns`]: letter for letter, or
//! *loosely*, with their wording ignored. [`verdict`] holds those of an output to the golden's.

mod patterns;
mod verdict;

use std::ops::Range;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use patterns::{PLACEHOLDER, WORD};
use regex::bytes::Regex;

use super::fold::{fold, folded, is_punctuation, without_colours};
use super::words::{is_boundary, starts_word};

/// These two keep the patterns small enough to compile, always.
const MOST_PHRASES: usize = 200;
const LONGEST_PHRASE: usize = 500;
/// A longer match is not searched again from its next byte: a `{word}` may be as long as the output.
const LONGEST_RETRIED: usize = 1000;

pub struct Phrases {
    /// The longest first, so that none hides another that begins with it.
    phrases: Vec<String>,
    exact: Regex,
    /// Finds them whatever their wording. Most passing outputs do not need it.
    loose: OnceLock<Regex>,
    has_word: bool,
    /// One phrase is part of another, as `es primo` is of `no es primo`.
    are_nested: bool,
}

/// An occurrence once wording is ignored.
struct Loose {
    /// The occurrence's bytes, from its first letter, digit or symbol to its last.
    place: Range<usize>,
    folded: String,
}

impl Phrases {
    pub fn new(phrases: &[impl AsRef<str>]) -> Result<Self> {
        ensure!(
            phrases.len() <= MOST_PHRASES,
            "there are more than {MOST_PHRASES} phrases"
        );
        let mut phrases: Vec<String> = phrases.iter().map(|own| own.as_ref().into()).collect();
        let mut letters = Vec::new();
        for phrase in &phrases {
            ensure!(
                phrase.len() <= LONGEST_PHRASE,
                "a phrase is longer than {LONGEST_PHRASE} bytes"
            );
            ensure!(
                !phrase.contains(['\n', '\r']),
                "the phrase {phrase:?} is not one line"
            );
            ensure!(
                !folded(phrase.replace(WORD, "").as_bytes()).is_empty(),
                "the phrase {phrase:?} has no letter or number"
            );
            let fixed = phrase.replace(PLACEHOLDER, "").replace(WORD, "");
            letters.push(folded(fixed.as_bytes()).replace(|c: char| !c.is_alphabetic(), ""));
        }
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        let holds_another = |long: &String| letters.iter().any(|s| s != long && long.contains(s));
        Ok(Self {
            exact: patterns::any_of(&phrases, patterns::exact).context("cannot use the phrases")?,
            loose: OnceLock::new(),
            has_word: phrases.iter().any(|phrase| phrase.contains(WORD)),
            are_nested: letters.iter().any(holds_another),
            phrases,
        })
    }

    /// Finds the phrases letter for letter. One inside a longer phrase, as in `NO es primo`, counts as that one.
    pub fn find<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> {
        let longer = self.are_nested.then(|| self.find_loosely(text));
        let mut longer = longer.into_iter().flatten().peekable();
        let mut done = 0;
        whole_words(&self.exact, text, text, |place| place).filter_map(move |(place, _)| {
            if place.start < done {
                return None;
            }
            while longer.next_if(|other| other.end <= place.start).is_some() {}
            let around = longer.peek().filter(|other| other.start < place.end);
            let place = around
                .map(|other| other.start.min(place.start)..other.end.max(place.end))
                .filter(|whole| self.is_one_phrase(text, whole, &place))
                .unwrap_or(place);
            done = place.end;
            Some(place)
        })
    }

    /// The phrases that `text` has, letter for letter.
    pub fn texts<'a>(&self, text: &'a [u8]) -> Vec<&'a [u8]> {
        self.find(text).map(|place| &text[place]).collect()
    }

    pub fn find_loosely<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> {
        self.loose(text).map(|found| found.place)
    }

    /// Whether `whole` adds words to `part`, with no break that the phrases lack: `¿Sí o no? es primo`
    /// is a prompt and an answer.
    fn is_one_phrase(&self, text: &[u8], whole: &Range<usize>, part: &Range<usize>) -> bool {
        let added = [&text[whole.start..part.start], &text[part.end..whole.end]].concat();
        let added = without_colours(&added);
        let is_foreign = |mark: char| !self.phrases.iter().any(|phrase| phrase.contains(mark));
        let is_break = |c: char| c == '\n' || (is_punctuation(c) && is_foreign(c));
        added.contains(char::is_alphabetic) && !added.contains(is_break)
    }

    fn loose_pattern(&self) -> &Regex {
        let pattern = if self.has_word {
            patterns::any_wording
        } else {
            patterns::once_folded
        };
        self.loose.get_or_init(|| {
            patterns::any_of(&self.phrases, pattern).expect("they are few, short and escaped")
        })
    }

    fn loose<'a>(&'a self, text: &'a [u8]) -> Box<dyn Iterator<Item = Loose> + 'a> {
        let pattern = self.loose_pattern();
        // Folded text has no blanks to end a `{word}`, so then the text itself is searched.
        if self.has_word {
            let found = whole_words(pattern, text, text, |place| place);
            return Box::new(found.map(|(place, _)| Loose {
                folded: folded(&text[place.clone()]),
                place,
            }));
        }
        // The search only moves on, so one more pass says where each find is in the text.
        let (mut cursor, mut at) = (fold(text), 0);
        let locate = move |found: Range<usize>| {
            at += cursor.skip_folded(found.start - at);
            let mut ahead = cursor.clone();
            let start = ahead.clone().next().map_or(text.len(), |(start, _)| start);
            ahead.skip_folded(found.len());
            start..ahead.end()
        };
        let found = whole_words(pattern, folded(text), text, locate);
        Box::new(found.map(|(place, folded)| Loose { place, folded }))
    }
}

/// Drops the `items` that touch none of the `places`. Both are in the order of their text.
pub fn keep_within<T>(
    items: &mut Vec<T>,
    places: impl IntoIterator<Item = Range<usize>>,
    place_of: fn(&T) -> &Range<usize>,
) {
    let mut places = places.into_iter().peekable();
    items.retain(|item| {
        let place = place_of(item);
        while places.next_if(|at| at.end <= place.start).is_some() {}
        places.peek().is_some_and(|at| at.start < place.end)
    });
}

/// The matches in `searched` that split no word of `text`, in which `locate` places them.
fn whole_words(
    pattern: &Regex,
    searched: impl AsRef<[u8]>,
    text: &[u8],
    mut locate: impl FnMut(Range<usize>) -> Range<usize>,
) -> impl Iterator<Item = (Range<usize>, String)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let searched = searched.as_ref();
        loop {
            let first = pattern.find_at(searched, from)?;
            // A shorter phrase may start in the same place, and end where a word does.
            let shorter = |longer: &regex::bytes::Match| {
                let found = pattern.find_at(&searched[..longer.end() - 1], first.start());
                found.filter(|found| found.start() == first.start())
            };
            for found in std::iter::successors(Some(first), shorter) {
                let place = locate(found.range());
                if !starts_word(text, place.start, place.end) {
                    break;
                }
                if is_boundary(text, place.end) {
                    from = found.end();
                    return Some((place, String::from_utf8_lossy(found.as_bytes()).into()));
                }
            }
            if first.len() > LONGEST_RETRIED {
                from = first.end();
                continue;
            }
            let digits = first.as_bytes()[1..].iter();
            from = first.start() + 1 + digits.take_while(|byte| byte.is_ascii_digit()).count();
        }
    })
}
