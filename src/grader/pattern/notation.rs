//! A pattern, once it is read.

use std::fmt;

use super::value::{Form, Number};
use crate::grader::text::{composed, is_invisible};

/// The most bytes in a script that a pattern writes.
pub const LARGEST_SCRIPT: usize = 4 << 20;

pub struct Pattern {
    pub(super) body: Body,
    /// How many values it names.
    pub(super) names: usize,
    /// For each hole, whether its value decides how often something is repeated.
    pub(super) counts: Vec<bool>,
    /// The pattern ends in `{eof}`, so a script's last newline is left off.
    pub(super) has_eof: bool,
    /// The parts of the text that it writes, in order. A NUL, which no pattern can hold, stands between two.
    pub(super) sections: Vec<Section>,
    /// What a dialogue writes before its first answer: its seed, if it has one.
    pub(super) opening: Vec<Piece>,
}

/// What a part of a pattern's text becomes.
#[derive(Clone, PartialEq)]
pub(super) enum Section {
    Seed,
    Script,
    Call,
    Arguments,
    File(String),
    /// The space between two blocks, where nothing is written.
    Gap,
}

pub(super) enum Body {
    Script(Vec<Piece>),
    Dialogue(Vec<Question>),
}

pub(super) struct Question {
    /// The text to look for in what the program prints, [normalized](normalize_question).
    pub piece: String,
    /// The answer to type, which ends with its newline.
    pub answer: Vec<Piece>,
}

pub enum Piece {
    Text(String),
    Hole {
        hole: Hole,
        name: Option<usize>,
        is_written: bool,
    },
    Repeat {
        count: Hole,
        body: Vec<Piece>,
    },
    Either {
        site: usize,
        bodies: Vec<Vec<Piece>>,
    },
}

pub struct Hole {
    /// The hole's number in its pattern.
    pub site: usize,
    pub place: Place,
    pub alternatives: Vec<Alternative>,
}

pub enum Alternative {
    Word(String),
    /// A named value, as it was written.
    Copy(usize),
    Range {
        low: Bound,
        high: Bound,
        form: Form,
    },
}

/// A number or a character's code, added to a named value if there is one.
#[derive(Clone, Copy, PartialEq)]
pub struct Bound {
    pub name: Option<usize>,
    pub offset: Number,
}

/// A line and a column of a pattern, both from 1. The column counts characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, PartialEq)]
pub struct Mistake(pub Place, pub String);

/// Makes questions that look the same equal: accents are composed, a no-break space becomes a
/// plain one, and characters without width are dropped.
pub(super) fn normalize_question(text: &str) -> String {
    let plain: String = text
        .chars()
        .filter(|&c| c.is_ascii() || c.is_whitespace() || !is_invisible(c))
        .map(|c| {
            if !c.is_ascii() && c.is_whitespace() {
                ' '
            } else {
                c
            }
        })
        .collect();
    composed(&plain)
}

impl Pattern {
    pub fn is_dialogue(&self) -> bool {
        matches!(self.body, Body::Dialogue(_))
    }
}

impl Hole {
    /// Whether the hole has only one value, and so needs no choice.
    pub fn is_fixed(&self) -> bool {
        match &self.alternatives[..] {
            [Alternative::Range { low, high, .. }] => low == high,
            [_] => true,
            _ => false,
        }
    }

    /// The named values that it reads.
    pub fn names(&self) -> impl Iterator<Item = usize> {
        let names = self
            .alternatives
            .iter()
            .flat_map(|alternative| match alternative {
                Alternative::Word(_) => [None, None],
                Alternative::Copy(name) => [Some(*name), None],
                Alternative::Range { low, high, .. } => [low.name, high.name],
            });
        names.flatten()
    }
}

impl Place {
    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake(self, cause.into())
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Place { line, column }, cause) = self;
        write!(f, "line {line}, column {column}: {cause}")
    }
}

impl std::error::Error for Mistake {}
