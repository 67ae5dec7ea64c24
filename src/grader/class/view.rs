//! The class as it stands after the teacher's word, which is what every report is written from.

use std::collections::BTreeMap;

use super::adjustments::{Adjustments, Slot};
use super::doubts::Listed;
use super::gradebook::Gradebook;
use super::marking::Concern;
use super::mistakes::{self, Dispute, Mistake};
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

impl<'a> View<'a> {
    pub fn new(
        book: Gradebook<'a>,
        adjustments: Adjustments<'a>,
        concerns: BTreeMap<Slot, Concern>,
        doubts: Vec<Listed>,
    ) -> Self {
        Self {
            mistakes: mistakes::of_class(&book),
            disputes: mistakes::disputes(&book),
            queue: queue::of_class(&book),
            book,
            adjustments,
            concerns,
            doubts,
        }
    }
}
