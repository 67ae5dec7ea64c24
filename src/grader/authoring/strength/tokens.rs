//! A source as a list of tokens, in any of our languages.

use std::ops::Range;

use crate::grader::language::{Profile, Syntax};
use crate::grader::pattern::{Hints, Number};

pub use crate::grader::source::TokenKind as Kind;

/// A longer string is a message, and its letters mean nothing to the program.
const SHORT_STRING: usize = 12;

pub struct Token<'a> {
    pub text: &'a str,
    pub place: Range<usize>,
    pub kind: Kind,
    /// The token is the first of its line.
    pub opens_line: bool,
}

pub struct Code<'a> {
    pub source: &'a str,
    pub syntax: &'static Syntax,
    pub tokens: Vec<Token<'a>>,
}

impl<'a> Code<'a> {
    pub fn read(source: &'a str, language: &'static Profile) -> Self {
        let mut code = Self {
            source,
            syntax: &language.syntax,
            tokens: Vec::new(),
        };
        for (place, kind) in language
            .grammar
            .map_or(Vec::new(), |grammar| grammar.tokens(source))
        {
            if kind != Kind::Comment && !code.is_on_a_fixed_line(place.start) {
                code.push(place, kind);
            }
        }
        code
    }

    fn is_on_a_fixed_line(&self, offset: usize) -> bool {
        let start = self.source[..offset]
            .rfind(['\n', ';'])
            .map_or(0, |at| at + 1);
        let statement = self.source[start..].trim_start_matches([' ', '\t']);
        let opens_with = |words: &&str| {
            statement
                .get(..words.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(words))
        };
        self.syntax.fixed_lines.iter().any(opens_with)
    }

    fn push(&mut self, place: Range<usize>, kind: Kind) {
        let before = self.source[..place.start].trim_end_matches([' ', '\t']);
        let opens_line = before.is_empty() || before.ends_with('\n');
        let written = &self.source[place.clone()];
        let line = before.rsplit('\n').next().unwrap_or_default();
        self.tokens.push(Token {
            text: (self.syntax.reads_as)(line, written).unwrap_or(written),
            place,
            kind,
            opens_line,
        });
    }

    /// The text of the token at this index, or an empty text past either end.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is_type(&self, word: &str) -> bool {
        self.syntax.types.split(' ').any(|known| known == word)
    }

    /// A word that the author chose, or a library's.
    pub fn is_name(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|Token { kind, text, .. }| {
            *kind == Kind::Word
                && !self.is_type(text)
                && self.syntax.keywords.split(' ').all(|known| known != *text)
        })
    }

    /// The tokens from `start` up to one of `stops`, a closing bracket without its opening one, or the
    /// end of the statement.
    pub fn onwards(&self, start: usize, stops: &[&str]) -> Range<usize> {
        let end = self.first_stop(start..self.tokens.len(), 1, stops);
        start..end.unwrap_or(self.tokens.len())
    }

    /// The tokens before `end`, back to one of the `stops` or to the bracket that encloses them.
    pub fn backwards(&self, end: usize, stops: &[&str]) -> Range<usize> {
        let last = self.first_stop((0..end).rev(), -1, stops);
        last.map_or(0, |last| last + 1)..end
    }

    /// The first of the `places` that ends an expression. `way` is 1 if they go onwards, and -1 if they go backwards.
    fn first_stop(
        &self,
        places: impl Iterator<Item = usize>,
        way: i32,
        stops: &[&str],
    ) -> Option<usize> {
        let (mut depth, mut previous) = (0, None);
        for at in places {
            let text = self.text(at);
            let leaves_statement = self.syntax.empty_line.is_some()
                && (previous.replace(at))
                    .is_some_and(|other| self.tokens[at.max(other)].opens_line);
            let is_stop = depth == 0 && (stops.contains(&text) || text == ";" || leaves_statement);
            match text {
                "(" | "[" | "{" => depth += way,
                ")" | "]" | "}" => depth -= way,
                _ => {}
            }
            if is_stop || depth < 0 {
                return Some(at);
            }
        }
        None
    }

    /// Adds its numbers, and the characters that it compares input with.
    pub fn add_constants(&self, hints: &mut Hints) {
        for token in &self.tokens {
            hints
                .numbers
                .extend(token.number().map(|(number, _)| number));
            let inner = token
                .unquoted()
                .filter(|inner| inner.len() <= SHORT_STRING && !inner.contains(['%', '\\', '{']));
            hints.characters.extend(inner.unwrap_or_default().chars());
        }
    }
}

impl<'a> Token<'a> {
    /// The token's value and its suffix, such as `f` in `2.5f`, if it is a decimal number.
    pub fn number(&self) -> Option<(Number, &'a str)> {
        let length = self
            .text
            .find(char::is_alphabetic)
            .unwrap_or(self.text.len());
        let (digits, suffix) = self.text.split_at(length);
        let is_plain =
            self.kind == Kind::Number && !suffix.starts_with(['x', 'X', 'b', 'o', 'e', 'E']);
        Some((
            Number::parse(&digits.replace('_', "")).filter(|_| is_plain)?,
            suffix,
        ))
    }

    pub fn unquoted(&self) -> Option<&'a str> {
        self.text
            .strip_prefix(['"', '\''])?
            .strip_suffix(['"', '\''])
            .filter(|_| self.kind == Kind::Quoted)
    }
}
