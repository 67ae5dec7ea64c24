//! What is left of a text without its wording.
//!
//! Case, accents, encoding, spacing, punctuation, invisible characters and colour codes go. Letters,
//! symbols, numbers, their signs and the gaps between numbers stay. `notation.rs` then looks at the
//! punctuation that went.

use unicode_normalization::char::decompose_canonical;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use crate::grader::text::{is_accent, is_invisible};

const ESCAPE: char = '\x1B';
/// A letter that an editor has destroyed. It may stand for any.
pub const LOST_LETTER: char = char::REPLACEMENT_CHARACTER;

/// The first character of `bytes` if they start as UTF-8.
pub fn first_char(bytes: &[u8]) -> Option<char> {
    bstr::decode_utf8(bytes).0
}

/// The character that was meant at the start of `bytes`, whatever befell it, and its length there.
pub fn meant_char(bytes: &[u8], after_letter: bool) -> Option<(char, usize)> {
    Some(match *bytes {
        [] => return None,
        [byte @ ..0x80, ..] => (byte.into(), 1),
        // UTF-8 that was read as Windows-1252 and encoded again: "Ã³" for "ó".
        [0xC3, lead @ (0x82 | 0x83), 0xC2, tail @ 0x80..0xC0, ..] => {
            (char::from((lead & 1) * 0x40 + tail), 4)
        }
        [byte, ..] => match first_char(bytes) {
            Some(character) => (character, character.len_utf8()),
            None => (legacy_char(byte, after_letter), 1),
        },
    })
}

/// Windows-1252, or the Windows console's code page where that makes a Spanish letter of a symbol.
fn legacy_char(byte: u8, after_letter: bool) -> char {
    match byte {
        0x82 => 'é',
        0xA0 if after_letter => 'á',
        0xA1 if after_letter => 'í',
        0xA2 => 'ó',
        0xA3 if after_letter => 'ú',
        0xA4 => 'ñ',
        0xA5 => 'Ñ',
        _ => crate::console::text::decode(&[byte])
            .chars()
            .next()
            .unwrap_or(LOST_LETTER),
    }
}

/// The letter in lower case and without its accent.
pub fn base_letter(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    let mut base = None;
    decompose_canonical(letter, |part| _ = base.get_or_insert(part));
    base.unwrap_or(letter)
        .to_lowercase()
        .next()
        .unwrap_or(letter)
}

/// Arithmetic signs carry meaning, so they do not count.
pub fn is_punctuation(character: char) -> bool {
    match character {
        '*' | '/' | '%' => false,
        '`' | '´' => true,
        _ => character.general_category_group() == GeneralCategoryGroup::Punctuation,
    }
}

/// The characters that stay, each with its place in the text.
#[derive(Clone)]
pub struct Fold<'a> {
    text: &'a [u8],
    at: usize,
    /// The last character that stayed.
    last: char,
    /// What has been dropped since: one `.` or `,`; or else a newline, a `-` or a space, by choice.
    gap: Option<char>,
}

pub fn fold(text: &[u8]) -> Fold<'_> {
    Fold {
        text,
        at: 0,
        last: ' ',
        gap: None,
    }
}

/// The characters that stay, without their places.
pub fn folded(text: &[u8]) -> String {
    fold(text).map(|(_, character)| character).collect()
}

impl Fold<'_> {
    /// The offset in the text just after the last character that was returned.
    pub fn end(&self) -> usize {
        self.at
    }

    /// Passes at least so many bytes of folded text, and says how many.
    pub fn skip_folded(&mut self, bytes: usize) -> usize {
        let mut passed = 0;
        while passed < bytes
            && let Some((_, character)) = self.next()
        {
            passed += character.len_utf8();
        }
        passed
    }
}

impl Iterator for Fold<'_> {
    type Item = (usize, char);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let start = self.at;
            let after_letter = self.last.is_alphabetic() && self.gap.is_none();
            let (character, length) = meant_char(&self.text[start..], after_letter)?;
            let after_digit = self.last.is_ascii_digit();
            if let Some(gap) = self
                .gap
                .filter(|_| after_digit && character.is_ascii_digit())
            {
                (self.last, self.gap) = (if gap == '\n' { ' ' } else { gap }, None);
                return Some((start, self.last));
            }
            self.at += length;
            let rest = &self.text[self.at..];
            let is_attached = self.gap.is_none() && self.last.is_alphanumeric();
            let opens_number = matches!(rest, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
            let is_sign = opens_number && !(after_digit && is_attached);
            let follows_dot = self.text[..start].ends_with(b".");
            self.last = match character {
                _ if character.is_ascii_alphanumeric() => character.to_ascii_lowercase(),
                '-' | '−' if is_sign => '-',
                '.' if !is_attached
                    && !follows_dot
                    && rest.first().is_some_and(u8::is_ascii_digit) =>
                {
                    '.'
                }
                '!' if rest.starts_with(b"=") => '!',
                ESCAPE => {
                    self.at += colour_code_length(rest);
                    continue;
                }
                _ if character.is_whitespace()
                    || is_punctuation(character)
                    || (character == '+' && is_sign) =>
                {
                    self.gap = Some(match (self.gap, character) {
                        (Some('\n'), _) | (_, '\n') => '\n',
                        (Some('-'), _) | (_, '-') => '-',
                        (None, '.' | ',') => character,
                        _ => ' ',
                    });
                    continue;
                }
                _ if is_invisible(character) || is_accent(character) => continue,
                _ => base_letter(character),
            };
            self.gap = None;
            return Some((start, self.last));
        }
    }
}

/// The characters that were meant, without colour codes.
pub fn without_colours(mut text: &[u8]) -> String {
    let mut characters = String::new();
    while let Some((character, length)) = meant_char(text, false) {
        text = &text[length..];
        match character {
            ESCAPE => text = &text[colour_code_length(text)..],
            _ => characters.push(character),
        }
    }
    characters
}

/// The length of `[1;32m` and the like, after an escape.
pub fn colour_code_length(rest: &[u8]) -> usize {
    let Some(rest) = rest.strip_prefix(b"[") else {
        return 0;
    };
    let parameters = rest
        .iter()
        .take_while(|byte| matches!(byte, b'0'..=b'?'))
        .count();
    1 + parameters + usize::from(rest.get(parameters).is_some_and(u8::is_ascii_alphabetic))
}

/// A comma between digits may be a decimal mark or a list's; a point and a space are never the same.
pub fn are_alike(expected: &char, found: &char) -> bool {
    match (*expected, *found) {
        (',', '.' | ' ') | ('.' | ' ', ',') => true,
        (letter, LOST_LETTER) | (LOST_LETTER, letter) if letter.is_alphabetic() => true,
        _ => expected == found,
    }
}
