//! One right output, and how near to it a program must come.

use super::results::{Answer, Reading};
use super::{Comparison, Matcher, Mismatch, Phrases, Questions, binary, by_results, filters};
use crate::grader::digest::hash;

#[derive(Clone)]
pub struct Expectation {
    pub golden: Vec<u8>,
    pub comparison: Comparison,
    /// What the program is given, if the comparison has a use for it.
    pub(super) script: Vec<u8>,
    /// None if the golden is compared whole.
    pub questions: Option<Questions>,
    /// The golden as its file has it, where that differs. To print that is right too.
    pub as_saved: Vec<Vec<u8>>,
}

impl Comparison {
    /// `script` is all that the program is given, which it may repeat.
    pub fn expect(&self, golden: Vec<u8>, script: &[u8]) -> Expectation {
        Expectation {
            golden,
            comparison: self.clone(),
            script: if self.reads_results() {
                script.into()
            } else {
                Vec::new()
            },
            questions: None,
            as_saved: Vec::new(),
        }
    }
}

impl Matcher {
    pub fn expect(&self, golden: Vec<u8>) -> Expectation {
        Comparison::from(self.clone()).expect(golden, b"")
    }
}

impl Expectation {
    /// The phrases, if all other text is free.
    pub fn phrases(&self) -> Option<&Phrases> {
        self.comparison.matcher.phrases()
    }

    /// The stretches of the golden before, between and after its questions.
    fn stretches(&self) -> Vec<&[u8]> {
        let (mut stretches, mut done) = (Vec::new(), 0);
        for question in self.questions.iter().flat_map(|own| &own.0) {
            stretches.push(&self.golden[done..question.start]);
            done = question.end;
        }
        stretches.push(&self.golden[done..]);
        stretches
    }

    /// The golden, masked and without its questions. A question that follows a result in its line leaves the line ended.
    fn results(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for stretch in self.stretches() {
            if text.last().is_some_and(|&last| last != b'\n') {
                text.push(b'\n');
            }
            text.extend(stretch);
        }
        self.comparison.masks.apply(&text).into()
    }

    /// What is compared of the golden: its phrases, or else its lines without their questions.
    pub fn parts(&self) -> Vec<&[u8]> {
        if let Some(phrases) = self.phrases() {
            return phrases.texts(&self.golden);
        }
        let stretches = self.stretches().into_iter();
        let lines = stretches.flat_map(|text| text.split(|&byte| byte == b'\n'));
        lines.collect()
    }

    /// Whether the comparison is by phrases and the golden has none, so that nearly any output passes.
    pub fn lacks_phrases(&self) -> bool {
        self.phrases()
            .is_some_and(|phrases| phrases.texts(&self.results()).is_empty())
    }

    /// Only numbers count, and the golden has none.
    pub fn lacks_numbers(&self) -> bool {
        matches!(self.comparison.matcher, Matcher::Numbers)
            && !self.results().iter().any(u8::is_ascii_digit)
    }

    /// A hash that two goldens share if one output would pass both.
    pub fn gist(&self) -> u64 {
        let (comparison, golden) = (&self.comparison, self.comparison.masks.apply(&self.golden));
        match self.phrases() {
            Some(phrases) => hash(phrases.texts(&golden)),
            None => comparison
                .reads_results()
                .then(|| comparison.key.results_in(&self.script, &golden))
                .flatten()
                .unwrap_or(hash(&golden)),
        }
    }

    pub fn is_exactly(&self, actual: &[u8]) -> bool {
        self.golden == actual && !self.comparison.matcher.takes_an_expression()
    }

    /// Whether `actual` passes. Where every byte counts, this is far cheaper than finding out what is wrong with it.
    pub fn accepts(&self, actual: &[u8]) -> bool {
        let own = &self.comparison;
        let has_filters = own.any_order || own.tolerance.is_some() || own.has_free_questions;
        if matches!(own.matcher, Matcher::Exact) && !has_filters && self.as_saved.is_empty() {
            return own.masks.equate(&self.golden, actual);
        }
        self.mismatch(actual).is_none()
    }

    /// Says where and how `actual` fails, or `None` if it passes. The offsets are those of the texts before they were masked.
    pub fn mismatch(&self, actual: &[u8]) -> Option<Mismatch> {
        self.mismatch_under(None, actual)
    }

    /// As [`Self::mismatch`], for a program whose `reading` has been learned.
    pub fn mismatch_under(&self, reading: Option<&Reading>, actual: &[u8]) -> Option<Mismatch> {
        if self.is_exactly(actual) {
            return None;
        }
        let (comparison, masks) = (&self.comparison, &self.comparison.masks);
        let (golden, masked) = (masks.apply(&self.golden), masks.apply(actual));
        let mut mismatch = if comparison.reads_results() {
            let answer = Answer {
                script: &self.script,
                golden: &golden,
                output: &masked,
            };
            by_results::mismatch(comparison, reading, answer)?
        } else {
            // The output's other text is free already, but a question of the golden may hold a phrase.
            if self.questions.is_some() {
                filters::mismatch(comparison, &self.results(), &masked)?;
            }
            if !masks.is_empty() {
                filters::mismatch(comparison, &self.golden, actual)?;
            }
            filters::mismatch(comparison, &golden, &masked)?
        };
        if !masks.is_empty() {
            let spots = &mut mismatch.difference;
            spots.expected.offset = masks.unmasked_offset(&self.golden, spots.expected.offset);
            spots.actual.offset = masks.unmasked_offset(actual, spots.actual.offset);
        }
        // In another encoding the phrases are not all found, and their absence must not pass.
        let whole = self.comparison.matcher.for_stderr();
        let is_printed = |saved: &Vec<u8>| whole.mismatch(&masks.apply(saved), &masked).is_none();
        if self.as_saved.iter().any(is_printed) {
            return None;
        }
        if binary::is_binary(&self.golden) && self.comparison.matcher.reads_all_text() {
            return Some(binary::mismatch(&self.golden, actual));
        }
        Some(mismatch)
    }
}
