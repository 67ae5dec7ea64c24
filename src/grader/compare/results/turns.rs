//! Counts how often a program asks, for an exercise in which nothing else varies, such as "read numbers until one is below 10".

use super::habits::Habits;
use super::output::Output;
use super::shape::{Counts, count_in};

/// A shape that a program prints once for each time that the reference asks, give or take a fixed number.
pub struct Turns {
    pub shape: u64,
    surplus: isize,
}

impl Turns {
    /// Picks the shape that keeps step with `asked`, the counts of the reference's prompt, in most cases.
    /// Returns `None` if the program prints the same whatever it reads.
    pub fn learn(asked: &Counts, own: &Habits) -> Option<Self> {
        // The shortest case leaves least room for stopping too early, so that one gives the surplus.
        let (&shortest, _) = asked.iter().min_by_key(|&(_, count)| count)?;
        let varying = own.shapes.iter().filter(|(_, one)| !own.is_constant(one));
        let candidates = varying.map(|(&shape, one)| {
            let surplus =
                |case: usize| count_in(&one.counts, case) as isize - asked[&case] as isize;
            let agreement = (asked.keys()).filter(|&&case| surplus(case) == surplus(shortest));
            (agreement.count(), shape, surplus(shortest))
        });
        let (_, shape, surplus) = candidates.max()?;
        Some(Self { shape, surplus })
    }

    /// How many times the reference would have asked, had it read as far as `output` shows.
    pub fn in_output(&self, output: &Output) -> usize {
        (output.count_of(self.shape)).saturating_add_signed(-self.surplus)
    }
}
