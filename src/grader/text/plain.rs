//! Makes any bytes harmless, valid text in which nothing is invisible.

use super::{is_accent, is_invisible};

/// Escapes a text that a student may have chosen, so that it is one line in which everything shows.
pub fn text(text: &str) -> String {
    bytes(text.as_bytes(), false)
}

/// Escapes any bytes as [`text`] does. With `show_accents`, a combining accent is spelt out too.
pub fn bytes(bytes: &[u8], show_accents: bool) -> String {
    let mut drawn = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' => drawn.push('⏎'),
                '\r' => drawn.push('␍'),
                '\t' => drawn.push('⇥'),
                '\x1B' => drawn.push('␛'),
                // GitHub Actions obeys `##[command]` anywhere in a line.
                '[' if drawn.ends_with("##") => drawn.push_str("\\["),
                // XML cannot hold the last two.
                _ if is_invisible(character)
                    || (show_accents && is_accent(character))
                    || matches!(character, '\u{FFFE}' | '\u{FFFF}') =>
                {
                    drawn.push_str(&format!("<U+{:04X}>", u32::from(character)));
                }
                _ => drawn.push(character),
            }
        }
        drawn.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    drawn
}
