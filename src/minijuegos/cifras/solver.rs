//! Finds a shortest way to a target.
//!
//! A solution with `n` numbers has `n - 1` steps, so subsets are tried from the smallest up. Its
//! last step joins two parts, and one of them has at most three numbers. So only such small parts
//! get a table of all that they can make; what the other part must make follows from the target.

use std::cell::OnceCell;
use std::sync::LazyLock;

use super::step::Operator::{self, Add, Divide, Multiply, Subtract};
use super::step::Step;

/// How many numbers are dealt.
pub const NUMBERS: usize = 6;
const SUBSETS: usize = 1 << NUMBERS;
/// The most numbers in the smaller part of a subset.
const SMALL: u32 = NUMBERS as u32 / 2;

const OPERATORS: [Operator; 4] = [Subtract, Divide, Add, Multiply];

/// Some of the numbers, a bit for each.
type Subset = usize;
/// A value to be made out of all the numbers of a subset.
type Goal = (Subset, u32);

/// Every subset but the empty one, from the smallest up.
static BY_SIZE: LazyLock<Vec<Subset>> = LazyLock::new(|| {
    let mut subsets: Vec<_> = (1..SUBSETS).collect();
    subsets.sort_by_key(|subset| subset.count_ones());
    subsets
});

/// For each subset, every way to cut it in two, with the smaller part first.
static SPLITS: LazyLock<[Vec<(Subset, Subset)>; SUBSETS]> = LazyLock::new(|| {
    std::array::from_fn(|subset| {
        let parts = BY_SIZE.iter().filter(|&part| part & subset == *part);
        let splits = parts.map(|&part| (part, subset ^ part));
        let is_ordered = |&(a, b): &(Subset, Subset)| (a.count_ones(), a) < (b.count_ones(), b);
        splits.filter(is_ordered).collect()
    })
});

/// The steps of a shortest solution, in an order in which they can be played. It has at least one.
pub fn shortest(numbers: [u32; NUMBERS], target: u32) -> Option<Vec<Step>> {
    let search = Search {
        numbers,
        tables: [const { OnceCell::new() }; SUBSETS],
    };
    let mut goals = BY_SIZE.iter().map(|&subset| (subset, target));
    let goal = goals.find(|&goal| search.parts(goal).is_some())?;
    let mut steps = Vec::new();
    search.write_steps(goal, &mut steps);
    Some(steps)
}

struct Search {
    numbers: [u32; NUMBERS],
    tables: [OnceCell<Table>; SUBSETS],
}

impl Search {
    /// Two goals that can be met and that one step joins into this one.
    fn parts(&self, (subset, target): Goal) -> Option<[Goal; 2]> {
        for &(small, large) in &SPLITS[subset] {
            let table = (large.count_ones() <= SMALL).then(|| self.table(large));
            let is_met = |&needed: &u32| match table {
                Some(table) => table.holds(needed),
                None => self.parts((large, needed)).is_some(),
            };
            for &known in &self.table(small).values {
                if let Some(needed) = results(known, target).into_iter().flatten().find(is_met) {
                    return Some([(large, needed), (small, known)]);
                }
            }
        }
        None
    }

    /// Adds the steps of a goal that can be met. A single number needs none.
    fn write_steps(&self, goal: Goal, steps: &mut Vec<Step>) {
        if let Some([large, small]) = self.parts(goal) {
            self.write_steps(large, steps);
            self.write_steps(small, steps);
            steps.extend(join(large.1, small.1, goal.1));
        }
    }

    #[inline]
    fn table(&self, subset: Subset) -> &Table {
        self.tables[subset].get_or_init(|| {
            let mut table = Table::new();
            if subset.is_power_of_two() {
                table.add(self.numbers[subset.trailing_zeros() as usize]);
            }
            for &(small, large) in &SPLITS[subset] {
                for &a in &self.table(small).values {
                    for &b in &self.table(large).values {
                        results(a, b).iter().flatten().for_each(|&n| table.add(n));
                    }
                }
            }
            table
        })
    }
}

/// Every value that all the numbers of a small subset can make.
struct Table {
    values: Vec<u32>,
    /// A bit for each value's remainder, which answers most questions without a search.
    remainders: [u64; 16],
}

impl Table {
    fn new() -> Self {
        Self {
            values: Vec::with_capacity(48),
            remainders: [0; 16],
        }
    }

    fn add(&mut self, value: u32) {
        self.remainders[value as usize / 64 % 16] |= 1 << (value % 64);
        self.values.push(value);
    }

    fn holds(&self, value: u32) -> bool {
        let may_hold = self.remainders[value as usize / 64 % 16] & 1 << (value % 64) != 0;
        may_hold && self.values.contains(&value)
    }
}

/// What each of [`OPERATORS`] makes of two values.
///
/// Each operator undoes another, so these are also all that one step with `a` turns into `b`.
#[inline]
fn results(a: u32, b: u32) -> [Option<u32>; 4] {
    let apply = |operator: Operator| operator.apply(a.max(b), a.min(b));
    let [first, second, third, fourth] = OPERATORS;
    [apply(first), apply(second), apply(third), apply(fourth)]
}

/// The step that makes `result` of two values.
fn join(a: u32, b: u32, result: u32) -> Option<Step> {
    let step = |operator| Step::new(a.max(b), operator, a.min(b));
    let mut steps = OPERATORS.into_iter().filter_map(step);
    steps.find(|step| step.result == result)
}
