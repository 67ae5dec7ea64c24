//! The golden is a regular expression, which must match somewhere in the output.

use anyhow::{Context, Result, anyhow};
use regex::bytes::Regex;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind};

use super::{Cause, Difference, Mismatch};

/// The newline that ends its file is no part of it.
pub fn compile(golden: &[u8]) -> Result<Regex> {
    let text = str::from_utf8(golden).context("a regular expression must be UTF-8")?;
    Regex::new(text.strip_suffix('\n').unwrap_or(text)).map_err(|error| {
        let error = error.to_string();
        let cause = error.rsplit("error: ").next().unwrap_or_default();
        anyhow!("the regular expression cannot be used: {cause}")
    })
}

/// `searched` is the part of `actual` that counts.
pub fn mismatch(golden: &[u8], actual: &[u8], searched: &[u8]) -> Option<Mismatch> {
    let is_found = compile(golden).is_ok_and(|expression| expression.is_match(searched));
    let difference = || Difference::at(golden, 0, actual, 0).because(Cause::Unmatched);
    (!is_found).then(|| difference().into())
}

/// What a student is shown in place of the expression: its fixed text, with `…` wherever text may vary.
/// For `(?i)la suma es +\d+` that is `la suma es …`.
pub fn outline(golden: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(golden);
    let mut parser = ParserBuilder::new().utf8(false).build();
    let mut outline = Vec::new();
    if let Ok(expression) = parser.parse(text.strip_suffix('\n').unwrap_or(&text)) {
        write_outline(&expression, &mut outline);
    }
    outline
}

fn write_outline(expression: &Hir, outline: &mut Vec<u8>) {
    let fixed = match expression.kind() {
        HirKind::Empty | HirKind::Look(_) => return,
        HirKind::Capture(group) => return write_outline(&group.sub, outline),
        HirKind::Alternation(choices) => return write_outline(&choices[0], outline),
        HirKind::Concat(parts) => {
            return parts.iter().for_each(|part| write_outline(part, outline));
        }
        HirKind::Literal(literal) => Some(literal.0.to_vec()),
        HirKind::Class(class) => stand_in(class).map(|one| one.to_string().into()),
        HirKind::Repetition(repetition) => {
            let mut once = Vec::new();
            write_outline(&repetition.sub, &mut once);
            (repetition.max == Some(1) || once == b" ").then_some(once)
        }
    };
    const VARIES: &[u8] = "…".as_bytes();
    let text = fixed.as_deref().unwrap_or(VARIES);
    if text != VARIES || !outline.ends_with(VARIES) {
        outline.extend(text);
    }
}

/// The one character that a class comes to: a letter in either case, or a space for any whitespace.
fn stand_in(class: &Class) -> Option<char> {
    let Class::Unicode(class) = class else {
        return None;
    };
    let mut members = class
        .ranges()
        .iter()
        .flat_map(|range| range.start()..=range.end());
    if members.clone().all(char::is_whitespace) {
        return Some(' ');
    }
    let first = members.next()?;
    let is_same_letter = |other: char| {
        other.to_uppercase().eq(first.to_uppercase())
            || other.to_lowercase().eq(first.to_lowercase())
    };
    members
        .all(is_same_letter)
        .then(|| first.to_lowercase().next())?
}

#[test]
fn an_outline_has_the_fixed_text_of_an_expression() {
    for (expression, expected) in [
        (r"(?i)La suma es +\d+", "la suma es …"),
        (r"^Total:\s*\$-?[0-9]+\.[0-9]{2}$", "Total: $-….…"),
        ("(?s).*(par|even).*\n", "…par…"),
    ] {
        assert_eq!(outline(expression.as_bytes()), expected.as_bytes());
    }
}
