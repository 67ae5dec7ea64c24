//! Accounts for all that an output has besides its results.

use std::collections::HashSet;
use std::ops::Range;

use super::{Comparing, Finding, line, whole};
use crate::grader::compare::results::habits::Holds;
use crate::grader::compare::results::output::{Item, Output};
use crate::grader::compare::results::reference::Sentence;
use crate::grader::compare::results::script::FEW;
use crate::grader::compare::results::value::{Likeness, Value};

/// What programming languages print for a value that is not there.
const NO_VALUE: [&str; 7] = ["none", "null", "nan", "inf", "infinity", "undefined", "nil"];

/// So many of the script's and the golden's values are searched for one that is only repeated.
const REPEATED: usize = 64;

impl Comparing<'_> {
    /// All else that varies must be an echo, a counter or a prompt.
    pub(super) fn in_the_rest(&self) -> Vec<Finding> {
        let (output, reading) = (&self.output, self.reading);
        let known = Vec::from_iter(
            self.script
                .values
                .iter()
                .chain(self.golden.items.iter().map(|item| &item.value)),
        );
        let exactly = HashSet::<&Value>::from_iter(known.iter().copied());
        // The answer is what a program says last, so only a value before that can be a step on the way.
        let last_value = output
            .items
            .iter()
            .rfind(|item| reading.lists.of_slot.contains_key(&item.slot));
        let last_sentence = output
            .clauses
            .iter()
            .rfind(|clause| reading.meanings.telling.contains(&clause.shape));
        let end = last_value
            .map(|item| item.token)
            .max(last_sentence.map(|clause| clause.tokens.end));
        let is_a_step =
            |item: &Item| reading.lists.steps.contains(&item.slot) && Some(item.token) < end;
        let (mut with_results, mut doubtful) = (HashSet::new(), Vec::new());
        for item in output.items.iter().filter(|item| self.counts(item)) {
            let slot = reading.habits.slots.get(&item.slot);
            let is_fixed = match slot.map(|slot| slot.holds) {
                Some(Holds::Result) => {
                    (slot.is_some_and(|slot| slot.is_tally) && !self.strictness.only_numbers)
                        || is_a_step(item)
                }
                // With few cases, a number after a result may be a second try at it.
                Some(Holds::Constant) => {
                    reading.habits.cases >= FEW
                        || with_results.is_empty()
                        || output.clauses[item.clause].may_ask
                        || (!with_results.contains(&item.clause)
                            && output.clauses[item.clause].has_words)
                        || item.value.number().is_none()
                }
                holds => holds.is_some(),
            };
            if reading.lists.of_slot.contains_key(&item.slot) {
                with_results.insert(item.clause);
            } else if !is_fixed
                && !exactly.contains(&item.value)
                && !known
                    .iter()
                    .take(REPEATED)
                    .any(|known| item.value.repeats(known, item.decimals))
            {
                doubtful.push(item.clause);
            }
        }
        let has_word = |output: &Output, tokens: Range<usize>, word: &str| {
            output.fixed(tokens).any(|token| token.word() == Some(word))
        };
        let absent = Vec::from_iter(
            NO_VALUE
                .into_iter()
                .filter(|word| !has_word(&self.golden, 0..self.golden.tokens.len(), word)),
        );
        let shapes =
            HashSet::<u64>::from_iter(self.golden.clauses.iter().map(|clause| clause.shape));
        let (mut findings, mut has_told) = (Vec::new(), false);
        for (at, clause) in output
            .clauses
            .iter()
            .enumerate()
            .filter(|_| !self.strictness.only_numbers)
        {
            // A title may speak of a verdict, but no farewell does.
            let is_telling =
                reading.meanings.telling.contains(&clause.shape) || with_results.contains(&at);
            let is_absent = |sentence: &Sentence| {
                !sentence.words.is_empty()
                    && !shapes.contains(&sentence.shapes[0])
                    && sentence.words.are_within(&self.output.words_of(at))
            };
            let shape = reading.habits.shapes.get(&clause.shape);
            let is_constant = shape.is_some_and(|shape| reading.habits.is_constant(shape));
            let gives_a_verdict = has_told
                && !is_telling
                && !clause.may_ask
                && is_constant
                && self.results.sentences.iter().any(is_absent);
            has_told |= is_telling;
            // A prompt may have such a word, as `distinto de null` does.
            let may_be_a_prompt =
                clause.may_ask || (is_constant && !has_told && clause.tokens.len() > 1);
            let lacks_a_value = !may_be_a_prompt
                && absent
                    .iter()
                    .any(|word| has_word(output, clause.tokens.clone(), word));
            if !self.wordings.is_empty()
                && self
                    .wordings
                    .forbids(&self.output.words_of(at), &line(output, at))
            {
                findings.push(Finding::wrong(None, Some(whole(at))));
            } else if lacks_a_value
                || gives_a_verdict
                || !(with_results.contains(&at) || self.is_explained(at))
            {
                doubtful.push(at);
            }
        }
        doubtful.dedup();
        findings.extend(
            doubtful
                .into_iter()
                .map(|clause| Finding::open(Likeness::Doubtful, None, clause)),
        );
        findings
    }
}
