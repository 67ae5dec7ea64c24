//! Where two texts part, kept small however long they are.

use super::Cause;
use super::lexer::{Offsets, or_end};
use crate::grader::text::character_start;

/// How many bytes of a line are kept on each side of the place.
const CONTEXT: usize = 90;

#[derive(Clone, Debug)]
pub struct Difference {
    pub cause: Cause,
    pub expected: Spot,
    pub actual: Spot,
    /// The result that differs, if the comparison is of results.
    pub told: Option<Box<Told>>,
}

/// A result as the golden and the output tell it. A text is empty where there is nothing.
#[derive(Clone, Debug, Default)]
pub struct Told {
    /// The words that name a value.
    pub label: String,
    /// The two values, or the two sentences.
    pub expected: String,
    pub found: String,
    /// `found` without the program's own wording: the value, or the number of the reference's sentence that it stands for.
    pub gist: String,
    /// The golden's clause, or else the output's, with `…` for its values.
    pub clause: String,
    /// All the doubts of the case, if it has nothing worse.
    pub doubts: Vec<Doubt>,
}

/// A text of a program that only the teacher can judge, with `…` for its values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Doubt {
    pub says: String,
    /// What the reference says in its place, if anything.
    pub means: String,
    /// The doubt is about a number that is nearly right. A tolerance settles it, and no wording does. With no texts, it is
    /// about random numbers that cannot be compared, and only a mark settles it.
    #[serde(rename = "nearly")]
    pub is_nearly: bool,
}

impl Doubt {
    /// The doubt about a program whose random numbers cannot be compared with the reference's.
    pub fn of_chance() -> Self {
        Self {
            says: String::new(),
            means: String::new(),
            is_nearly: true,
        }
    }

    pub fn is_of_chance(&self) -> bool {
        *self == Self::of_chance()
    }
}

/// A place in a text, with the line around it.
#[derive(Clone, Debug)]
pub struct Spot {
    pub offset: usize,
    /// The line's number, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    pub before: Vec<u8>,
    /// The text from the place up to the end of its line, newline included.
    pub after: Vec<u8>,
}

impl Difference {
    pub(super) fn at(golden: &[u8], expected: usize, actual: &[u8], found: usize) -> Self {
        Self {
            cause: Cause::between(&golden[expected..], &actual[found..]),
            expected: Spot::new(golden, expected),
            actual: Spot::new(actual, found),
            told: None,
        }
    }

    /// The difference between two tokens. One that is missing is put at the end of its text's last word.
    pub(super) fn at_tokens((expected, found): Offsets, golden: &[u8], actual: &[u8]) -> Self {
        let (expected, found) = (or_end(expected, golden), or_end(found, actual));
        Self::at(golden, expected, actual, found)
    }

    /// The first difference from a place in each text onwards.
    pub(super) fn after_common_start(
        golden: &[u8],
        expected: usize,
        actual: &[u8],
        found: usize,
    ) -> Self {
        let pairs = golden[expected..].iter().zip(&actual[found..]);
        let same = pairs.take_while(|(a, b)| a == b).count();
        let same = character_start(&golden[expected..], same);
        Self::at(golden, expected + same, actual, found + same)
    }

    /// A difference that is known to be more than wording, though it may start with a space.
    pub(super) fn in_result(golden: &[u8], expected: usize, actual: &[u8], found: usize) -> Self {
        let (expected, found) = (
            end_of_a_short_line(golden, expected, &actual[found..]).unwrap_or(expected),
            end_of_a_short_line(actual, found, &golden[expected..]).unwrap_or(found),
        );
        let difference = Self::at(golden, expected, actual, found);
        let is_in_number = |text: &[u8], at: usize| {
            let continues = at > 0 && !text[at - 1].is_ascii_whitespace();
            continues && text.get(at).is_some_and(u8::is_ascii_digit)
        };
        let starts_number = |text: &[u8]| matches!(text, [b'0'..=b'9' | b'-' | b'.', ..]);
        let cause = match (
            golden[expected..].trim_ascii_start(),
            actual[found..].trim_ascii_start(),
        ) {
            _ if !difference.cause.is_cosmetic() => difference.cause,
            _ if is_in_number(golden, expected) || is_in_number(actual, found) => Cause::Number,
            ([], _) => Cause::ExtraText,
            (_, []) => Cause::EndsEarly,
            (wanted, got) if starts_number(wanted) && starts_number(got) => Cause::Number,
            _ => Cause::OtherText,
        };
        difference.because(cause)
    }

    pub(super) fn because(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }
}

/// A line that is only the start of the other text's is seen to differ at the next line's first word. If
/// `at` is such a word, where the short line ends. `other` is the other text from where it goes on.
fn end_of_a_short_line(text: &[u8], at: usize, other: &[u8]) -> Option<usize> {
    let last = text[..at].iter().rposition(u8::is_ascii_alphanumeric);
    let start = last.map_or(0, |last| last + 1);
    let end = start + memchr::memchr(b'\n', &text[start..at])?;
    let next = &other[memchr::memchr(b'\n', other)?..];
    let [own, others] = [&text[end..], next].map(|rest| {
        let mut lines = rest.trim_ascii_start().split(|&byte| byte == b'\n');
        lines.next()
    });
    (own == others).then_some(end)
}

impl Spot {
    pub(super) fn new(text: &[u8], offset: usize) -> Self {
        let start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |at| at + 1);
        let end = memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |at| offset + at + 1);
        let chunks = text[start..offset].utf8_chunks();
        let width: usize = chunks
            .map(|c| c.valid().chars().count() + c.invalid().len())
            .sum();
        let from = character_start(text, offset.saturating_sub(CONTEXT)).clamp(start, offset);
        let to = character_start(text, offset + CONTEXT).clamp(offset, end);
        Self {
            offset,
            line: 1 + memchr::memchr_iter(b'\n', &text[..start]).count(),
            column: 1 + width,
            before: text[from..offset].into(),
            after: text[offset..to].into(),
        }
    }

    /// The part of its line that is kept, on both sides of the place.
    pub fn line_text(&self) -> Vec<u8> {
        [&self.before[..], &self.after].concat()
    }

    /// Forgets the part of the line that comes before `offset`.
    pub(super) fn starting_at(mut self, offset: usize) -> Self {
        let kept = self.offset.saturating_sub(offset).min(self.before.len());
        self.before.drain(..self.before.len() - kept);
        self
    }

    /// Forgets the rest of the line from `offset` on, unless it is only the line's end.
    pub(super) fn ending_at(mut self, offset: usize) -> Self {
        let kept = offset.saturating_sub(self.offset).min(self.after.len());
        if !self.after[kept..].trim_ascii().is_empty() {
            self.after.truncate(kept);
        }
        self
    }
}
