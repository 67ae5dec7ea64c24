//! The class as it stands after the teacher's word, which is what every report is written from.

use std::collections::BTreeMap;

use super::adjustments::{Adjustments, Slot};
use super::change::{self, Target};
use super::doubts::Listed;
use super::gradebook::Gradebook;
use super::marking::Concern;
use super::mistakes::{Dispute, Mistake};
use super::queue::Queue;

pub struct View<'a> {
    pub book: Gradebook<'a>,
    pub adjustments: Adjustments<'a>,
    pub concerns: BTreeMap<Slot, Concern>,
    pub doubts: Vec<Listed>,
    pub mistakes: Vec<Mistake>,
    pub disputes: Vec<Dispute<'a>>,
    pub queue: Queue,
}

impl View<'_> {
    pub fn mistake(&self, exercise: usize, id: &str) -> Option<&Mistake> {
        let mut mistakes = self.mistakes.iter();
        mistakes.find(|own| own.exercise == exercise && own.id == id)
    }

    /// What a form on `target` shows: the version of its marks, or the ruling on its doubt. `None` if the target has gone.
    pub fn version(&self, target: &Target) -> Option<String> {
        Some(match target {
            Target::Slots(slots) => self.adjustments.version(slots),
            Target::Mistake { exercise, id } => self
                .adjustments
                .version(&self.mistake(*exercise, id)?.slots()),
            Target::Doubt { exercise, doubt } => {
                let is_it = |own: &&Listed| own.exercise == *exercise && own.doubt == *doubt;
                change::ruling(self.doubts.iter().find(is_it)?.ruling).into()
            }
        })
    }

    /// The slots of those who were marked for `mistake`, and no longer make it. Their rows still mark a late delivery.
    pub fn former_slots(&self, mistake: &Mistake) -> impl Iterator<Item = Slot> {
        let gone = self
            .concerns
            .iter()
            .filter(|(_, concern)| **concern == Concern::MistakeGone);
        gone.map(|(&slot, _)| slot).filter(|&slot| {
            slot.exercise == Some(mistake.exercise)
                && self.adjustments.of(slot).mistake == mistake.id
        })
    }
}
