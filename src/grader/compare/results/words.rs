//! How near one wording is to another, by the words that they share.

use std::collections::BTreeSet;

use crate::grader::compare::number::Commas;
use crate::grader::compare::tokens::{Token, tokens};

/// Words that start with so many equal letters are taken for forms of one word.
const STEM: usize = 6;
/// Words of this length or more may differ in one letter.
const LONG: usize = 5;
/// Shorter words, such as articles, say nothing of what a text names.
pub const SHORTEST: usize = 3;
/// The length from which one shared word shows that two texts speak of the same thing.
pub const TELLING: usize = 4;
/// No more of a clause's words are kept.
const MOST: usize = 48;

/// The distinct words of a text, and apart from them its marks.
#[derive(Clone, Default, PartialEq)]
pub struct Words {
    words: BTreeSet<String>,
    marks: BTreeSet<String>,
}

fn are_near(one: &str, other: &str) -> bool {
    let (one, other) = (one.as_bytes(), other.as_bytes());
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let end = one
        .iter()
        .rev()
        .zip(other.iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let longest = one.len().max(other.len());
    one == other || start >= STEM || (longest >= LONG && start > 0 && start + end + 1 >= longest)
}

fn has(words: &BTreeSet<String>, word: &str) -> bool {
    words.iter().any(|own| are_near(own, word))
}

/// Whether one of `words` is `word` with an ending more or less.
fn has_form(words: &BTreeSet<String>, word: &str) -> bool {
    (words.iter())
        .any(|own| are_near(own, word) && (own.starts_with(word) || word.starts_with(own)))
}

impl Words {
    pub fn of<'a>(tokens: impl Iterator<Item = &'a Token>) -> Self {
        let mut all = Self::default();
        for token in tokens.take(MOST) {
            all.words.extend(token.word().map(String::from));
            all.marks.extend(token.mark().map(String::from));
        }
        all
    }

    pub fn read(text: &str) -> Self {
        Self::of(tokens(text.as_bytes(), Commas::Separate).iter())
    }

    /// All the words of `text`, however many.
    pub fn all_in(text: &[u8]) -> Self {
        let words = tokens(text, Commas::Separate)
            .iter()
            .filter_map(Token::word)
            .map(String::from)
            .collect();
        Self {
            words,
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: &Self) {
        let room = MOST.saturating_sub(self.words.len());
        self.words.extend(other.words.iter().take(room).cloned());
        self.marks.extend(other.marks.iter().cloned());
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether one of these words starts as one of `own` does and none of `rival`: `sumarlos` for `Suma`. A shorter one will do if it stands alone or with a short unit.
    pub fn hints_at(&self, own: &Self, rival: &Self) -> bool {
        let starts_as = |start: &[u8], other: &Self| {
            other
                .words
                .iter()
                .any(|word| word.len() >= SHORTEST && word.as_bytes().starts_with(start))
        };
        let starts = self.words.iter().map(|word| word.as_bytes());
        let mut starts = starts.filter_map(|word| {
            word.get(..4)
                .or((self.len() <= 2 && self.longest() <= SHORTEST).then_some(word))
        });
        starts.any(|start| starts_as(start, own) && !starts_as(start, rival))
    }

    /// Whether these are the signs of a written sum.
    pub fn make_a_sum(&self) -> bool {
        let has_a_sign = self.has("x") || self.marks.iter().any(|mark| "+-*/×÷%^".contains(mark));
        self.has_mark("=") && has_a_sign
    }

    pub fn has_mark(&self, mark: &str) -> bool {
        self.marks.contains(mark)
    }

    /// Whether one of these words that `known` lacks is a missing word of `other` with a prefix more or less, as
    /// `válida` is for `inválida`. In many languages that makes its opposite.
    pub fn may_deny(&self, other: &Self, known: impl Fn(&str) -> bool) -> bool {
        let has_prefix = |long: &str, short: &str| {
            short.len() >= 3
                && long.len() <= short.len() + 3.min(short.len() - 1)
                && long.ends_with(short)
        };
        let mut new = self.words.iter().filter(|word| !known(word));
        new.any(|own| {
            other
                .words
                .difference(&self.words)
                .any(|word| has_prefix(own, word) || has_prefix(word, own))
        })
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    pub fn are_within(&self, other: &Self) -> bool {
        self.words.is_subset(&other.words)
    }

    pub fn are_fewer_than(&self, other: &Self) -> bool {
        self.are_within(other) && !self.are(other)
    }

    /// Those of these words that `other` has too, and that have at least `shortest` letters.
    pub fn found_in(&self, other: &Self, shortest: usize) -> Self {
        let mut found = self.clone();
        (found.words).retain(|word| word.len() >= shortest && has(&other.words, word));
        found
    }

    /// Those of these words that none of the `others` has.
    pub fn without<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut own = self.clone();
        for other in others {
            own.words.retain(|word| !has(&other.words, word));
        }
        own
    }

    pub fn are(&self, other: &Self) -> bool {
        self.words == other.words
    }

    /// The length of the longest word.
    pub fn longest(&self) -> usize {
        self.words.iter().map(String::len).max().unwrap_or(0)
    }

    /// The length of the longest word that only one of the two has.
    pub fn longest_apart(&self, other: &Self) -> usize {
        self.words
            .symmetric_difference(&other.words)
            .map(String::len)
            .max()
            .unwrap_or(0)
    }

    /// The length of the longest word that both have.
    pub fn longest_shared(&self, other: &Self) -> usize {
        let shared = self.words.iter().filter(|word| has(&other.words, word));
        shared.map(String::len).max().unwrap_or(0)
    }

    /// The share of their words that both have, from 0 to 1 (the Dice coefficient).
    pub fn nearness(&self, other: &Self) -> f64 {
        let shared = self
            .words
            .iter()
            .filter(|word| has(&other.words, word))
            .count();
        2.0 * shared as f64 / (self.words.len() + other.words.len()).max(1) as f64
    }

    /// Above 0 if these words are more like `own` than like `rival`, and below 0 if less. It counts the letters of the
    /// words that tell those two apart, if they have at least `shortest`. Marks count where no word does.
    pub fn leaning(&self, own: &Self, rival: &Self, shortest: usize) -> isize {
        let (said, own, rival, shortest) = match own.are(rival) {
            true => (&self.marks, &own.marks, &rival.marks, 1),
            false => (&self.words, &own.words, &rival.words, shortest),
        };
        let side = |word: &String| match (own.contains(word), rival.contains(word)) {
            (false, false) => isize::from(has(own, word)) - isize::from(has(rival, word)),
            // Where short words do not count, nor does an ending, such as a plural's.
            (true, false) if shortest > 1 && has_form(rival, word) => 0,
            (false, true) if shortest > 1 && has_form(own, word) => 0,
            (in_own, in_rival) => isize::from(in_own) - isize::from(in_rival),
        };
        let weighed = said.iter().filter(|word| word.len() >= shortest);
        weighed.map(|word| side(word) * word.len() as isize).sum()
    }
}
