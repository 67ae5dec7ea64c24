//! One slot of a program, and whether it holds a result or dress.

use std::sync::Arc;

use super::echoes::{ByCase, Reach, are_equal, counts_from, is_a_counter, is_an_echo};
use super::phrase::Phrase;
use super::script::{FEW, Script};
use super::shape::Shape;
use super::tally::{is_a_count, is_tally};
use super::value::{Likeness, Spelling, Value};
use super::words::Words;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// The script's values, always from the same places in it.
    Echo,
    Constant,
    /// 1, 2, 3 and so on, from the same start, or any count in a prompt.
    Counter,
    Result,
}

pub struct Slot {
    pub shape: u64,
    pub holds: Holds,
    /// It echoes the script, or counts its answers, together with the slots of a loop's other sentences.
    pub is_shared: bool,
    /// It is worked out, but only keeps count of the script. That accounts for it where it is no result.
    pub is_tally: bool,
    /// It holds one of the script's values in each case, such as the greatest.
    pub is_a_pick: bool,
    pub is_ever_zero: bool,
    /// It says what each row of a table is about, ahead of the row's values. It numbers them, or is the operand that all
    /// their written sums share: the first two numbers of `7 x 1 = 7`, `7 x 2 = 14` and `7 x 3 = 21`.
    pub heads_rows: bool,
    pub spelling: Spelling,
    /// The first clause that has it.
    pub phrase: Arc<Phrase>,
    /// The words there between it and its neighbours: those before it, and those after it.
    pub labels: [Words; 2],
    /// The key of the token just before it.
    pub lead: Option<u64>,
    /// The slots before and after it in its clause.
    pub neighbours: [Option<u64>; 2],
    /// Its values, by the number of each case that has any.
    pub lists: ByCase,
    /// The values that every clause has in it, if they are always the same, as in `Nota (0-10):`.
    pub(super) fixed: Option<Vec<Value>>,
}

impl Slot {
    pub fn is_a_list(&self) -> bool {
        self.lists.values().any(|list| list.len() > 1)
    }

    /// Whether it holds nothing but one of the `given` numbers.
    pub fn is_given(&self, given: &[f64]) -> bool {
        let values = || self.lists.values().flatten();
        let first = values().next().and_then(Value::number);
        first.is_some_and(|first| given.contains(&first)) && are_equal(values())
    }

    /// Works out what it holds, once it has all its values.
    pub(super) fn classify(&mut self, shape: &Shape, scripts: &[&Script]) {
        let lists = &self.lists;
        let is_alone = self.neighbours == [None; 2];
        // Beside another value, fixed numbers may be part of a result, as in `Fila 2: 1 2 3`.
        let is_a_message =
            (is_alone && !shape.words.is_empty()) || shape.may_ask || shape.follows_the_script;
        // A prompt that is asked again may name an answer, or count them: `Nota 2 de Ana:`, `Elemento [0][1]:`.
        let is_a_prompt = shape.may_ask && shape.repeats();
        let is_an_index = |(case, list): (&usize, &Vec<Value>)| {
            let turns = 0.0..=shape.counts[case] as f64;
            (list.iter()).all(|value| {
                value
                    .number()
                    .is_some_and(|own| own.fract() == 0.0 && turns.contains(&own))
            })
        };
        let reach = match (is_a_prompt, is_alone) {
            (true, _) => Reach::Any,
            (_, true) => Reach::Stretch,
            _ => Reach::Fixed,
        };
        self.holds = if self.is_shared || is_an_echo(lists, scripts, reach) {
            Holds::Echo
        } else if lists.len() == 1 && scripts.len() >= FEW {
            Holds::Result
        } else if (is_a_message && self.fixed.is_some())
            || are_equal(lists.values().flatten())
            || are_equal(lists.values())
        {
            Holds::Constant
        } else if is_a_counter(lists)
            || (is_a_prompt && (is_a_count(lists) || lists.iter().all(is_an_index)))
        {
            Holds::Counter
        } else {
            Holds::Result
        };
        self.is_tally = self.holds == Holds::Result && is_tally(lists, scripts);
        self.is_a_pick = (lists.iter())
            .all(|(&case, list)| matches!(&list[..], [one] if scripts[case].values.contains(one)));
        self.is_ever_zero = lists
            .values()
            .flatten()
            .any(|value| value.number() == Some(0.0));
        let is_an_operand = shape.words.make_a_sum()
            && !self.labels[0].has_mark("=")
            && !self.labels[0].has_mark(":");
        let heads = |list: &[Value]| counts_from(1.0, list) || (is_an_operand && are_equal(list));
        self.heads_rows = self.neighbours[1].is_some()
            && (lists.iter()).all(|(case, list)| {
                list.len() > 2 && list.len() == shape.counts[case] && heads(list)
            });
        self.spelling.respelt = match self.holds {
            Holds::Echo => Likeness::Same,
            Holds::Constant => Likeness::Doubtful,
            _ => Likeness::Different,
        };
    }
}
