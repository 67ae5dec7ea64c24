//! Finds a shortest way to a target.
//!
//! A solution with `n` numbers has `n - 1` steps, so subsets are tried from the smallest up. Its
//! last step joins two parts, and one of them has at most three numbers. So only such small parts
//! get a table of all that they can make; what the other part must make follows from the target.

use std::cell::OnceCell;

use super::step::Operator::{Add, Divide, Multiply, Subtract};
use super::step::Step;

/// How many numbers are dealt.
pub const NUMBERS: usize = 6;
const SUBSETS: usize = 1 << NUMBERS;
/// The most numbers in the smaller part of a subset.
const SMALL: u32 = NUMBERS as u32 / 2;

/// Some of the numbers, a bit for each.
type Subset = usize;

/// The steps of a shortest solution, in an order in which they can be played.
pub fn shortest(numbers: [u32; NUMBERS], target: u32) -> Option<Vec<Step>> {
    let search = Search {
        numbers,
        tables: [const { OnceCell::new() }; SUBSETS],
    };
    let of_size = |size| (1..SUBSETS).filter(move |subset| subset.count_ones() == size);
    let mut subsets = (1..=NUMBERS as u32).flat_map(of_size);
    subsets.find_map(|subset| search.steps(subset, target))
}

struct Search {
    numbers: [u32; NUMBERS],
    tables: [OnceCell<Vec<u32>>; SUBSETS],
}

impl Search {
    /// Steps that make `target` out of all the numbers of `subset`.
    fn steps(&self, subset: Subset, target: u32) -> Option<Vec<Step>> {
        if subset.count_ones() <= SMALL && !self.table(subset).contains(&target) {
            return None;
        }
        if subset.is_power_of_two() {
            return Some(Vec::new());
        }
        for (small, large) in splits(subset) {
            for &known in self.table(small) {
                for needed in partners(known, target).into_iter().flatten() {
                    if let Some(mut steps) = self.steps(large, needed) {
                        steps.extend(self.steps(small, known)?);
                        steps.extend(joins(known, needed).find(|step| step.result == target));
                        return Some(steps);
                    }
                }
            }
        }
        None
    }

    /// Every value that all the numbers of a small subset can make.
    fn table(&self, subset: Subset) -> &[u32] {
        self.tables[subset].get_or_init(|| {
            if subset.is_power_of_two() {
                return vec![self.numbers[subset.trailing_zeros() as usize]];
            }
            let mut values = Vec::with_capacity(48);
            for (small, large) in splits(subset) {
                for &a in self.table(small) {
                    for &b in self.table(large) {
                        joins(a, b).for_each(|step| values.push(step.result));
                    }
                }
            }
            values
        })
    }
}

/// Each way to cut `subset` in two, once, with the smaller part first.
fn splits(subset: Subset) -> impl Iterator<Item = (Subset, Subset)> {
    let next = move |part: &Subset| Some((part - 1) & subset).filter(|&part| part > 0);
    std::iter::successors(next(&subset), next)
        .map(move |part| (part, subset ^ part))
        .filter(|&(a, b)| (a.count_ones(), a) < (b.count_ones(), b))
}

/// Every step that joins two values.
fn joins(a: u32, b: u32) -> impl Iterator<Item = Step> {
    let operators = [Add, Subtract, Multiply, Divide].into_iter();
    operators.filter_map(move |operator| Step::new(a.max(b), operator, a.min(b)))
}

/// Every value that one step with `known` turns into `target`.
fn partners(known: u32, target: u32) -> [Option<u32>; 4] {
    let (high, low) = (known.max(target), known.min(target));
    [Subtract, Divide, Add, Multiply].map(|operator| operator.apply(high, low))
}
