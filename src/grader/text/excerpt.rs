//! Cuts the part that is worth showing out of a long text.

use super::character_start;

/// A few lines of a text.
#[derive(Clone, Default)]
pub struct Excerpt {
    pub text: Vec<u8>,
    pub is_cut_before: bool,
    pub is_cut_after: bool,
}

impl Excerpt {
    /// The lines around `focus`.
    pub fn around(text: &[u8], focus: usize) -> Self {
        const LINES_BEFORE: usize = 8;
        const LINES_AFTER: usize = 4;
        const BYTES: usize = 500;
        let near = |at| character_start(text, at).min(text.len());
        let (low, high) = (
            near(focus.saturating_sub(BYTES)).min(focus),
            near(focus + BYTES).max(focus),
        );
        let before = memchr::memrchr_iter(b'\n', &text[low..focus]).nth(LINES_BEFORE);
        let after = memchr::memchr_iter(b'\n', &text[focus..high]).nth(LINES_AFTER);
        let (start, end) = (
            before.map_or(low, |at| low + at + 1),
            after.map_or(high, |at| focus + at + 1),
        );
        Self {
            text: text[start..end].into(),
            is_cut_before: start > 0,
            is_cut_after: end < text.len(),
        }
    }
}
