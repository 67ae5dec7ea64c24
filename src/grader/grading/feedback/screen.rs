//! Lays out a run as a terminal showed it, and points at a place in a line.

use crate::grader::compare::Spot;
use crate::grader::runner::{Screen, Stroke, printed_on};
use crate::grader::text::draw::{CUT, dotted, lines, shortened};
use crate::grader::text::plain::bytes;

/// What a terminal showed, with each answer after its prompt.
pub fn rows(screen: &Screen, end_of_input: &str) -> Vec<String> {
    const AFTER_THE_LAST_ANSWER: usize = 3;
    let mut text = Vec::new();
    let mut last_answer = 0;
    for stroke in screen {
        match stroke {
            Stroke::Printed(bytes) => text.extend(bytes),
            Stroke::Typed(line) => text.extend(line.iter().chain(b"\n")),
            Stroke::EndOfInput => text.extend(end_of_input.bytes().chain([b'\n'])),
            Stroke::Flood => {
                let flood = text.split_off(last_answer);
                let mut rows =
                    Vec::from_iter(lines(&text).chain(lines(&flood).take(AFTER_THE_LAST_ANSWER)));
                rows.push(CUT.into());
                return shortened(rows);
            }
        }
        if !matches!(stroke, Stroke::Printed(_)) {
            last_answer = text.len();
        }
    }
    shortened(lines(&text).collect())
}

/// The line and column at which a terminal showed `spot`, if it showed the same there.
pub fn place_on(screen: &Screen, spot: &Spot) -> Option<(usize, usize)> {
    let (mut shown, mut left) = (Vec::new(), spot.offset);
    for stroke in screen {
        match stroke {
            Stroke::Printed(bytes) if left < bytes.len() => {
                shown.extend(&bytes[..left]);
                break;
            }
            Stroke::Printed(bytes) => {
                shown.extend(bytes);
                left -= bytes.len();
            }
            Stroke::Typed(_) | Stroke::EndOfInput => shown.push(b'\n'),
            Stroke::Flood => {}
        }
    }
    let printed = printed_on(screen);
    let (before, after) = printed.split_at_checked(spot.offset)?;
    let lines = Vec::from_iter(shown.split(|&byte| byte == b'\n'));
    let column = 1 + bytes(lines.last()?, false).chars().count();
    (before.ends_with(&spot.before) && after.starts_with(&spot.after))
        .then_some((lines.len(), column))
}

/// A labelled line with its end drawn, and a second line that points at the spot.
pub fn pointed(label: &str, spot: &Spot) -> (String, String) {
    let whole = spot.line_text();
    let indent = label.chars().count() + bytes(&spot.before, true).chars().count();
    (
        format!("{label}{}", dotted(&bytes(&whole, true))),
        format!("{}^", " ".repeat(indent)),
    )
}
