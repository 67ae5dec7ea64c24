//! Reads and checks a sum that is written out, such as `5 - 3 = 8`. There the sign is the label.

use std::ops::{Add, Div, Mul, Sub};

use super::value::half_unit;
use crate::grader::compare::tokens::Token;

/// Whether `tokens` start with a number, a sign and a number. The `x` of `3 x2` is no sign.
pub fn starts_an_operation(tokens: &[Token]) -> bool {
    let [left, sign, right, ..] = tokens else {
        return false;
    };
    let is_no_name = left.place.end == sign.place.start || sign.place.end < right.place.start;
    right.number().is_some()
        && (sign.is_mark_in("+-*/×÷") || (is_no_name && sign.word() == Some("x")))
}

/// Whether `tokens` start as `A = C` or `A sign B = C` does, with any number of signs.
pub fn is_operand(mut tokens: &[Token]) -> bool {
    while starts_an_operation(tokens) {
        tokens = &tokens[2..];
    }
    matches!(tokens, [_, equals, result, ..] if equals.is_mark_in("=") && result.number().is_some())
}

/// If `tokens` end in `A sign B = C`, whether C is what that gives. The same sign may come again, as in `1*2*3 = 6`.
pub fn truth(tokens: &[Token]) -> Option<bool> {
    let [operation @ .., equals, result] = tokens else {
        return None;
    };
    if !equals.is_mark_in("=") {
        return None;
    }
    let sign = operation.iter().nth_back(1)?;
    let mut start = operation.len() - 1;
    while start >= 2
        && !operation[start].opens_line
        && operation[start - 1].key() == sign.key()
        && starts_an_operation(&operation[start - 2..])
    {
        start -= 2;
    }
    let (before, operation) = operation.split_at(start);
    let is_longer = !operation[0].opens_line
        && before.last().is_some_and(|token| {
            token.word() == Some("x") || token.mark().is_some_and(|mark| !":?>=".contains(mark))
        });
    if is_longer || operation.len() < 3 {
        return None;
    }
    let value = |token: &Token| token.number().map(|number| number.value.approximate());
    let (apply, slack): (fn(f64, f64) -> f64, _) = match sign.mark() {
        Some('+') => (f64::add, 0.0),
        Some('-') => (f64::sub, 0.0),
        // The quotient may be a whole one.
        Some('/' | '÷') => (f64::div, 0.999),
        _ => (f64::mul, 0.0),
    };
    let operands: Option<Vec<_>> = operation.iter().step_by(2).map(value).collect();
    let (exact, found) = (operands?.into_iter().reduce(apply)?, value(result)?);
    let slack = slack + half_unit(result.number()?.decimals) + exact.abs() * 0.01;
    exact.is_finite().then(|| (exact - found).abs() <= slack)
}
