//! A text read as words, numbers and marks.

use std::ops::Range;

use super::fold::{base_letter, colour_code_length, meant_char};
use super::number::{Commas, Number, numbers};
use crate::grader::digest::hash;
use crate::grader::text::{is_accent, is_invisible};

/// A word, a number or any other character that shows.
#[derive(Clone)]
pub struct Token {
    pub place: Range<usize>,
    pub kind: Kind,
    /// Nothing that shows comes before it in its line.
    pub opens_line: bool,
}

#[derive(Clone)]
pub enum Kind {
    /// In lower case and without accents.
    Word(String),
    /// Boxed, since it would double the size of every token.
    Number(Box<Number>),
    Mark(char),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<&Number> {
        match &self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn mark(&self) -> Option<char> {
        match self.kind {
            Kind::Mark(mark) => Some(mark),
            _ => None,
        }
    }

    pub fn is_mark_in(&self, marks: &str) -> bool {
        self.mark().is_some_and(|mark| marks.contains(mark))
    }

    /// A hash of the token, in which all numbers are equal.
    pub fn key(&self) -> u64 {
        match &self.kind {
            Kind::Word(word) => hash(word),
            Kind::Number(_) => 0,
            Kind::Mark(mark) => u64::from(*mark),
        }
    }
}

pub fn has_words(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.word().is_some())
}

/// A capital starts a word even straight after another, since a prompt need not end in a space.
pub fn tokens(text: &[u8], commas: Commas) -> Vec<Token> {
    let mut numbers = numbers(text, commas).into_iter().peekable();
    let (mut tokens, mut at, mut opens_line) = (Vec::<Token>::new(), 0, true);
    let mut last = ' ';
    while let Some((character, length)) = meant_char(&text[at..], last.is_alphabetic()) {
        while numbers.next_if(|number| number.place.start < at).is_some() {}
        let start = at;
        at += length;
        let in_word = last.is_alphabetic() && !(character.is_uppercase() && last.is_lowercase());
        let kind = if let Some(number) = numbers.next_if(|number| number.place.start == start) {
            at = number.place.end;
            Some(Kind::Number(number.into()))
        } else if character == '\x1B' {
            at += colour_code_length(&text[at..]);
            None
        } else if is_accent(character) || (in_word && character.is_alphabetic()) {
            if let Some(token) = tokens.last_mut().filter(|_| last.is_alphabetic())
                && let Kind::Word(word) = &mut token.kind
            {
                token.place.end = at;
                if !is_accent(character) {
                    word.push(base_letter(character));
                    last = character;
                }
            }
            continue;
        } else if character.is_alphabetic() {
            let word = base_letter(character).into();
            Some(Kind::Word(word))
        } else {
            let shows = !character.is_whitespace() && !is_invisible(character);
            shows.then_some(Kind::Mark(character))
        };
        last = character;
        opens_line |= character == '\n';
        tokens.extend(kind.map(|kind| Token {
            place: start..at,
            kind,
            opens_line: std::mem::take(&mut opens_line),
        }));
    }
    tokens
}
