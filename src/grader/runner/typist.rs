//! Types a script at a program, one answer each time that it waits, and notes what it prints in between.

use crate::grader::compare::Talk;
use crate::grader::model::{End, Run};
use crate::grader::sandbox::is_typeable;

/// A program that asks this often after the end of its input would ask for ever.
pub const MOST_ENDS: usize = 3;

/// A run as a student would see it on a terminal.
pub type Screen = Vec<Stroke>;

#[derive(PartialEq)]
pub enum Stroke {
    Printed(Vec<u8>),
    /// A line that was typed, without its newline.
    Typed(Vec<u8>),
    /// The program asked for a line and there was none left.
    EndOfInput,
    /// The program went on printing, and was stopped.
    Flood,
}

/// All that the program printed on `screen`, without what was typed.
pub fn printed_on(screen: &Screen) -> Vec<u8> {
    let pieces = screen.iter().flat_map(|stroke| match stroke {
        Stroke::Printed(text) => &text[..],
        _ => &[],
    });
    pieces.copied().collect()
}

/// How much is typed at each wait.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// A word at a time. With `3 4` in one line, only this shows that a second question comes between the two.
    Words,
    Lines,
}

pub struct Typist<'a> {
    answers: std::vec::IntoIter<&'a [u8]>,
    /// How many bytes of the script are still to be typed.
    left: usize,
    ends: usize,
    pub talk: Talk,
    pub screen: Screen,
}

impl<'a> Typist<'a> {
    /// A typist that stops after `most` answers, or before one that a terminal would change.
    pub fn new(script: &'a [u8], pace: Pace, most: usize) -> Self {
        let is_blank = |byte: &u8| b" \t\r\n".contains(byte);
        let goes_on = |last: &u8, next: &u8| {
            *last != b'\n' && (pace == Pace::Lines || !is_blank(last) || is_blank(next))
        };
        let answers = script.chunk_by(goes_on).take(most);
        let answers: Vec<_> = answers.take_while(|answer| is_typeable(answer)).collect();
        Self {
            answers: answers.into_iter(),
            left: script.len(),
            ends: 0,
            talk: Talk::default(),
            screen: Screen::new(),
        }
    }

    /// Notes a prompt and returns its answer, in the form that `Session::talk` takes.
    pub fn answer(&mut self, printed: &[u8]) -> Option<Vec<u8>> {
        self.talk.turns.push(printed.into());
        self.screen.push(Stroke::Printed(printed.into()));
        if let Some(answer) = self.answers.next() {
            self.left -= answer.len();
            let line = answer.strip_suffix(b"\n").unwrap_or(answer);
            self.screen.push(Stroke::Typed(line.into()));
            return Some(answer.into());
        }
        if self.left > 0 || self.ends == MOST_ENDS {
            return None;
        }
        self.ends += 1;
        self.screen.push(Stroke::EndOfInput);
        Some(Vec::new())
    }

    /// Notes what the program printed after its last wait.
    pub fn finish(&mut self, run: Run) {
        self.screen.push(Stroke::Printed(run.stdout.clone()));
        if run.end == End::OutputLimit {
            self.screen.push(Stroke::Flood);
        }
        self.talk.ending = Some(run.stdout);
    }
}
