//! What each mark was made on, so that it can be shown for another look when that changes.
//!
//! This is kept beside `adjustments.csv`, in a hidden file, so that a row which is typed by hand needs nothing more than
//! the teacher's own words. If that file is lost, every mark is taken to be on the work as it now is.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::adjustments::{Mark, Names, Slot};

pub const FILE_NAME: &str = ".cotejo.history";

/// A piece of work, as the teacher saw it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    /// A digest of the student's files.
    pub delivery: String,
    /// The score before the mark.
    pub score: Option<f64>,
}

/// Each map is by the [`key`] of a slot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    /// Each piece of work as the last reports showed it, which is what a row that is new in the file was made on.
    pub reported: BTreeMap<String, Basis>,
    pub marks: BTreeMap<String, Record>,
    /// Those who have no row for their mistake, and get its mark from a classmate's.
    pub heirs: BTreeSet<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub mark: Mark,
    /// `None` from when the page saves the mark until the reports are next worked out.
    pub basis: Option<Basis>,
    /// What the slot held before each time that the page saved it. The list is empty for a row that was typed by hand.
    pub replaced: Vec<Mark>,
}

impl History {
    /// Notes that the page has put `mark` where `before` was.
    pub fn saved(&mut self, key: String, before: Mark, mark: Mark) {
        let mut replaced = self.marks.remove(&key).unwrap_or_default().replaced;
        if !mark.is_empty() {
            replaced.push(before);
            let record = Record {
                mark,
                basis: None,
                replaced,
            };
            self.marks.insert(key, record);
        }
    }

    /// The mark that the page saved in a slot, if the file has gone back to what it held before. That happens when a
    /// spreadsheet which was opened earlier is saved over it.
    pub fn overwritten(&self, key: &str, now: &Mark) -> Option<&Mark> {
        let record = self.marks.get(key)?;
        let is_from_page = !record.replaced.is_empty();
        let is_older = now.is_empty() || record.replaced.contains(now);
        (is_from_page && is_older && *now != record.mark).then_some(&record.mark)
    }
}

/// A name for `slot` that holds from one run to the next, when others have joined the class.
pub fn key(slot: Slot, names: Names) -> String {
    let exercise = slot
        .exercise
        .map_or("", |exercise| &names.exercises[exercise]);
    let kind = if slot.is_shared { "/mistake" } else { "" };
    format!("{}/{exercise}{kind}", names.students[slot.student].stem)
}
