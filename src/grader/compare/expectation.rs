//! One right output, and how near to it a program must come.

use std::borrow::Cow;

use super::number::{Commas, numbers};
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

    /// The golden without its questions.
    pub fn results(&self) -> Cow<'_, [u8]> {
        match &self.questions {
            Some(questions) => questions.cut_from(&self.golden).text.into(),
            None => (&self.golden).into(),
        }
    }

    /// The golden's lines, or the parts of them that are not questions.
    pub fn lines(&self) -> Vec<&[u8]> {
        let (questions, mut done) = (self.questions.iter().flat_map(|own| &own.0), 0);
        let end = self.golden.len()..self.golden.len();
        let between = questions.chain([&end]).map(|question| {
            &self.golden[std::mem::replace(&mut done, question.end)..question.start]
        });
        between
            .flat_map(|text| text.split(|&byte| byte == b'\n'))
            .collect()
    }

    /// Whether the comparison is by phrases and the golden has none, so that nearly any output passes.
    pub fn lacks_phrases(&self) -> bool {
        self.phrases().is_some_and(|phrases| {
            let results = self.results();
            let masked = self.comparison.masks.apply(&results);
            phrases.find(&masked).next().is_none()
        })
    }

    /// Only numbers count, and the golden has none.
    pub fn lacks_numbers(&self) -> bool {
        matches!(self.comparison.matcher, Matcher::Numbers)
            && numbers(
                &self.comparison.masks.apply(&self.results()),
                Commas::Separate,
            )
            .is_empty()
    }

    /// A hash that two goldens share if one output would pass both.
    pub fn gist(&self) -> u64 {
        let (comparison, golden) = (&self.comparison, self.comparison.masks.apply(&self.golden));
        match self.phrases() {
            Some(phrases) => hash(Vec::from_iter(
                phrases.find(&golden).map(|place| &golden[place]),
            )),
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
        let Comparison {
            matcher,
            masks,
            tolerance,
            any_order,
            ..
        } = &self.comparison;
        let is_plain = !any_order
            && tolerance.is_none()
            && !self.comparison.has_free_questions
            && self.as_saved.is_empty();
        match matcher {
            Matcher::Exact if is_plain => masks.equate(&self.golden, actual),
            _ => self.mismatch(actual).is_none(),
        }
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
        let comparison = &self.comparison;
        let compare = |golden: &[u8], output: &[u8]| match comparison.reads_results() {
            true => by_results::mismatch(
                comparison,
                reading,
                Answer {
                    script: &self.script,
                    golden,
                    output,
                },
            ),
            false => filters::mismatch(comparison, golden, output),
        };
        let masks = &comparison.masks;
        let masked = masks.apply(actual);
        if let Some(questions) = self
            .questions
            .as_ref()
            .filter(|_| !comparison.reads_results())
        {
            // The output's other text is free already, but a question of the golden may hold a phrase.
            let results = masks
                .apply(&questions.cut_from(&self.golden).text)
                .into_owned();
            compare(&results, &masked)?;
        }
        if !masks.is_empty() && !comparison.reads_results() {
            compare(&self.golden, actual)?;
        }
        let mut mismatch = compare(&masks.apply(&self.golden), &masked)?;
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
