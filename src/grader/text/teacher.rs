//! Pieces of what a teacher is told about a program or a file of their own. It is all in English.

use super::{Excerpt, draw};

/// The first lines of what a program said, each after a newline.
pub fn quoted(said: &[u8]) -> String {
    const LINES: usize = 12;
    let said = said.trim_ascii();
    let end = memchr::memchr_iter(b'\n', said)
        .nth(LINES - 1)
        .unwrap_or(said.len());
    let excerpt = Excerpt {
        text: said[..end].into(),
        is_cut_before: false,
        is_cut_after: end < said.len(),
    };
    indented(draw::excerpt(&excerpt))
}

/// A script, with each row after a newline.
pub fn script(script: &[u8]) -> String {
    match script.is_empty() {
        true => indented(vec!["(no input)".into()]),
        false => indented(draw::script(script)),
    }
}

/// `1 case`, or `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first of the `items`, and then `and 3 more` in place of the rest.
pub fn first_few(mut items: Vec<String>, most: usize) -> Vec<String> {
    if items.len() > most {
        let more = format!("and {} more", items.len() - most);
        items.splice(most.., [more]);
    }
    items
}

fn indented(rows: Vec<String>) -> String {
    rows.iter().map(|row| format!("\n    {row}")).collect()
}
