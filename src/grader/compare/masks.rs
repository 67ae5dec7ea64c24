//! What is left out of a comparison, since it differs from one run to the next: the matches of regular
//! expressions. Each is looked for in one line at a time, so a masked text keeps its lines.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use regex::bytes::Regex;
use serde::Deserialize;

/// A text with its matches masked, which knows where each of its places was before.
pub struct Masked {
    raw: Vec<u8>,
    /// The masked text. It is left empty if no mask matches, and `raw` stands for it.
    text: Vec<u8>,
    /// The offset of each `[MASK]` in the masked text, and the bytes of the raw text that it replaces.
    marks: Vec<(usize, Range<usize>)>,
}

impl From<Vec<u8>> for Masked {
    fn from(raw: Vec<u8>) -> Self {
        Masks::default().mask(raw)
    }
}

impl Masked {
    /// What stands for a match.
    pub const MARK: &[u8] = b"[MASK]";

    pub fn raw(&self) -> &[u8] {
        &self.raw
    }

    pub fn text(&self) -> &[u8] {
        if self.marks.is_empty() {
            &self.raw
        } else {
            &self.text
        }
    }

    pub fn raw_span(&self, span: &Range<usize>) -> Range<usize> {
        raw_offset(&self.marks, span.start)..raw_offset(&self.marks, span.end)
    }
}

fn raw_offset(marks: &[(usize, Range<usize>)], offset: usize) -> usize {
    match marks[..marks.partition_point(|&(at, _)| at <= offset)].last() {
        None => offset,
        Some((at, span)) => (offset - at)
            .checked_sub(Masked::MARK.len())
            .map_or(span.start, |beyond| span.end + beyond),
    }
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

    /// Borrowed if nothing in `text` is masked.
    pub fn apply<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        match self.replace(text) {
            (_, marks) if marks.is_empty() => text.into(),
            (masked, _) => masked.into(),
        }
    }

    pub fn mask(&self, raw: Vec<u8>) -> Masked {
        let (text, marks) = self.replace(&raw);
        Masked { raw, text, marks }
    }

    fn replace(&self, text: &[u8]) -> (Vec<u8>, Vec<(usize, Range<usize>)>) {
        let (mut masked, mut marks, mut done) = (Vec::new(), Vec::new(), 0);
        for span in self.spans(text) {
            masked.extend_from_slice(&text[done..span.start]);
            done = span.end;
            marks.push((masked.len(), span));
            masked.extend_from_slice(Masked::MARK);
        }
        if !marks.is_empty() {
            masked.extend_from_slice(&text[done..]);
        }
        (masked, marks)
    }

    /// Whether the two differ in nothing but what is masked.
    pub fn equate(&self, one: &[u8], other: &[u8]) -> bool {
        one == other || self.apply(one) == self.apply(other)
    }

    /// The place in `text` of what is at `offset` once it is masked.
    pub(super) fn unmasked_offset(&self, text: &[u8], offset: usize) -> usize {
        raw_offset(&self.replace(text).1, offset)
    }

    /// The matches of all the masks, in order. Those that touch or overlap are joined.
    fn spans<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let searched = if self.is_empty() { &[] } else { text };
        let mut next = 0;
        searched.split(|&byte| byte == b'\n').flat_map(move |line| {
            let start = next;
            next += line.len() + 1;
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let found = self.0.iter().flat_map(|mask| mask.find_iter(line));
            let found = found.filter(|found| !found.is_empty());
            let mut spans = Vec::from_iter(found.map(|at| start + at.start()..start + at.end()));
            spans.sort_by_key(|span| span.start);
            spans.dedup_by(|later, earlier| {
                let touches = later.start <= earlier.end;
                if touches {
                    earlier.end = earlier.end.max(later.end);
                }
                touches
            });
            spans
        })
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
