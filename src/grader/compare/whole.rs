//! The comparisons in which all the text counts: `exact`, `spacing` and `tokens`.

use super::lexer::{Token, first_unequal, is_blank, lines, or_end, words_and_blanks};
use super::{Difference, Mismatch};

pub fn exact(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let first = || Difference::after_common_start(golden, 0, actual, 0);
    (golden != actual).then(|| Mismatch::from_first(first(), golden, actual))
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
    let (expected, found) = first_unequal(characters(golden), characters(actual), PartialEq::eq)?;
    let first = Difference::at(
        golden,
        or_end(expected, golden),
        actual,
        or_end(found, actual),
    );
    Some(Mismatch::from_first(first, golden, actual))
}

/// Each character in lower case, with one space between two words. A byte that is not UTF-8 equals only itself.
fn characters(text: &[u8]) -> impl Iterator<Item = Token<Result<char, u8>>> {
    let is_inner = |&(at, piece): &Token<&[u8]>| {
        !is_blank(&piece[0]) || (at > 0 && at + piece.len() < text.len())
    };
    words_and_blanks(text)
        .filter(is_inner)
        .flat_map(|(mut at, piece)| {
            let piece = if is_blank(&piece[0]) { b" " } else { piece };
            let decoded = piece.utf8_chunks().flat_map(|chunk| {
                chunk
                    .valid()
                    .chars()
                    .map(Ok)
                    .chain(chunk.invalid().iter().map(|&byte| Err(byte)))
            });
            decoded.map(move |one| {
                let start = at;
                at += one.map_or(1, char::len_utf8);
                (
                    start,
                    one.map(|own| own.to_lowercase().next().unwrap_or(own)),
                )
            })
        })
}
