//! The name of a player, a prize or an animal, in the one form in which it is kept and shown.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

pub const MOST_CHARACTERS: usize = 100;

/// In capitals, with composed accents and single spaces. Safe in a data file and on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameFault {
    Empty,
    TooLong,
    Semicolon,
    Control,
    /// In its list it would mean something else.
    Reserved,
}

impl Name {
    pub fn parse(text: &str) -> Result<Self, NameFault> {
        // No character is composed of more than four, so the rest need not be looked at.
        let typed: String = tidy(text).take(4 * MOST_CHARACTERS + 1).collect();
        let name: String = match typed.is_ascii() {
            true => typed.to_ascii_uppercase(),
            false => typed.nfc().flat_map(char::to_uppercase).nfc().collect(),
        };
        if name.is_empty() {
            Err(NameFault::Empty)
        } else if name.chars().count() > MOST_CHARACTERS {
            Err(NameFault::TooLong)
        } else if name.contains(';') {
            Err(NameFault::Semicolon)
        } else if name.contains(char::is_control) {
            Err(NameFault::Control)
        } else {
            Ok(Self(name))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The visible characters of `text`, with one space between each two words.
fn tidy(text: &str) -> impl Iterator<Item = char> {
    let words = text.split_whitespace();
    let words = words.filter(|word| !word.chars().all(is_invisible));
    let spaced = words.flat_map(|word| std::iter::once(' ').chain(word.chars()));
    spaced.skip(1).filter(|&c| !is_invisible(c))
}

/// Marks that come along with pasted text. They would make two names of what looks like one.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}' | '\u{FEFF}'
    )
}
