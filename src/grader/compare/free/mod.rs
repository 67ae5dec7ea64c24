//! Free questions: what a program prints to ask for an answer is set aside, and the rest is compared.
//!
//! The places of the reference's questions are [`notice`]d once and kept in a [`file`]. An output is never
//! watched: [`align`] finds the golden's results in it, and [`gap`] says whether all that lies between
//! them can be questions.

mod align;
mod file;
mod gap;
mod guess;
mod layout;
mod notice;
mod reading;
mod search;
mod stretch;

use std::ops::Range;

use super::Masked;
use super::view::View;
pub use align::Alignment;
pub use notice::{Talk, Turn, notice};

/// Where a golden's questions are, in order and apart. An empty one is a wait at which nothing was asked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Questions(Vec<Range<usize>>);

impl Questions {
    pub(super) fn places(&self) -> &[Range<usize>] {
        &self.0
    }

    /// The golden without them. One that follows a result in its line leaves the line ended.
    pub(super) fn cut_from<'a>(&self, golden: &'a [u8]) -> View<'a> {
        let (mut view, mut done) = (View::new(golden), 0);
        for place in self.0.iter().filter(|place| !place.is_empty()) {
            view.keep(done..place.start);
            if view.text.last().is_some_and(|&last| last != b'\n') {
                view.put(place.start..place.start, b"\n");
            }
            done = place.end;
        }
        view.keep(done..golden.len());
        view
    }

    /// Whether anything of the golden is left to compare.
    pub(super) fn leave_a_result(&self, golden: &[u8]) -> bool {
        !self.cut_from(golden).text.trim_ascii().is_empty()
    }

    /// Moves the questions to their places in the masked `golden`.
    pub(super) fn seen_in(&self, golden: &Masked) -> Self {
        let mut at = 0;
        let mut moved = |offset: usize| {
            while at < golden.text().len() && golden.raw_span(&(at..at)).start < offset {
                at += 1;
            }
            at
        };
        let places = self
            .0
            .iter()
            .map(|place| moved(place.start)..moved(place.end));
        Self(places.collect())
    }

    /// A wait next to a question adds nothing to it.
    fn push(&mut self, place: Range<usize>) {
        match self.0.last_mut() {
            Some(last) if place.is_empty() && place.start <= last.end => {}
            Some(last) if last.start == last.end && last.end == place.start => *last = place,
            _ => self.0.push(place),
        }
    }
}
