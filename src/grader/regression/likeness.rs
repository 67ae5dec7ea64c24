//! When two edits are the same change.
//!
//! They are if they take out and put in the same words, whatever names and numbers stand around them. A
//! number that changes is a result and no wording, so it never hides among edits that leave theirs alone.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::pieces::{Pieces, hunks, is_in_a_word};

/// Longer texts are alike only if they are the same but for their numbers.
const MOST_BYTES: usize = 4096;

type Pair = (Vec<u8>, Vec<u8>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Likeness {
    /// What goes and what comes, with every number as 0.
    words: Rc<[Pair]>,
    /// Set if a number changes: the word before the first number, the old numbers and the new ones.
    numbers: Option<[Vec<u8>; 3]>,
}

/// Remembers the wording of the edits that it has seen, since most recur.
#[derive(Default)]
pub struct Likenesses(HashMap<Pair, Rc<[Pair]>>);

impl Likenesses {
    /// The likeness of the edit that puts `new` in the place of `span` in `text`.
    pub fn of(&mut self, text: &[u8], span: Range<usize>, new: &[u8]) -> Likeness {
        let old = &text[span.clone()];
        let known = self.0.entry((with_zeros(old), with_zeros(new)));
        let words = known
            .or_insert_with_key(|(old, new)| reworded(old, new))
            .clone();
        let is_result = words.is_empty() || !keeps_its_numbers(old, new);
        let numbers = is_result.then(|| {
            let first = span.start + old.iter().position(u8::is_ascii_digit).unwrap_or(0);
            let [old, new] = [old, new].map(|text| Vec::from_iter(numbers(text)).join(&b' '));
            [last_word(&text[..first]).into(), old, new]
        });
        Likeness { words, numbers }
    }
}

fn reworded(old: &[u8], new: &[u8]) -> Rc<[Pair]> {
    if old == new {
        return Rc::new([]);
    }
    if old.len().max(new.len()) > MOST_BYTES {
        return Rc::new([(old.into(), new.into())]);
    }
    let [ours, theirs] = [old, new].map(|text| Pieces::words(text, 0..text.len()));
    let hunks = hunks(&ours, &theirs, None).into_iter();
    let mut spans = Vec::from_iter(hunks.map(|hunk| (ours.span(hunk.old), theirs.span(hunk.new))));
    // Which space is matched with which is chance.
    spans.dedup_by(|later, earlier| {
        let are_one = old[earlier.0.end..later.0.start].trim_ascii().is_empty();
        if are_one {
            (earlier.0.end, earlier.1.end) = (later.0.end, later.1.end);
        }
        are_one
    });
    let texts = |(own, other): (Range<usize>, Range<usize>)| (old[own].into(), new[other].into());
    spans.into_iter().map(texts).collect()
}

fn runs(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
}

fn numbers(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    runs(text).filter(|run| run[0].is_ascii_digit())
}

fn with_zeros(text: &[u8]) -> Vec<u8> {
    let mut zeroed = Vec::with_capacity(text.len());
    runs(text).for_each(|run| zeroed.extend(if run[0].is_ascii_digit() { b"0" } else { run }));
    zeroed
}

/// Numbers may be added, dropped or moved, but none becomes another.
fn keeps_its_numbers(old: &[u8], new: &[u8]) -> bool {
    let mut lists = [old, new].map(|text| Vec::from_iter(numbers(text)));
    lists.iter_mut().for_each(|list| list.sort_unstable());
    lists.sort_by_key(Vec::len);
    let mut longer = lists[1].iter();
    lists[0]
        .iter()
        .all(|number| longer.any(|other| other == number))
}

/// The last one in the last line, if it is near.
fn last_word(text: &[u8]) -> &[u8] {
    let near = &text[text.len().saturating_sub(80)..];
    let line = near.rsplit(|&byte| byte == b'\n').next().unwrap_or(near);
    let mut words = line.rsplit(|&byte| !is_in_a_word(byte) || byte.is_ascii_digit());
    words.find(|word| !word.is_empty()).unwrap_or_default()
}
