//! Finds the values in the rows of a table that only say what each row is about: an answer of the script, or its number.

use std::collections::{HashMap, HashSet};

use super::echoes::{ByCase, is_a_counter, is_an_echo};
use super::habits::Habits;
use super::output::{Item, Output};
use super::script::{FEW, Script};
use super::tally::are_equal;
use super::value::Value;

/// A clause with more values is a list, and no row of a table.
pub const WIDEST: usize = 8;

/// What is known of one place in a slot that holds several values side by side.
#[derive(Clone)]
struct Column {
    /// A bit for each of the script's first values that it has always been.
    echoes: u64,
    /// It has always been some value of the script.
    is_typed: bool,
    /// It has always risen from row to row, and no higher than a row's number can.
    is_rising: bool,
}

/// For each slot that always holds the same few values side by side, which of them may be dress, if only some may.
/// That is the 7 of `Hay 2 7 en…`, or the first two columns of `1 55 19.03`, `2 61 18.83`.
pub fn mixed_slots(outputs: &[(&Script, Output)]) -> HashMap<u64, Vec<bool>> {
    let (mut slots, mut repeated) = (HashMap::<u64, Vec<Column>>::new(), HashSet::new());
    let unknown = Column {
        echoes: u64::MAX,
        is_typed: true,
        is_rising: true,
    };
    for (script, output) in outputs.iter().filter(|_| outputs.len() >= FEW) {
        let typed: HashSet<&Value> = script.values.iter().collect();
        let mut latest = HashMap::<u64, &[Item]>::new();
        for run in output.items.chunk_by(Item::is_beside) {
            let slot = run[0].slot;
            let columns = (slots.entry(slot)).or_insert_with(|| vec![unknown.clone(); run.len()]);
            if columns.len() != run.len() || !(2..=WIDEST).contains(&run.len()) {
                columns.clear();
            }
            let above = latest.insert(slot, run);
            repeated.extend(above.map(|_| slot));
            for (at, (column, item)) in columns.iter_mut().zip(run).enumerate() {
                let places = (0..64).zip(&script.values);
                column.echoes &= places
                    .map(|(place, own)| u64::from(*own == item.value) << place)
                    .sum::<u64>();
                column.is_typed &= typed.contains(&item.value);
                let least = above
                    .and_then(|above| above[0].value.number())
                    .unwrap_or(-1.0)
                    + 1.0;
                column.is_rising &= at == 0
                    && (item.value.number())
                        .is_some_and(|own| (least..=item.clause as f64 + 1.0).contains(&own));
            }
        }
    }
    let dress = |(slot, columns): (u64, Vec<Column>)| {
        let may_be_dress = |own: &Column| {
            own.echoes != 0 || (repeated.contains(&slot) && (own.is_typed || own.is_rising))
        };
        let dress: Vec<_> = columns.iter().map(may_be_dress).collect();
        (!are_equal(&dress)).then_some((slot, dress))
    };
    slots.into_iter().filter_map(dress).collect()
}

/// The slots that echo the script, or count its answers, only when they are taken together. A loop that says `4 es par` and
/// `7 es impar` repeats every answer, although each sentence has only some. Its results are the sentences.
pub fn shared_echoes(habits: &Habits, runs: &[(&Script, &Output)]) -> HashSet<u64> {
    let (shapes, mut echoes) = (said_in_a_loop(habits, runs), HashSet::new());
    let scripts: Vec<_> = runs.iter().map(|&(script, _)| script).collect();
    for place in (0..WIDEST).filter(|_| shapes.len() > 1) {
        let (mut lists, mut slots) = (ByCase::new(), HashSet::new());
        for (case, (_, output)) in runs.iter().enumerate() {
            let rows = output.items.chunk_by(|one, next| one.clause == next.clause);
            let rows = rows.filter(|row| shapes.contains(&output.clauses[row[0].clause].shape));
            for item in rows.filter_map(|row| row.get(place)) {
                lists.entry(case).or_default().push(item.value.clone());
                slots.insert(item.slot);
            }
        }
        let size = |lists: &ByCase| lists.values().map(Vec::len).sum::<usize>();
        let are_whole = slots
            .iter()
            .map(|slot| size(&habits.slots[slot].lists))
            .sum::<usize>()
            == size(&lists);
        let is_one_for_each_answer = || {
            let surplus = |(&case, list): (&usize, &Vec<Value>), way: usize| {
                scripts[case].answers[way].wrapping_sub(list.len())
            };
            (0..scripts[0].answers.len())
                .any(|way| are_equal(lists.iter().map(|one| surplus(one, way))))
        };
        if slots.len() > 1
            && are_whole
            && (is_an_echo(&lists, &scripts, true)
                || (is_a_counter(&lists) && is_one_for_each_answer()))
        {
            echoes.extend(slots);
        }
    }
    echoes
}

/// The shapes among which a loop chooses: those that are said again in some cases, and those that come before one.
fn said_in_a_loop(habits: &Habits, runs: &[(&Script, &Output)]) -> HashSet<u64> {
    let is_chosen = |id: &u64| {
        let shape = &habits.shapes[id];
        !(shape.words.is_empty()
            || shape.may_ask
            || shape.follows_the_script
            || habits.is_constant(shape))
    };
    let chosen: HashSet<u64> = habits.shapes.keys().copied().filter(is_chosen).collect();
    let repeats = |id: &&u64| habits.shapes[*id].repeats();
    let repeated: HashSet<&u64> = chosen.iter().filter(repeats).collect();
    let mut shapes = HashSet::new();
    for (_, output) in runs {
        let backwards = output.clauses.iter().rev().map(|clause| clause.shape);
        let up_to_the_last = backwards.skip_while(|shape| !repeated.contains(shape));
        shapes.extend(up_to_the_last.filter(|shape| chosen.contains(shape)));
    }
    shapes
}
