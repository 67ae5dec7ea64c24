//! Text that comes from users: how it is decoded, and how it is shown back.

use std::borrow::Cow;

/// Reads `bytes` as UTF-8, or as Windows-1252 if they are not valid UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => {
            encoding_rs::WINDOWS_1252
                .decode_without_bom_handling(bytes)
                .0
        }
    }
}

/// Spells out control characters (`^[`, as a terminal echoes it), so that none can act.
pub fn inert(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let spell = |c: char| match u8::try_from(c) {
        Ok(byte) if byte.is_ascii_control() => format!("^{}", char::from(byte ^ 0x40)),
        _ if c.is_control() => format!("<U+{:04X}>", u32::from(c)),
        _ => c.to_string(),
    };
    Cow::Owned(text.chars().map(spell).collect())
}
