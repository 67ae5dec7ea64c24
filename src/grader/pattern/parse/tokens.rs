//! Cuts a line of a pattern into text and braces.

use super::quotes::find_unquoted;
use crate::grader::pattern::notation::{Mistake, Place};
use crate::grader::text::is_invisible;

pub type Result<T> = std::result::Result<T, Mistake>;

pub const START: Place = Place { line: 1, column: 1 };

/// A part of a line: text, or what is between two braces.
pub enum Token<'a> {
    Text(&'a str),
    Braces(Place, &'a str),
}

impl Token<'_> {
    pub fn is_blank_or_comment(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            Self::Braces(_, inner) => inner.starts_with('#'),
        }
    }
}

/// The word that makes braces write nothing, and what follows it.
pub fn keyword(inner: &str) -> Option<(&str, &str)> {
    match inner.split_once(char::is_whitespace).unwrap_or((inner, "")) {
        _ if inner.starts_with('#') => Some(("#", "")),
        (word @ ("repeat" | "let" | "file"), rest) if !rest.contains('|') || word != "file" => {
            Some((word, rest.trim()))
        }
        (word @ ("either" | "or" | "end" | "eof" | "args"), "") => Some((word, "")),
        _ => None,
    }
}

/// Whether a line holds nothing but spaces and comments.
pub fn is_blank_or_comment(line: &str) -> bool {
    tokens(START, line).is_ok_and(|tokens| tokens.iter().all(Token::is_blank_or_comment))
}

pub fn tokens(mut place: Place, mut line: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    while !line.is_empty() {
        let length = match line.strip_prefix('{') {
            Some(rest) => {
                let end = closing_brace(rest).ok_or_else(|| {
                    place.mistake(r#"this { has no } on its line, or a quote in it is not closed; for a brace, write {"{"}"#)
                })?;
                tokens.push(Token::Braces(place, rest[..end].trim()));
                end + 2
            }
            None => {
                let length = line.find('{').unwrap_or(line.len());
                tokens.push(Token::Text(&line[..length]));
                length
            }
        };
        place.column += line[..length].chars().count();
        line = &line[length..];
    }
    Ok(tokens)
}

/// Refuses a character such as a no-break space in the text outside braces. It would enter every
/// script unseen, and `scanf` stops at it.
pub fn refuse_invisible(start: Place, line: &str) -> Result<()> {
    for token in tokens(start, line)? {
        let Token::Text(text) = token else {
            continue;
        };
        if let Some((at, c)) = text
            .char_indices()
            .find(|&(_, c)| !c.is_ascii() && is_invisible(c))
        {
            let offset = text.as_ptr().addr() - line.as_ptr().addr() + at;
            let column = start.column + line[..offset].chars().count();
            return Err(Place { column, ..start }.mistake(format!(
                "there is an invisible character here, U+{:04X}; type it again as a plain space, or put it in quotes, inside braces",
                u32::from(c)
            )));
        }
    }
    Ok(())
}

/// A comment may hold a hole and a lone quote; anything else may hold a brace only in quotes.
fn closing_brace(rest: &str) -> Option<usize> {
    if !rest.trim_start().starts_with('#') {
        let end = find_unquoted(rest, "}")?;
        return find_unquoted(&rest[..end], "{").is_none().then_some(end);
    }
    let mut depth = 1;
    rest.find(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    })
}
