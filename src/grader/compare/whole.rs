//! The comparisons in which all the text counts: `exact`, `spacing` and `tokens`.

use bstr::ByteSlice;

use super::lexer::{Token, first_unequal, is_blank, lines};
use super::{Difference, Mismatch};

pub fn exact(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    (golden != actual).then(|| Mismatch::in_tokens((Some(0), Some(0)), golden, actual))
}

/// Compares all but spaces at line ends, blank lines, CRLF and the final newline.
pub fn spacing(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let tokens = |text| {
        let trimmed = lines(text).map(|(at, line)| (at, line.trim_ascii_end()));
        trimmed.filter(|(_, line)| !line.is_empty())
    };
    let offsets = first_unequal(tokens(golden), tokens(actual), PartialEq::eq)?;
    Some(Mismatch::in_tokens(offsets, golden, actual))
}

/// Compares the words, whatever the whitespace and the letter case.
pub fn tokens(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let offsets = first_unequal(characters(golden), characters(actual), PartialEq::eq)?;
    let first = Difference::at_tokens(offsets, golden, actual);
    Some(Mismatch::from_first(first, golden, actual))
}

/// Each character in lower case, with one space between two words. Bytes that are not UTF-8 equal only themselves.
fn characters(text: &[u8]) -> impl Iterator<Item = Token<Result<char, &[u8]>>> {
    let last = text.iter().rposition(|byte| !is_blank(byte)).unwrap_or(0);
    let is_after_word = |at: usize| text[..at].last().is_some_and(|byte| !is_blank(byte));
    text.char_indices()
        .filter_map(move |(at, end, character)| match character {
            _ if is_blank(&text[at]) => (is_after_word(at) && at < last).then_some((at, Ok(' '))),
            char::REPLACEMENT_CHARACTER => Some((at, Err(&text[at..end]))),
            _ => Some((at, Ok(character.to_lowercase().next()?))),
        })
}
