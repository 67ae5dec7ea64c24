//! A text that a filter has rewritten, which still knows where each part of it came from.

use std::ops::Range;

use super::{Difference, Mismatch};

pub struct View<'a> {
    pub source: &'a [u8],
    pub text: Vec<u8>,
    /// Where each piece starts in the text, and what it stands for in the source.
    pieces: Vec<(usize, Range<usize>)>,
}

impl<'a> View<'a> {
    pub fn new(source: &'a [u8]) -> Self {
        Self {
            source,
            text: Vec::new(),
            pieces: Vec::new(),
        }
    }

    pub fn whole(source: &'a [u8]) -> Self {
        Self::replacing(source, [])
    }

    /// The source, with other bytes at these places, which are in order and apart.
    pub fn replacing<'b>(
        source: &'a [u8],
        changes: impl IntoIterator<Item = (Range<usize>, &'b [u8])>,
    ) -> Self {
        let (mut view, mut done) = (Self::new(source), 0);
        for (place, bytes) in changes {
            view.keep(done..place.start);
            done = place.end;
            view.put(place, bytes);
        }
        view.keep(done..source.len());
        view
    }

    pub fn keep(&mut self, place: Range<usize>) {
        self.put(place.clone(), &self.source[place]);
    }

    pub fn put(&mut self, place: Range<usize>, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.pieces.push((self.text.len(), place));
            self.text.extend_from_slice(bytes);
        }
    }

    /// The place in the source of what is at `offset` in the text.
    pub fn origin(&self, offset: usize) -> usize {
        let after = self.pieces.partition_point(|(start, _)| *start <= offset);
        match self.pieces[..after].last() {
            Some((_, place)) if offset == self.text.len() => place.end,
            Some((start, place)) => place.end.min(place.start + offset - start),
            None => self.source.len(),
        }
    }
}

/// What `compare` finds between two views, as a mismatch of their sources.
pub fn through(
    golden: &View,
    actual: &View,
    compare: impl FnOnce(&[u8], &[u8]) -> Option<Mismatch>,
) -> Option<Mismatch> {
    let mismatch = compare(&golden.text, &actual.text)?;
    let Difference {
        cause,
        expected,
        actual: found,
        told,
    } = mismatch.difference;
    let (at, found_at) = (golden.origin(expected.offset), actual.origin(found.offset));
    let moved = Difference::at(golden.source, at, actual.source, found_at);
    let difference = Difference {
        cause,
        told,
        expected: (moved.expected)
            .starting_at(golden.origin(expected.offset - expected.before.len()))
            .ending_at(golden.origin(expected.offset + expected.after.len())),
        actual: (moved.actual).starting_at(actual.origin(found.offset - found.before.len())),
    };
    Some(Mismatch {
        difference,
        ..mismatch
    })
}
