//! Accounts for all that an output has besides its results.

use std::collections::HashSet;

use super::{Comparing, Finding, line, place, whole};
use crate::grader::compare::results::holds::Holds;
use crate::grader::compare::results::output::Item;
use crate::grader::compare::results::script::FEW;
use crate::grader::compare::results::value::{Likeness, Value};
use crate::grader::compare::results::words::{TELLING, Words};

/// What programming languages print for a value that is not there.
const NO_VALUE: [&str; 7] = ["none", "null", "nan", "inf", "infinity", "undefined", "nil"];

/// So many of the script's and the golden's values are searched for one that is only repeated.
const REPEATED: usize = 64;

/// So many tokens between a result and a later number are searched for a word that says what that number is.
const LABEL: usize = 16;

impl Comparing<'_> {
    /// All else that varies must be an echo, a counter or a prompt.
    pub(super) fn in_the_rest(&self) -> Vec<Finding> {
        let doubt = |clause| Finding::open(Likeness::Doubtful, None, clause);
        let last_value = self.output.items.iter().rfind(|item| self.is_result(item));
        let steps = self.steps(last_value);
        // Beside a result, only the value is to spare.
        let stray = self.stray_values(last_value, &steps).into_iter();
        let mut findings = Vec::from_iter(stray.map(|item| Finding {
            found: Some(if self.tells(item.clause) {
                place(item)
            } else {
                whole(item.clause)
            }),
            ..doubt(item.clause)
        }));
        if !self.strictness.only_numbers {
            findings.extend(self.with_stray_words(&steps).into_iter().map(doubt));
            // A doubt may be about a value, and not its words. To reject `Suma: …` on every turn must not fail one that comes once.
            let is_forbidden = |&at: &usize| {
                !self.wordings.is_empty()
                    && !self.holds_a_result(at)
                    && (self.wordings).forbids(&self.output.words_of(at), &line(&self.output, at))
            };
            let forbidden = (0..self.output.clauses.len()).filter(is_forbidden);
            findings.extend(forbidden.map(|at| Finding::wrong(None, Some(whole(at)))));
        }
        findings
    }

    /// The tokens of the values that are steps on the way. The answer is what a program says last, so they come before that.
    fn steps(&self, last_value: Option<&Item>) -> HashSet<usize> {
        let (output, reading) = (&self.output, self.reading);
        let mut clauses = output.clauses.iter();
        let last_sentence = clauses.rfind(|own| reading.meanings.telling.contains(&own.shape));
        let end = (last_value.map(|item| item.token)).max(last_sentence.map(|own| own.tokens.end));
        let steps = output
            .items
            .iter()
            .filter(|item| reading.lists.steps.contains(&item.slot));
        steps
            .map(|item| item.token)
            .filter(|&at| Some(at) < end)
            .collect()
    }

    /// The values that nothing accounts for, but only the first of each clause.
    fn stray_values(&self, last_value: Option<&Item>, steps: &HashSet<usize>) -> Vec<&Item> {
        let (output, reading) = (&self.output, self.reading);
        let in_golden = self.golden.items.iter().map(|item| &item.value);
        let known: Vec<_> = self.script.values.iter().chain(in_golden).collect();
        let exactly: HashSet<&Value> = known.iter().copied().collect();
        let is_known = |item: &Item| {
            let mut first = known.iter().take(REPEATED);
            exactly.contains(&item.value) || first.any(|own| item.value.repeats(own, item.decimals))
        };
        let is_in_the_dress = |item: &Item| {
            let mut first = self.golden.items.iter().take(REPEATED);
            item.value.number().is_none()
                || first
                    .any(|own| own.value == item.value && !self.results.roles.contains(&own.slot))
        };
        let (mut stray, mut seen) = (Vec::new(), HashSet::new());
        let others = output.items.iter().filter(|item| !self.is_result(item));
        for item in others.filter(|item| self.counts(item)) {
            let slot = reading.habits.slots.get(&item.slot);
            let is_stray = match slot.map(|slot| (slot.holds, slot.is_tally)) {
                Some((Holds::Echo | Holds::Counter, _)) => false,
                // The first such number of a clause speaks for the others.
                Some((Holds::Constant, _)) => last_value.is_some_and(|last| {
                    last.token < item.token
                        && !is_in_the_dress(item)
                        && seen.insert(item.clause)
                        && self.may_amend(last, item)
                }),
                Some((Holds::Result, true)) if !self.strictness.only_numbers => false,
                _ => !steps.contains(&item.token) && !is_known(item),
            };
            if is_stray {
                stray.push(item);
            }
        }
        stray.dedup_by_key(|item| item.clause);
        stray
    }

    /// Whether the number `fixed`, which never varies, may be a second try at the `result` before it. It may if it has that
    /// result's label. With few cases, where no number varies, it also may if no word says what else it is, as in `28 o 29`.
    fn may_amend(&self, result: &Item, fixed: &Item) -> bool {
        let (output, habits) = (&self.output, &self.reading.habits);
        let clause = &output.clauses[fixed.clause];
        if clause.may_ask || habits.asks(&habits.shapes[&clause.shape]) {
            return false;
        }
        let is_few = habits.cases < FEW;
        if fixed.clause == result.clause {
            let between = Words::of(output.fixed(result.token..fixed.token).take(LABEL));
            return is_few && between.longest() < TELLING;
        }
        let mut links = self.reading.lists.links.iter();
        let has_its_label = links
            .find(|link| link.slot == result.slot)
            .is_some_and(|link| {
                let label = self.results.habits.label(link.role, &self.results.roles);
                let named = |at: usize| label.found_in(&output.words_of(at), TELLING);
                named(result.clause).are_fewer_than(&named(fixed.clause))
            });
        !self.tells(fixed.clause) && (has_its_label || (is_few && !clause.has_words))
    }

    /// The clauses that are no result, and yet vary, give a second verdict or show that a value is missing.
    fn with_stray_words(&self, steps: &HashSet<usize>) -> Vec<usize> {
        let (output, golden, habits) = (&self.output, &self.golden, &self.reading.habits);
        let in_golden = |word: &str| {
            self.script.words.contains(word)
                || golden.tokens.iter().any(|own| own.word() == Some(word))
        };
        let no_value: Vec<_> = NO_VALUE.into_iter().filter(|own| !in_golden(own)).collect();
        let shapes: HashSet<u64> = golden.clauses.iter().map(|own| own.shape).collect();
        let unsaid: Vec<_> = (self.results.sentences.iter())
            .filter(|own| !own.words.is_empty() && !shapes.contains(&own.shapes[0]))
            .collect();
        let (mut stray, mut has_told) = (Vec::new(), false);
        for (at, clause) in output.clauses.iter().enumerate() {
            let is_telling = self.tells(at);
            let shape = habits.shapes.get(&clause.shape);
            let is_constant = shape.is_some_and(|shape| habits.is_constant(shape));
            let has_a_step = clause.tokens.clone().any(|at| steps.contains(&at));
            // A title may speak of a verdict, but no farewell or step does.
            let gives_a_verdict = (has_a_step || (has_told && is_constant))
                && !is_telling
                && !clause.may_ask
                && (unsaid.iter()).any(|own| own.words.are_within(&output.words_of(at)));
            has_told |= is_telling;
            // A prompt may have such a word, as `distinto de null` does.
            let may_be_a_prompt =
                clause.may_ask || (is_constant && !has_told && clause.tokens.len() > 1);
            let mut words = output.tokens[clause.tokens.clone()].iter();
            let lacks_a_value = !may_be_a_prompt
                && words.any(|own| own.word().is_some_and(|word| no_value.contains(&word)));
            let is_accounted_for =
                is_telling || has_a_step || self.is_explained(at) || self.tells_a_tie(at);
            if lacks_a_value || gives_a_verdict || !is_accounted_for {
                stray.push(at);
            }
        }
        stray
    }
}
