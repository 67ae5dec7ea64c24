//! One shape of a program: a clause without its values, and how often it is printed.

use std::collections::BTreeMap;

use super::echoes::are_equal;
use super::words::Words;

/// The most shapes, or slots, that are paired. Pairing takes time in proportion to the square of their number.
pub const MOST: usize = 400;

pub struct Shape {
    pub words: Words,
    /// The number of the first case that has it, and of its clause there.
    pub example: (usize, usize),
    /// How often each case has it.
    pub counts: Counts,
    pub may_ask: bool,
    /// Every output starts with it, ahead of a prompt: a title or a menu.
    pub is_opening: bool,
    /// It is printed once for each answer, or for each of the reference's prompts, give or take a fixed number.
    pub follows_the_script: bool,
}

impl Shape {
    /// Whether each of so many `cases` has it, as often.
    pub fn is_constant(&self, cases: usize) -> bool {
        self.counts.len() == cases && are_equal(self.counts.values())
    }

    /// Whether some case has it more than once.
    pub fn repeats(&self) -> bool {
        self.counts.values().any(|&count| count > 1)
    }
}

/// A count for each case in which it is not 0, by the case's number.
pub type Counts = BTreeMap<usize, usize>;

pub fn count_in(counts: &Counts, case: usize) -> usize {
    counts.get(&case).copied().unwrap_or(0)
}
