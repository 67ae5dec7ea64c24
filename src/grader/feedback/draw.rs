//! Lays out scripts, outputs and screens as short lines of [`plain`](crate::grader::text::plain) text.

use crate::grader::compare::Spot;
use crate::grader::grade::evidence::Excerpt;
use crate::grader::run::{Screen, Stroke};
use crate::grader::text::plain::bytes;

pub const CUT: &str = "[…]";
/// Longer lines lose their middle.
const WIDEST: usize = 240;
/// Longer screens keep this many lines of their start and of their end.
const SCREEN_HEAD: usize = 14;
const SCREEN_TAIL: usize = 26;
const SCRIPT_WIDTH: usize = 80;

/// A line without its end. Spaces at the end of it become dots.
fn line(line: &[u8]) -> String {
    let drawn = bytes(line.strip_suffix(b"\n").unwrap_or(line), false);
    let drawn = dotted(&drawn);
    let width = drawn.chars().count();
    if width <= WIDEST {
        return drawn;
    }
    let part = |skip| String::from_iter(drawn.chars().skip(skip).take(WIDEST / 2));
    format!("{}{CUT}{}", part(0), part(width - WIDEST / 2))
}

fn dotted(line: &str) -> String {
    let (body, end) = line.split_at(line.trim_end_matches(['⏎', '␍']).len());
    let kept = body.trim_end_matches(' ');
    format!("{kept}{}{end}", "·".repeat(body.len() - kept.len()))
}

fn lines(text: &[u8]) -> impl Iterator<Item = String> {
    text.split_inclusive(|&byte| byte == b'\n').map(line)
}

pub fn excerpt(excerpt: &Excerpt) -> Vec<String> {
    let cut = |is_cut: bool| is_cut.then(|| CUT.to_owned());
    let body = lines(&excerpt.text).chain(cut(excerpt.is_cut_after));
    cut(excerpt.is_cut_before).into_iter().chain(body).collect()
}

/// A script, with `⏎` after each line, and as many short lines to a row as fit.
pub fn script(script: &[u8]) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for typed in script.split_inclusive(|&byte| byte == b'\n') {
        if rows.len() > SCREEN_HEAD + SCREEN_TAIL + 1 {
            rows.remove(SCREEN_HEAD);
        }
        let typed = line(typed) + if typed.ends_with(b"\n") { "⏎" } else { "" };
        match rows.last_mut() {
            Some(row) if row.chars().count() + typed.chars().count() < SCRIPT_WIDTH => {
                *row += &format!(" {typed}")
            }
            _ => rows.push(typed),
        }
    }
    shortened(rows)
}

/// What a terminal showed, with each answer after its prompt.
pub fn screen(screen: &Screen, end_of_input: &str) -> Vec<String> {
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
    let mut printed = Vec::new();
    let mut is_reached = false;
    for stroke in screen {
        match stroke {
            Stroke::Printed(bytes) => {
                printed.extend(bytes);
                if !is_reached {
                    shown.extend(&bytes[..left.min(bytes.len())]);
                    is_reached = left < bytes.len();
                    left = left.saturating_sub(bytes.len());
                }
            }
            Stroke::Typed(_) | Stroke::EndOfInput if !is_reached => shown.push(b'\n'),
            _ => {}
        }
    }
    let (before, after) = printed.split_at_checked(spot.offset)?;
    let lines = Vec::from_iter(shown.split(|&byte| byte == b'\n'));
    let column = 1 + bytes(lines.last()?, false).chars().count();
    (before.ends_with(&spot.before) && after.starts_with(&spot.after))
        .then_some((lines.len(), column))
}

fn shortened(mut rows: Vec<String>) -> Vec<String> {
    if rows.len() > SCREEN_HEAD + SCREEN_TAIL + 1 {
        rows.splice(SCREEN_HEAD..rows.len() - SCREEN_TAIL, [CUT.to_owned()]);
    }
    rows
}

/// A labelled line with its end drawn, and a second line that points at the spot.
pub fn pointed(label: &str, spot: &Spot) -> (String, String) {
    let whole = [&spot.before[..], &spot.after].concat();
    let indent = label.chars().count() + bytes(&spot.before, true).chars().count();
    (
        format!("{label}{}", dotted(&bytes(&whole, true))),
        format!("{}^", " ".repeat(indent)),
    )
}
