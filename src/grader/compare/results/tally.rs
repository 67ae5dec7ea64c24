//! Recognises a *tally*: a number that only keeps count of the script, such as `Número 3 de 10` or a running total.
//! A program may print one beside its results, since it shows nothing of the answer.

use super::echoes::{ByCase, are_equal};
use super::script::{FEW, Script};
use super::value::{Value, half_unit};

/// A total may leave out so many numbers at the start of the script, such as a limit or how many will follow.
const MOST_LEFT_OUT: usize = 3;

/// Whether the `lists` of one slot, by case, are a tally of that case's script in every case.
pub fn is_tally(lists: &ByCase, scripts: &[&Script]) -> bool {
    let runs: Vec<_> = lists
        .iter()
        .map(|(&case, list)| (numbers(list), scripts[case]))
        .collect();
    if runs.len() < FEW || runs.iter().any(|(list, _)| list.is_empty()) {
        return false;
    }
    let follows = |length: &dyn Fn(&Script) -> usize| {
        let gaps = runs.iter().flat_map(|(list, script)| {
            (list.iter()).map(move |number| number - length(script) as f64)
        });
        are_equal(gaps)
    };
    let is_a_total = |left_out: usize| {
        runs.iter().all(|(list, script)| {
            are_running_totals(list, numbers(&script.values).into_iter().skip(left_out))
        })
    };
    is_a_count(lists)
        || follows(&|script| script.characters)
        || (0..scripts[0].answers.len()).any(|way| follows(&|script| script.answers[way]))
        || (0..=MOST_LEFT_OUT).any(is_a_total)
}

/// Whether all the `lists` count up, or down, from the same start.
pub fn is_a_count(lists: &ByCase) -> bool {
    let lists: Vec<_> = lists.values().map(|list| numbers(list)).collect();
    let all_go_by = |step: f64| {
        lists
            .iter()
            .all(|list| !list.is_empty() && is_counter(list, lists[0][0], step))
    };
    all_go_by(1.0) || all_go_by(-1.0)
}

fn numbers(values: &[Value]) -> Vec<f64> {
    values.iter().filter_map(Value::number).collect()
}

/// Whether `list` goes from `start` by `step`. It may stay or start again, as the counter of an outer or an inner loop does.
fn is_counter(list: &[f64], start: f64, step: f64) -> bool {
    let mut pairs = list.windows(2);
    list[0] == start && pairs.all(|pair| [pair[0] + step, pair[0], start].contains(&pair[1]))
}

/// Whether each number of `list` is the sum of the `typed` numbers up to some point, in order.
fn are_running_totals(list: &[f64], typed: impl Iterator<Item = f64>) -> bool {
    let mut totals = std::iter::once(0.0)
        .chain(typed)
        .scan(0.0, |total, number| {
            *total += number;
            Some(*total)
        });
    list.iter()
        .all(|number| totals.any(|total| (total - number).abs() <= half_unit(2)))
}
