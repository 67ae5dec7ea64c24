//! What each of the administrator's actions does to a list.

use crate::minijuegos::Tickets;
use crate::minijuegos::store::{Kind, List};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// A prize that is there already gets the new price.
    Add,
    Remove,
    Replace,
}

impl Action {
    pub fn apply<K: Kind>(self, entries: List<K>, list: &mut List<K>) {
        match self {
            Self::Add => list.set_all(entries),
            Self::Remove => list.remove_all(&entries),
            Self::Replace => *list = entries,
        }
    }
}

/// A price is a positive integer.
pub fn price(answer: &str) -> Option<Tickets> {
    let integer: i64 = answer.parse().ok()?;
    integer.try_into().ok().filter(|&price| price > 0)
}
