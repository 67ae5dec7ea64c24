//! Punctuation that is part of a result: grouping brackets, operators, blanks and list commas.
//!
//! It is asked of two texts that are equal once folded, so each gap between two characters of one has its
//! twin in the other. Whatever is not named here is a sentence's own punctuation, and so wording.

use std::ops::Range;

use bstr::ByteSlice;

use super::fold::{fold, meant_char, without_colours};
use super::words::{letters_after, letters_before};

const OPERATORS: &str = "+-−*/%^×÷";
/// So many underscores in a row, away from any letter, draw a line.
const RULER: usize = 4;

/// The offsets at which two texts with the same words first differ in punctuation that has a meaning.
pub fn first_difference(golden: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
    let (mut open_in_golden, mut open_in_actual) = (Vec::new(), Vec::new());
    let mut pairs = gaps(golden).zip(gaps(actual));
    pairs.find_map(|(expected, found)| {
        if expected.is_empty() && found.is_empty() {
            return None;
        }
        let expected = Gap::new(golden, expected, &mut open_in_golden);
        let found = Gap::new(actual, found, &mut open_in_actual);
        let same = expected.bytes().iter().zip(found.bytes());
        let same = same.take_while(|(a, b)| a == b && a.is_ascii()).count();
        let agree = expected.bytes() == found.bytes()
            || (expected.is_kept_by(&found) && found.is_kept_by(&expected));
        (!agree).then_some((expected.place.start + same, found.place.start + same))
    })
}

/// What folding drops before each character that stays, and after the last.
fn gaps(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut folded = Some(fold(text));
    std::iter::from_fn(move || {
        let start = folded.as_ref()?.end();
        let next = folded.as_mut()?.next();
        folded.take_if(|_| next.is_none());
        Some(start..next.map_or(text.len(), |(at, _)| at))
    })
}

struct Gap<'a> {
    text: &'a [u8],
    place: Range<usize>,
    /// The gap's characters, without colour codes.
    marks: String,
    /// The gap has a bracket inside another.
    is_nested: bool,
    /// The gap closes a bracket of another kind, as in `[0, 1)`.
    is_interval: bool,
}

impl<'a> Gap<'a> {
    /// `open` has the closers that the line still awaits.
    fn new(text: &'a [u8], place: Range<usize>, open: &mut Vec<char>) -> Self {
        let marks = without_colours(&text[place.clone()]);
        let (mut is_nested, mut is_interval) = (false, false);
        for (at, mark) in marks.char_indices() {
            match mark {
                '\n' => open.clear(),
                // A sad face opens nothing.
                '(' if marks[..at].ends_with(':') => {}
                '(' | '[' | '{' => {
                    is_nested |= !open.is_empty();
                    open.extend(")]}".chars().nth("([{".find(mark).unwrap_or(0)));
                }
                ')' | ']' | '}' => {
                    is_interval |= open.pop().is_some_and(|awaited| awaited != mark);
                    is_nested |= !open.is_empty();
                }
                _ => {}
            }
        }
        Self {
            text,
            place,
            marks,
            is_nested,
            is_interval,
        }
    }

    fn bytes(&self) -> &[u8] {
        &self.text[self.place.clone()]
    }

    /// Whether `other` has all that means something in this one.
    fn is_kept_by(&self, other: &Self) -> bool {
        let is_regrouped = self.groups() && !self.shape().eq(other.shape());
        let is_reopened = self.is_interval && !self.brackets().eq(other.brackets());
        let count = |gap: &Self, sign: char| gap.marks.matches(sign).count();
        // `a - 7` may be a label and its value.
        let is_lost = |sign| count(other, sign) < count(self, sign) && !other.marks.contains(':');
        let is_respelt_name = self.marks == "_" && other.marks == " ";
        let is_decimal_mark = self.marks == "," && other.marks == "." && self.is_in_digits();
        !(is_regrouped
            || is_reopened
            || self.signs().into_iter().any(is_lost)
            || (self.blanks() > count(other, '_') && !is_respelt_name)
            || (is_decimal_mark && !(self.is_in_one_number() && other.is_in_one_number())))
    }

