//! Lays out scripts and outputs as short lines of [`plain`](super::plain) text.

use super::Excerpt;
use super::plain::bytes;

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

/// Draws the spaces at the end of a line as dots.
pub fn dotted(line: &str) -> String {
    let (body, end) = line.split_at(line.trim_end_matches(['⏎', '␍']).len());
    let kept = body.trim_end_matches(' ');
    format!("{kept}{}{end}", "·".repeat(body.len() - kept.len()))
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = String> {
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

/// Drops the middle of a long list of rows.
pub fn shortened(mut rows: Vec<String>) -> Vec<String> {
    if rows.len() > SCREEN_HEAD + SCREEN_TAIL + 1 {
        rows.splice(SCREEN_HEAD..rows.len() - SCREEN_TAIL, [CUT.to_owned()]);
    }
    rows
}
