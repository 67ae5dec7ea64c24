//! The filters before a matcher: the order of the lines, and the tolerance. Each rewrites the two texts for the next, and
//! only ever forgives: what passes without it passes with it.

use super::view::{View, through};
use super::{Cause, Comparison, Mismatch, Tolerance, order};

/// Compares two texts whole, once the masks are on.
pub fn mismatch(comparison: &Comparison, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let any_order = comparison.any_order;
    let mut mismatch = Filters {
        comparison,
        any_order,
    }
    .in_order(golden, actual)?;
    let lines = |text: &[u8]| {
        let lines = text.split(|&byte| byte == b'\n');
        lines.filter(|line| !line.trim_ascii().is_empty()).count()
    };
    let may_be_shuffled = !(mismatch.is_wording || any_order)
        && comparison.matcher.reads_all_text()
        && lines(golden) > 1
        && lines(golden) == lines(actual);
    let unordered = Filters {
        comparison,
        any_order: true,
    };
    if may_be_shuffled
        && unordered
            .in_order(golden, actual)
            .is_none_or(|other| other.is_wording)
    {
        mismatch.difference.cause = Cause::Order;
    }
    Some(mismatch)
}

#[derive(Clone, Copy)]
struct Filters<'a> {
    comparison: &'a Comparison,
    any_order: bool,
}

impl Filters<'_> {
    fn in_order(self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let as_it_is = self.by_value(golden, actual)?;
        if !self.any_order {
            return Some(as_it_is);
        }
        let tolerance = self.comparison.tolerance.unwrap_or_default();
        let compare = |golden: &[u8], actual: &[u8]| self.by_value(golden, actual);
        let paired_within = |tolerance| {
            let arranged = order::arrange(&self.comparison.matcher, tolerance, golden, actual);
            through(&View::whole(golden), &arranged, compare)
        };
        let arranged = paired_within(tolerance)?;
        // Lines that are only near one another may have taken the places of equal ones.
        if tolerance != Tolerance::default() {
            paired_within(Tolerance::default())?;
        }
        Some(if as_it_is.is_wording {
            as_it_is
        } else {
            arranged
        })
    }

    fn by_value(self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let (matcher, tolerance) = (&self.comparison.matcher, self.comparison.tolerance);
        let as_spelt = matcher.mismatch(golden, actual)?;
        if tolerance.is_none() && as_spelt.is_wording {
            return Some(as_spelt);
        }
        let Some(respelt) = tolerance
            .unwrap_or_default()
            .respell(matcher, golden, actual)
        else {
            return Some(as_spelt);
        };
        let compare = |golden: &[u8], actual: &[u8]| matcher.mismatch(golden, actual);
        match through(&View::whole(golden), &respelt, compare) {
            None if tolerance.is_none() => Some(Mismatch {
                is_wording: true,
                difference: as_spelt.difference.because(Cause::NumberSpelling),
            }),
            by_value => by_value,
        }
    }
}
