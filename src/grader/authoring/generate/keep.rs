//! Which of a sample's cases are kept. It runs nothing.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use indexmap::IndexSet;

use crate::grader::model::Case;

/// Up to `most` of the `ranked` cases, the smallest first, and how many mutants they are known to catch.
/// `witnesses` has, for each mutant that any case catches, the place of the first that does.
pub fn keep(ranked: &[Case], witnesses: &[usize], most: usize) -> (Vec<Case>, usize) {
    let mut catches = BTreeMap::<_, usize>::new();
    witnesses
        .iter()
        .for_each(|&place| *catches.entry(place).or_default() += 1);
    let mut by_catches = Vec::from_iter(catches.keys().copied());
    by_catches.sort_by_key(|place| Reverse(catches[place]));
    let mut places = IndexSet::<usize>::from_iter(by_catches.into_iter().chain(0..ranked.len()));
    places.truncate(most);
    let mut kept = Vec::from_iter(places.iter().map(|&place| ranked[place].clone()));
    kept.sort_by(|a, b| a.input.by_size().cmp(&b.input.by_size()));
    (
        kept,
        places.iter().filter_map(|place| catches.get(place)).sum(),
    )
}

#[test]
fn a_case_that_catches_a_mutant_outranks_any_other() {
    let ranked = ["aaa", "b", "cc", "dd"].map(|script| Case {
        input: crate::grader::model::Input::script(script),
        ..Case::default()
    });
    let kept = |most| {
        let (cases, caught) = keep(&ranked, &[2, 3, 3], most);
        (
            cases
                .into_iter()
                .map(|case| case.input.stdin)
                .collect::<Vec<_>>()
                .join(&b' '),
            caught,
        )
    };
    assert_eq!(kept(1), (b"dd".into(), 2));
    assert_eq!(kept(3), (b"cc dd aaa".into(), 3));
}
