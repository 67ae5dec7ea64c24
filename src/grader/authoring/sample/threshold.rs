//! Finds the exact amount at which the reference changes its reply, such as the most that can be withdrawn.
//!
//! No constant of the source gives that amount once earlier answers have moved it, so it is found by halving.

use super::state::{Start, State};
use crate::grader::model::Result;
use crate::grader::pattern::{Choice, Reply};

/// The most dialogues that one search opens: enough for a range of four million values.
pub const MOST_TRIES: usize = 24;

/// The choices of `start` with each of two neighbouring values that get different replies. `reply_to` opens a
/// dialogue with the reference.
pub fn find(
    start: &Start,
    state: &State,
    mut reply_to: impl FnMut(&[Choice]) -> Result<Reply>,
) -> Result<Option<[Vec<Choice>; 2]>> {
    let (span, own) = (start.step.span, start.exchange);
    let with = |value| {
        let mut choices = start.choices.clone();
        choices[start.place].value = value;
        choices
    };
    let (mut inside, mut ends) = (start.step.choice.value, Vec::new());
    for end in [span.low, span.high] {
        if start.step.is_quantity() && end != inside {
            ends.push((end, reply_to(&with(end))?));
        }
    }
    // An amount that is always refused lies behind a fixed limit, which ordinary draws find.
    let ends = ends.into_iter().filter(|&(_, reply)| reply != own.reply);
    let Some((mut outside, _)) = ends.max_by_key(|&(_, reply)| state.decides(own.request, reply))
    else {
        return Ok(None);
    };
    for _ in 2..MOST_TRIES {
        let middle = inside.midpoint(outside);
        match inside.abs_diff(outside) {
            1 => break,
            _ if reply_to(&with(middle))? == own.reply => inside = middle,
            _ => outside = middle,
        }
    }
    Ok((inside.abs_diff(outside) == 1).then(|| [inside, outside].map(with)))
}
