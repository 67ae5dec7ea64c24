//! Hands out the cases, and settles their trials in the order in which they would have run one by one.
//!
//! What is skipped depends only on that [`order`]: a case at the time limit skips the rest of its rule, and
//! a program that must be stopped in each of its first few cases skips everything.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::Results;
use super::order::{self, FIRST_FEW};
use crate::grader::grading::explain::wrong_answer;
use crate::grader::grading::score::score;
use crate::grader::grading::{Failure, Trial};
use crate::grader::model::{Case, Credit, Outcome, Rule};

/// Failures are kept for this many rules, so that memory is bounded when thousands fail.
const RULES_EXPLAINED: usize = 50;

pub struct Scheduler<'a> {
    /// Each case as it is run, with the number of its rule and its place there.
    cases: Vec<(usize, usize, &'a Case)>,
    rules: &'a [Rule],
    /// The cases that are not yet handed out, and those that are running.
    open: BTreeSet<usize>,
    running: BTreeSet<usize>,

    /// Trials that came in before an earlier one; none for a case that was not run.
    waiting: BTreeMap<usize, Option<Trial>>,
    /// By rule, the cases known to have reached the time limit.
    timed_out: BTreeMap<usize, BTreeSet<usize>>,
    /// The outcome of each settled case, in the order of running.
    outcomes: Vec<Outcome>,
    /// The settled cases that had to be stopped, and those that ended by themselves.
    stopped: Tally,
    ended: Tally,
    results: Results,
}

#[derive(Default)]
struct Tally {
    cases: usize,
    time: Duration,
}

impl<'a> Scheduler<'a> {
    pub fn new(rules: &'a [Rule]) -> Self {
        let cases = order::of(rules);
        Self {
            open: (0..cases.len()).collect(),
            running: BTreeSet::new(),
            cases,
            rules,

            waiting: BTreeMap::new(),
            timed_out: BTreeMap::new(),
            outcomes: Vec::new(),
            stopped: Tally::default(),
            ended: Tally::default(),
            results: Results::default(),
        }
    }

    /// The next case that is not already known to be skipped, after its index here.
    pub fn next(&mut self) -> Option<(usize, &'a Case)> {
        loop {
            let index = self
                .first_of_an_idle_rule()
                .or(self.open.first().copied())?;
            self.open.remove(&index);
            if !self.is_skipped(index) {
                self.running.insert(index);
                return Some((index, self.cases[index].2));
            }
            self.record(index, None);
        }
    }

    /// After a hang, picks a case of a rule that no worker is in: a second hang there would only be skipped.
    fn first_of_an_idle_rule(&self) -> Option<usize> {
        let rule_of = |index: &usize| self.cases[*index].0;
        let is_idle = |index: &&usize| {
            self.running
                .iter()
                .all(|busy| rule_of(busy) != rule_of(index))
        };
        if self.timed_out.is_empty() {
            return None;
        }
        self.open.iter().find(is_idle).copied()
    }

    fn is_skipped(&self, index: usize) -> bool {
        let rule = self.cases[index].0;
        let earlier = self
            .timed_out
            .get(&rule)
            .map_or(0, |cases| cases.range(..index).count());
        // With partial credit the later cases still count, so it takes a few hangs to give them up.
        self.results.gave_up
            || earlier
                >= if self.rules[rule].credit == Credit::Cases {
                    FIRST_FEW
                } else {
                    1
                }
    }

    pub fn record(&mut self, index: usize, trial: Option<Trial>) {
        if trial
            .as_ref()
            .is_some_and(|trial| trial.outcome == Outcome::TimeLimit)
        {
            self.timed_out
                .entry(self.cases[index].0)
                .or_default()
                .insert(index);
        }
        self.running.remove(&index);
        self.waiting.insert(index, trial);
        while let Some(trial) = self.waiting.remove(&self.outcomes.len()) {
            self.settle(trial);
        }
    }

