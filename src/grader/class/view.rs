//! The class as it stands after the teacher's word, which is what every report is written from.

use std::collections::BTreeMap;

use super::adjustments::{Adjustments, Slot};
use super::doubts::Listed;
use super::gradebook::Gradebook;
use super::marking::Concern;
use super::mistakes::{Dispute, Mistake};
use super::queue;

pub struct View<'a> {
    pub book: Gradebook<'a>,
    pub adjustments: Adjustments<'a>,
    pub concerns: BTreeMap<Slot, Concern>,
    pub doubts: Vec<Listed>,
    pub mistakes: Vec<Mistake>,
    pub disputes: Vec<Dispute<'a>>,
    pub queue: Vec<queue::Item>,
}

impl View<'_> {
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
