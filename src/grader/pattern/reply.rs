//! What a program says to each answer of a dialogue.

use super::choice::{Choice, Chooser, Replay, Reply, Script, Slot, Step, Values};
use super::notation::Piece;

impl Script {
    /// Where the answer with the step at `place` ends, in steps, and the reply to it.
    pub fn reply_to(&self, place: usize) -> (usize, Reply) {
        let next = self.answers_through(place);
        let ending = (self.steps.len(), Reply::End);
        self.replies.get(next).copied().unwrap_or(ending)
    }

    /// How many answers there are up to the one with the step at `place`, and with it.
    pub fn answers_through(&self, place: usize) -> usize {
        self.replies.partition_point(|&(end, _)| end <= place)
    }
}

/// A chooser that replays the opening answers of a dialogue, and stops at the reply to the last.
pub struct Opening {
    choices: Replay,
    length: usize,
    pub reply: Reply,
}

impl Opening {
    pub fn new(choices: &[Choice]) -> Self {
        Self {
            choices: Replay::new(choices),
            length: choices.len(),
            reply: Reply::End,
        }
    }
}

impl Chooser for Opening {
    fn begin(&mut self, _: &[Piece], _: &Values, so_far: &Script) -> bool {
        let is_over = so_far.steps.len() >= self.length;
        if is_over {
            (_, self.reply) = so_far.reply_to(self.length.saturating_sub(1));
        }
        !is_over
    }

    fn choose(&mut self, slot: &Slot, so_far: &[Step]) -> Option<Choice> {
        self.choices.choose(slot, so_far)
    }
}
