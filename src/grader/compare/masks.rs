//! What is left out of a comparison, since it differs from one run to the next: the matches of regular
//! expressions. Each is looked for in one line at a time, so a masked text keeps its lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use regex::bytes::Regex;
use serde::Deserialize;

use super::view::View;

/// A text with its matches masked, which knows where each of its places was before.
pub type Masked = View<'static>;

impl Masked {
    /// What stands for a match.
    pub const MARK: &'static [u8] = b"[MASK]";
}

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Masks(Arc<[Regex]>);

impl TryFrom<Vec<String>> for Masks {
    type Error = String;

    fn try_from(sources: Vec<String>) -> Result<Self, String> {
        let compile = |source: &String| {
            // In double quotes, TOML itself turns `\b` and `\n` into control characters.
            if source.contains(|c: char| c.is_control() && c != '\t') {
                return Err(format!(
                    "the mask {source:?} holds a control character; write it in single quotes, on one line"
                ));
            }
            if source
                .replace(r"\\", "")
                .replace(r"^\n", "")
                .contains(r"\n")
            {
                return Err(format!(
                    "the mask '{source}' holds \\n, but a mask is looked for in one line at a time"
                ));
            }
            Regex::new(source).map_err(|cause| format!("the mask '{source}' is not valid: {cause}"))
        };
        sources
            .iter()
            .map(compile)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Masks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if self.is_empty() {
            return text.into();
        }
        self.mask(text.into()).text.into()
    }

    pub fn mask(&self, raw: Vec<u8>) -> Masked {
        let spans = self.spans(&raw).into_iter();
        View::replacing(raw, spans.map(|span| (span, Masked::MARK)))
    }

    /// Whether the two differ in nothing but what is masked.
    pub fn equate(&self, one: &[u8], other: &[u8]) -> bool {
        one == other || self.apply(one) == self.apply(other)
    }

    /// The place in `text` of what is at `offset` once it is masked.
    pub(super) fn unmasked_offset(&self, text: &[u8], offset: usize) -> usize {
        self.mask(text.into()).origin(offset)
    }

    /// The matches of all the masks, in order. Those that touch or overlap are joined.
    fn spans(&self, text: &[u8]) -> Vec<Range<usize>> {
        let (mut spans, mut start) = (Vec::new(), 0);
        for whole in text.split(|&byte| byte == b'\n') {
            let line = whole.strip_suffix(b"\r").unwrap_or(whole);
            let found = self.0.iter().flat_map(|mask| mask.find_iter(line));
            spans.extend(found.map(|at| start + at.start()..start + at.end()));
            start += whole.len() + 1;
        }
        spans.retain(|span| !span.is_empty());
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        spans
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn masks(sources: &[&str]) -> Result<Masks, String> {
        Vec::from_iter(sources.iter().map(|&source| String::from(source))).try_into()
    }

    #[test]
    fn matches_are_replaced_and_line_ends_never_are() {
        for (sources, text, expected) in [
            (&[r"\d{3,}"][..], "12 3456\n789", "12 [MASK]\n[MASK]"),
            (&[r"\d*"], "a1b", "a[MASK]b"),
            (&[r"\d+", r"\d+:\d+ h"], "10:30 h.", "[MASK]."),
            (&[r"^at .*$"], "x\nat 9\r\ny", "x\n[MASK]\r\ny"),
            (&[r"\s+"], "a \n b", "a[MASK]\n[MASK]b"),
            (&[r"(?i)DÍA \w+"], "día miércoles.", "[MASK]."),
        ] {
            let masked = masks(sources).unwrap().apply(text.as_bytes());
            assert_eq!(String::from_utf8_lossy(&masked), expected);
        }
    }

    #[test]
    fn an_offset_is_found_again_in_the_text() {
        let (masks, text) = (masks(&[r"\d+"]).unwrap(), b"a1b1234567890c");
        let found = [0, 1, 6, 7, 8, 14, 15].map(|offset| masks.unmasked_offset(text, offset));
        assert_eq!(found, [0, 1, 1, 2, 3, 13, 14]);
    }

    #[test]
    fn a_mask_that_could_never_match_is_refused() {
        for source in ["(", r"a\nb", "\x08word"] {
            assert!(masks(&[source]).is_err(), "{source}");
        }
        assert!(masks(&[r"a[^\n]*", r"C:\\new"]).is_ok());
    }
}
