//! Recognises the lists of values that work nothing out: an echo of the script, and a counter.

use std::collections::{BTreeMap, HashMap};

use super::script::Script;
use super::value::Value;

/// A list of values for each case that has any, by the case's number.
pub type ByCase = BTreeMap<usize, Vec<Value>>;

/// Which of the script's values an echo may repeat, if it has several.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Only one stretch of them. A list of every other value is a result.
    Stretch,
    /// Any places, if every case has as many: the names in `Ana tiene 7`, `Luis tiene 9`.
    Fixed,
    /// Any places, and as many as the script has room for.
    Any,
}

/// Whether `lists` are the script's values, always from the same places in it.
pub fn is_an_echo(lists: &ByCase, scripts: &[&Script], reach: Reach) -> bool {
    let all = |test: &dyn Fn(&[Value], &[Value]) -> bool| {
        (lists.iter()).all(|(&case, list)| test(list, &scripts[case].values))
    };
    let Some((&first, list)) = lists.first_key_value() else {
        return false;
    };
    let typed = &scripts[first].values;
    let is_echo_from = |start: usize| {
        let (from_end, left) = (
            typed.len() - start,
            typed.len().saturating_sub(start + list.len()),
        );
        let is_only = |list: &[Value], one: Option<&Value>| {
            one.is_some_and(|one| list.iter().all(|value| value.echoes(one)))
        };
        let is_one_from_the_start = |own: &[Value], typed: &[Value]| is_only(own, typed.get(start));
        let is_one_from_the_end = |own: &[Value], typed: &[Value]| {
            is_only(own, typed.get(typed.len().wrapping_sub(from_end)))
        };
        let is_all_between = |own: &[Value], typed: &[Value]| {
            typed.get(start..typed.len().saturating_sub(left)) == Some(own)
        };
        all(&is_one_from_the_start) || all(&is_one_from_the_end) || all(&is_all_between)
    };
    let has_fixed_places = || {
        let mut by_size = HashMap::new();
        let mut sizes = lists
            .iter()
            .map(|(&case, own)| (scripts[case].values.len(), own.len()));
        if !sizes.all(|(script, own)| *by_size.entry(script).or_insert(own) == own) {
            return false;
        }
        if reach != Reach::Any && !are_equal(by_size.values()) {
            return false;
        }
        let (end, longest) = (by_size.keys().max(), by_size.values().max());
        let (mut from, mut found) = (0, Vec::new());
        for at in 0..longest.copied().unwrap_or(0) {
            let is_there = |&place: &usize| {
                all(&|own, typed| at >= own.len() || own.get(at) == typed.get(place))
            };
            let Some(place) = (from..end.copied().unwrap_or(0)).find(is_there) else {
                return false;
            };
            from = place + usize::from(reach == Reach::Stretch);
            found.push(place);
        }
        reach != Reach::Stretch || found.windows(2).all(|two| two[0] + 1 == two[1])
    };
    let starts = (0..typed.len()).filter(|&start| list[0].echoes(&typed[start]));
    starts.take(8).any(is_echo_from) || has_fixed_places()
}

/// Whether all the `lists` count up from the same start, which is 0, 1 or 2.
pub fn is_a_counter(lists: &ByCase) -> bool {
    let all_count_from = |start: f64| lists.values().all(|list| counts_from(start, list));
    [0.0, 1.0, 2.0].into_iter().any(all_count_from)
}

pub fn counts_from(start: f64, list: &[Value]) -> bool {
    (0..)
        .zip(list)
        .all(|(step, value)| value.number() == Some(start + f64::from(step)))
}

pub fn are_equal<T: PartialEq>(all: impl IntoIterator<Item = T>) -> bool {
    let mut all = all.into_iter();
    all.next()
        .is_none_or(|first| all.all(|other| other == first))
}
