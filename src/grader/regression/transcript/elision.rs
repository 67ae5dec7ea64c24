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
    let (wanted, masked) = (masks.apply(expected), masks.apply(actual));
    let (wanted, masked, lines) = (lines_of(&wanted), lines_of(&masked), lines_of(actual));
    let parts: Vec<_> = wanted.split(|line| *line == MARK).collect();
    let (mut kept, mut done, mut keeps_answers) = (Vec::new(), 0, true);
    for (index, part) in parts.iter().enumerate() {
        let last_start = lines.len().saturating_sub(part.len()).max(done);
        let misfit = |start: usize| -> f64 {
            let pairs = part.iter().zip(&masked[start..]);
            pairs.map(|(one, other)| distance(one, other)).sum()
        };
        let nearest = || {
            let starts = (done..=last_start).map(|start| (misfit(start), start));
            let best = starts.min_by(|a, b| a.0.total_cmp(&b.0));
            best.map_or(done, |(_, start)| start)
        };
        let start = match index {
            0 => 0,
            _ if index + 1 == parts.len() => last_start,
            _ => (done..=last_start)
                .find(|&start| masked[start..].starts_with(part))
                .unwrap_or_else(nearest),
        };
        let mut end = lines.len().min(start + part.len());
        // A mark cannot follow a line that lacks its newline, so it takes that line in.
        if index + 1 < parts.len() && end > start && !lines[end - 1].ends_with(b"\n") {
            end -= 1;
        }
        keeps_answers &= !lines[done..start].iter().any(|line| has_an_answer(line));
        kept.push(lines[start..end].concat());
        done = end;
    }
    let elided = kept.join(MARK);
    if parts.len() > 1 && (keeps_answers || masks.equate(expected, &elided)) {
        elided
    } else {
        actual.into()
    }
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
