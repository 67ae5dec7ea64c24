//! Which parts of a reference's outputs are its questions, from where it was seen to wait.
//!
//! A question is the unfinished line before a wait. A whole line is one only if it comes before the same wait in every case:
//! when in doubt, text is a result.

use std::collections::HashSet;
use std::ops::Range;

use super::Questions;
use super::lexer::lines;

/// A run of the reference on a terminal.
#[derive(Default)]
pub struct Talk {
    /// What it printed before each wait, since the one before.
    pub turns: Vec<Vec<u8>>,
    /// What it printed after its last wait. None if it was not followed to its end.
    pub ending: Option<Vec<u8>>,
}

/// The questions of each golden of each talk.
pub fn notice(talks: &[(&Talk, Vec<&[u8]>)]) -> Vec<Vec<Questions>> {
    let each = talks.iter().map(|(talk, _)| talk.lines_before_waits());
    let steady = each.reduce(|all, own| &all & &own).unwrap_or_default();
    let steady = HashSet::<&[u8]>::from_iter(steady.into_iter().map(|(_, line)| line));
    let of_golden = |talk: &Talk, golden: &[u8]| {
        let mut questions = Vec::new();
        for place in talk.places_in(golden).0 {
            for (at, line) in lines(&golden[place.clone()]) {
                // In `Too high. Again: `, only the last sentence asks.
                let sentence = line
                    .trim_ascii_end()
                    .windows(2)
                    .rposition(|pair| matches!(pair, b". " | b"! "));
                let (start, end) = (place.start + at, place.start + at + line.len());
                match line.ends_with(b"\n") {
                    true => questions.extend(steady.contains(line).then_some(start..end - 1)),
                    false => questions.push(start + sentence.map_or(0, |at| at + 2)..end),
                }
            }
        }
        questions.retain(|place| !golden[place.clone()].trim_ascii().is_empty());
        Questions(questions)
    };
    let of_talk = |(talk, goldens): &(&Talk, Vec<&[u8]>)| {
        goldens
            .iter()
            .map(|golden| of_golden(talk, golden))
            .collect()
    };
    talks.iter().map(of_talk).collect()
}

impl Talk {
    /// Whether `golden` is what it printed, but for what went to stderr.
    pub fn gives(&self, golden: &[u8]) -> bool {
        self.places_in(golden).1
    }

    /// The lines before the first wait, and the last before each other, with the wait's number.
    /// None if the program prints nothing afterwards.
    fn lines_before_waits(&self) -> HashSet<(usize, &[u8])> {
        let goes_on = self.ending.is_none()
            || self
                .turns
                .iter()
                .skip(1)
                .chain(&self.ending)
                .any(|printed| !printed.trim_ascii().is_empty());
        let first = self
            .turns
            .iter()
            .take(1)
            .flat_map(|printed| lines(printed))
            .map(|(_, line)| (0, line));
        let last = self
            .turns
            .iter()
            .enumerate()
            .filter_map(|(turn, printed)| Some((turn, lines(printed).last()?.1)));
        first.chain(last).filter(|_| goes_on).collect()
    }

    /// Where each turn is in `golden`, and whether the talk accounts for all of it.
    fn places_in(&self, golden: &[u8]) -> (Vec<Range<usize>>, bool) {
        let mut at = 0;
        let mut place = |printed: &[u8]| {
            let start = at;
            for (_, line) in lines(printed) {
                if golden[at..].starts_with(line) {
                    at += line.len();
                }
            }
            start..at
        };
        let places = Vec::from_iter(self.turns.iter().map(|printed| place(printed)));
        (
            places,
            (self.ending.as_ref()).is_none_or(|last| place(last).end == golden.len()),
        )
    }
}
