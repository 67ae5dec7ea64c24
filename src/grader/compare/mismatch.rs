//! How an output fails to be its golden: in its result, or only in its wording.

use super::fold::{are_alike, fold};
use super::lexer::{first_unequal, or_end};
use super::{Cause, Difference, notation};

/// How an output fails to be its golden.
pub struct Mismatch {
    /// The result is right and only its text is wrong.
    pub is_wording: bool,
    pub difference: Difference,
}

impl Mismatch {
    /// A wrong result, for a comparison that knows no fault of wording.
    pub(super) fn in_result(difference: Difference, cause: Cause) -> Self {
        Self {
            is_wording: false,
            difference: difference.because(cause),
        }
    }

    /// Classifies a difference between whole texts, given the offsets of their first tokens that differ.
    pub(super) fn in_tokens(
        (expected, found): (Option<usize>, Option<usize>),
        golden: &[u8],
        actual: &[u8],
    ) -> Self {
        let (expected, found) = (
            expected.unwrap_or(golden.len()),
            found.unwrap_or(actual.len()),
        );
        Self::from_first(
            Difference::after_common_start(golden, expected, actual, found),
            golden,
            actual,
        )
    }

    /// Classifies a difference between whole texts as wording or as a wrong result, given the `first` one.
    pub(super) fn from_first(first: Difference, golden: &[u8], actual: &[u8]) -> Self {
        let (is_wording, difference) = match first_real_difference(golden, actual) {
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

/// Where two texts first differ in more than wording, as an offset in each. This is the loosest equality: that of the
/// characters that are left once case, accents, spacing and punctuation are [folded](fold) away.
pub fn first_real_difference(golden: &[u8], actual: &[u8]) -> Option<(usize, usize)> {
    // A golden that is all punctuation is a drawing, and then the punctuation is the result.
    let (expected, found) = if fold(golden).next().is_none() {
        let marks = |text| {
            (0..)
                .zip(text)
                .filter(|(_, byte): &(_, &u8)| !byte.is_ascii_whitespace())
        };
        first_unequal(marks(golden), marks(actual), PartialEq::eq)?
    } else {
        match first_unequal(fold(golden), fold(actual), |&one, &other| {
            are_alike(one, other)
        }) {
            None => return notation::first_difference(golden, actual),
            Some(offsets) => offsets,
        }
    };
    Some((or_end(expected, golden), or_end(found, actual)))
}
