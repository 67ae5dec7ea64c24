//! What all of one program's outputs show together: which of its slots and shapes vary with the input.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::echoes::are_equal;
use super::holds::{Holds, Slot};
use super::output::{Clause, Item, Output};
use super::phrase::Phrase;
use super::rows::shared_echoes;
use super::script::{FEW, Script};
use super::shape::{Counts, MOST, Shape, count_in};
use super::value::Spelling;
use super::words::{SHORTEST, Words};
use crate::grader::compare::tokens::Token;

#[derive(Default)]
pub struct Habits {
    pub cases: usize,
    /// The words with which the first output ends.
    pub closing: Words,
    pub slots: BTreeMap<u64, Slot>,
    pub shapes: BTreeMap<u64, Shape>,
}

impl Habits {
    pub fn of(runs: &[(&Script, &Output)]) -> Self {
        let mut habits = Self {
            cases: runs.len(),
            ..Self::default()
        };
        for (case, (_, output)) in runs.iter().enumerate() {
            habits.add(case, output);
        }
        if let Some((_, output)) = runs.first()
            && let Some(last) = output.clauses.len().checked_sub(1)
        {
            habits.closing = output.words_of(last);
        }
        let scripts: Vec<_> = runs.iter().map(|&(script, _)| script).collect();
        let opening = opening(runs);
        let lengths: Vec<Counts> = (0..scripts.first().map_or(0, |first| first.answers.len()))
            .map(|which| {
                scripts
                    .iter()
                    .map(|own| own.answers[which])
                    .enumerate()
                    .collect()
            })
            .collect();
        for (id, shape) in &mut habits.shapes {
            shape.is_opening = opening.contains(id);
            shape.follows_the_script =
                (lengths.iter()).any(|length| are_in_step(&shape.counts, length, runs.len()));
        }
        if let Some(id) = habits.second_prompt(runs) {
            habits
                .shapes
                .entry(id)
                .and_modify(|shape| shape.may_ask = true);
        }
        let shared = shared_echoes(&habits.shapes, runs);
        for (id, slot) in &mut habits.slots {
            slot.is_shared = shared.contains(id);
            slot.classify(&habits.shapes[&slot.shape], &scripts);
        }
        habits
    }

    fn add(&mut self, case: usize, output: &Output) {
        for (number, clause) in output.clauses.iter().enumerate() {
            let shape = self.shapes.entry(clause.shape).or_insert_with(|| Shape {
                words: Words::of(output.fixed(clause.tokens.clone())),
                example: (case, number),
                counts: Counts::new(),
                may_ask: true,
                is_opening: false,
                follows_the_script: false,
            });
            shape.may_ask &= clause.may_ask;
            *shape.counts.entry(case).or_default() += 1;
        }
        for items in output.items.chunk_by(Item::shares_a_clause) {
            let clause = &output.clauses[items[0].clause];
            let phrase = LazyCell::new(|| Arc::new(Phrase::of(output, items[0].clause)));
            for (at, item) in items.iter().enumerate() {
                let slot = self.slots.entry(item.slot).or_insert_with(|| {
                    let is_other = |other: &&Item| other.slot != item.slot;
                    let neighbours = [
                        items[..at].iter().rfind(is_other),
                        items[at..].iter().find(is_other),
                    ];
                    let [start, end] = neighbours.map(|other| other.map(|other| other.token));
                    let sides = [
                        start.unwrap_or(clause.tokens.start)..item.token,
                        item.token..end.unwrap_or(clause.tokens.end),
                    ];
                    Slot {
                        shape: clause.shape,
                        holds: Holds::Result,
                        is_shared: false,
                        is_tally: false,
                        is_a_pick: false,
                        is_ever_zero: false,
                        heads_rows: false,
                        spelling: Spelling::default(),
                        phrase: Arc::clone(&phrase),
                        labels: sides.map(|side| Words::of(output.fixed(side))),
                        lead: output
                            .fixed(clause.tokens.start..item.token)
                            .last()
                            .map(Token::key),
                        neighbours: neighbours.map(|other| other.map(|other| other.slot)),
                        lists: BTreeMap::new(),
                        fixed: None,
                    }
                });
                slot.spelling.note(&item.value, item.decimals, item.indent);
            }
            for run in items.chunk_by(Item::is_beside) {
                let values: Vec<_> = run.iter().map(|item| item.value.clone()).collect();
                self.slots.entry(run[0].slot).and_modify(|slot| {
                    if slot.lists.is_empty() {
                        slot.fixed = Some(values.clone());
                    }
                    slot.fixed.take_if(|fixed| *fixed != values);
                    slot.lists.entry(case).or_default().extend(values);
                });
            }
        }
    }

