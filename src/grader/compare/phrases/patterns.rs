//! The regular expressions that find a phrase.

use regex::bytes::{Regex, RegexBuilder};

use crate::grader::compare::fold::{LOST_LETTER, base_letter, fold, is_punctuation};

pub const PLACEHOLDER: &str = "{n}";
const NUMBER: &str = "-?[0-9]+(?:[.,][0-9]+)?";
pub const WORD: &str = "{word}";
const RUN: &str = r"(?-u:[^\s])+";
/// Punctuation and blanks, as few as will do, so that a sign stays with its number.
const MARKS: &str = r"(?:[ \t!-#&-),-.:;?@\[-\]_{}¡¿«»\x{A0}])*?";

/// Finds the `pattern` of any of the `phrases`.
pub fn any_of(phrases: &[String], pattern: fn(&str) -> String) -> Result<Regex, regex::Error> {
    let mut patterns = Vec::new();
    for phrase in phrases {
        // A phrase that starts or ends with a digit must not match a part of a longer number.
        let (is_digit, mut whole) = (|c: char| c.is_ascii_digit(), pattern(phrase));
        if phrase.starts_with(is_digit) {
            whole.insert_str(0, "-?[0-9]*");
        }
        if phrase.ends_with(is_digit) {
            whole += "[0-9]*";
        }
        patterns.push(whole);
    }
    RegexBuilder::new(&patterns.join("|"))
        .size_limit(1 << 30)
        .nest_limit(1000)
        .build()
}

/// Matches `phrase` letter for letter.
pub fn exact(phrase: &str) -> String {
    regex::escape(phrase)
        .replace(&regex::escape(WORD), RUN)
        .replace(&regex::escape(PLACEHOLDER), NUMBER)
}

/// Matches `phrase` in a text that has been [folded](fold).
pub fn once_folded(phrase: &str) -> String {
    // Each placeholder is folded as a number of the same length, so that places stay as they are.
    let sample = phrase.replace(PLACEHOLDER, "000");
    let is_placeholder = |at: usize| phrase.as_bytes()[at..].starts_with(PLACEHOLDER.as_bytes());
    let piece = |(at, character): (usize, char)| match character {
        ' ' | '.' | ',' => "[ .,]?".into(),
        '0' if is_placeholder(at) => NUMBER.into(),
        '0' if phrase.as_bytes()[at] != b'0' => String::new(),
        _ if character.is_alphabetic() => format!("[{character}{LOST_LETTER}]"),
        _ => regex::escape(&character.to_string()),
    };
    fold(sample.as_bytes()).map(piece).collect()
}

/// Matches `phrase` in a text that has not been folded, whatever its wording. Each `{word}` is a group.
pub fn any_wording(phrase: &str) -> String {
    let (mut pattern, mut rest, mut gap) = (String::new(), phrase, "");
    let mut follows_word = false;
    while let Some(character) = rest.chars().next() {
        let is_word = rest.starts_with(WORD);
        let (piece, length) = match () {
            () if is_word => (format!("({RUN})"), WORD.len()),
            () if rest.starts_with(PLACEHOLDER) => (NUMBER.into(), PLACEHOLDER.len()),
            () if character.is_whitespace() || is_punctuation(character) => {
                gap = if character == ' ' { " " } else { gap };
                rest = &rest[character.len_utf8()..];
                continue;
            }
            () => (any_spelling(character), character.len_utf8()),
        };
        if !pattern.is_empty() {
            pattern += MARKS;
            if (is_word || follows_word) && !gap.is_empty() {
                pattern += r"[ \t]+";
                pattern += if follows_word { MARKS } else { "" };
            }
        }
        pattern += &piece;
        (rest, gap, follows_word) = (&rest[length..], "", is_word);
    }
    pattern
}

/// A letter in either case, with any accent, in UTF-8 or in Windows-1252.
fn any_spelling(character: char) -> String {
    if !character.is_alphabetic() {
        return regex::escape(&character.to_string());
    }
    let base = base_letter(character);
    let latin = (b'A'..=0xFF).filter(|&byte| base_letter(byte.into()) == base);
    let legacy = String::from_iter(latin.clone().map(|byte| format!(r"\x{byte:02X}")));
    let letters = latin.map(char::from).chain([character, base]);
    let letters = String::from_iter(letters.chain(character.to_uppercase()));
    let legacy = match legacy.is_empty() {
        true => legacy,
        false => format!("|(?-u:[{legacy}])"),
    };
    format!(r"(?:[{letters}][\x{{300}}-\x{{36F}}]?{legacy})")
}
