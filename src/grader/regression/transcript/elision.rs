//! In Markdown, a line of only `…` stands for any number of printed lines.

use super::step::lines_of;
use crate::grader::compare::Masks;

pub const MARK: &[u8] = "…\n".as_bytes();
/// How many bytes at each end of a long line are compared. The end tells where a long prompt stops.
const COMPARED_BYTES: usize = 40;

/// From 0 for lines that are the same, to 1 for lines with nothing in common.
pub fn distance(one: &[u8], other: &[u8]) -> f64 {
    let [one, other] = [one, other].map(|line| {
        let (start, rest) = line.split_at(line.len().min(COMPARED_BYTES));
        let end = &rest[rest.len().saturating_sub(COMPARED_BYTES)..];
        String::from_utf8_lossy(&[start, end].concat()).into_owned()
    });
    1.0 - strsim::normalized_levenshtein(&one, &other)
}

/// `actual` with the same stretches left out as in `expected`. The two are then equal if `actual` matches.
/// A line that `has_an_answer` is never left out, so that `review` cannot drop an answer.
pub fn elide(
    expected: &[u8],
    actual: &[u8],
    masks: &Masks,
    has_an_answer: &dyn Fn(&[u8]) -> bool,
) -> Vec<u8> {
    let (elided, keeps_answers) = leave_out(expected, actual, masks, has_an_answer);
    if keeps_answers || masks.equate(expected, &elided) {
        elided
    } else {
        actual.into()
    }
}

/// Also returns whether every line with an answer was kept.
fn leave_out(
    expected: &[u8],
    actual: &[u8],
    masks: &Masks,
    has_an_answer: &dyn Fn(&[u8]) -> bool,
) -> (Vec<u8>, bool) {
    let (expected, masked) = (masks.apply(expected), masks.apply(actual));
    let (expected, masked, actual) = (lines_of(&expected), lines_of(&masked), lines_of(actual));
    let parts: Vec<_> = expected.split(|line| *line == MARK).collect();
    let (mut kept, mut done, mut keeps_answers) = (Vec::new(), 0, true);
    for (index, part) in parts.iter().enumerate() {
        let last_start = actual.len().saturating_sub(part.len()).max(done);
        let misfit = |start: &usize| {
            part.iter()
                .zip(&masked[*start..])
                .map(|(one, other)| distance(one, other))
                .sum::<f64>()
        };
        let start = match index {
            0 => 0,
            _ if index + 1 == parts.len() => last_start,
            _ => (done..=last_start)
                .find(|&start| masked[start..].starts_with(part))
                .or_else(|| {
                    (done..=last_start)
                        .map(|start| (misfit(&start), start))
                        .min_by(|a, b| a.0.total_cmp(&b.0))
                        .map(|best| best.1)
                })
                .unwrap_or(done),
        };
        let mut end = if parts.len() == 1 {
            actual.len()
        } else {
            actual.len().min(start + part.len())
        };
        // A mark cannot follow a line that lacks its newline, so it takes that line in.
        if index + 1 < parts.len() && end > start && !actual[end - 1].ends_with(b"\n") {
            end -= 1;
        }
        keeps_answers &= !actual[done..start].iter().any(|line| has_an_answer(line));
        kept.push(actual[start..end].concat());
        done = end;
    }
    (kept.join(MARK), keeps_answers)
}

#[test]
fn a_line_with_an_answer_is_never_left_out() {
    let (expected, actual) = (
        "…\nTU NÚMERO? 1\n…\n".as_bytes(),
        "Hola\nDi algo? 1\nTU NÚMERO ES BAJO\nAdiós\n".as_bytes(),
    );
    assert_eq!(
        elide(expected, actual, &Masks::default(), &|line| line
            .starts_with(b"Di algo? ")),
        actual
    );
}
