//! A text as a list of phrases or of words, and what two such lists have in common.

use std::ops::Range;
use std::time::Instant;

use indexmap::IndexMap;
use similar::{Algorithm, DiffOp};

use crate::grader::compare::Masked;

/// A stretch of the old text, and its counterpart in the new one.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Edit {
    /// Narrows the edit by dropping the characters at either end that do not change.
    pub fn core(&self, old: &[u8], new: &[u8]) -> Self {
        let (own, other) = (&old[self.old.clone()], &new[self.new.clone()]);
        let is_between = |text: &[u8], at: usize| !matches!(text.get(at), Some(0x80..0xC0));
        let same = own.iter().zip(other).take_while(|(a, b)| a == b).count();
        let head = (0..=same).rfind(|&at| is_between(own, at) && is_between(other, at));
        let head = head.unwrap_or(0);
        let ends = own[head..].iter().rev().zip(other[head..].iter().rev());
        let same = ends.take_while(|(a, b)| a == b).count();
        let tail = (0..=same).rfind(|&back| is_between(own, own.len() - back));
        let tail = tail.unwrap_or(0);
        Self {
            old: self.old.start + head..self.old.end - tail,
            new: self.new.start + head..self.new.end - tail,
        }
    }
}

/// A text cut into pieces.
pub struct Pieces<'a> {
    pub text: &'a [u8],
    /// The offset at which each piece begins, and then the one at which the last ends.
    bounds: Vec<usize>,
}

impl<'a> Pieces<'a> {
    fn of(text: &'a [u8], span: Range<usize>, first_length: fn(&[u8]) -> usize) -> Self {
        let next = |&at: &usize| (at < span.end).then(|| at + first_length(&text[at..span.end]));
        let bounds = std::iter::successors(Some(span.start), next).collect();
        Self { text, bounds }
    }

    pub fn phrases(text: &'a [u8], has_prompts: bool) -> Self {
        let first_length = if has_prompts {
            phrase_length
        } else {
            line_length
        };
        Self::of(text, 0..text.len(), first_length)
    }

    /// Words, numbers, and each other character by itself.
    pub fn words(text: &'a [u8], span: Range<usize>) -> Self {
        Self::of(text, span, word_length)
    }

    fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The places in `span` where a piece begins or ends.
    pub fn bounds_in(&self, span: Range<usize>) -> &[usize] {
        let rest = &self.bounds[self.bounds.partition_point(|&at| at < span.start)..];
        &rest[..rest.partition_point(|&at| at < span.end)]
    }

    pub fn get(&self, index: usize) -> &'a [u8] {
        &self.text[self.span(index..index + 1)]
    }

    /// Where these pieces are in the text.
    pub fn span(&self, pieces: Range<usize>) -> Range<usize> {
        self.bounds[pieces.start]..self.bounds[pieces.end]
    }
}

/// The runs of pieces that differ.
pub fn hunks(old: &Pieces, new: &Pieces, deadline: Option<Instant>) -> Vec<Edit> {
    let end = Edit {
        old: old.count()..old.count(),
        new: new.count()..new.count(),
    };
    let (mut hunks, mut done) = (Vec::new(), (0, 0));
    for same in common(old, new, deadline).into_iter().chain([end]) {
        if done != (same.old.start, same.new.start) {
            hunks.push(Edit {
                old: done.0..same.old.start,
                new: done.1..same.new.start,
            });
        }
        done = (same.old.end, same.new.end);
    }
    hunks
}

/// The runs of pieces that the two share.
///
/// A piece that one side lacks altogether is set aside first. After a rewording the rest is the same on
/// both sides, so a million changed lines take no search at all.
pub fn common(old: &Pieces, new: &Pieces, deadline: Option<Instant>) -> Vec<Edit> {
    let (ours, theirs) = (old.count(), new.count());
    let shorter = ours.min(theirs);
    let head = (0..shorter)
        .take_while(|&at| old.get(at) == new.get(at))
        .count();
    let is_same = |back: &usize| old.get(ours - back) == new.get(theirs - back);
    let tail = (1..=shorter - head).take_while(is_same).count();

    // Each different piece, and which sides have it. Its place here is its number.
    let mut sides = IndexMap::<&[u8], [bool; 2]>::new();
    let numbered = [(0, old), (1, new)].map(|(side, pieces)| {
        let number = |at| {
            let entry = sides.entry(pieces.get(at));
            let id = entry.index();
            entry.or_default()[side] = true;
            id
        };
        Vec::from_iter((head..pieces.count() - tail).map(number))
    });
    let [(own_places, own), (other_places, other)] = numbered.map(|ids| {
        let shared = (head..).zip(ids).filter(|&(_, id)| sides[id] == [true; 2]);
        shared.unzip::<_, _, Vec<_>, Vec<_>>()
    });

    let mut runs = Vec::<Edit>::new();
    let mut add = |a: usize, b: usize, length: usize| match runs.last_mut() {
        Some(last) if (last.old.end, last.new.end) == (a, b) => {
            (last.old.end, last.new.end) = (a + length, b + length);
        }
        _ => runs.extend((length > 0).then_some(Edit {
            old: a..a + length,
            new: b..b + length,
        })),
    };
    add(0, 0, head);
    for step in similar::capture_diff_slices_deadline(Algorithm::Myers, &own, &other, deadline) {
        if let DiffOp::Equal { .. } = step {
            let pairs = step.old_range().zip(step.new_range());
            pairs.for_each(|(a, b)| add(own_places[a], other_places[b], 1));
        }
    }
    add(ours - tail, theirs - tail, tail);
    runs
}

fn line_length(text: &[u8]) -> usize {
    memchr::memchr(b'\n', text).map_or(text.len(), |at| at + 1)
}

fn phrase_length(text: &[u8]) -> usize {
    for (at, &byte) in text.iter().enumerate() {
        if byte == b'\n' {
            return at + 1;
        }
        if ends_a_prompt(byte) {
            let spaces = text[at + 1..]
                .iter()
                .take_while(|&&byte| byte == b' ')
                .count();
            match text.get(at + 1 + spaces) {
                // A hint such as `(y/n)` is part of its question, and so is the end of its line.
                Some(b'(' | b'\r' | b'\n' | b'>') => {}
                Some(b'[') if !text[at + 1 + spaces..].starts_with(Masked::MARK) => {}
                Some(next) if spaces > 0 || next.is_ascii_uppercase() => return at + 1 + spaces,
                _ => {}
            }
        }
    }
    text.len()
}

fn word_length(text: &[u8]) -> usize {
    // Prompts with no space between them meet in a capital letter.
    let goes_on = |two: &&[u8]| {
        two.iter().all(|&byte| is_in_a_word(byte))
            && two[0].is_ascii_digit() == two[1].is_ascii_digit()
            && !(two[0].is_ascii_lowercase() && two[1].is_ascii_uppercase())
    };
    1 + text.windows(2).take_while(goes_on).count()
}

pub fn ends_a_prompt(byte: u8) -> bool {
    matches!(byte, b':' | b'?' | b'>')
}

pub fn is_in_a_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}
