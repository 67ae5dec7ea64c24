//! `NAME.env`: the variables that a case adds to its program's environment.

use anyhow::{Result, bail, ensure};

use crate::grader::text;

/// Reads a `KEY=value` from each line, with the value trimmed. Blank lines and `#` lines are skipped.
pub fn parse(bytes: &[u8]) -> Result<Vec<String>> {
    let text = text::composed(&text::read(bytes));
    ensure!(
        !text.contains('\0'),
        "it holds a NUL byte; save the file as UTF-8"
    );
    let mut variables = indexmap::IndexMap::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let is_key = |key: &&str| {
            !key.is_empty()
                && key
                    .bytes()
                    .all(|byte| byte.is_ascii_graphic() && byte != b'"')
        };
        let Some(key) = line.split_once('=').map(|(key, _)| key).filter(is_key) else {
            bail!("line {number} must be KEY=value, with no `export` and no space before the =");
        };
        ensure!(
            variables.insert(key, line.to_owned()).is_none(),
            "line {number} sets {key} a second time; keep one"
        );
    }
    Ok(variables.into_values().collect())
}

/// The first part of a value that a shell would have taken off, or that looks like a plain space.
pub fn surprise(variables: &[String]) -> Option<String> {
    variables.iter().find_map(|pair| {
        let (key, value) = pair.split_once('=')?;
        let is_within = |&quote: &char| value.starts_with(quote) && value.ends_with(quote);
        let what = match () {
            () if ['"', '\''].iter().any(is_within) => "the quotes are",
            () if value.contains(" # ") => "the comment is",
            () if value.contains('\u{A0}') => "a no-break space is",
            () => return None,
        };
        Some(format!("{what} part of the value of {key}"))
    })
}
