//! Decides whether an output is its golden, its golden in other words, or something else.
//!
//! A [`Comparison`] is a [`Matcher`] and the filters before it: masks, free questions, the order of the
//! lines and the tolerance. Each is a file. Everything here is pure, and linear in the size of the texts.

mod binary;
mod cause;
mod comparison;
mod contains;
mod contest;
mod difference;
mod ends;
mod exact;
mod expectation;
mod expression;
mod finder;
mod fold;
mod free;
mod last_words;
mod masks;
mod matcher;
mod notation;
mod number;
mod numbers;
mod order;
mod phrases;
mod prose;
mod repertoire;
mod rewording;
mod spacing;
mod standing;
mod tokens;
mod tolerance;
mod values;
mod view;
mod vocabulary;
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
pub use phrases::Phrases;
pub use repertoire::Repertoire;
pub use tolerance::Tolerance;
pub use values::Value;

/// How an output fails to be its golden.
pub struct Mismatch {
    /// The result is right and only its text is wrong.
    pub is_wording: bool,
    pub difference: Difference,
}

impl Mismatch {
    /// For a comparison that knows no fault of wording.
    fn in_result(difference: Difference, cause: Cause) -> Self {
        Self {
            is_wording: false,
            difference: difference.because(cause),
        }
    }

    /// For texts that are compared whole, given the `first` place where they differ.
    fn from_first(first: Difference, golden: &[u8], actual: &[u8]) -> Self {
        let (is_wording, difference) = match fold::first_real_difference(golden, actual) {
            None if first.cause.is_cosmetic() => (true, first),
            None => (true, first.because(Cause::Punctuation)),
            // A missing accent earlier on must not hide a wrong result.
            Some((expected, found)) if first.cause.is_cosmetic() => (
                false,
                Difference::in_result(golden, expected, actual, found),
            ),
            Some(_) => (false, first),
        };
        Self {
            is_wording,
            difference,
        }
    }
}

#[cfg(test)]
mod tests;
