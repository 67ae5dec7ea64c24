//! Single values, drawn in the ways that find bugs.

use super::hints::Hints;
use super::value::{Form, Span};
use crate::chance::Chance;

/// A value where programs slip: at or next to an end, 0, a round number or a constant of the reference.
pub fn edge(chance: &mut Chance, span: Span, hints: &Hints) -> i128 {
    let (one, constants) = (span.form.one(), hints.constants(span));
    let mut landmarks = vec![span.low, span.high];
    match span.form {
        Form::Character => landmarks.extend(" 09AZaz".bytes().map(i128::from)),
        _ => {
            let digits = span.low.abs().max(span.high.abs()).max(1).ilog10();
            let power = 10_i128.pow(chance.below(digits + 1));
            let multiple = (1 + magnitude(chance, span.width() / power as u128)) as i128 * power;
            landmarks.extend([0, one, -one, power, -power, multiple, -multiple]);
        }
    }
    landmarks.retain(|&value| span.holds(value));
    let value = match chance.below(10) {
        0..4 if !constants.is_empty() => *chance.pick(&constants),
        4 if !constants.is_empty() && span.form.is_number() => {
            let factor = chance.pick(&constants).abs().max(1);
            (span.low + up_to(chance, span.width()) as i128) / factor * factor
        }
        _ => *chance.pick(&landmarks),
    };
    span.clamp(value + chance.pick(&[0, 0, 0, -1, 1]))
}

/// Draws a number from 0 to `most`. Its bias, under one part in a million, does no harm here.
pub fn up_to(chance: &mut Chance, most: u128) -> u128 {
    let bits = (0..5).fold(0_u128, |bits, _| {
        bits << 31 | u128::from(chance.below(1 << 31))
    });
    bits % most.saturating_add(1)
}

/// Draws a number from 0 to `most` that is as likely to have one number of bits as another.
pub fn magnitude(chance: &mut Chance, most: u128) -> u128 {
    let bits = chance.below(most.max(1).ilog2() + 1);
    up_to(chance, most.min((2 << bits) - 1))
}
