//! Decides whether an output is its golden, its golden in other words, or something else.
//!
//! A [`Comparison`] is a [`Matcher`] and the filters before it: masks, free questions, the order of the
//! lines and the tolerance. Each is a file. Everything here is pure, and linear in the size of the texts.

mod binary;
mod cause;
mod comparison;
mod difference;
mod expectation;
mod expression;
mod finder;
mod fold;
mod free;
mod lexer;
mod masks;
mod matcher;
mod mismatch;
mod notation;
mod number;
mod numbers;
mod order;
mod other_graders;
mod phrases;
mod prose;
mod repertoire;
mod rewording;
mod standing;
mod tolerance;
mod view;
mod vocabulary;
mod whole;
mod words;
mod wordy;

pub use binary::is_binary;
pub use cause::Cause;
pub use comparison::{Comparison, ExitCodeIs};
pub use difference::{Difference, Spot};
pub use expectation::Expectation;
pub use expression::{compile as compile_expression, outline as outline_of_expression};
pub use free::{Questions, Talk, Turn, notice};
pub use masks::{Masked, Masks};
pub use matcher::{Matcher, Mode};
pub use mismatch::Mismatch;
pub use other_graders::Value;
pub use phrases::Phrases;
pub use repertoire::Repertoire;
pub use tolerance::Tolerance;

#[cfg(test)]
mod tests;
