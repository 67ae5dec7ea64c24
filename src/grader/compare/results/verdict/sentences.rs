//! Compares which sentences are said.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use super::{Comparing, Finding, whole};
use crate::grader::compare::results::habits::Habits;
use crate::grader::compare::results::holds::Holds;
use crate::grader::compare::results::output::{Item, Output};
use crate::grader::compare::results::reference::Sentence;
use crate::grader::compare::results::rows::WIDEST;
use crate::grader::compare::results::value::{Likeness, Value};

impl Comparing<'_> {
    pub(super) fn in_sentences(&self) -> Vec<Finding> {
        let (sentences, mut findings) = (&self.results.sentences, Vec::new());
        let (mut expected, mut found) = (Vec::new(), Vec::new());
        for (at, clause) in self.golden.clauses.iter().enumerate() {
            expected.extend(
                sentences
                    .iter()
                    .position(|sentence| sentence.shapes[0] == clause.shape)
                    .map(|number| (number, at)),
            );
        }
        for (at, clause) in self.output.clauses.iter().enumerate() {
            let meanings = self
                .reading
                .meanings
                .all
                .iter()
                .filter(|meaning| meaning.shape == clause.shape);
            found.extend(meanings.map(|meaning| (meaning.sentence, at, meaning.words)));
        }
        // Sentences that are said once may come in any order. Those of a loop keep theirs.
        let rank = |number: usize| {
            let repeats = !self.strictness.any_order
                && sentences[number].counts.values().any(|&count| count > 1)
                && !sentences[number].is_constant;
            if repeats { 0 } else { number + 1 }
        };
        let mut by_rank = BTreeMap::<usize, (Vec<_>, Vec<_>)>::new();
        expected
            .into_iter()
            .for_each(|one| by_rank.entry(rank(one.0)).or_default().0.push(one));
        found
            .into_iter()
            .for_each(|one| by_rank.entry(rank(one.0)).or_default().1.push(one));
        let (mut missing, mut extra) = (None, None);
        for (expected, mut found) in by_rank.into_values() {
            if expected.len() == 1 && !sentences[expected[0].0].is_constant {
                found.dedup_by(|again, first| {
                    again.0 == first.0 && self.is_always_repeated(again.1)
                });
            }
            let same = expected
                .iter()
                .zip(&found)
                .take_while(|(one, other)| one.0 == other.0)
                .count();
            for (&(_, meant), &(_, said, words)) in expected[..same].iter().zip(&found) {
                let words = if words == Likeness::Same
                    && (self.have_other_constants(meant, said)
                        || self.have_other_subjects(meant, said))
                {
                    Likeness::Doubtful
                } else {
                    words
                };
                findings.extend(
                    (words != Likeness::Same).then(|| Finding::open(words, Some(meant), said)),
                );
            }
            match (expected.get(same), self.output.clauses.len().checked_sub(1)) {
                // It may be no more than a heading or, with so few cases that it never varies, a farewell.
                (Some(&(number, meant)), Some(last))
                    if sentences[number].goes_with_a_value
                        || (sentences[number].is_constant && self.results.has_varying()) =>
                {
                    findings.push(Finding::open(Likeness::Doubtful, Some(meant), last))
                }
                (meant, _) => missing = missing.or(meant.map(|one| one.1)),
            }
            extra = extra.or(found.get(same).map(|one| one.1));
        }
        let count = || {
            let slot = self
                .reading
                .meanings
                .count
                .filter(|_| !self.strictness.is_strict())?;
            self.output.items.iter().find(|item| item.slot == slot)
        };
        if missing.is_some()
            && extra.is_none()
            && let Some(value) = self.zero_for_nothing().or_else(count)
        {
            findings.push(Finding::open(Likeness::Doubtful, missing, value.clause));
        } else if missing.or(extra).is_some() {
            let instead = || (0..self.output.clauses.len()).rfind(|&at| !self.is_explained(at));
            findings.push(Finding::wrong(
                missing.map(whole),
                extra.or_else(instead).map(whole),
            ));
        }
        findings
    }

    /// Compares how often the program asks with how often the reference prints its prompt `turn`.
    pub(super) fn in_turns(&self, turn: u64) -> Vec<Finding> {
        let last = |output: &Output, shape: u64| {
            (output.clauses.iter()).rposition(|clause| clause.shape == shape)
        };
        let meant = last(&self.golden, turn);
        let Some(turns) = &self.reading.turns else {
            // Nothing shows how far such a program has read.
            return vec![if self.output.clauses.is_empty() {
                Finding::wrong(meant.map(whole), None)
            } else {
                Finding::open(Likeness::Doubtful, meant, 0)
            }];
        };
        // The reference's last sentence need not be said, but a program that says it on each turn has it inside its loop.
        let is_the_closing = |sentence: &Sentence| {
            sentence.is_constant && sentence.words.are(&self.results.habits.closing)
        };
        let mut closings = (0..self.output.clauses.len())
            .filter(|&at| self.output.words_of(at).are(&self.results.habits.closing));
        if self.results.sentences.iter().any(is_the_closing)
            && let (Some(early), Some(_)) = (closings.next(), closings.next())
        {
            return vec![Finding::wrong(None, Some(whole(early)))];
        }
        let said = last(&self.output, turns.shape);
        match turns
            .in_output(&self.output)
            .cmp(&self.golden.count_of(turn))
        {
            Ordering::Equal => Vec::new(),
            Ordering::Greater if said.is_some() => vec![Finding::wrong(None, said.map(whole))],
            _ => vec![Finding::wrong(meant.map(whole), None)],
        }
    }

    /// Whether two clauses are about different things. They may repeat the script differently in the same words, as
    /// `7 es mayor que 1` and `1 es mayor que 7` do, or have another count in a row, as `3! = 6` and `2! = 6` do.
    pub(super) fn have_other_subjects(&self, meant: usize, said: usize) -> bool {
        let (expected, found) = (self.golden.items_of(meant), self.output.items_of(said));
        let slot = |item: &Item| self.results.habits.slots.get(&item.slot);
        let is_echo = |item: &Item| slot(item).is_some_and(|slot| slot.holds == Holds::Echo);
        let is_a_lost_count = |item: &Item| {
            slot(item).is_some_and(|slot| slot.holds == Holds::Counter || slot.heads_rows)
                && found.iter().all(|own| own.value != item.value)
        };
        if expected.len() == found.len()
            && expected.len() <= WIDEST
            && expected.iter().any(is_a_lost_count)
        {
            return true;
        }
        // A row of a loop need not say which answer it is about. If it seems to, that must be the answer or its number.
        let own_slot = |item: &Item| self.reading.habits.slots.get(&item.slot);
        let is_loose = |item: &Item| {
            !self.is_result(item) && own_slot(item).is_none_or(|slot| slot.holds != Holds::Constant)
        };
        let is_about = |subject: &Item| {
            (found.iter().take(WIDEST)).any(|own| {
                own.value == subject.value
                    || own_slot(own)
                        .is_some_and(|slot| slot.is_shared || slot.holds == Holds::Counter)
            })
        };
        let subject = expected
            .iter()
            .take(WIDEST)
            .find(|item| slot(item).is_some_and(|slot| slot.is_shared));
        if subject.is_some_and(|subject| !is_about(subject))
            && found.iter().take(WIDEST).any(is_loose)
        {
            return true;
        }
        // Where only marks tell the sentences apart, as in `sol` and `luna!`, the echo is all that they say.
        let sentences = &self.results.sentences;
        if sentences.len() > 1
            && sentences
                .iter()
                .all(|sentence| sentence.words.are(&sentences[0].words))
        {
            let mut found = found.iter();
            return !expected
                .iter()
                .filter(|item| is_echo(item))
                .all(|one| found.any(|other| other.value.echoes(&one.value)));
        }
        let words = self.golden.words_of(meant);
        // A written sum may have its given number on either side of the sign.
        let is_given = |item: &Item| {
            !words.has_mark("=")
                && slot(item).is_some_and(|slot| slot.is_given(&self.results.given))
        };
        let is_alike = words.are(&self.output.words_of(said)) && expected.len() == found.len();
        is_alike
            && expected.iter().zip(found).any(|(one, other)| {
                (is_echo(one) || is_given(one))
                    && !other.value.repeats(&one.value, other.decimals)
                    && !one.value.repeats(&other.value, one.decimals)
            })
    }

    /// Whether each of two sentences has a fixed number that the other lacks, as `Paga 100` and `Paga 150` do.
    pub(super) fn have_other_constants(&self, meant: usize, said: usize) -> bool {
        let constants = |output: &'_ Output, habits: &Habits, clause: usize| {
            let own = output.items_of(clause).iter();
            let fixed = own.filter(|item| {
                item.value.number().is_some()
                    && habits
                        .slots
                        .get(&item.slot)
                        .is_some_and(|slot| slot.holds == Holds::Constant)
            });
            HashSet::<Value>::from_iter(fixed.map(|item| item.value.clone()))
        };
        let (one, other) = (
            constants(&self.golden, &self.results.habits, meant),
            constants(&self.output, &self.reading.habits, said),
        );
        !one.is_subset(&other) && !other.is_subset(&one)
    }
}
