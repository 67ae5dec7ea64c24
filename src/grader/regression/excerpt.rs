//! One edit as the lines of a diff, however long the lines of its text are.

use std::ops::Range;

use super::pieces::{Edit, ends_a_prompt, is_in_a_word};
use crate::grader::text::{character_start, plain};

/// A line of up to this many bytes is shown whole.
const WIDTH: usize = 110;
/// The most bytes that stay the same on each side of an edit, in a longer line.
const MARGIN: usize = 50;
/// The most that is shown of what goes, and of what comes.
const MOST_LINES: usize = 60;
const MOST_BYTES_A_LINE: usize = 2000;
/// How far from an edit the ends of lines are looked for.
const REACH: usize = 1 << 16;
const CUT: &str = "…";

/// How lines are marked, beyond their sign.
#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Plain,
    Colour,
}

impl Paint {
    pub(super) fn with(self, code: &str, text: &str) -> String {
        match self {
            Self::Plain => text.into(),
            Self::Colour => format!("\x1B[{code}m{text}\x1B[0m"),
        }
    }
}

/// The old text before and after `edit`, with `context` lines on each side. Unless it `is_alone` in its
/// line, the rest of that line is left out: the program does not print it that way.
pub fn lines(
    old: &[u8],
    new: &[u8],
    edit: &Edit,
    is_alone: bool,
    context: usize,
    paint: Paint,
) -> Vec<String> {
    let from = edit.old.start.saturating_sub(REACH);
    let old = &old[from..old.len().min(edit.old.end + REACH)];
    let edit = &Edit {
        old: edit.old.start - from..edit.old.end - from,
        new: edit.new.clone(),
    };
    let core = edit.core(old, new);
    let is_at_line_start = |text: &[u8], at: usize| at == 0 || text[at - 1] == b'\n';
    let is_whole_lines = is_at_line_start(old, edit.old.start)
        && (edit.old.end == old.len() && edit.new.end == new.len()
            || is_at_line_start(old, edit.old.end)
                && (edit.new.is_empty() || is_at_line_start(new, edit.new.end)));
    let start = line_start(old, edit.old.start).unwrap_or(0);
    let end = match is_whole_lines || ends_a_line(&old[edit.old.clone()], &new[edit.new.clone()]) {
        true => edit.old.end,
        false => line_end(old, edit.old.end).unwrap_or(old.len()),
    };
    let shown = match is_alone && end - start - core.old.len() <= WIDTH {
        true => start..end,
        false => phrase(old, start..end, edit, &core),
    };
    let cut = |is_cut: bool| if is_cut { CUT.as_bytes() } else { b"" };
    let before = [cut(shown.start > start), &old[shown.start..core.old.start]].concat();
    let after = [&old[core.old.end..shown.end], cut(shown.end < end)].concat();
    let (gone, come) = (&old[core.old], &new[core.new]);
    let is_blank = gone.trim_ascii().is_empty() && come.trim_ascii().is_empty();

    let mut rows = Vec::new();
    let mut at = Some(start);
    for _ in 0..context {
        let Some(end) = at.filter(|&at| at > 0) else {
            break;
        };
        at = line_start(old, end - 1);
        rows.insert(0, context_row(&old[at.unwrap_or(0)..end]));
    }
    for (sign, code, middle) in [('-', "31", gone), ('+', "32", come)] {
        rows.extend(side(sign, code, [&before, middle, &after], is_blank, paint));
    }
    let following = old[end..].split_inclusive(|&byte| byte == b'\n');
    rows.extend(following.take(context).map(context_row));
    rows
}

fn ends_a_line(old: &[u8], new: &[u8]) -> bool {
    old.ends_with(b"\n") && new.ends_with(b"\n")
}

/// The offset at which the line of `at` starts, or `None` if it is the first line.
fn line_start(text: &[u8], at: usize) -> Option<usize> {
    memchr::memrchr(b'\n', &text[..at]).map(|end| end + 1)
}

fn line_end(text: &[u8], at: usize) -> Option<usize> {
    memchr::memchr(b'\n', &text[at..]).map(|length| at + length + 1)
}

/// The edit's phrase, and some of the `lines` around it if it would not be recognised alone.
fn phrase(text: &[u8], lines: Range<usize>, edit: &Edit, core: &Edit) -> Range<usize> {
    let kept = [edit.old.start..core.old.start, core.old.end..edit.old.end];
    let is_letter = |&byte: &u8| is_in_a_word(byte) && !byte.is_ascii_digit();
    let has_letters = |span: Range<usize>| text[span].iter().any(is_letter);
    let last = text[edit.old.clone()].trim_ascii_end().last();
    let is_a_prompt =
        has_letters(edit.old.clone()) && last.is_some_and(|&last| ends_a_prompt(last));
    let speaks_for_itself = is_a_prompt || kept.into_iter().any(has_letters);
    let bounds = if speaks_for_itself { &edit.old } else { &lines };
    let start = character_start(text, core.old.start.saturating_sub(MARGIN));
    let end = character_start(text, core.old.end + MARGIN);
    start.clamp(bounds.start, core.old.start)..end.clamp(core.old.end, bounds.end)
}

fn context_row(line: &[u8]) -> String {
    format!("  {}", drawn(line, WIDTH))
}

/// The lines of three texts in a row, of which the second is what differs.
fn side(sign: char, code: &str, parts: [&[u8]; 3], is_blank: bool, paint: Paint) -> Vec<String> {
    let (mut rows, mut row, mut left_out) = (Vec::new(), String::new(), 0);
    for (index, part) in parts.into_iter().enumerate() {
        for piece in part.split_inclusive(|&byte| byte == b'\n') {
            if rows.len() == MOST_LINES {
                left_out += usize::from(piece.ends_with(b"\n"));
                continue;
            }
            let text = drawn(piece, MOST_BYTES_A_LINE);
            row += &match index {
                1 if is_blank => paint.with(&format!("7;{code}"), &text.replace(' ', "·")),
                1 => paint.with(&format!("1;{code}"), &text),
                _ => paint.with(code, &text),
            };
            if piece.ends_with(b"\n") {
                rows.push(std::mem::take(&mut row));
            }
        }
    }
    let is_open = parts
        .iter()
        .rev()
        .find_map(|part| part.last())
        .is_some_and(|&last| last != b'\n');
    left_out += usize::from(is_open && rows.len() == MOST_LINES);
    rows.extend((!row.is_empty()).then_some(row));
    rows.extend((left_out > 0).then(|| format!("{CUT} and {left_out} more lines")));
    let sign = paint.with(code, &sign.to_string());
    // Two pieces may together spell what a CI service takes for a command.
    rows.iter()
        .map(|row| format!("{sign} {}", row.replace("##[", "##\\[")))
        .collect()
}

/// A piece of one line, with `·` for each space before its end.
fn drawn(piece: &[u8], most: usize) -> String {
    if piece.len() > most {
        let (head, tail) = (most * 2 / 3, piece.len() - most / 4);
        let head = plain::bytes(&piece[..character_start(piece, head)], true);
        return head + CUT + &drawn(&piece[character_start(piece, tail)..], most);
    }
    let text = plain::bytes(piece, true);
    let line = text.trim_end_matches(['␍', '⏎']);
    let kept = if line.len() < text.len() {
        line.trim_end_matches(' ')
    } else {
        line
    };
    [
        kept,
        &"·".repeat(line.len() - kept.len()),
        &text[line.len()..],
    ]
    .concat()
}
