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
    let of_talk = |(talk, goldens): &(&Talk, Vec<&[u8]>)| {
        let each = goldens.iter().map(|own| talk.questions_in(own, &steady));
        each.collect()
    };
    talks.iter().map(of_talk).collect()
}

impl Talk {
    /// `steady` are the whole lines that count as questions.
    fn questions_in(&self, golden: &[u8], steady: &HashSet<&[u8]>) -> Questions {
        let mut questions = Vec::new();
        for place in self.places_in(golden).0 {
            let line = &golden[place.clone()];
            if !line.ends_with(b"\n") {
                // In `Too high. Again: `, only the last sentence asks.
                let mut pairs = line.trim_ascii_end().windows(2);
                let sentence = pairs.rposition(|pair| matches!(pair, b". " | b"! "));
                questions.push(place.start + sentence.map_or(0, |at| at + 2)..place.end);
            } else if steady.contains(line) {
                questions.push(place.start..place.end - 1);
            }
        }
        questions.retain(|place| !golden[place.clone()].trim_ascii().is_empty());
        Questions(questions)
    }

    /// Whether `golden` is what it printed, but for what went to stderr.
    pub fn gives(&self, golden: &[u8]) -> bool {
        self.places_in(golden).1
    }

    /// The lines before the first wait, and the last before each other, with the wait's number.
    /// None if the program prints nothing afterwards.
    fn lines_before_waits(&self) -> HashSet<(usize, &[u8])> {
        let mut later = self.turns.iter().skip(1).chain(&self.ending);
        let goes_on = self.ending.is_none() || later.any(|text| !text.trim_ascii().is_empty());
        let mut found = HashSet::new();
        for (turn, printed) in self.turns.iter().enumerate().filter(|_| goes_on) {
            let all = lines(printed).map(|(_, line)| (turn, line));
            match turn {
                0 => found.extend(all),
                _ => found.extend(all.last()),
            }
        }
        found
    }

    /// Where each line of the turns is in `golden`, and whether the talk accounts for all of it.
    fn places_in(&self, golden: &[u8]) -> (Vec<Range<usize>>, bool) {
        let (mut places, mut at) = (Vec::new(), 0);
        for (turn, printed) in self.turns.iter().chain(&self.ending).enumerate() {
            for (_, line) in lines(printed) {
                if golden[at..].starts_with(line) {
                    if turn < self.turns.len() {
                        places.push(at..at + line.len());
                    }
                    at += line.len();
                }
            }
        }
        (places, self.ending.is_none() || at == golden.len())
    }
}
