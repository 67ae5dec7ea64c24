//! How far a number may be from the golden's.

use super::number::Number;

/// What rounding in binary may add to a distance or take from a limit.
const SLACK: f64 = 1.0 + 1e-12;

/// Meeting either is enough. The default lets only equal numbers through.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    /// A share of the golden's number.
    pub relative: f64,
}

impl Tolerance {
    pub(super) fn allows(self, expected: &Number, found: &Number) -> bool {
        if found.is_doubtful && expected.decimals == 0 {
            return false;
        }
        let size = expected.value.approximate().abs().min(f64::MAX);
        let limit = self.absolute.max(self.relative * size);
        expected.value.distance(found.value) <= limit * SLACK
    }
}
