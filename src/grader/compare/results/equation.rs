//! Spots a sum that is written out and is false, such as `5 - 3 = 8`. There the sign is the label.

use super::value::half_unit;
use crate::grader::compare::tokens::Token;

/// Whether `tokens` end in `A sign B = C`, and C is not what that gives.
pub fn ends_falsely(tokens: &[Token]) -> bool {
    let is_false = || {
        let [before @ .., left, sign, right, equals, result] = tokens else {
            return None;
        };
        let is_longer = !left.opens_line
            && before.last().is_some_and(|token| {
                token.word() == Some("x") || token.mark().is_some_and(|mark| !":?>".contains(mark))
            });
        let value = |token: &Token| token.number().map(|number| number.value.approximate());
        let (left, right, found) = (value(left)?, value(right)?, value(result)?);
        let (exact, slack) = match sign
            .mark()
            .or(sign.word().filter(|&word| word == "x").and(Some('*')))?
        {
            '+' => (left + right, 0.0),
            '-' => (left - right, 0.0),
            '*' | '×' => (left * right, 0.0),
            // The quotient may be a whole one.
            '/' | '÷' => (left / right, 0.999),
            _ => return None,
        };
        let slack = slack + half_unit(result.number()?.decimals) + exact.abs() * 0.01;
        Some(equals.is_mark_in("=") && !is_longer && (exact - found).abs() > slack)
    };
    is_false() == Some(true)
}
