//! A text read as words, numbers and marks, and cut into the clauses with which a program asks or tells.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use super::fold::{base_letter, colour_code_length, meant_char};
use super::number::{Commas, Number, numbers};
use super::vocabulary::{COURTESIES, REQUESTS};
use crate::grader::text::{is_accent, is_invisible};

static ALL_REQUESTS: LazyLock<HashSet<&str>> = LazyLock::new(|| REQUESTS.split(' ').collect());

/// A word, a number or any other character that shows.
pub struct Token {
    pub place: Range<usize>,
    pub kind: Kind,
    /// Nothing that shows comes before it in its line.
    pub opens_line: bool,
}

pub enum Kind {
    /// In lower case and without accents, and whether it had a capital first.
    Word(String, bool),
    Number(Number),
    Mark(char),
}

/// Up to a line's end, a sentence's end, or the mark at which a program would wait.
pub struct Clause {
    pub tokens: Range<usize>,
    pub has_words: bool,
    /// It opens as only a question or a request does: `¿`, `Ingrese`, `Enter`.
    pub asks: bool,
    /// The `:`, `?`, `>` or `=` with which it ends.
    pub mark: Option<char>,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word, _) => Some(word),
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

    /// Whether it is one of `words`, which have spaces between them.
    pub fn is_word_in(&self, words: &str) -> bool {
        (self.word()).is_some_and(|own| words.split(' ').any(|word| word == own))
    }

    pub fn is_mark_in(&self, marks: &str) -> bool {
        self.mark().is_some_and(|mark| marks.contains(mark))
    }

    pub fn is_capitalised(&self) -> bool {
        matches!(self.kind, Kind::Word(_, true))
    }

    /// A hash of the token, in which all numbers are equal. `None` for a mark that does not tell lines apart.
    pub fn shape(&self) -> Option<u64> {
        match &self.kind {
            Kind::Word(word, _) => Some(hash(word)),
            Kind::Number(_) => Some(0),
            Kind::Mark(mark) => ":=?>".contains(*mark).then(|| u64::from(*mark)),
        }
    }
}

/// It only ever tells things apart, so nothing hangs on its value.
pub fn hash(what: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    what.hash(&mut hasher);
    hasher.finish()
}

/// A hash that is equal for two texts that differ only in their numbers, capitals, accents or punctuation.
pub fn shape(tokens: &[Token]) -> u64 {
    hash(Vec::from_iter(tokens.iter().filter_map(Token::shape)))
}

pub fn has_words(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.word().is_some())
}

pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| !next.opens_line)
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
            Some(Kind::Number(number))
        } else if character == '\x1B' {
            at += colour_code_length(&text[at..]);
            None
        } else if is_accent(character) || (in_word && character.is_alphabetic()) {
            if let Some(token) = tokens.last_mut().filter(|_| last.is_alphabetic())
                && let Kind::Word(word, _) = &mut token.kind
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
            Some(Kind::Word(word, character.is_uppercase()))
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

pub fn clauses(tokens: &[Token]) -> Vec<Clause> {
    let mut clauses = Vec::<Clause>::new();
    let (mut is_over, mut is_courteous) = (true, true);
    for (at, token) in tokens.iter().enumerate() {
        let previous = tokens[..at].last();
        let is_request = token.word().is_some_and(|word| ALL_REQUESTS.contains(word))
            // `Type: B` and `Input: 5` are labels.
            && !(token.is_word_in("type input") && tokens.get(at + 1).is_some_and(|next| next.is_mark_in(":=")));
        let (asked, has_words) = clauses
            .last()
            .map_or((false, false), |open| (open.asks, open.has_words));
        // In `1. Ingresar ventas`, the request is the name of an option.
        let is_option = !has_words && previous.is_some_and(|p| p.is_mark_in(".)]-_"));
        let breaks_in = match asked {
            true => token.is_capitalised() && !is_courteous && token.place.len() > 1,
            false => {
                is_request
                    && !is_option
                    && (token.is_capitalised() || previous.is_some_and(|p| p.is_mark_in(",")))
            }
        };
        let draws_on = token.is_mark_in(":?>=.!") && previous.is_some_and(|p| p.mark().is_some());
        if token.opens_line || (is_over && !draws_on) || breaks_in || token.is_mark_in("¿") {
            is_courteous = true;
            clauses.push(Clause {
                tokens: at..at,
                has_words: false,
                asks: false,
                mark: None,
            });
        }
        let last = clauses.len() - 1;
        let clause = &mut clauses[last];
        clause.tokens.end = at + 1;
        clause.asks |= token.is_mark_in("¿") || (is_request && is_courteous);
        clause.has_words |= token.word().is_some();
        is_courteous = is_courteous && (token.mark().is_some() || token.is_word_in(COURTESIES));
        // Between bare numbers, `>` and `=` are arithmetic.
        let is_arithmetic = !clause.has_words && previous.is_some_and(|p| p.number().is_some());
        let marks = if is_arithmetic { ":?" } else { ":?>=" };
        clause.mark = token.mark().filter(|&mark| marks.contains(mark));
        is_over = clause.mark.is_some() || (clause.has_words && token.is_mark_in(".!"));
    }
    // As in `¿Otro? (1 sí, 0 no)`.
    for at in 1..clauses.len() {
        let first = &tokens[clauses[at].tokens.start];
        let is_range = tokens[clauses[at].tokens.clone()]
            .iter()
            .any(|token| token.is_mark_in("-/"));
        let is_remark =
            first.is_mark_in("([") && !first.opens_line && (clauses[at].has_words || is_range);
        clauses[at].asks |= is_remark && clauses[at - 1].asks;
    }
    clauses
}

impl Clause {
    /// A program could be waiting at its end.
    pub fn may_ask(&self) -> bool {
        self.asks || self.mark.is_some()
    }
}
