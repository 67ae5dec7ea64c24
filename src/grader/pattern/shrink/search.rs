//! Tries one edit at a time, and keeps the best script so far.

use std::collections::HashSet;
use std::hash::BuildHasher;

use crate::grader::model::Result;
use crate::grader::pattern::choice::{Choice, Script, Step};

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Fails,
    Passes,
    /// Nothing more can be tried.
    Stop,
}

pub trait Trier {
    /// The script that `choices` make, if they make one of no more than `most_answers`.
    fn write(&mut self, choices: &[Choice], most_answers: usize) -> Result<Option<Script>>;

    fn verdict(&mut self, script: &Script) -> Result<Verdict>;
}

/// The work that one search may do, counted in choices copied: some 5,000 attempts on a short script.
const EFFORT: usize = 50_000_000;
/// What it costs to try a script, and each of its choices and answers.
const PER_ATTEMPT: usize = 10_000;
const PER_CHOICE: usize = 5;
const PER_ANSWER: usize = 150;

/// Fewer choices, then earlier alternatives, then values nearer to the simplest, and the simpler first.
fn rank(script: &Script) -> impl Ord + use<> {
    let steps = Vec::from_iter(script.steps.iter().map(|step| {
        let (value, simplest) = (step.choice.value, step.span.simplest());
        // A bound that depends on another value is not simple for being a bound.
        let distance = if step.span.form.is_number() {
            value.unsigned_abs()
        } else {
            value.abs_diff(simplest)
        };
        (step.choice.alternative, distance, value < simplest)
    }));
    let alternatives: usize = steps.iter().map(|step| step.0).sum();
    let distances = steps
        .iter()
        .fold(0, |sum: u128, step| sum.saturating_add(step.1));
    (script.answers, steps.len(), alternatives, distances, steps)
}

pub struct Search<'a> {
    pub best: Script,
    trier: &'a mut dyn Trier,
    /// Hashes of the scripts that were tried and did not fail.
    passing: HashSet<u64>,
    /// Hashes of the lists of choices that were tried.
    tried: HashSet<u64>,
    /// What is left of it.
    pub effort: usize,
    /// How many edits were kept.
    pub gains: usize,
}

impl<'a> Search<'a> {
    pub fn new(failing: Script, trier: &'a mut dyn Trier) -> Self {
        Self {
            best: failing,
            trier,
            passing: HashSet::new(),
            tried: HashSet::new(),
            effort: EFFORT,
            gains: 0,
        }
    }

    /// Tries an edit of the best script's choices, and keeps it if the result is smaller and still fails.
    pub fn attempt(&mut self, edit: impl FnOnce(&Script, &mut Vec<Choice>)) -> Result<bool> {
        if self.effort == 0 {
            return Ok(false);
        }
        let mut choices = self.best.choices();
        edit(&self.best, &mut choices);
        self.effort = self.effort.saturating_sub(self.best.steps.len());
        if !self.tried.insert(self.tried.hasher().hash_one(&choices)) {
            return Ok(false);
        }
        let cost = PER_ATTEMPT + PER_CHOICE * choices.len() + PER_ANSWER * self.best.answers;
        self.effort = self.effort.saturating_sub(cost);
        let script = self.trier.write(&choices, self.best.answers)?;
        let Some(script) = script.filter(|script| rank(script) < rank(&self.best)) else {
            return Ok(false);
        };
        let hash = self.passing.hasher().hash_one(&script.text);
        let verdict = match self.passing.contains(&hash) {
            true => Verdict::Passes,
            false => self.trier.verdict(&script)?,
        };
        match verdict {
            Verdict::Fails => (self.best, self.gains) = (script, self.gains + 1),
            Verdict::Passes => _ = self.passing.insert(hash),
            Verdict::Stop => self.effort = 0,
        }
        Ok(verdict == Verdict::Fails)
    }

    /// Changes the choices at `places`, of those that are still there.
    pub fn change(
        &mut self,
        places: &[usize],
        change: impl Fn(&Step, &mut Choice),
    ) -> Result<bool> {
        let changed = |&place: &usize| {
            let step = self.best.steps.get(place)?;
            let mut choice = step.choice;
            change(step, &mut choice);
            (choice != step.choice).then_some((place, choice))
        };
        let changes = Vec::from_iter(places.iter().filter_map(changed));
        Ok(!changes.is_empty()
            && self.attempt(|_, choices| {
                changes
                    .into_iter()
                    .for_each(|(place, choice)| choices[place] = choice)
            })?)
    }
}
