//! Compares the lists of values.

use std::collections::{BTreeMap, HashSet};

use super::{Comparing, Finding, place};
use crate::grader::compare::results::holds::Holds;
use crate::grader::compare::results::output::{Item, Output};
use crate::grader::compare::results::value::{Likeness, Value};
use crate::grader::compare::results::words::TELLING;
use crate::grader::compare::results::{brackets, equation};

impl Comparing<'_> {
    pub(super) fn in_values(&self) -> Vec<Finding> {
        let (lists, mut by_list) = (
            &self.reading.lists,
            BTreeMap::<usize, [Vec<&Item>; 2]>::new(),
        );
        for (side, (output, list_of)) in [
            (&self.golden, &lists.of_role),
            (&self.output, &lists.of_slot),
        ]
        .into_iter()
        .enumerate()
        {
            for item in output.items.iter().filter(|item| self.counts(item)) {
                if let Some(&list) = list_of.get(&item.slot) {
                    by_list.entry(list).or_default()[side].push(item);
                }
            }
        }
        let mut findings = Vec::new();
        for [mut expected, mut found] in by_list.into_values() {
            let is_said_again = |again: &[&Item]| {
                again.len() == expected.len()
                    && again.iter().zip(&found).all(|(again, first)| {
                        again.value == first.value && self.is_always_repeated(again.clause)
                    })
            };
            let is_one_clause = expected
                .first()
                .is_some_and(|first| first.clause == expected[expected.len() - 1].clause);
            if is_one_clause
                && found
                    .chunk_by(|one, next| one.clause == next.clause)
                    .all(is_said_again)
            {
                found.truncate(expected.len());
            }
            findings.extend(self.set_aside_lead_in(&expected, &mut found));
            if self.strictness.any_order {
                let has_rows = expected
                    .windows(2)
                    .any(|pair| pair[0].clause != pair[1].clause)
                    && expected
                        .windows(2)
                        .any(|pair| pair[0].clause == pair[1].clause);
                [expected, found] = [expected, found].map(|items| sorted(&items, has_rows));
            }
            findings.extend(
                expected
                    .iter()
                    .zip(&found)
                    .filter_map(|(expected, found)| self.in_value(expected, found)),
            );
            let (missing, extra) = (expected.get(found.len()), found.get(expected.len()));
            if let Some(item) = missing
                && let Some(said) = self.stand_in_for(item, found.is_empty())
            {
                if !self.tells_a_tie(said) {
                    findings.push(Finding::open(Likeness::Doubtful, Some(item.clause), said));
                }
            } else if expected.is_empty()
                && let Some(zero) = self.zero_for_nothing()
            {
                findings.push(Finding::open(Likeness::Doubtful, None, zero.clause));
            } else if missing.or(extra).is_some() {
                let instead = || {
                    missing
                        .filter(|_| found.is_empty())
                        .and_then(|item| self.stray_like(item))
                };
                findings.push(Finding::wrong(
                    missing.map(|item| place(item)),
                    extra.copied().or_else(instead).map(place),
                ));
            }
        }
        findings
    }

    /// The last number that the program works out and that the golden has nowhere, if `expected` is a number too.
    /// A sentence whose value is always wrong is paired with nothing, and yet is what the student wrote for it.
    fn stray_like(&self, expected: &Item) -> Option<&Item> {
        expected.value.number()?;
        let in_golden =
            HashSet::<&Value>::from_iter(self.golden.items.iter().map(|item| &item.value));
        self.output.items.iter().rfind(|item| {
            let slot = self.reading.habits.slots.get(&item.slot);
            item.value.number().is_some()
                && slot.is_some_and(|slot| slot.holds == Holds::Result)
                && !self.is_result(item)
                && !in_golden.contains(&item.value)
        })
    }

    /// Whether `found` has no words on its line, and the line above names another result and not the `expected` one.
    fn is_under_another_label(&self, expected: &Item, found: &Item) -> bool {
        let is_bare = !self.output.clauses[found.clause].has_words;
        let Some(above) = found
            .clause
            .checked_sub(1)
            .filter(|_| is_bare && !self.strictness.only_numbers)
        else {
            return false;
        };
        let (above, results) = (self.output.words_of(above), self.results);
        let named = |role: u64| {
            let label = results.habits.label(role, &results.roles);
            label.found_in(&above, TELLING)
        };
        let mut links = self.reading.lists.links.iter();
        let own = named(expected.slot);
        links.any(|link| link.slot == found.slot && own.are_fewer_than(&named(link.role)))
    }

    pub(super) fn in_value(&self, expected: &Item, found: &Item) -> Option<Finding> {
        let mut links = self.reading.lists.links.iter();
        let link = links.find(|link| (link.role, link.slot) == (expected.slot, found.slot));
        let own = link.map_or(self.reading.habits.slots[&found.slot].spelling, |link| {
            link.spelling
        });
        let golden = self.results.habits.slots[&expected.slot].spelling;
        let mut likeness = self
            .strictness
            .likeness((&expected.value, golden), (&found.value, own));
        let is_nested = self.golden.depths[expected.token].max(self.output.depths[found.token]) > 1;
        let ends = |output: &Output, item: &Item| {
            brackets::ends(&output.tokens, &output.depths, item.token)
        };
        let is_misplaced = differ(golden.indent(expected.indent), own.indent(found.indent))
            || (is_nested
                && !self.strictness.any_order
                && differ(ends(&self.golden, expected), ends(&self.output, found)));
        if is_misplaced && likeness == Likeness::Same {
            likeness = Likeness::Doubtful;
        }
        let truth = |output: &Output, item: &Item| {
            equation::truth(&output.tokens[output.clauses[item.clause].tokens.start..=item.token])
        };
        let is_true = truth(&self.output, found);
        let mut label = link.map_or(Likeness::Same, |link| link.label);
        let opens_its_clause = self
            .output
            .items_of(found.clause)
            .iter()
            .find(|item| self.is_result(item))
            .is_some_and(|first| first.token == found.token);
        if label == Likeness::Same
            && opens_its_clause
            && is_true != Some(true)
            && !self.strictness.only_numbers
            && self.have_other_subjects(expected.clause, found.clause)
        {
            label = Likeness::Doubtful;
        }
        if label == Likeness::Same && self.is_under_another_label(expected, found) {
            label = Likeness::Doubtful;
        }
        if likeness == Likeness::Different {
            Some(Finding::wrong(Some(place(expected)), Some(place(found))))
        } else if is_true == Some(false) && truth(&self.golden, expected) != Some(false) {
            Some(Finding::open(
                Likeness::Different,
                Some(expected.clause),
                found.clause,
            ))
        } else if label != Likeness::Same {
            Some(Finding {
                slots: Some([expected.slot, found.slot]),
                ..Finding::open(label, Some(expected.clause), found.clause)
            })
        } else {
            let doubt = Finding {
                is_open: found.value.number().is_none(),
                ..Finding::open(likeness, Some(expected.clause), found.clause)
            };
            (likeness == Likeness::Doubtful).then_some(doubt)
        }
    }
}

/// Whether both are known, and are not equal.
fn differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.zip(other).is_some_and(|(one, other)| one != other)
}

/// Sorts `items` by value. If they form rows, each clause stays together.
fn sorted<'a>(items: &[&'a Item], has_rows: bool) -> Vec<&'a Item> {
    let mut rows =
        Vec::from_iter(items.chunk_by(|one, next| has_rows && one.clause == next.clause));
    rows.sort_by(|one, other| {
        let mut orders = one
            .iter()
            .zip(*other)
            .map(|(one, other)| one.value.order(&other.value));
        orders
            .find(|order| order.is_ne())
            .unwrap_or(one.len().cmp(&other.len()))
    });
    rows.concat()
}
