//! The passes that take out or move the items of a list.

use std::ops::Range;

use super::{SHORT, Search, halvings};
use crate::grader::model::Result;
use crate::grader::pattern::choice::{Choice, List, Script};

impl Search<'_> {
    /// Tries dropping items from each list: all of them, each half, and so on, for up to `sizes` sizes.
    pub(super) fn take_out_items(&mut self, sizes: usize) -> Result<()> {
        let length = |search: &Self, list: usize| {
            search
                .best
                .lists
                .get(list)
                .map_or(0, |list| list.items.len())
        };
        let mut list = 0;
        while list < self.best.lists.len() && self.effort > 0 {
            for size in halvings(length(self, list)).take(sizes) {
                let mut start = 0;
                while start < length(self, list) {
                    let items = start..length(self, list).min(start + size);
                    let may_carry = size == 1 && self.best.steps.len() <= SHORT;
                    let is_kept = self.attempt(|script, choices| {
                        take_out(script, list, items.clone(), false, choices)
                    })? || (may_carry
                        && self.attempt(|script, choices| {
                            take_out(script, list, items, true, choices)
                        })?);
                    start += if is_kept { 0 } else { size };
                }
            }
            list += 1;
        }
        Ok(())
    }

    /// Moves the simpler items of a list to its front, so that failures of one kind end in one script.
    pub(super) fn swap_items(&mut self) -> Result<()> {
        let lists = if self.best.steps.len() <= SHORT {
            self.best.lists.len()
        } else {
            0
        };
        for (list, item) in (0..lists).flat_map(|list| (0..SHORT).map(move |item| (list, item))) {
            let pair = self
                .best
                .lists
                .get(list)
                .and_then(|list| list.items.get(item..item + 2));
            if let Some([first, second]) = pair.map(<[_]>::to_vec).as_deref() {
                self.attempt(|_, choices| {
                    choices[first.start..second.end].rotate_left(first.len())
                })?;
            }
        }
        Ok(())
    }
}

/// Takes `items` out of a list, and out of every other that has the same count. To `carry` is to add
/// the first value taken out to the next of its site, as a running total needs.
fn take_out(
    script: &Script,
    list: usize,
    items: Range<usize>,
    carry: bool,
    choices: &mut Vec<Choice>,
) {
    let (own, mut is_gone) = (&script.lists[list], vec![false; choices.len()]);
    let is_tied = |other: &&List| own.count.is_some() && other.count == own.count;
    for list in script.lists.iter().filter(is_tied).chain([own]) {
        for steps in list.items.get(items.clone()).into_iter().flatten() {
            is_gone[steps.clone()].fill(true);
        }
    }
    if let Some(count) = own.count {
        choices[count].value -= items.len() as i128;
    }
    if carry && let Some(gone) = is_gone.iter().position(|&is_gone| is_gone) {
        let Choice { site, value, .. } = choices[gone];
        let next = (gone..choices.len()).find(|&at| !is_gone[at] && choices[at].site == site);
        next.into_iter()
            .for_each(|next| choices[next].value += value);
    }
    let mut is_gone = is_gone.into_iter();
    choices.retain(|_| is_gone.next() == Some(false));
}
