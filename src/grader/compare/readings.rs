//! Learns from many cases at once: the key of an exercise, and the readings of a program.

use std::collections::HashMap;

use super::Expectation;
use super::results::{Answer, Key, Reading, Sample, Wordings};

/// How to read one program, under each of an exercise's comparisons that needs it, by the comparison's number.
#[derive(Default)]
pub struct Readings(HashMap<usize, Reading>);

/// The key that these goldens teach, if their results are read.
pub fn key_of<'a>(goldens: impl Iterator<Item = &'a Expectation>, wordings: Wordings) -> Key {
    let sample = |expected: &Expectation| {
        let (masks, prompts) = (
            &expected.comparison.masks,
            expected.questions.iter().flat_map(|own| &own.0),
        );
        Sample {
            script: expected.script.clone(),
            golden: masks.apply(&expected.golden).into(),
            prompts: prompts
                .map(|place| masks.apply(&expected.golden[place.clone()]).into())
                .collect(),
        }
    };
    Key::new(
        goldens
            .filter(|expected| expected.comparison.reads_results())
            .map(sample)
            .collect(),
        wordings,
    )
}

impl Readings {
    /// `outputs` are all that the program printed, each with its golden.
    pub fn learn<'a>(outputs: impl Iterator<Item = (&'a Expectation, &'a [u8])>) -> Self {
        let masked = |(expected, output): (&'a Expectation, &'a [u8])| {
            (
                expected,
                [&expected.golden[..], output].map(|text| expected.comparison.masks.apply(text)),
            )
        };
        let texts = Vec::from_iter(
            outputs
                .filter(|(expected, _)| expected.comparison.reads_results())
                .map(masked),
        );
        let answers = Vec::from_iter(texts.iter().map(|(expected, [golden, output])| Answer {
            script: &expected.script,
            golden,
            output,
        }));
        let mut readings = HashMap::new();
        for (Expectation { comparison, .. }, _) in &texts {
            readings
                .entry(comparison.number)
                .or_insert_with(|| comparison.key.read(&answers, comparison.strictness()));
        }
        Self(readings)
    }

    pub fn of(&self, expected: &Expectation) -> Option<&Reading> {
        self.0.get(&expected.comparison.number)
    }
}
