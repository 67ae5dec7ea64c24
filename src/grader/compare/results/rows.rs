//! Finds the values in the rows of a table that only say what each row is about: an answer of the script, or its number.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::echoes::{ByCase, Reach, are_equal, is_a_counter, is_an_echo};
use super::output::{Item, Output};
use super::script::{FEW, Script};
use super::shape::Shape;

/// A clause with more values is a list, and no row of a table.
pub const WIDEST: usize = 8;

/// A loop may say so many sentences about one answer.
const MOST_SENTENCES: usize = 3;

/// Finds the slots that always hold the same few values side by side, of which some are echoes or counters and some are not.
/// For each, returns which of its places are those: the 7 of `Hay 2 7 en…`, or the first two of `1 55 19.03`, `2 61 18.83`.
/// In the reference, a column of various answers stays a result, as the first of the running totals of each line is.
pub fn mixed_slots(outputs: &[(&Script, Output)], is_reference: bool) -> HashMap<u64, Vec<bool>> {
    let runs = || {
        let cases = outputs.iter().enumerate().filter(|_| outputs.len() >= FEW);
        cases.flat_map(|(case, (_, output))| {
            (output.items.chunk_by(Item::is_beside)).map(move |run| (case, output, run))
        })
    };
    // The width of each slot, or 0 if that varies.
    let mut widths = HashMap::new();
    for (_, _, run) in runs() {
        let width = widths.entry(run[0].slot).or_insert(run.len());
        *width = if *width == run.len() { *width } else { 0 };
    }
    // Rows that start with as many values are one table, whatever words follow.
    let mut tables = HashMap::<_, (HashSet<u64>, Vec<ByCase>)>::new();
    for (case, output, run) in
        runs().filter(|(_, _, run)| (2..=WIDEST).contains(&widths[&run[0].slot]))
    {
        let is_led = output.clauses[run[0].clause].tokens.start < run[0].token;
        let (slots, columns) = tables
            .entry((run.len(), is_led.then_some(run[0].slot)))
            .or_default();
        slots.insert(run[0].slot);
        columns.resize_with(run.len(), ByCase::new);
        for (column, item) in columns.iter_mut().zip(run) {
            column.entry(case).or_default().push(item.value.clone());
        }
    }
    let scripts: Vec<_> = outputs.iter().map(|&(script, _)| script).collect();
    let is_dress = |column: &ByCase| {
        let may_be_an_echo = !is_reference || column.values().all(are_equal);
        (may_be_an_echo && is_an_echo(column, &scripts, Reach::Any))
            || (is_a_counter(column) && column.values().any(|list| list.len() > 2))
    };
    let mut mixed = HashMap::new();
    for (slots, columns) in tables.into_values() {
        let dress: Vec<_> = columns.iter().map(is_dress).collect();
        if !are_equal(&dress) {
            mixed.extend(slots.into_iter().map(|slot| (slot, dress.clone())));
        }
    }
    mixed
}

/// The slots that echo the script, or count its answers, only when they are taken together. A loop that says `4 es par` and
/// `7 es impar` repeats every answer, although each sentence has only some. Its results are the sentences.
pub fn shared_echoes(shapes: &BTreeMap<u64, Shape>, runs: &[(&Script, &Output)]) -> HashSet<u64> {
    let (shapes, mut echoes) = (said_in_a_loop(shapes, runs), HashSet::new());
    let scripts: Vec<_> = runs.iter().map(|&(script, _)| script).collect();
    for place in (0..WIDEST).filter(|_| shapes.len() > 1) {
        // The values in that place of each row, their slots, and the slots of the rows' other values.
        let (mut column, mut slots, mut others) = (ByCase::new(), HashSet::new(), HashSet::new());
        for (case, (_, output)) in runs.iter().enumerate() {
            let rows = output.items.chunk_by(Item::shares_a_clause);
            let rows = rows.filter(|row| shapes.contains(&output.clauses[row[0].clause].shape));
            for (at, item) in rows.flat_map(|row| row.iter().enumerate()) {
                if at == place {
                    column.entry(case).or_default().push(item.value.clone());
                    slots.insert(item.slot);
                } else {
                    others.insert(item.slot);
                }
            }
        }
        let follows = |times: usize| {
            once_each(&column, times).is_some_and(|column| follows_the_script(&column, &scripts))
        };
        if slots.len() > 1 && slots.is_disjoint(&others) && (1..=MOST_SENTENCES).any(follows) {
            echoes.extend(slots);
        }
    }
    echoes
}

/// `column` with each value once, if it has each so many `times` in a row.
fn once_each(column: &ByCase, times: usize) -> Option<ByCase> {
    let thinned = column.iter().map(|(&case, list)| {
        let firsts = list.iter().step_by(times).cloned();
        (list.len() % times == 0 && list.chunks(times).all(are_equal))
            .then(|| (case, firsts.collect()))
    });
    thinned.collect()
}

/// Whether `column` repeats the answers of the `scripts`, or numbers them.
fn follows_the_script(column: &ByCase, scripts: &[&Script]) -> bool {
    let keeps_step = |way: usize| {
        are_equal(
            (column.iter())
                .map(|(&case, list)| scripts[case].answers[way].wrapping_sub(list.len())),
        )
    };
    let varies = column.values().any(|list| !are_equal(list));
    (varies && is_an_echo(column, scripts, Reach::Fixed))
        || (is_a_counter(column) && (0..scripts[0].answers.len()).any(keeps_step))
}

/// The shapes among which a loop chooses. Some are said more than once in a case. A rare one shows that it is in the loop by
/// coming before one of those.
fn said_in_a_loop(shapes: &BTreeMap<u64, Shape>, runs: &[(&Script, &Output)]) -> HashSet<u64> {
    let is_chosen = |shape: &Shape| {
        !(shape.words.is_empty()
            || shape.may_ask
            || shape.follows_the_script
            || shape.is_constant(runs.len()))
    };
    let chosen: HashMap<u64, bool> = (shapes.iter().filter(|(_, shape)| is_chosen(shape)))
        .map(|(&id, shape)| (id, shape.repeats()))
        .collect();
    let mut in_loop = HashSet::new();
    for (_, output) in runs {
        let backwards = output.clauses.iter().rev().map(|clause| clause.shape);
        let up_to_the_last = backwards.skip_while(|shape| chosen.get(shape) != Some(&true));
        in_loop.extend(up_to_the_last.filter(|shape| chosen.contains_key(shape)));
    }
    in_loop
}
