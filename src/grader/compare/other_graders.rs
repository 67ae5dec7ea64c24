//! Compares as other graders do: VPL, GitHub Classroom, and the default validator of programming contests.
//!
//! Each keeps its grader's own way to read a number, quirks and all, so that an imported exercise gives the same grades.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use bstr::ByteSlice;
use regex::bytes::regex;

use super::lexer::{first_unequal, is_blank, pieces, words_and_blanks};
use super::view::{View, through};
use super::whole::exact;
use super::{Cause, Difference, Mismatch, Tolerance};
use crate::grader::text::character_start;

/// Every byte, but for a final newline that the golden lacks.
pub fn whole(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    exact(golden, without_extra_newline(golden, actual))
}

/// The output must end with the golden, but for a final newline that the golden lacks.
pub fn ending(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let actual = without_extra_newline(golden, actual);
    let pairs = golden.iter().rev().zip(actual.iter().rev());
    let same = pairs.take_while(|(a, b)| a == b).count();
    let place = |text: &[u8]| character_start(text, text.len().saturating_sub(same + 1));
    let difference = || Difference::at(golden, place(golden), actual, place(actual));
    (same < golden.len()).then(|| difference().because(Cause::OtherEnding).into())
}

/// Every byte between the first and the last that are not blank.
pub fn trimmed(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let [golden, actual] = [golden, actual].map(|text| {
        let mut view = View::new(text);
        view.keep(core(text));
        view
    });
    through(&golden, &actual, exact)
}

/// The place of the text without the whitespace at its ends.
pub fn core(text: &[u8]) -> Range<usize> {
    let start = text.len() - text.trim_start_with(char::is_whitespace).len();
    start..start.max(text.trim_end_with(char::is_whitespace).len())
}

fn without_extra_newline<'a>(golden: &[u8], actual: &'a [u8]) -> &'a [u8] {
    let is_forgiven = golden.last().is_some_and(|&last| last != b'\n');
    (actual.strip_suffix(b"\n").filter(|_| is_forgiven)).unwrap_or(actual)
}

/// The golden, without the whitespace at its ends, may be anywhere in the output.
pub fn contains(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let core = core(golden);
    let wanted = &golden[core.clone()];
    let has = |length: usize| actual.contains_str(&wanted[..length]);
    if has(wanted.len()) {
        return None;
    }
    // The student is shown the first line that does not follow those before it.
    let breaks = Vec::from_iter(memchr::memchr_iter(b'\n', wanted));
    let found = &breaks[..breaks.partition_point(|&at| has(at))];
    let missing = core.start + found.last().map_or(0, |at| at + 1);
    let difference = Difference::at(golden, missing, actual, actual.len());
    Some(difference.because(Cause::MissingPhrase).into())
}

/// The golden's words must be the output's last ones, whatever the punctuation and the case of ASCII letters.
pub fn last_words(golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
    let is_letter = |byte: &u8| !byte.is_ascii() || byte.is_ascii_alphanumeric();
    let backwards = |text| {
        let words = pieces(text, move |one, next| is_letter(one) && is_letter(next));
        words.filter(move |(_, word)| is_letter(&word[0])).rev()
    };
    let (expected, found) = first_unequal(backwards(golden), backwards(actual), |own, other| {
        own.eq_ignore_ascii_case(other)
    })?;
    let difference = Difference::at(golden, expected?, actual, found.unwrap_or(0));
    Some(difference.because(Cause::OtherEnding).into())
}

/// A number as VPL reads it: `5.` is a decimal, a lone sign is 0, and `3-4` is no number.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Whole(i64),
    Decimal(f64),
}

impl Value {
    pub fn of(word: &[u8]) -> Option<Self> {
        let decimal = regex!(r"^([-+]\.|[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]*)?)$");
        let text = str::from_utf8(word).ok()?;
        let near = text.parse().unwrap_or(0.0_f64).clamp(f64::MIN, f64::MAX);
        if regex!("^([-+][0-9]*|[0-9]+)$").is_match(word) {
            return Some(Self::Whole(text.parse().unwrap_or(near as i64)));
        }
        decimal.is_match(word).then_some(Self::Decimal(near))
    }

    fn allows(self, found: Self) -> bool {
        const TOLERANCE: f64 = 0.0001;
        match (self, found) {
            (Self::Whole(_), _) => self == found,
            (Self::Decimal(_), Self::Whole(found)) => self.allows(Self::Decimal(found as f64)),
            (Self::Decimal(0.0), Self::Decimal(found)) => found.abs() < TOLERANCE,
            (Self::Decimal(own), Self::Decimal(found)) => ((own - found) / own).abs() < TOLERANCE,
        }
    }
}

/// Compares every number, as VPL does. If `only_last`, any numbers may come before the golden's.
pub fn values(golden: &[u8], actual: &[u8], only_last: bool) -> Option<Mismatch> {
    let [wanted, mut found] = [golden, actual].map(|text| -> Vec<_> {
        let words = regex!("[-+.0-9][-+.0-9eE]*").find_iter(text);
        words
            .filter_map(|word| Some((word.start(), Value::of(word.as_bytes())?)))
            .collect()
    });
    if only_last {
        found.drain(..found.len().saturating_sub(wanted.len()));
    }
    let has_more = found.len() > wanted.len();
    let offsets = first_unequal(wanted, found, |own, other| own.allows(*other))?;
    let cause = match offsets.1 {
        None => Cause::MissingNumber,
        Some(_) if has_more => Cause::ExtraNumber,
        Some(_) => Cause::Number,
    };
    let difference = Difference::at_tokens(offsets, golden, actual);
    Some(difference.because(cause).into())
}

/// The flags of the contests' default validator, which compares tokens.
#[derive(Clone, Copy, Default)]
pub struct Flags {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    tolerance: Option<Tolerance>,
}

impl Flags {
    pub fn parse(words: &[String]) -> Result<Self> {
        let (mut flags, mut words) = (Self::default(), words.iter());
        while let Some(flag) = words.next() {
            match &flag[..] {
                "case_sensitive" => flags.is_case_sensitive = true,
                "space_change_sensitive" => flags.is_space_sensitive = true,
                "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                    let limit = words.next().and_then(|word| number(word.as_bytes()));
                    let limit = (limit.filter(|&limit| limit >= 0.0))
                        .with_context(|| format!("{flag} needs a number from 0 up"))?;
                    let tolerance = flags.tolerance.get_or_insert_default();
                    if !flag.contains("relative") {
                        tolerance.absolute = limit;
                    }
                    if !flag.contains("absolute") {
                        tolerance.relative = limit;
                    }
                }
                _ => bail!("{flag} is no flag of the default validator"),
            }
        }
        Ok(flags)
    }

    pub fn mismatch(self, golden: &[u8], actual: &[u8]) -> Option<Mismatch> {
        let tokens = |text| {
            words_and_blanks(text)
                .filter(move |(_, piece)| self.is_space_sensitive || !is_blank(&piece[0]))
        };
        let offsets = first_unequal(tokens(golden), tokens(actual), |own, other| {
            self.allows(own, other)
        })?;
        Some(Mismatch::in_tokens(offsets, golden, actual))
    }

    fn allows(self, own: &[u8], other: &[u8]) -> bool {
        match self
            .tolerance
            .and_then(|limits| Some((limits, number(own)?)))
        {
            Some((Tolerance { absolute, relative }, own)) => number(other)
                .is_some_and(|other| (own - other).abs() <= absolute.max(relative * own.abs())),
            None if self.is_case_sensitive => own == other,
            None => own.eq_ignore_ascii_case(other),
        }
    }
}

fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}