    /// The shape that asks for each further answer in a program whose prompts have no mark, if no other prompt is repeated.
    /// It has no value, and two words of an earlier fixed text, the first among them: `Ingrese otro número` after `Ingrese un número`.
    fn second_prompt(&self, runs: &[(&Script, &Output)]) -> Option<u64> {
        let repeated = || {
            self.shapes
                .iter()
                .filter(|(_, shape)| self.is_said_each_turn(shape))
        };
        let asks_again = |(_, shape): &(&u64, &Shape)| {
            let (output, at) = (runs[shape.example.0].1, shape.example.1);
            let first_word = |clause: &Clause| output.tokens[clause.tokens.start].word();
            let is_its_model = |clause: &Clause| {
                let earlier = &self.shapes[&clause.shape];
                self.is_constant(earlier)
                    && !earlier.may_ask
                    && first_word(clause) == first_word(&output.clauses[at])
                    && shape.words.found_in(&earlier.words, SHORTEST).len() > 1
            };
            output.items_of(at).is_empty()
                && output.clauses[..at].iter().take(MOST).any(is_its_model)
        };
        let mut prompts = repeated().take(MOST).filter(asks_again);
        let (&id, _) = prompts.next().filter(|_| prompts.next().is_none())?;
        (!repeated().any(|(_, shape)| self.asks(shape))).then_some(id)
    }

    /// Whether `shape` is printed the same number of times wherever it is printed, and more than once.
    pub fn is_always_repeated(&self, shape: u64) -> bool {
        let counts = || self.shapes[&shape].counts.values();
        self.cases >= FEW && are_equal(counts()) && counts().all(|&count| count > 1)
    }

    /// Whether every case has `shape`, as often.
    pub fn is_constant(&self, shape: &Shape) -> bool {
        shape.is_constant(self.cases)
    }

    /// Whether `shape` is printed once more for each further answer.
    fn is_said_each_turn(&self, shape: &Shape) -> bool {
        shape.follows_the_script && !self.is_constant(shape)
    }

    /// Whether `shape` is a prompt, a title or a menu.
    pub fn asks(&self, shape: &Shape) -> bool {
        let is_always_said = shape.counts.len() == self.cases;
        let repeats = self.is_said_each_turn(shape);
        shape.is_opening
            || (shape.may_ask && (is_always_said || repeats))
            || (is_always_said && repeats)
    }

    /// The label of `slot`, which is one of `results`. The only result in a clause has all the clause's words.
    pub fn label(&self, slot: u64, results: &[u64]) -> Words {
        (self.slots[&slot].phrase).label(slot, |other| results.contains(&other))
    }
}

/// Whether two counts differ by the same number in each of so many `cases`.
pub fn are_in_step(one: &Counts, other: &Counts, cases: usize) -> bool {
    are_equal((0..cases).map(|case| count_in(one, case).wrapping_sub(count_in(other, case))))
}

/// The shapes with which all the outputs start, up to the last prompt among them. With few cases, up to the first.
fn opening(runs: &[(&Script, &Output)]) -> Vec<u64> {
    let Some((_, first)) = runs.first() else {
        return Vec::new();
    };
    let is_shared = |&at: &usize| {
        are_equal(
            runs.iter()
                .map(|(_, output)| output.clauses.get(at).map(|clause| clause.shape)),
        )
    };
    let mut prompts = (0..first.clauses.len())
        .take_while(is_shared)
        .filter(|&at| first.clauses[at].may_ask);
    let end = if runs.len() < FEW {
        prompts.next()
    } else {
        prompts.last()
    };
    first.clauses[..end.unwrap_or(0)]
        .iter()
        .map(|clause| clause.shape)
        .collect()
}
