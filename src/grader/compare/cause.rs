//! The name of a difference, from the two texts where they part.

use super::fold::{LOST_LETTER, base_letter, first_char, is_punctuation, meant_char};
use crate::grader::text::{is_accent, is_invisible};

/// The causes that come before `Number` are matters of wording. The others are wrong results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    ExtraTrailingSpace,
    MissingTrailingSpace,
    ExtraFinalNewline,
    MissingFinalNewline,
    ExtraCrlf,
    MissingCrlf,
    ColourCode,
    Encoding,
    GoldenEncoding,
    DecomposedAccent,
    Accent,
    LetterCase,
    Invisible(char),
    LineBreak,
    Spacing,
    Punctuation,
    TextAfterPhrase,
    NumberSpelling,
    Doubt,
    Number,
    MissingNumber,
    ExtraNumber,
    WrongResult,
    MissingResult,
    ExtraResult,
    Order,
    OtherText,
    EndsEarly,
    ExtraText,
    MissingPhrase,
    ExtraPhrase,
    OtherEnding,
    Unmatched,
    Bytes,
}

impl Cause {
    pub(super) fn between(expected: &[u8], actual: &[u8]) -> Self {
        Self::of_layout(expected, actual)
            .or_else(|| Self::of_hidden_bytes(expected, actual))
            .unwrap_or_else(|| Self::of_characters(first_char(expected), first_char(actual)))
    }

    /// Whether this could be the only fault of an output whose result is right.
    pub fn is_cosmetic(self) -> bool {
        self < Self::Number
    }

    /// Whether something is only missing from the output, and could still have come had the program gone on.
    pub fn is_a_lack(self) -> bool {
        matches!(
            self,
            Self::EndsEarly
                | Self::MissingResult
                | Self::MissingNumber
                | Self::MissingPhrase
                | Self::OtherEnding
                | Self::Unmatched
        )
    }

    fn of_layout(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let ends_line = |text: &[u8]| matches!(text, [] | [b'\n' | b'\r', ..]);
        let has_trailing_space = |text: &[u8]| {
            let spaces = text.iter().take_while(|byte| b" \t".contains(byte)).count();
            spaces > 0 && ends_line(&text[spaces..])
        };
        let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
        Some(match (expected, actual) {
            _ if has_trailing_space(actual) && ends_line(expected) => Self::ExtraTrailingSpace,
            _ if has_trailing_space(expected) && ends_line(actual) => Self::MissingTrailingSpace,
            (_, [b'\r', ..]) if ends_line(expected) => Self::ExtraCrlf,
            ([b'\r', ..], [b'\n', ..]) => Self::MissingCrlf,
            ([], _) if is_blank(actual) => Self::ExtraFinalNewline,
            (_, []) if is_blank(expected) => Self::MissingFinalNewline,
            _ => return None,
        })
    }

    fn of_hidden_bytes(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let is_garbled = |text: &[u8]| {
            let meant = meant_char(text, false).map(|(character, _)| character);
            meant != first_char(text) || meant == Some(LOST_LETTER)
        };
        let has_loose_accent = |text: &[u8]| {
            let rest = first_char(text).and_then(|letter| text.get(letter.len_utf8()..));
            rest.and_then(first_char).is_some_and(is_accent)
        };
        let (wanted, found) = (first_char(expected), first_char(actual));
        let is_accented = wanted.is_some_and(|letter| !letter.is_ascii());
        Some(
            match found.into_iter().chain(wanted).find(|&c| is_invisible(c)) {
                Some('\x1B') => Self::ColourCode,
                Some(invisible) => Self::Invisible(invisible),
                None if is_garbled(actual) => Self::Encoding,
                None if is_garbled(expected) => Self::GoldenEncoding,
                None if is_accented && has_loose_accent(actual) => Self::DecomposedAccent,
                None => return None,
            },
        )
    }

    fn of_characters(expected: Option<char>, actual: Option<char>) -> Self {
        let (wanted, found) = match (expected, actual) {
            (Some(wanted), Some(found)) => (wanted, found),
            (None, _) => return Self::ExtraText,
            (_, None) => return Self::EndsEarly,
        };
        let either = |test: fn(char) -> bool| test(wanted) || test(found);
        let in_number = |c: char| c.is_ascii_digit() || c == '-';
        if wanted.to_lowercase().eq(found.to_lowercase()) {
            Self::LetterCase
        } else if base_letter(wanted) == base_letter(found) || either(is_accent) {
            Self::Accent
        } else if in_number(wanted) && in_number(found) {
            Self::Number
        } else if either(|c| c == '\n') {
            Self::LineBreak
        } else if either(is_punctuation) {
            Self::Punctuation
        } else if either(|c| c == ' ') {
            Self::Spacing
        } else {
            Self::OtherText
        }
    }
}
