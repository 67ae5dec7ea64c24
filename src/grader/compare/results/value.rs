//! A value that a program prints, and how near it is to the golden's.

use crate::grader::compare::Tolerance;
use crate::grader::compare::number::{self, Number};

/// A reference that prints more decimals than this has not rounded, so a program may.
const UNROUNDED: usize = 6;
/// What single-precision arithmetic, or a constant of six digits, may add to a result, as a share of it.
const FLOAT_NOISE: f64 = 3e-6;
/// A result that is off by less than this share may come from a shorter constant, such as 3.14.
const NEARLY: f64 = 1e-3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Value {
    Number(number::Value),
    /// A word of the script, or one made from it: as it is spelt, and in lower case without accents.
    Word(Vec<u8>, String),
    /// A line of nothing but marks, without the spaces at its ends.
    Drawing(Vec<u8>),
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Likeness {
    #[default]
    Different,
    Doubtful,
    Same,
}

/// What the exercise's keys ask of values.
#[derive(Clone, Copy, Default)]
pub struct Strictness {
    pub tolerance: Option<Tolerance>,
    pub any_order: bool,
    /// `compare = "numbers"`: they count by exact value and in order, and no word does.
    pub only_numbers: bool,
    /// `questions = "free"`: prompts do not count, and the rest must be in the reference's words.
    pub has_free_questions: bool,
}

/// How the values of a slot are written, over all the cases.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    /// The most decimals of any of them.
    pub decimals: usize,
    /// What a word with other capitals or accents comes to. They are a result only where the program works the word out.
    pub respelt: Likeness,
    /// Nearly all of them round to the golden's, so one that is off by one in its last decimal lay half-way.
    pub rounds_alike: bool,
    /// The least distance between two marks of a drawn line: 1 for `***` and 2 for `* * *`.
    pitch: Option<usize>,
    /// The least indent of a drawn line.
    margin: Option<usize>,
}

impl Spelling {
    /// Takes in one more `value`, which has so many `decimals` or, if it is a drawn line, this `indent`.
    pub fn note(&mut self, value: &Value, decimals: usize, indent: Option<usize>) {
        self.decimals = self.decimals.max(decimals);
        if let Value::Drawing(line) = value {
            let marks = marks(line);
            let gaps = marks.windows(2).map(|pair| pair[1].0 - pair[0].0);
            self.pitch = gaps.chain(self.pitch).min();
        }
        self.margin = indent.into_iter().chain(self.margin).min();
    }

    /// A distance within a drawing in units of its pitch, so that a drawing equals the same one stretched.
    fn scaled(self, distance: usize) -> f64 {
        distance as f64 / self.pitch.unwrap_or(1) as f64
    }

    /// How far a line with this `indent` is from the left edge of its drawing.
    pub fn indent(self, indent: Option<usize>) -> Option<f64> {
        Some(self.scaled(indent?.saturating_sub(self.margin?)))
    }
}

/// The marks of a drawn line, each after its column.
fn marks(line: &[u8]) -> Vec<(usize, char)> {
    let line = String::from_utf8_lossy(line);
    let all = line.chars().enumerate();
    all.filter(|(_, mark)| !mark.is_whitespace()).collect()
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(value) => Some(value.approximate()),
            _ => None,
        }
    }

    /// Whether this may be `typed` said again: in other capitals, or rounded to so many `decimals`.
    pub fn repeats(&self, typed: &Self, decimals: usize) -> bool {
        match (self, typed) {
            (Self::Number(own), Self::Number(typed)) => {
                let noise = typed.approximate().abs() * FLOAT_NOISE;
                own == typed
                    || (decimals > 0 && own.distance(*typed) <= half_unit(decimals) + noise)
            }
            (Self::Word(_, own), Self::Word(_, typed)) => own == typed,
            _ => self == typed,
        }
    }

    /// Whether this is `typed` as it was, or with the accents that it lacked.
    pub fn echoes(&self, typed: &Self) -> bool {
        self == typed
            || matches!((self, typed), (Self::Word(own, _), Self::Word(plain, _)) if !own.is_ascii() && plain.is_ascii() && self.repeats(typed, 0))
    }

    /// An order in which equal lists look the same.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        match (self, other) {
            (Self::Number(own), Self::Number(other)) => {
                own.approximate().total_cmp(&other.approximate())
            }
            _ => self.text().cmp(&other.text()),
        }
    }

    fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Number(_) => None,
            Self::Word(text, _) | Self::Drawing(text) => Some(text),
        }
    }
}

impl Strictness {
    /// Whether the keys ask for the reference's own values, no more and no fewer.
    pub fn is_strict(self) -> bool {
        self.only_numbers || self.has_free_questions
    }

    pub fn likeness(
        self,
        (expected, golden): (&Value, Spelling),
        (found, own): (&Value, Spelling),
    ) -> Likeness {
        match (expected, found) {
            _ if expected == found => Likeness::Same,
            (Value::Number(expected), Value::Number(found)) => {
                self.of_numbers(*expected, golden.decimals, *found, own)
            }
            (Value::Word(..), Value::Word(..)) if found.repeats(expected, 0) => golden.respelt,
            (Value::Drawing(expected), Value::Drawing(found)) => {
                let (expected, found) = (marks(expected), marks(found));
                let mut pairs = expected.iter().zip(&found);
                if expected.len() != found.len() || pairs.clone().any(|(a, b)| a.1 != b.1) {
                    Likeness::Different
                } else if pairs.all(|(a, b)| golden.scaled(a.0) == own.scaled(b.0)) {
                    Likeness::Same
                } else {
                    Likeness::Doubtful
                }
            }
            _ => Likeness::Different,
        }
    }

    fn of_numbers(
        self,
        expected: number::Value,
        wanted: usize,
        found: number::Value,
        own: Spelling,
    ) -> Likeness {
        let given = own.decimals;
        let (distance, size) = (expected.distance(found), expected.approximate().abs());
        let rounds_at = |decimals| distance <= half_unit(decimals) + size * FLOAT_NOISE;
        match self.tolerance {
            Some(tolerance) if tolerance.allows(&Number::of(expected), &Number::of(found)) => {
                Likeness::Same
            }
            Some(_) => Likeness::Different,
            None if self.only_numbers || wanted == 0 => Likeness::Different,
            None if rounds_at(wanted.min(UNROUNDED)) => Likeness::Same,
            None if own.rounds_alike && distance <= 2.0 * half_unit(wanted) => Likeness::Same,
            None if wanted > UNROUNDED && given >= 2 && rounds_at(given) => Likeness::Same,
            None if (given > 0 && rounds_at(given)) || distance <= size * NEARLY => {
                Likeness::Doubtful
            }
            None => Likeness::Different,
        }
    }
}

/// The most by which rounding to so many decimals moves a number.
pub fn half_unit(decimals: usize) -> f64 {
    0.500_001 * 0.1_f64.powi(decimals.min(20) as i32)
}
