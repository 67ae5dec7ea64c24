//! Finds the sentence that a program says in place of a value, and the 0 that it says in place of a sentence. Each is a doubt, except in a tie.

use std::collections::HashSet;

use super::Comparing;
use crate::grader::compare::results::holds::Holds;
use crate::grader::compare::results::output::Item;
use crate::grader::compare::results::reference::Results;
use crate::grader::compare::results::script::FEW;
use crate::grader::compare::results::words::{TELLING, Words};

/// A program with more answers than this gives them no names of their own.
const MOST_NAMED: usize = 5;

impl Comparing<'_> {
    /// Whether the clause `at` may tell a tie. If the exercise is to pick among the script's values and they are all the same,
    /// there is nothing to work out, so `Son iguales` says as much as `El mayor es 5`. `El primero es mayor` does not.
    pub(super) fn tells_a_tie(&self, at: usize) -> bool {
        let Results {
            habits,
            roles,
            sentences,
            ..
        } = self.results;
        let is_told = |role: &u64| {
            let slot = &habits.slots[role];
            slot.is_a_pick
                && slot.holds == Holds::Result
                && habits.shapes[&slot.shape]
                    .words
                    .longest_shared(&self.output.words_of(at))
                    < TELLING
        };
        self.script.is_a_tie
            && habits.cases >= FEW
            && sentences.is_empty()
            && !roles.is_empty()
            && roles.iter().all(is_told)
    }

    /// The clause that may say in words what the `missing` value says. `has_none` tells that its list has no value at all.
    pub(super) fn stand_in_for(&self, missing: &Item, has_none: bool) -> Option<usize> {
        let (reference, own) = (&self.results.habits, &self.reading.habits);
        let mut clauses = 0..self.output.clauses.len();
        // A number that only one golden has may be part of a message, such as the 10 of `from 0 to 10`.
        if reference.cases >= FEW && reference.slots[&missing.slot].lists.len() == 1 {
            return clauses.last();
        }
        if !has_none {
            return None;
        }
        // A sentence can stand for a value only if it leaves no choice, as `No hay` does for 0.
        let (typed, in_words) = (&self.script.values, &self.reading.lists.in_words);
        let is_a_tie = self.script.is_a_tie && typed[0] == missing.value;
        let is_no_result = |item: &Item| {
            let slot = own.slots.get(&item.slot);
            slot.is_some_and(|slot| slot.holds != Holds::Result) || typed.contains(&item.value)
        };
        clauses.rfind(|&at| {
            let clause = &self.output.clauses[at];
            clause.has_words
                && !clause.may_ask
                && !self.tells(at)
                && own
                    .shapes
                    .get(&clause.shape)
                    .is_none_or(|shape| shape.counts.len() < own.cases)
                && self.output.items_of(at).iter().all(is_no_result)
                && (is_a_tie
                    || in_words.contains(&(clause.shape, missing.slot))
                    || self.points_at(at, missing))
        })
    }

    /// A result of 0 for which the golden has no value at all. `Horas extra: 0` may say what the reference leaves unsaid, and
    /// `Aparece 0 veces` what it says in words. That is not so where 0 can be a real result, as a quotient or a position can.
    pub(super) fn zero_for_nothing(&self) -> Option<&Item> {
        let lists = &self.reading.lists;
        let in_golden = self
            .golden
            .items
            .iter()
            .filter_map(|item| lists.of_role.get(&item.slot));
        let in_golden: HashSet<_> = in_golden.collect();
        let mut surplus = (self.output.items.iter()).filter(|item| {
            lists
                .of_slot
                .get(&item.slot)
                .is_some_and(|list| !in_golden.contains(list))
        });
        let only = surplus.next().filter(|_| surplus.next().is_none())?;
        let mut roles = lists
            .of_role
            .iter()
            .filter(|&(_, list)| *list == lists.of_slot[&only.slot]);
        let is_a_real_result = roles.any(|(role, _)| self.results.habits.slots[role].is_ever_zero);
        let is_labelled = self.output.clauses[only.clause].has_words;
        (only.value.number() == Some(0.0)
            && !is_a_real_result
            && is_labelled
            && !self.strictness.is_strict())
        .then_some(only)
    }

    /// Whether the clause `at` has the label of the `missing` value, and names an answer with that value as its prompt did:
    /// `El segundo es mayor que el primero`, after `Primer número:` and `Segundo número:`. The first answer that it names counts.
    fn points_at(&self, at: usize, missing: &Item) -> bool {
        let (output, typed) = (&self.output, &self.script.values);
        let Some(first) = at
            .checked_sub(typed.len())
            .filter(|_| typed.len() <= MOST_NAMED)
        else {
            return false;
        };
        let prompts: Vec<_> = (first..at).map(|own| output.words_of(own)).collect();
        let named = output
            .fixed(output.clauses[at].tokens.clone())
            .find_map(|token| {
                let word = Words::of([token].into_iter());
                let mut having =
                    (0..typed.len()).filter(|&own| word.longest_shared(&prompts[own]) > 0);
                having.next().filter(|_| having.next().is_none())
            });
        let label = self.results.habits.label(missing.slot, &self.results.roles);
        let are_alike = prompts
            .windows(2)
            .all(|two| two[0].nearness(&two[1]) >= 0.5);
        are_alike
            && named.is_some_and(|answer| typed[answer] == missing.value)
            && label.without(&prompts).longest_shared(&output.words_of(at)) >= TELLING
    }
}
