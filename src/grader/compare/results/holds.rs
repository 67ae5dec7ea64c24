//! One slot of a program, and whether it holds a result or dress.

use std::collections::HashSet;
use std::sync::Arc;

use super::echoes::{ByCase, counts_from, is_a_counter, is_an_echo};
use super::habits::Shape;
use super::phrase::Phrase;
use super::script::{FEW, Script};
use super::tally::{are_equal, is_tally};
use super::value::{Likeness, Spelling, Value};
use super::words::Words;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// The script's values, always from the same places in it.
    Echo,
    Constant,
    /// 1, 2, 3 and so on, from the same start.
    Counter,
    Result,
}

pub struct Slot {
    pub shape: u64,
    pub holds: Holds,
    /// It is worked out, but only keeps count of the script. That accounts for it where it is no result.
    pub is_tally: bool,
    /// It holds one of the script's values in each case, such as the greatest.
    pub is_a_pick: bool,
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

    /// Works out what it holds, once it has all its values. `is_shared` tells that it echoes the script together with other slots.
    pub(super) fn classify(&mut self, shape: &Shape, scripts: &[&Script], is_shared: bool) {
        let lists = &self.lists;
        let is_alone = self.neighbours == [None; 2];
        // Beside another value, fixed numbers may be part of a result, as in `Fila 2: 1 2 3`.
        let is_a_message =
            (is_alone && !shape.words.is_empty()) || shape.may_ask || shape.follows_the_script;
        let is_typed = || {
            lists.iter().all(|(&case, list)| {
                let typed: HashSet<_> = scripts[case].values.iter().collect();
                list.iter().all(|value| typed.contains(value))
            })
        };
        self.holds = if is_shared || is_an_echo(lists, scripts, !is_alone) {
            Holds::Echo
        } else if lists.len() == 1 && scripts.len() >= FEW {
            Holds::Result
        } else if (is_a_message && self.fixed.is_some())
            || are_equal(lists.values().flatten())
            || are_equal(lists.values())
        {
            Holds::Constant
        } else if is_a_counter(lists) {
            Holds::Counter
        } else {
            Holds::Result
        };
        self.is_tally = self.holds == Holds::Result && is_tally(lists, scripts);
        // A prompt that is asked again may name any answer, or count them: `Nota 2 de Ana:`.
        if self.holds == Holds::Result
            && shape.may_ask
            && shape.repeats()
            && (self.is_tally || is_typed())
        {
            self.holds = Holds::Echo;
        }
        self.is_a_pick = !self.is_a_list() && is_typed();
        let heads = |list: &[Value]| {
            counts_from(1.0, list) || (shape.words.has_mark("=") && are_equal(list))
        };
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
