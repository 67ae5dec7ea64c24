//! The filters before a matcher: the order of the lines, and the tolerance. Each rewrites the two texts for the next, and
//! only ever forgives: what passes without it passes with it.

use super::view::through;
use super::{Cause, Comparison, Mismatch, Tolerance, order};

/// Compares two texts whole, once the masks are on.
pub fn mismatch(comparison: &Comparison, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let mut as_it_is = by_value(comparison, golden, actual)?;
    if comparison.any_order {
        let arranged = in_any_order(comparison, golden, actual)?;
        return Some(if as_it_is.is_wording {
            as_it_is
        } else {
            arranged
        });
    }
    let lines = |text: &[u8]| {
        let lines = text.split(|&byte| byte == b'\n');
        lines.filter(|line| !line.trim_ascii().is_empty()).count()
    };
    let is_shuffled = !as_it_is.is_wording
        && comparison.matcher.reads_all_text()
        && lines(golden) > 1
        && lines(golden) == lines(actual)
        && in_any_order(comparison, golden, actual).is_none_or(|other| other.is_wording);
    if is_shuffled {
        as_it_is.difference.cause = Cause::Order;
    }
    Some(as_it_is)
}

fn in_any_order(comparison: &Comparison, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let tolerance = comparison.tolerance.unwrap_or_default();
    let compare = |golden: &[u8], actual: &[u8]| by_value(comparison, golden, actual);
    let paired_within = |tolerance| {
        let arranged = order::arrange(&comparison.matcher, tolerance, golden, actual);
        through(&golden.into(), &arranged, compare)
    };
    let arranged = paired_within(tolerance)?;
    // Lines that are only near one another may have taken the places of equal ones.
    if tolerance != Tolerance::default() {
        paired_within(Tolerance::default())?;
    }
    Some(arranged)
}

fn by_value(comparison: &Comparison, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let (matcher, tolerance) = (&comparison.matcher, comparison.tolerance);
    let as_spelt = matcher.mismatch(golden, actual)?;
    if tolerance.is_none() && as_spelt.is_wording {
        return Some(as_spelt);
    }
    let limits = tolerance.unwrap_or_default();
    let Some(respelt) = limits.respell(matcher, golden, actual) else {
        return Some(as_spelt);
    };
    let compare = |golden: &[u8], actual: &[u8]| matcher.mismatch(golden, actual);
    match through(&golden.into(), &respelt, compare) {
        None if tolerance.is_none() => {
            Some(as_spelt.difference.because(Cause::NumberSpelling).into())
        }
        by_value => by_value,
    }
}
