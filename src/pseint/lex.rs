//! Cuts a source into phrases: the tokens up to the end of a line, a `;` or a `:`.

use std::borrow::Cow;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::cause::Cause;
use super::error::{Error, Fallible, Mistakes};
use super::number;

/// Each sign as it may be written, the longer ones first, and as the parser knows it.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 28] = [
    ("<=", "<="), (">=", ">="), ("<>", "<>"), ("!=", "<>"), ("==", "=="), (":=", ":="),
    ("&&", "y"), ("&", "y"), ("||", "o"), ("|", "o"), ("!", "no"), ("~", "no"), ("%", "mod"),
    ("(", "("), ("[", "("), (")", ")"), ("]", ")"), (",", ","), (":", ":"), (";", ";"),
    ("<", "<"), (">", ">"), ("=", "="), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("^", "^"),
];
const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Word,
    Sign,
    Number(f64),
    Text,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub class: Class,
    pub written: &'a str,
    /// A word in lower case and without accents, or a sign in its one spelling. Empty for a literal.
    pub key: Cow<'a, str>,
    pub follows_space: bool,
}

/// Never empty. It keeps its `:`, but not its `;`.
#[derive(Clone)]
pub struct Phrase<'a> {
    pub line: u32,
    pub tokens: Vec<Token<'a>>,
    pub has_semicolon: bool,
}

pub fn lex(source: &str) -> Result<Vec<Phrase<'_>>, Vec<Error>> {
    let (mut phrases, mut mistakes) = (Vec::new(), Mistakes::default());
    for (line, text) in (1..).zip(source.lines()) {
        let tokens = tokens(text).unwrap_or_else(|cause| {
            mistakes.add(line, cause);
            Vec::new()
        });
        let mut rest = tokens.into_iter();
        while rest.len() > 0 {
            let is_end = |token: &Token| matches!(&*token.key, ";" | ":");
            let last = rest.as_slice().iter().position(is_end);
            let mut tokens =
                Vec::from_iter(rest.by_ref().take(last.map_or(usize::MAX, |at| at + 1)));
            let has_semicolon = tokens.pop_if(|last| last.key == ";").is_some();
            if !tokens.is_empty() {
                phrases.push(Phrase {
                    line,
                    tokens,
                    has_semicolon,
                });
            }
        }
    }
    mistakes.or(phrases)
}

/// Where each token is in `source`, with the arrow `<-` as one. A line with a mistake has none.
pub fn token_places(source: &str) -> Vec<Range<usize>> {
    let mut places = Vec::<Range<usize>>::new();
    for token in source
        .lines()
        .flat_map(|line| tokens(line).unwrap_or_default())
    {
        let start = token.written.as_ptr().addr() - source.as_ptr().addr();
        let arrow =
            places.pop_if(|last| last.end == start && source[last.start..].starts_with("<-"));
        places.push(arrow.map_or(start, |arrow| arrow.start)..start + token.written.len());
    }
    places
}

fn tokens(mut line: &str) -> Fallible<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    loop {
        let rest = line.trim_start();
        let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) else {
            return Ok(tokens);
        };
        let run = |of: fn(char) -> bool| &rest[..rest.find(|c| !of(c)).unwrap_or(rest.len())];
        let (class, written, key) = if QUOTES.contains(&first) {
            let length = rest[1..].find(QUOTES).ok_or(Cause::OpenQuote)?;
            (Class::Text, &rest[..length + 2], Cow::default())
        } else if first.is_ascii_digit() || first == '.' {
            let word = run(|c| is_in_word(c) || c == '.');
            let number = number::parse(word).ok_or_else(|| Cause::BadNumber(word.into()))?;
            (Class::Number(number), word, Cow::default())
        } else if is_in_word(first) {
            let word = run(is_in_word);
            (Class::Word, word, fold(word))
        } else {
            let sign = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign));
            let &(sign, key) = sign.ok_or(Cause::BadCharacter(first))?;
            (Class::Sign, &rest[..sign.len()], key.into())
        };
        tokens.push(Token {
            class,
            written,
            key,
            follows_space: rest.len() < line.len(),
        });
        line = &rest[written.len()..];
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_' || (!c.is_ascii() && is_combining_mark(c))
}

fn fold(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return match word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            true => word.to_ascii_lowercase().into(),
            false => word.into(),
        };
    }
    let letters = word.nfd().filter(|&c| !is_combining_mark(c));
    letters.flat_map(char::to_lowercase).collect()
}
