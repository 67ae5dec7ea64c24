//! Files that people write by hand, in whatever encoding their editor chose.

use encoding_rs::Encoding;

use crate::console::text;

/// The text of a UTF-8, UTF-16 or Windows-1252 file, with LF between lines and no marks at its ends.
pub fn decode(bytes: &[u8]) -> String {
    let decoded = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode_with_bom_removal(bytes).0,
        None => text::decode(bytes),
    };
    decoded
        .trim_end_matches('\x1A')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
