//! How one line of a transcript spells any bytes, and any answer.
//!
//! A line is written as it is, unless it could be misread or would not survive an editor. It then ends in ` (esc)`, and
//! has `\\`, `\$`, `\r`, `\e` and `\xNN` in it. A last line with no newline ends in ` (no-eol)`.

use std::fmt::Write;

use anyhow::{Context, Result, bail};

const ESCAPED: &str = " (esc)";
const NO_NEWLINE: &str = " (no-eol)";
const END_OF_INPUT: &[u8] = b"^D";
/// Before an answer, this says that the rest is typed as it stands. Ctrl-V does the same on a terminal.
const LITERAL: &[u8] = b"^V";

/// The command in `line`, if it is a shell's prompt.
pub fn command_in(line: &str) -> Option<&str> {
    line.strip_prefix("$ ").or((line == "$").then_some(""))
}

/// The exit code in a line such as `[2]`.
pub fn status_in(line: &str) -> Option<i32> {
    let digits = line.strip_prefix('[')?.strip_suffix(']')?;
    let code: u8 = digits.parse().ok()?;
    (code != 0 && code.to_string() == digits).then_some(code.into())
}

/// Spells one line of a screen, which has its newline unless the program printed none.
pub fn write_line(line: &[u8]) -> String {
    let (bytes, ending) = match line.strip_suffix(b"\n") {
        Some(bytes) => (bytes, ""),
        None => (line, NO_NEWLINE),
    };
    let is_misread = |text: &str| {
        command_in(&format!("{text}{ending}")).is_some()
            || status_in(text).is_some()
            || ["```", "~~~"]
                .iter()
                .any(|fence| text.trim_start().starts_with(fence))
    };
    write(bytes, str::from_utf8(bytes).is_ok_and(is_misread)) + ending
}

/// The opposite of [`write_line`].
pub fn read_line(line: &str) -> Result<Vec<u8>> {
    match line.strip_suffix(NO_NEWLINE) {
        Some(text) => read(text),
        None => Ok([read(line)?, b"\n".into()].concat()),
    }
}

/// Spells a command on one line, with its prompt.
pub fn write_command(command: &str) -> String {
    format!("$ {}", write(command.as_bytes(), command.ends_with('\\')))
}

fn write(bytes: &[u8], is_misread: bool) -> String {
    let is_fragile = |c: char| c.is_control() && c != '\t' || c == '\u{FEFF}';
    if let Ok(text) = str::from_utf8(bytes)
        && !(is_misread
            || text.contains(is_fragile)
            || text.ends_with(ESCAPED)
            || text.ends_with(NO_NEWLINE))
    {
        return text.into();
    }
    let mut text = String::new();
    let in_hex = |text: &mut String, bytes: &[u8]| {
        for byte in bytes {
            let _ = write!(text, "\\x{byte:02X}");
        }
    };
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\\' => text += r"\\",
                '\r' => text += r"\r",
                '\x1B' => text += r"\e",
                '$' if text.is_empty() => text += r"\$",
                '`' | '~' if text.trim().is_empty() => in_hex(&mut text, &[c as u8]),
                _ if is_fragile(c) => in_hex(&mut text, c.to_string().as_bytes()),
                _ => text.push(c),
            }
        }
        in_hex(&mut text, chunk.invalid());
    }
    text + ESCAPED
}

/// The bytes that `text` stands for, which are its own unless it ends in ` (esc)`.
pub fn read(text: &str) -> Result<Vec<u8>> {
    let Some(mut rest) = text.strip_suffix(ESCAPED) else {
        return Ok(text.into());
    };
    let mut bytes = Vec::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        let (byte, length) = match escape.as_bytes().first() {
            Some(&byte @ (b'\\' | b'$')) => (byte, 1),
            Some(b'r') => (b'\r', 1),
            Some(b'e') => (0x1B, 1),
            Some(b't') => (b'\t', 1),
            Some(b'x') => {
                let byte = escape
                    .get(1..3)
                    .and_then(|digits| u8::from_str_radix(digits, 16).ok());
                (byte.context(r"\x needs two hexadecimal digits")?, 3)
            }
            _ => bail!(
                r"in a line that ends in (esc), a backslash starts \\, \$, \r, \e, \t or \xNN"
            ),
        };
        bytes.extend(plain.bytes().chain([byte]));
        rest = &escape[length..];
    }
    bytes.extend(rest.bytes());
    Ok(bytes)
}

/// What the screen shows after a prompt for `input`, which is a line with its newline, or empty for the end of the input.
pub fn write_answer(input: &[u8], follows_a_prompt: bool) -> Vec<u8> {
    let Some(line) = input.strip_suffix(b"\n") else {
        return [END_OF_INPUT, b"\n"].concat();
    };
    let is_misread = line == END_OF_INPUT
        || line.starts_with(LITERAL)
        || end_of_prompt_in(line).is_some()
        || follows_a_prompt && line.starts_with(b" ");
    [if is_misread { LITERAL } else { b"" }, input].concat()
}

/// The offset after the last `: `, `? ` or `> ` in the rest of a line, unless that is marked as an answer with `^V`. Such text
/// is the end of a prompt that the program no longer prints. If it were typed, a shortened prompt would go unseen.
pub fn end_of_prompt_in(rest: &[u8]) -> Option<usize> {
    let last = rest
        .windows(2)
        .rposition(|two| b":?>".contains(&two[0]) && two[1] == b' ')?;
    (!rest.trim_ascii_start().starts_with(LITERAL)).then_some(last + 2)
}

/// The opposite of [`write_answer`]. Spaces after a prompt belong to it, so a prompt that loses one is seen to change.
pub fn read_answer(shown: &[u8], follows_a_prompt: bool) -> Vec<u8> {
    let mut line = shown.strip_suffix(b"\n").unwrap_or(shown);
    while follows_a_prompt && let Some(rest) = line.strip_prefix(b" ") {
        line = rest;
    }
    if line == END_OF_INPUT {
        return Vec::new();
    }
    [line.strip_prefix(LITERAL).unwrap_or(line), b"\n"].concat()
}
