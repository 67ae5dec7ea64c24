//! Where words begin and end in an output, in which a prompt and what follows it may have nothing between.

use super::fold::meant_char;
use crate::grader::text::is_accent;

/// As in `in-`, `un-` or `des-`. More letters than this are taken for the last word of a prompt.
const LONGEST_PREFIX: usize = 3;

/// Whether a phrase found at `start..end` is not the tail of a longer word.
pub fn starts_word(text: &[u8], start: usize, end: usize) -> bool {
    let has_several_words = || text[start..end].trim_ascii().contains(&b' ');
    let follows_whole_word = || letters_before(&text[..start]).nth(LONGEST_PREFIX).is_some();
    is_boundary(text, start) || (has_several_words() && follows_whole_word())
}

/// Whether no word goes on across `at`. A capital can start one, as in `edadEl` or `NOEl`.
pub fn is_boundary(text: &[u8], at: usize) -> bool {
    let mut after = letters_after(&text[at..]);
    let (Some(last), Some(next)) = (letters_before(&text[..at]).next(), after.next()) else {
        return true;
    };
    next.is_uppercase() && (last.is_lowercase() || after.next().is_some_and(char::is_lowercase))
}

/// The letters with which `text` starts.
pub fn letters_after(mut text: &[u8]) -> impl Iterator<Item = char> {
    letters(std::iter::from_fn(move || {
        let (character, length) = meant_char(text, true)?;
        text = &text[length..];
        Some(character)
    }))
}

/// The letters with which `text` ends, from the last.
pub fn letters_before(mut text: &[u8]) -> impl Iterator<Item = char> {
    letters(std::iter::from_fn(move || {
        let last = text.len().checked_sub(1)?;
        if opens_terminal_code(&text[..last]) {
            return None;
        }
        let length = bstr::decode_last_utf8(text).0.map_or(1, char::len_utf8);
        let (rest, character) = text.split_at(text.len() - length);
        text = rest;
        Some(meant_char(character, false)?.0)
    }))
}

/// Scripts without capitals are left out, since many of them put no space between words.
fn letters(characters: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    characters
        .filter(|&c| !is_accent(c))
        .take_while(|c| c.is_lowercase() || c.is_uppercase())
}

/// Whether a letter after `text` would only close a code such as `␛[32m`.
fn opens_terminal_code(text: &[u8]) -> bool {
    const LONGEST: usize = 40;
    let last_bytes = text.iter().rev().take(LONGEST);
    let parameters = last_bytes.take_while(|b| matches!(b, b'0'..=b'?')).count();
    text.ends_with(b"\x1B") || text[..text.len() - parameters].ends_with(b"\x1B[")
}
