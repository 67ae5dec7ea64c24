//! A text that a filter has rewritten, which still knows where each part of it came from.

use std::borrow::Cow;
use std::ops::Range;

use super::{Mismatch, Spot};

pub struct View<'a> {
    raw: Cow<'a, [u8]>,
    pub(super) text: Vec<u8>,
    /// Where each piece starts in the text, what it stands for in the raw text, and whether it is a copy of that.
    pieces: Vec<(usize, Range<usize>, bool)>,
}

impl<'a> View<'a> {
    /// A view that shows nothing of `raw` yet.
    pub fn new(raw: impl Into<Cow<'a, [u8]>>) -> Self {
        Self {
            raw: raw.into(),
            text: Vec::new(),
            pieces: Vec::new(),
        }
    }

    /// The text `raw`, with other bytes at these places, which are in order and apart.
    pub fn replacing<'b>(
        raw: impl Into<Cow<'a, [u8]>>,
        changes: impl IntoIterator<Item = (Range<usize>, &'b [u8])>,
    ) -> Self {
        let (mut view, mut done) = (Self::new(raw), 0);
        for (place, bytes) in changes {
            view.keep(done..place.start);
            done = place.end;
            view.put(place, bytes);
        }
        view.keep(done..view.raw.len());
        view
    }

    pub fn raw(&self) -> &[u8] {
        &self.raw
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn keep(&mut self, place: Range<usize>) {
        if !place.is_empty() {
            self.pieces.push((self.text.len(), place.clone(), true));
            self.text.extend_from_slice(&self.raw[place]);
        }
    }

    pub fn put(&mut self, place: Range<usize>, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.pieces.push((self.text.len(), place, false));
            self.text.extend_from_slice(bytes);
        }
    }

    /// The place in the raw text of what is at `offset` in the text. All of a replacement comes from the start of what it replaces.
    pub fn origin(&self, offset: usize) -> usize {
        let after = self.pieces.partition_point(|(start, ..)| *start <= offset);
        match self.pieces[..after].last() {
            Some((_, place, _)) if offset == self.text.len() => place.end,
            Some((start, place, true)) => place.start + offset - start,
            Some((_, place, false)) => place.start,
            None => self.raw.len(),
        }
    }

    pub fn raw_span(&self, span: &Range<usize>) -> Range<usize> {
        self.origin(span.start)..self.origin(span.end)
    }
}

/// A view that changes nothing.
impl<'a, T: Into<Cow<'a, [u8]>>> From<T> for View<'a> {
    fn from(raw: T) -> Self {
        Self::replacing(raw, [])
    }
}

/// What `compare` finds between two views, as a mismatch of their raw texts.
pub fn through(
    golden: &View,
    actual: &View,
    compare: impl FnOnce(&[u8], &[u8]) -> Option<Mismatch>,
) -> Option<Mismatch> {
    let mut mismatch = compare(&golden.text, &actual.text)?;
    let difference = &mut mismatch.difference;
    let (expected, found) = (&mut difference.expected, &mut difference.actual);
    let end = golden.origin(expected.offset + expected.after.len());
    let moved = |view: &View, spot: &Spot| {
        let start = view.origin(spot.offset - spot.before.len());
        Spot::new(&view.raw, view.origin(spot.offset)).starting_at(start)
    };
    *expected = moved(golden, expected).ending_at(end);
    *found = moved(actual, found);
    Some(mismatch)
}
