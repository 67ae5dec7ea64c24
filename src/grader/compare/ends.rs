//! Comparisons of text that forgive something at an end of the output.

use std::ops::Range;

use super::view::{View, through};
use super::{Cause, Difference, Mismatch, exact};

/// Every byte, but for a final newline that the golden lacks.
pub fn whole(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    exact::mismatch(golden, without_extra_newline(golden, actual))
}

/// The output must end with the golden, but for a final newline that the golden lacks.
pub fn ending(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let actual = without_extra_newline(golden, actual);
    let pairs = golden.iter().rev().zip(actual.iter().rev());
    let same = pairs.take_while(|(a, b)| a == b).count();
    let place = |text: &[u8]| {
        let mut before = text[..text.len() - same].iter();
        let is_start = |byte: &u8| !(0x80..0xC0).contains(byte);
        before.rposition(is_start).unwrap_or(0)
    };
    let difference = || Difference::at(golden, place(golden), actual, place(actual));
    (same < golden.len()).then(|| Mismatch::in_result(difference(), Cause::OtherEnding))
}

/// Every byte between the first and the last that are not blank.
pub fn trimmed(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let [golden, actual] = [golden, actual].map(|text| {
        let mut view = View::new(text);
        view.keep(core(text));
        view
    });
    through(&golden, &actual, exact::mismatch)
}

/// The place of the text without the whitespace at its ends.
pub fn core(text: &[u8]) -> Range<usize> {
    let mut chunks = text.utf8_chunks().map(|chunk| chunk.valid());
    let first = chunks.next().unwrap_or_default();
    let last = text.utf8_chunks().last();
    let last = last.filter(|chunk| chunk.invalid().is_empty());
    let last = last.map_or("", |chunk| chunk.valid());
    let start = first.len() - first.trim_start().len();
    start..start.max(text.len() - (last.len() - last.trim_end().len()))
}

fn without_extra_newline<'a>(golden: &[u8], actual: &'a [u8]) -> &'a [u8] {
    let is_forgiven = golden.last().is_some_and(|&last| last != b'\n');
    (actual.strip_suffix(b"\n").filter(|_| is_forgiven)).unwrap_or(actual)
}
