//! One right output, and how near to it a program must come.

use std::borrow::Cow;

use super::comparison::Filters;
use super::number::{self, Commas, Number};
use super::{Comparison, Matcher, Mismatch, Phrases, Questions, binary, numbers};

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
        let (questions, mut done) = (self.questions.iter().flat_map(Questions::places), 0);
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
            && numbers::are_lacking(&self.comparison.masks.apply(&self.results()))
    }

    /// The most decimals of any number in the golden, if it has one outside what is likely to be a question.
    pub fn decimals(&self) -> Option<usize> {
        let results = match self.questions {
            Some(_) => self.results(),
            None => Questions::guess(&self.golden)
                .cut_from(&self.golden)
                .text
                .into(),
        };
        let found = number::numbers(&results, Commas::of(&results));
        let decimals = |number: &Number| {
            let text = String::from_utf8_lossy(&results[number.place.clone()]);
            let (digits, power) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
            let last = digits.bytes().rev();
            let written = last.take_while(|byte| number.has_fraction && byte.is_ascii_digit());
            (written.count()).saturating_add_signed(-power.parse::<isize>().unwrap_or(0))
        };
        found.iter().map(decimals).max()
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
            && self.questions.is_none()
            && self.as_saved.is_empty();
        match matcher {
            Matcher::Exact if is_plain => masks.equate(&self.golden, actual),
            _ => self.mismatch(actual).is_none(),
        }
    }

    /// Says where and how `actual` fails, or `None` if it passes. The offsets are those of the texts before they were masked.
    pub fn mismatch(&self, actual: &[u8]) -> Option<Mismatch> {
        if self.is_exactly(actual) {
            return None;
        }
        let filters = Filters {
            comparison: &self.comparison,
            script: &self.script,
            any_order: self.comparison.any_order,
        };
        let mut mismatch = filters.mismatch(&self.golden, self.questions.as_ref(), actual)?;
        let masks = &self.comparison.masks;
        let masked = masks.apply(actual);
        if !masks.is_empty() {
            let golden = masks.mask(self.golden.clone());
            let questions = self.questions.as_ref().map(|own| own.seen_in(&golden));
            mismatch = filters.mismatch(golden.text(), questions.as_ref(), &masked)?;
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
