//! Checks a sum that is written out, such as `5 - 3 = 8`. There the sign is the label.

use super::value::half_unit;
use crate::grader::compare::tokens::Token;

/// If `tokens` end in `A sign B = C`, whether C is what that gives.
pub fn truth(tokens: &[Token]) -> Option<bool> {
    let [before @ .., left, sign, right, equals, result] = tokens else {
        return None;
    };
    let is_longer = !left.opens_line
        && before.last().is_some_and(|token| {
            token.word() == Some("x") || token.mark().is_some_and(|mark| !":?>".contains(mark))
        });
    if is_longer || !equals.is_mark_in("=") {
        return None;
    }
    let value = |token: &Token| token.number().map(|number| number.value.approximate());
    let (left, right, found) = (value(left)?, value(right)?, value(result)?);
    let times = (sign.word() == Some("x")).then_some('*');
    let (exact, slack) = match sign.mark().or(times)? {
        '+' => (left + right, 0.0),
        '-' => (left - right, 0.0),
        '*' | '×' => (left * right, 0.0),
        // The quotient may be a whole one.
        '/' | '÷' => (left / right, 0.999),
        _ => return None,
    };
    let slack = slack + half_unit(result.number()?.decimals) + exact.abs() * 0.01;
    exact.is_finite().then(|| (exact - found).abs() <= slack)
}
