//! Types a script at the reference, and notes what it has printed each time that it waits.

use crate::grader::compare::{Talk, Turn};
use crate::grader::sandbox::is_typeable;

/// After so many answers the questions only repeat, and are known by their text.
const MOST_ANSWERS: usize = 300;
/// A terminal's Ctrl-D. After a part of a line, it hands that over as it is.
const END: u8 = 4;
/// A reference that asks this often once its script has ended would ask for ever.
const MOST_ENDS: usize = 3;

/// How much is typed at each wait.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// With `3 4` in one line, only this shows that a second question comes between the two.
    Words,
    Lines,
}

pub struct Listener<'a> {
    answers: std::vec::IntoIter<&'a [u8]>,
    typed: usize,
    ends: usize,
    pub talk: Talk,
}

impl<'a> Listener<'a> {
    pub fn new(script: &'a [u8], pace: Pace) -> Self {
        let is_blank = |byte: &u8| b" \t\r\n".contains(byte);
        let goes_on = |last: &u8, next: &u8| {
            *last != b'\n' && (pace == Pace::Lines || !is_blank(last) || is_blank(next))
        };
        let answers = script.chunk_by(goes_on).take(MOST_ANSWERS);
        Self {
            answers: Vec::from_iter(answers.take_while(|answer| is_typeable(answer))).into_iter(),
            typed: 0,
            ends: 0,
            talk: Talk {
                script: script.into(),
                ..Talk::default()
            },
        }
    }

    /// What to type at a wait. None ends the talk.
    pub fn answer(&mut self, printed: &[u8]) -> Option<Vec<u8>> {
        self.talk.turns.push(Turn {
            printed: printed.into(),
            typed: self.typed,
        });
        let Some(answer) = self.answers.next() else {
            self.ends += 1;
            let has_ended = self.typed == self.talk.script.len();
            return (has_ended && self.ends <= MOST_ENDS).then_some(vec![END]);
        };
        self.typed += answer.len();
        let end = (!answer.ends_with(b"\n")).then_some(END);
        Some(answer.iter().copied().chain(end).collect())
    }
}

/// Takes Ctrl-D out of `keys`, for a built-in program, which has no terminal to read it.
pub fn without_ends(mut keys: Vec<u8>) -> Vec<u8> {
    keys.retain(|&key| key != END);
    keys
}
