//! Text on its way in and out: how it is decoded, made harmless, and in which language it is said.

mod characters;
pub mod draw;
mod excerpt;
mod locale;
pub mod plain;
pub mod teacher;
pub mod yaml;

pub use characters::{character_start, is_accent, is_invisible};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
pub use excerpt::Excerpt;
pub use locale::Locale;
pub(super) use locale::{fixed, say};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::console::text::{decode_file, tidy};

/// The text with each accent joined to its letter, so that texts that look the same are equal.
pub fn composed(text: &str) -> String {
    match is_nfc(text) {
        true => text.into(),
        false => text.nfc().collect(),
    }
}

/// The text of a file that someone wrote by hand, with LF between lines and no marks at its ends.
pub fn read(bytes: &[u8]) -> String {
    tidy(&decode_file(bytes).text)
}

/// The bytes of a file that holds `text` in this `encoding`. A character that it lacks becomes an HTML reference.
pub fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    match encoding {
        own if own == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        own if own == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        own => own.encode(text).0.into(),
    }
}

/// Whether a character may be part of a name in a source.
pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The names in a source, of variables, classes or modules: `std` and `sort` in `std::sort`.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = text.split(|character| !is_in_name(character));
    words.filter(|word| !word.is_empty())
}

/// What comes before and after the first `word` in `text` that is not inside a longer one.
/// `is_in_a_word` says which characters would make it longer.
pub fn split_at_word<'a>(
    text: &'a str,
    word: &str,
    is_in_a_word: fn(char) -> bool,
) -> Option<(&'a str, &'a str)> {
    text.match_indices(word)
        .map(|(at, _)| (&text[..at], &text[at + word.len()..]))
        .find(|(before, after)| !before.ends_with(is_in_a_word) && !after.starts_with(is_in_a_word))
}
