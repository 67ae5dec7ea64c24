//! The answer key of an exercise: what its goldens teach, and what the teacher has ruled.

use std::sync::OnceLock;

use super::holds::Holds;
use super::output::Item;
use super::reading::{Answer, Reading};
use super::reference::{Results, Sample};
use super::script::Script;
use super::shape::Shape;
use super::value::Strictness;
use super::verdict::Comparing;
use super::wordings::Wordings;
use crate::grader::digest::hash;

/// Nothing is worked out until it is needed.
#[derive(Default)]
pub struct Key {
    samples: Vec<Sample>,
    given: Vec<f64>,
    wordings: Wordings,
    results: OnceLock<Results>,
    own_reading: OnceLock<Reading>,
}

impl Key {
    pub fn new(mut samples: Vec<Sample>, given: Vec<f64>, wordings: Wordings) -> Self {
        samples.sort();
        samples.dedup();
        Self {
            samples,
            given,
            wordings,
            ..Self::default()
        }
    }

    fn results(&self) -> &Results {
        self.results
            .get_or_init(|| Results::of(&self.samples, &self.given))
    }

    /// Learns how to read the program that gave these `answers`.
    pub fn read(&self, answers: &[Answer], strictness: Strictness) -> Reading {
        Reading::learn(self.results(), answers, strictness)
    }

    /// The reading of the reference itself, which also fits its mutants.
    pub fn own_reading(&self) -> &Reading {
        self.own_reading.get_or_init(|| {
            let answers = self
                .samples
                .iter()
                .map(|Sample { script, golden, .. }| Answer {
                    script,
                    golden,
                    output: golden,
                });
            self.read(&Vec::from_iter(answers), Strictness::default())
        })
    }

    pub fn compare<'a>(
        &'a self,
        reading: &'a Reading,
        strictness: Strictness,
        answer: Answer<'a>,
    ) -> Comparing<'a> {
        Comparing::new(self.results(), &self.wordings, reading, strictness, answer)
    }

    /// Whether the goldens hold anything but prompts.
    pub fn has_results(&self) -> bool {
        let results = self.results();
        !results.roles.is_empty() || !results.sentences.is_empty() || results.turn.is_some()
    }

    /// Whether nothing varies but how often the reference asks.
    pub fn counts_turns(&self) -> bool {
        self.results().turn.is_some()
    }

    pub fn is_too_varied(&self) -> bool {
        self.results().are_too_many()
    }

    pub fn knows_prompts(&self) -> bool {
        self.samples.iter().any(|sample| !sample.prompts.is_empty())
    }

    /// A hash of the results in `golden`, or `None` if it has a clause that no golden of the exercise has.
    pub fn results_in(&self, script: &[u8], golden: &[u8]) -> Option<u64> {
        let results = self.results();
        let golden = results.style.cut(&Script::new(script), golden);
        let shapes = golden.clauses.iter().map(|clause| clause.shape);
        let values = golden
            .items
            .iter()
            .filter(|item| results.roles.contains(&item.slot))
            .map(|item| &item.value);
        let is_known = shapes
            .clone()
            .all(|shape| results.habits.shapes.contains_key(&shape));
        (is_known && !results.are_too_many()).then(|| {
            hash((
                Vec::from_iter(shapes.filter(|&shape| results.tells(shape))),
                Vec::from_iter(values),
                results.turn.map(|turn| golden.count_of(turn)),
            ))
        })
    }

    /// The distinct texts that are taken for prompts, titles and other dress.
    pub fn dress(&self) -> Vec<String> {
        self.texts(|id, shape| !self.results().tells(id) && !shape.words.is_empty())
    }

    /// The distinct texts that are taken for results, with `…` for their values.
    pub fn required(&self) -> Vec<String> {
        self.texts(|id, _| self.results().tells(id))
    }

    /// The texts of the shapes that pass `test`, in the order of the goldens.
    fn texts(&self, test: impl Fn(u64, &Shape) -> bool) -> Vec<String> {
        let results = self.results();
        let shapes = results.habits.shapes.iter();
        let shapes = shapes.filter(|&(&id, shape)| test(id, shape));
        let mut examples = Vec::from_iter(shapes.map(|(_, shape)| shape.example));
        examples.sort();
        let text = |(case, clause): (usize, usize)| {
            let Sample { script, golden, .. } = &self.samples[case];
            let output = results.style.cut(&Script::new(script), golden);
            let is_fixed = |item: &Item| {
                results.habits.slots[&item.slot].holds == Holds::Constant
                    && !results.roles.contains(&item.slot)
            };
            if output.items_of(clause).iter().all(is_fixed) {
                String::from_utf8_lossy(&golden[output.clauses[clause].place.clone()]).into()
            } else {
                output.template(output.quotable(clause), golden)
            }
        };
        examples.into_iter().map(text).collect()
    }
}
