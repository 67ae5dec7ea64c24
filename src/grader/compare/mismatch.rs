//! How an output fails to be its golden: in its result, or only in its wording.

use super::fold::{are_alike, fold};
use super::lexer::{Offsets, first_unequal, or_end};
use super::{Cause, Difference, notation};

/// How an output fails to be its golden.
pub struct Mismatch {
    /// The result is right and only its text is wrong.
    pub is_wording: bool,
    pub difference: Difference,
}

/// The cause of a difference says whether it is only wording.
impl From<Difference> for Mismatch {
    fn from(difference: Difference) -> Self {
        Self {
            is_wording: difference.cause.is_cosmetic(),
            difference,
        }
    }
}

impl Mismatch {
    /// Classifies a difference between whole texts, given the offsets of their first tokens that differ.
    pub(super) fn in_tokens((expected, found): Offsets, golden: &[u8], actual: &[u8]) -> Self {
        let expected = expected.unwrap_or(golden.len());
        let found = found.unwrap_or(actual.len());
        let first = Difference::after_common_start(golden, expected, actual, found);
        Self::from_first(first, golden, actual)
    }

    /// Classifies a difference between whole texts as wording or as a wrong result, given the `first` one.
    pub(super) fn from_first(first: Difference, golden: &[u8], actual: &[u8]) -> Self {
        Self::from(match first_real_difference(golden, actual) {
            None if !first.cause.is_cosmetic() => first.because(Cause::Punctuation),
            // A missing accent earlier on must not hide a wrong result.
            Some((expected, found)) if first.cause.is_cosmetic() => {
                Difference::in_result(golden, expected, actual, found)
            }
            _ => first,
        })
    }
}

/// Where two texts first differ in more than wording, as an offset in each. This is the loosest equality: that of the
/// characters that are left once case, accents, spacing and punctuation are [folded](fold) away.
pub fn first_real_difference(golden: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
    // A golden that is all punctuation is a drawing, and then the punctuation is the result.
    let offsets = if fold(golden).next().is_none() {
        let is_mark = |(_, byte): &(usize, &u8)| !byte.is_ascii_whitespace();
        let marks = |text| (0..).zip(text).filter(is_mark);
        Some(first_unequal(marks(golden), marks(actual), PartialEq::eq)?)
    } else {
        first_unequal(fold(golden), fold(actual), are_alike)
    };
    match offsets {
        Some((expected, found)) => Some((or_end(expected, golden), or_end(found, actual))),
        None => notation::first_difference(golden, actual),
    }
}
