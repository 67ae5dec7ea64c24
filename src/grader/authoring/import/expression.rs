//! Other dialects of regular expressions, as goldens in ours. What ours cannot say is an error.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use crate::grader::compare::compile_expression;

/// POSIX extended, as the GNU C library reads it: byte by byte, and with no escapes within brackets.
pub fn from_posix(source: &str, flags: &str) -> Result<String> {
    let by_line = flags.contains('m');
    let case = if flags.contains('i') { "i" } else { "" };
    let mut own = format!("(?{case}{}-u)", if by_line { 'm' } else { 's' });
    let (mut rest, mut depth) = (source, 0);
    while let Some(c) = take(&mut rest) {
        match c {
            '\\' => match take(&mut rest).context("the regular expression ends in a backslash")? {
                '1'..='9' => bail!("backreferences are not supported"),
                c @ ('w' | 'W' | 's' | 'S' | 'b' | 'B' | '<' | '>') => own.extend(['\\', c]),
                '`' => own += r"\A",
                '\'' => own += r"\z",
                c => own += &literal(c),
            },
            '[' => own += &posix_class(&mut rest, by_line)?,
            // These repeat a repetition, where ours would only be lazy.
            '+' if skip(&mut rest, "?") => own.push('*'),
            '(' | '}' if rest.starts_with('?') => bail!("{c}? is not supported"),
            '{' if rest.starts_with(',') => own += "{0",
            ')' if depth == 0 => own += r"\)",
            '\n' => own += r"\n",
            c if !c.is_ascii() && rest.starts_with(['?', '*', '+', '{']) => own += &bytes(c),
            c => {
                depth += i32::from(c == '(') - i32::from(c == ')');
                own.push(c);
            }
        }
    }
    finish(own)
}

fn posix_class(rest: &mut &str, by_line: bool) -> Result<String> {
    let is_negated = skip(rest, "^");
    let mut members = String::new();
    loop {
        match take(rest).context("the regular expression has a [ with no ]")? {
            ']' if !members.is_empty() => break,
            '[' if rest.starts_with([':', '.', '=']) => {
                let named = rest.split_once(":]").filter(|_| rest.starts_with(':'));
                let (name, after) = named.context("collating elements are not supported")?;
                members.extend(["[", name, ":]"]);
                *rest = after;
            }
            '-' if !members.is_empty() && !rest.starts_with(']') => members.push('-'),
            c if c.is_ascii() => members += &literal(c),
            c => members += &bytes(c),
        }
    }
    Ok(match (is_negated, by_line) {
        (false, _) => format!("[{members}]"),
        (true, false) => format!("[^{members}]"),
        (true, true) => format!(r"[^{members}\n]"),
    })
}

/// JavaScript's, with no flags: its digits and words are ASCII, and an unknown escape is the letter itself.
pub fn from_javascript(source: &str) -> Result<String> {
    let (mut own, mut rest, mut is_in_class) = (String::new(), source, false);
    while let Some(c) = take(&mut rest) {
        match c {
            '\\' => match take(&mut rest).context("the regular expression ends in a backslash")? {
                c @ ('0'..='9' | 'k' | 'c') => bail!("\\{c} is not supported"),
                'd' => own += "[0-9]",
                'D' => own += "[^0-9]",
                'w' => own += "[[:word:]]",
                'W' => own += "[[:^word:]]",
                c @ ('b' | 'B') => own += &format!(r"(?-u:\{c})"),
                c if "sSnrtfvxu".contains(c) => own.extend(['\\', c]),
                c => own += &literal(c),
            },
            '[' | '&' | '~' if is_in_class => own += &literal(c),
            '[' if skip(&mut rest, "^]") => own += "(?s:.)",
            '[' | ']' => {
                ensure!(c == ']' || !rest.starts_with(']'), "[] matches nothing");
                is_in_class = c == '[';
                own.push(c);
            }
            '{' if !is_a_count(rest) => own += r"\{",
            '\n' => own += r"\n",
            '\r' => own += r"\r",
            c => own.push(c),
        }
    }
    finish(own)
}

fn is_a_count(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    rest.starts_with(|c: char| c.is_ascii_digit()) && after.starts_with('}')
}

fn take(rest: &mut &str) -> Option<char> {
    let c = rest.chars().next()?;
    *rest = &rest[c.len_utf8()..];
    Some(c)
}

fn skip(rest: &mut &str, start: &str) -> bool {
    rest.strip_prefix(start)
        .map(|after| *rest = after)
        .is_some()
}

fn literal(c: char) -> String {
    regex::escape(c.encode_utf8(&mut [0; 4]))
}

fn bytes(c: char) -> String {
    let mut escaped = String::new();
    for byte in c.to_string().bytes() {
        let _ = write!(escaped, r"\x{byte:02X}");
    }
    escaped
}

fn finish(own: String) -> Result<String> {
    let golden = own + "\n";
    compile_expression(golden.as_bytes()).map(|_| golden)
}
