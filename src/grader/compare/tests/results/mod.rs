//! `compare = "results"`, on programs that are closures. `Wording` here is a doubt.

mod labels;
mod loops;
mod no_input;
mod properties;
mod rows;
mod sentences;
mod values;

use super::rig::Verdict::{Passes, Wording as Doubt, Wrong};
use super::rig::{Program, Sheet, near, scripts};
use crate::grader::compare::{Comparison, Matcher, Wordings};

fn sheet(
    count: usize,
    range: std::ops::RangeInclusive<i64>,
    reference: impl Fn(&[i64]) -> String,
) -> Sheet {
    Sheet::new(Matcher::Results, scripts(count, range), &reference)
}

fn pick<'a>(is_first: bool, first: &'a str, second: &'a str) -> &'a str {
    if is_first { first } else { second }
}

fn joined(numbers: impl IntoIterator<Item = i64>, gap: &str) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(gap)
}

fn evens(s: &[i64]) -> (usize, usize) {
    let even = s.iter().filter(|&n| n % 2 == 0).count();
    (even, s.len() - even)
}

fn max(s: &[i64]) -> i64 {
    *s.iter().max().unwrap()
}

fn min(s: &[i64]) -> i64 {
    *s.iter().min().unwrap()
}

/// Scripts that end with their first number that `ends`.
fn until(ends: fn(i64) -> bool, last: i64) -> Vec<Vec<i64>> {
    let cut = |mut script: Vec<i64>| {
        script.push(last);
        script.truncate(script.iter().position(|&n| ends(n)).unwrap() + 1);
        script
    };
    scripts(6, 1..=14).into_iter().map(cut).collect()
}
