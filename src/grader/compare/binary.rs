//! Goldens that are not text, such as a file of records. No difference in one is a matter of wording.

use super::{Cause, Difference, Mismatch};

/// Whether it has control bytes that no text would: anything but whitespace, a bell, a backspace or an escape.
pub fn is_binary(golden: &[u8]) -> bool {
    golden
        .iter()
        .any(|byte| matches!(byte, 0x00..=0x06 | 0x0E..=0x19 | 0x1C..=0x1F))
}

/// The first byte that differs. Each side's `after` is that byte and a few more, and is empty at its end.
pub fn mismatch(golden: &[u8], actual: &[u8]) -> Mismatch {
    const SHOWN: usize = 8;
    let offset = golden
        .iter()
        .zip(actual)
        .take_while(|(a, b)| a == b)
        .count();
    let mut difference = Difference::at(golden, offset, actual, offset);
    for (spot, bytes) in [
        (&mut difference.expected, golden),
        (&mut difference.actual, actual),
    ] {
        spot.before.clear();
        spot.after = bytes[offset..].iter().copied().take(SHOWN).collect();
    }
    difference.because(Cause::Bytes).into()
}