    /// Takes the result of the first case that has none yet.
    fn settle(&mut self, trial: Option<Trial>) {
        let index = self.outcomes.len();
        let Some(mut trial) = trial.filter(|_| !self.is_skipped(index)) else {
            return self.outcomes.push(Outcome::Skipped);
        };
        let ((number, _, case), results) = (self.cases[index], &mut self.results);
        self.outcomes.push(trial.outcome);
        let rewording = trial.rewording.take().filter(|_| !case.is_hidden);
        results.rewording = results.rewording.take().or(rewording);
        let answer = wrong_answer(&trial).map(|answer| (case.name.clone(), answer));
        results.answers.extend(answer);
        results.crashes += usize::from(trial.has_crashed);
        results.reads_after_finishing |= trial.reads_after_finishing;
        let tally = if trial.outcome.is_limit() {
            &mut self.stopped
        } else {
            results.slowest = results.slowest.max(trial.time);
            &mut self.ended
        };
        tally.cases += 1;
        tally.time += trial.time.wall;
        results.gave_up = self.stopped.cases == FIRST_FEW && self.ended.cases == 0;

        let failures = if case.is_hidden {
            &mut results.hidden_failures
        } else {
            &mut results.failures
        };
        let is_worse = |kept: &Failure| {
            (trial.outcome, case.input.by_size()) < (kept.trial.outcome, kept.case.input.by_size())
        };
        if trial.outcome.is_fault() && failures.get(&number).is_none_or(is_worse) {
            let case = case.clone();
            failures.insert(number, Failure { case, trial });
        }
        if failures.len() > RULES_EXPLAINED {
            failures.pop_last();
        }
    }

    /// Cases that the deadline cut off are skipped.
    pub fn close(mut self, wording_credit: f64) -> Results {
        let mut cut_off = Vec::new();
        for index in self.outcomes.len()..self.cases.len() {
            let trial = self.waiting.remove(&index).flatten();
            cut_off.extend((trial.is_none() && !self.is_skipped(index)).then_some(index));
            self.settle(trial);
        }
        let outcomes = self.in_exercise_order();
        for &index in &cut_off {
            self.outcomes[index] = Outcome::Passed;
        }
        let earned = |outcomes: &[Outcome]| {
            let scores = score(self.rules, outcomes, |_| Outcome::Passed, wording_credit);
            Vec::from_iter(scores.iter().map(|rule| rule.earned))
        };
        let could_earn_more = earned(&self.in_exercise_order()) != earned(&outcomes);
        Results {
            gave_up: self.results.gave_up && outcomes.contains(&Outcome::Skipped),
            ran_out_of_time: !cut_off.is_empty(),
            is_undecided: could_earn_more && !self.keeps_hitting_limits(),
            outcomes,
            ..self.results
        }
    }

    /// The time went on runs that had to be stopped, so more of it would not have helped.
    fn keeps_hitting_limits(&self) -> bool {
        let Self { stopped, ended, .. } = self;
        let is_a_habit = stopped.cases > usize::from(ended.cases > 0);
        is_a_habit && stopped.time >= ended.time
    }

    fn in_exercise_order(&self) -> Vec<Outcome> {
        let places = self.cases.iter().map(|&(number, place, _)| (number, place));
        let sorted = BTreeMap::from_iter(places.zip(self.outcomes.iter().copied()));
        sorted.into_values().collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grader::model::{RuleKind, Time};

    const RULE_SIZE: usize = 3;

    fn rules(count: usize) -> Vec<Rule> {
        let rule = |_| Rule::new("", RuleKind::Cases(vec![Case::default(); RULE_SIZE]));
        (0..count).map(rule).collect()
    }

    /// The two sentences at the top, for one case at a time. `truth` is in the order of running.
    fn one_by_one(rules: &[Rule], truth: &[Outcome]) -> Vec<Outcome> {
        let mut seen = vec![Outcome::Skipped; truth.len()];
        for ((number, place, _), &outcome) in order::of(rules).into_iter().zip(truth) {
            let run: Vec<_> = seen.iter().filter(|&&o| o != Outcome::Skipped).collect();
            let gave_up = run.len() == FIRST_FEW && run.iter().all(|o| o.is_limit());
            let own = &mut seen[number * RULE_SIZE..][..RULE_SIZE];
            if !gave_up && !own.contains(&Outcome::TimeLimit) {
                own[place] = outcome;
            }
        }
        seen
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn outcomes_do_not_depend_on_jobs_or_on_who_finishes_first(
            truth in prop::collection::vec(
                prop::sample::select(&[Outcome::Passed, Outcome::WrongAnswer, Outcome::TimeLimit, Outcome::OutputLimit]),
                5 * RULE_SIZE,
            ),
            jobs in 1..8_usize,
            finishers in prop::collection::vec(0..8_usize, 5 * RULE_SIZE),
        ) {
            let rules = rules(5);
            let (mut scheduler, mut running) = (Scheduler::new(&rules), Vec::new());
            for finisher in finishers {
                while running.len() < jobs && let Some((index, ..)) = scheduler.next() {
                    running.push(index);
                }
                if !running.is_empty() {
                    let index = running.remove(finisher % running.len());
                    let trial = Trial { outcome: truth[index], ..Trial::passed(Time::default()) };
                    scheduler.record(index, Some(trial));
                }
            }
            prop_assert_eq!(scheduler.close(80.0).outcomes, one_by_one(&rules, &truth));
        }
    }
}