    fn brackets(&self) -> impl Iterator<Item = char> {
        self.marks.chars().filter(|&mark| "()[]{}".contains(mark))
    }

    /// Whether each bracket opens.
    fn shape(&self) -> impl Iterator<Item = bool> {
        self.brackets().map(|bracket| "([{".contains(bracket))
    }

    /// Whether the gap's brackets group terms, as in `2*(3+4)`, and are not around an aside or a whole list.
    fn groups(&self) -> bool {
        let tight = String::from_iter(self.marks.chars().filter(|mark| !" ,;".contains(*mark)));
        let is_operator = |side: Option<char>| side.is_some_and(|c| OPERATORS.contains(c));
        let has = |pairs: &[&str]| pairs.iter().any(|pair| tight.contains(pair));
        self.is_nested
            || (is_operator(self.previous()) && tight.starts_with(['(', '[', '{']))
            || (is_operator(self.next()) && tight.ends_with([')', ']', '}']))
            || (self.is_between_terms() && has(&[")(", "-(", ")-"]))
            || has(&["][", "}{"])
    }

    /// The marks that stand for an operator, or for a cell of a board.
    fn signs(&self) -> Vec<char> {
        let is_minus = self.is_between_terms() || (self.marks.ends_with('-') && self.is_negation());
        let minus = (is_minus && self.marks.matches('-').count() == 1).then_some('-');
        let stands_alone = |sign: &char| self.marks.contains(&format!(" {sign} "));
        let others = "-.#&@\\".chars().filter(|_| self.is_between_terms());
        others.filter(stands_alone).chain(minus).collect()
    }

    /// The underscores that each stand for something left out.
    fn blanks(&self) -> usize {
        let touches_letter = |run: &str| {
            (self.marks.starts_with(run) && self.previous().is_some_and(char::is_alphabetic))
                || (self.marks.ends_with(run) && self.next().is_some_and(char::is_alphabetic))
        };
        let runs = self.marks.split(|mark| mark != '_');
        let blanks = runs.filter(|run| run.len() < RULER || touches_letter(run));
        blanks.map(str::len).sum()
    }

    fn previous(&self) -> Option<char> {
        self.text[..self.place.start].chars().next_back()
    }

    fn next(&self) -> Option<char> {
        meant_char(&self.text[self.place.end..], false).map(|(character, _)| character)
    }

    /// A term is a number, a symbol or a lone letter: anything but a word.
    fn is_between_terms(&self) -> bool {
        let mut before = letters_before(&self.text[..self.place.start]);
        let is_after_term = self.previous().is_some() && before.nth(1).is_none();
        is_after_term && self.is_before_term() && !self.marks.contains('\n')
    }

    fn is_before_term(&self) -> bool {
        let mut after = letters_after(&self.text[self.place.end..]);
        self.next().is_some() && after.nth(1).is_none()
    }

    /// Whether the gap ends in a minus before a letter, as in `-x` and not in `-> x`.
    fn is_negation(&self) -> bool {
        self.is_before_term() && self.next().is_some_and(char::is_alphabetic)
    }

    fn is_in_digits(&self) -> bool {
        [self.previous(), self.next()]
            .iter()
            .all(|side| side.is_some_and(|c| c.is_ascii_digit()))
    }

    /// Whether the digits around it read as one number, such as `1,5` or `1.000,5`, and not as a list.
    fn is_in_one_number(&self) -> bool {
        const LONGEST: usize = 64;
        let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b',');
        let (before, after) = self.text.split_at(self.place.start);
        let back = before.iter().rev().take(LONGEST).take_while(is_part);
        let on = after.iter().take(LONGEST).take_while(is_part);
        let (start, end) = (before.len() - back.count(), before.len() + on.count());
        let run = String::from_utf8_lossy(&self.text[start..end]);
        let run = run.trim_matches(['.', ',']);
        let is_grouped = |digits: &str, mark| digits.split(mark).skip(1).all(|g| g.len() == 3);
        [('.', ','), (',', '.')].into_iter().any(|(decimal, mark)| {
            let (whole, fraction) = run.split_once(decimal).unwrap_or((run, ""));
            is_grouped(whole, mark) && !fraction.contains(['.', ','])
        })
    }
}
