//! A matcher and the filters before it. Each filter rewrites the two texts for the next, and only ever
//! forgives: what passes without it passes with it.

use std::sync::Arc;

use super::free::Alignment;
use super::numbers::Numbers;
use super::view::{View, through};
use super::{
    Cause, Expectation, Masks, Matcher, Mismatch, Questions, Repertoire, Tolerance, is_binary,
    order,
};

/// What the exit code has to do with passing.
#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExitCodeIs {
    #[default]
    Required,
    Ignored,
    /// A case passes if either its exit code or its output is right.
    Enough,
}

#[derive(Clone, Default)]
pub struct Comparison {
    pub matcher: Matcher,
    /// The matchers of `NAME.alt1.out` and the following goldens, where they have their own.
    pub later_matchers: Vec<Matcher>,
    pub exit_code: ExitCodeIs,
    pub masks: Masks,
    pub has_free_questions: bool,
    pub any_order: bool,
    /// How far a number may be from the golden's. With `None`, it must be spelt the same.
    pub tolerance: Option<Tolerance>,
    pub repertoire: Arc<Repertoire>,
    /// Within an exercise, two with the same number are the same.
    pub number: usize,
}

impl From<Matcher> for Comparison {
    fn from(matcher: Matcher) -> Self {
        Self {
            matcher,
            ..Self::default()
        }
    }
}

impl Comparison {
    /// `script` is all that the program is given, which it may repeat.
    pub fn expect(&self, golden: Vec<u8>, script: &[u8]) -> Expectation {
        let is_needed = self.has_free_questions || matches!(self.matcher, Matcher::Numbers);
        Expectation {
            golden,
            comparison: self.clone(),
            script: if is_needed { script.into() } else { Vec::new() },
            questions: None,
            as_saved: Vec::new(),
        }
    }

    /// The comparison for a case's golden of this number, from 0.
    pub fn for_golden(&self, number: u32) -> Self {
        let later = (number as usize).checked_sub(1);
        let own = later.and_then(|place| self.later_matchers.get(place));
        Self {
            matcher: own.unwrap_or(&self.matcher).clone(),
            ..self.clone()
        }
    }

    /// For a file that the program must leave. A text file is compared as the output is, but whole and with no
    /// questions. In any other file every byte counts.
    pub fn for_file(&self, golden: &[u8]) -> Self {
        if is_binary(golden) {
            return self.only_masks_and(Matcher::Exact);
        }
        Self {
            any_order: self.any_order,
            tolerance: self.tolerance,
            ..self.only_masks_and(self.matcher.for_stderr())
        }
    }

    /// A comparison by `matcher` that keeps only the masks of this one, as for stderr.
    pub fn only_masks_and(&self, matcher: Matcher) -> Self {
        Self {
            masks: self.masks.clone(),
            ..matcher.into()
        }
    }
}

/// A comparison at work on one case, once the masks are on.
#[derive(Clone, Copy)]
pub(super) struct Filters<'a> {
    pub comparison: &'a Comparison,
    pub script: &'a [u8],
    pub any_order: bool,
}

impl Filters<'_> {
    pub fn mismatch(
        self,
        golden: &[u8],
        questions: Option<&Questions>,
        actual: &[u8],
    ) -> Option<Mismatch> {
        let mut mismatch = self.apart_from_questions(golden, questions, actual)?;
        let lines = |text: &[u8]| {
            let lines = text.split(|&byte| byte == b'\n');
            lines.filter(|line| !line.trim_ascii().is_empty()).count()
        };
        let may_be_shuffled = !(mismatch.is_wording || self.any_order)
            && self.comparison.matcher.reads_all_text()
            && lines(golden) > 1
            && (questions.is_some() || lines(golden) == lines(actual));
        let unordered = Self {
            any_order: true,
            ..self
        };
        if may_be_shuffled
            && (unordered.apart_from_questions(golden, questions, actual))
                .is_none_or(|other| other.is_wording)
        {
            mismatch.difference.cause = Cause::Order;
        }
        Some(mismatch)
    }

    fn apart_from_questions(
        self,
        golden: &[u8],
        questions: Option<&Questions>,
        actual: &[u8],
    ) -> Option<Mismatch> {
        let whole = self.in_order(golden, actual)?;
        let Some(questions) = questions else {
            return Some(whole);
        };
        let compare = |golden: &[u8], actual: &[u8]| self.in_order(golden, actual);
        if !self.comparison.matcher.reads_all_text() {
            // The output's other text is free, but a question may hold a phrase or a number.
            let results = questions.cut_from(golden);
            through(&results, &View::whole(actual), compare)?;
            let without = |also_plain_ones| {
                let asked = questions.asked_in(golden, actual, also_plain_ones);
                through(&results, &asked.cut_from(actual), compare)
            };
            let (copied, all) = (without(false)?, without(true)?);
            return Some(if all.is_wording { all } else { copied });
        }
        let alignment = Alignment {
            golden,
            questions,
            script: self.script,
            tolerance: self.comparison.tolerance.unwrap_or_default(),
            repertoire: &self.comparison.repertoire,
        };
        let apart = alignment.mismatch(actual, self.any_order, &compare)?;
        Some(if whole.is_wording && !apart.is_wording {
            whole
        } else {
            apart
        })
    }

    fn in_order(self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let as_it_is = self.by_value(golden, actual)?;
        if !self.any_order {
            return Some(as_it_is);
        }
        let tolerance = self.comparison.tolerance.unwrap_or_default();
        let compare = |golden: &[u8], actual: &[u8]| self.by_value(golden, actual);
        let paired_within = |tolerance| {
            let arranged = order::arrange(&self.comparison.matcher, tolerance, golden, actual);
            through(&View::whole(golden), &arranged, compare)
        };
        let arranged = paired_within(tolerance)?;
        // Lines that are only near one another may have taken the places of equal ones.
        if tolerance != Tolerance::default() {
            paired_within(Tolerance::default())?;
        }
        Some(if as_it_is.is_wording {
            as_it_is
        } else {
            arranged
        })
    }

    fn by_value(self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let (matcher, tolerance) = (&self.comparison.matcher, self.comparison.tolerance);
        if let Matcher::Numbers = matcher {
            return Numbers::new(golden, self.script, self.comparison).mismatch(actual);
        }
        let as_spelt = matcher.mismatch(golden, actual)?;
        if tolerance.is_none() && as_spelt.is_wording {
            return Some(as_spelt);
        }
        let Some(respelt) = tolerance
            .unwrap_or_default()
            .respell(matcher, golden, actual)
        else {
            return Some(as_spelt);
        };
        let compare = |golden: &[u8], actual: &[u8]| matcher.mismatch(golden, actual);
        match through(&View::whole(golden), &respelt, compare) {
            None if tolerance.is_none() => Some(Mismatch {
                is_wording: true,
                difference: as_spelt.difference.because(Cause::NumberSpelling),
            }),
            by_value => by_value,
        }
    }
}
