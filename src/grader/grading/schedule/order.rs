//! The order in which cases are run. Their contents decide it, so that no name can change a score.

use crate::grader::model::{Case, Rule};

/// A program that must be stopped in each of so many first cases is given up on.
pub const FIRST_FEW: usize = 3;

/// Each case as the number of its rule and its place there.
///
/// The first few are the smallest case and two of middling size, so that neither big cases nor one trivial
/// input speak for all. The rest go rule by rule, from the smallest.
pub fn of(rules: &[Rule]) -> Vec<(usize, usize)> {
    let sorted = |rule: &Rule| {
        let mut places = Vec::from_iter(0..rule.cases().len());
        places.sort_by_key(|&place| contents(&rule.cases()[place]));
        places
    };
    let mut by_rule = Vec::from_iter(rules.iter().map(sorted).enumerate());
    by_rule.sort_by_cached_key(|(number, places)| {
        Vec::from_iter(
            places
                .iter()
                .map(|&at| contents(&rules[*number].cases()[at])),
        )
    });
    let cases_of = |(number, places): (usize, Vec<usize>)| {
        places.into_iter().map(move |place| (number, place))
    };
    let mut order = Vec::from_iter(by_rule.into_iter().flat_map(cases_of));

    let mut by_size = order.clone();
    by_size.sort_by_key(|&(number, place)| contents(&rules[number].cases()[place]));
    let pick = |quarters: usize| by_size.get((by_size.len() * quarters / 4).max(quarters));
    let first = Vec::from_iter((0..FIRST_FEW).filter_map(pick).copied());
    order.retain(|case| !first.contains(case));
    [first, order].concat()
}

/// The sort key of a case: its size, and then all else that can decide whether a program has to be stopped.
fn contents(case: &Case) -> impl Ord {
    (case.input.by_size(), case.golden_size(), &case.saved_input)
}
