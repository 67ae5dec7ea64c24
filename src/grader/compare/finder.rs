//! Finds an exercise's phrases in a text, as whole words: letter for letter, or with wording ignored.

use std::ops::Range;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use regex::bytes::{Regex, RegexBuilder};

use super::fold::{LOST_LETTER, fold, is_punctuation, without_colours};
use super::words::{is_boundary, starts_word};
use super::wordy::{self, WORD};

const PLACEHOLDER: &str = "{n}";
const NUMBER: &str = "-?[0-9]+(?:[.,][0-9]+)?";
/// A longer match is not searched again from its next byte: a `{word}` may be as long as the output.
const LONGEST_RETRIED: usize = 1000;

pub struct Finder {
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
pub struct Loose {
    /// The occurrence's bytes, from its first letter, digit or symbol to its last.
    pub place: Range<usize>,
    pub folded: String,
}

impl Finder {
    pub fn new(mut phrases: Vec<String>) -> Result<Self> {
        phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
        let letters = |phrase: &String| {
            let phrase = phrase.replace(PLACEHOLDER, "").replace(WORD, "");
            let folded = fold(phrase.as_bytes()).map(|(_, character)| character);
            String::from_iter(folded.filter(|character| character.is_alphabetic()))
        };
        let letters = Vec::from_iter(phrases.iter().map(letters));
        let holds_another = |long: &String| {
            letters
                .iter()
                .any(|s| s != long && long.contains(s.as_str()))
        };
        Ok(Self {
            exact: compile(&phrases, exact_pattern).context("cannot use the phrases")?,
            loose: OnceLock::new(),
            has_word: phrases.iter().any(|phrase| phrase.contains(WORD)),
            are_nested: letters.iter().any(holds_another),
            phrases,
        })
    }

    pub fn phrases(&self) -> &[String] {
        &self.phrases
    }

    /// Finds the phrases letter for letter. One inside a longer phrase, as in `NO es primo`, counts as that one.
    pub fn exact<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let longer = self.are_nested.then(|| self.loose(text));
        let mut longer = longer.into_iter().flatten().map(|l| l.place).peekable();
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

    /// Whether `whole` adds words to `part`, with no break that the phrases lack: `¿Sí o no? es primo`
    /// is a prompt and an answer.
    fn is_one_phrase(&self, text: &[u8], whole: &Range<usize>, part: &Range<usize>) -> bool {
        let added = [&text[whole.start..part.start], &text[part.end..whole.end]].concat();
        let added = without_colours(&added);
        let is_foreign = |mark: char| !self.phrases.iter().any(|phrase| phrase.contains(mark));
        let is_break = |c: char| c == '\n' || (is_punctuation(c) && is_foreign(c));
        added.contains(char::is_alphabetic) && !added.contains(is_break)
    }

    pub fn loose<'a>(&'a self, text: &'a [u8]) -> Box<dyn Iterator<Item = Loose> + 'a> {
        if !self.has_word {
            return Box::new(self.in_folded(text));
        }
        let found = whole_words(self.loose_pattern(), text, text, |place| place);
        Box::new(found.map(|(place, _)| Loose {
            folded: fold(&text[place.clone()]).map(|(_, c)| c).collect(),
            place,
        }))
    }

    /// What stands for each `{word}` of an occurrence, where folding would leave nothing of it.
    pub fn marks_as_words<'a>(&self, occurrence: &'a [u8]) -> Vec<&'a [u8]> {
        let groups = self
            .has_word
            .then(|| self.loose_pattern().captures(occurrence));
        let words = groups
            .iter()
            .flatten()
            .flat_map(|groups| groups.iter().skip(1).flatten());
        let words = words.map(|word| word.as_bytes());
        words.filter(|word| wordy::is_all_marks(word)).collect()
    }

    fn loose_pattern(&self) -> &Regex {
        let pattern: fn(&str) -> String = match self.has_word {
            true => |phrase| wordy::loose_pattern(phrase, (PLACEHOLDER, NUMBER)),
            false => folded_pattern,
        };
        self.loose.get_or_init(|| {
            compile(&self.phrases, pattern).expect("the phrases are few, short and escaped")
        })
    }

    fn in_folded<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Loose> + 'a {
        let pattern = self.loose_pattern();
        let folded: String = fold(text).map(|(_, character)| character).collect();
        // The search only moves on, so one more pass says where each find is in the text.
        let (mut cursor, mut at) = (fold(text), 0);
        let locate = move |found: Range<usize>| {
            at += cursor.skip_folded(found.start - at);
            let mut ahead = cursor.clone();
            let start = ahead.clone().next().map_or(text.len(), |(start, _)| start);
            ahead.skip_folded(found.len());
            start..ahead.end()
        };
        whole_words(pattern, folded.into_bytes(), text, locate)
            .map(|(place, folded)| Loose { place, folded })
    }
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
    let with_numbers =
        |part: &str| Vec::from_iter(part.split(PLACEHOLDER).map(regex::escape)).join(NUMBER);
    Vec::from_iter(phrase.split(WORD).map(with_numbers)).join(wordy::RUN)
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
