//! The order in which cases are run. Their contents decide it, so that no name can change a score.

use crate::grader::model::{Case, Rule};

/// A program that must be stopped in each of so many first cases is given up on.
pub const FIRST_FEW: usize = 3;

/// Each case, after the number of its rule and its place there.
///
/// The first few are the smallest case and two of middling size, so that neither big cases nor one trivial
/// input speak for all. The rest go rule by rule, from the smallest.
pub fn of(rules: &[Rule]) -> Vec<(usize, usize, &Case)> {
    let mut by_rule = Vec::new();
    for (number, rule) in rules.iter().enumerate() {
        let cases = rule.cases().iter().enumerate();
        let mut own: Vec<_> = cases.map(|(place, case)| (number, place, case)).collect();
        own.sort_by_key(|own| contents(own.2));
        by_rule.push(own);
    }
    by_rule.sort_by_cached_key(|own| own.iter().map(|own| contents(own.2)).collect::<Vec<_>>());
    let mut order = by_rule.concat();

    let mut by_size = order.clone();
    by_size.sort_by_key(|own| contents(own.2));
    let pick = |quarters: usize| by_size.get((by_size.len() * quarters / 4).max(quarters));
    let first: Vec<_> = (0..FIRST_FEW).filter_map(pick).copied().collect();
    order.retain(|own| !first.iter().any(|other| std::ptr::eq(own.2, other.2)));
    [first, order].concat()
}

/// The sort key of a case: its size, and then all else that can decide whether a program has to be stopped.
fn contents(case: &Case) -> impl Ord {
    (case.input.by_size(), case.golden_size(), &case.saved_input)
}
