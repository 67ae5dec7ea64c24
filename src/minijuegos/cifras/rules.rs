//! What is dealt in Cifras, what may be done with it, and what a result is worth.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::solver::{self, NUMBERS};
use super::step::Step;
use crate::chance::Chance;

pub const TIME_LIMIT: Duration = Duration::from_secs(90);
const TILES: RangeInclusive<u32> = 1..=20;
const TARGETS: RangeInclusive<u32> = 120..=500;

/// A round that can be solved exactly.
pub struct Deal {
    /// From least to greatest.
    pub numbers: [u32; NUMBERS],
    pub target: u32,
    /// A shortest one.
    pub solution: Vec<Step>,
}

impl Deal {
    pub fn draw(chance: &mut Chance) -> Self {
        loop {
            let mut tiles = TILES.collect();
            let mut numbers = [(); NUMBERS].map(|()| chance.take(&mut tiles));
            numbers.sort_unstable();
            let target = TARGETS.start() + chance.below(TARGETS.end() - TARGETS.start() + 1);
            if let Some(solution) = solver::shortest(numbers, target) {
                return Self {
                    numbers,
                    target,
                    solution,
                };
            }
        }
    }
}

/// The numbers that are still to be used, from least to greatest.
#[derive(Clone)]
pub struct Hand(Vec<u32>);

impl Hand {
    pub fn new(deal: &Deal) -> Self {
        Self(deal.numbers.to_vec())
    }

    pub fn numbers(&self) -> &[u32] {
        &self.0
    }

    /// Takes `number` out, if it is there.
    pub fn take(&mut self, number: i64) -> Option<u32> {
        let at = self.0.iter().position(|&held| i64::from(held) == number)?;
        Some(self.0.remove(at))
    }

    pub fn put(&mut self, number: u32) {
        let at = self.0.partition_point(|&held| held < number);
        self.0.insert(at, number);
    }
}

/// The points for a result, in time, that is `distance` away from the target.
pub fn points(distance: u32) -> u64 {
    match distance {
        0 => 100,
        1..=20 => 50,
        21..=50 => 20,
        _ => 0,
    }
}
