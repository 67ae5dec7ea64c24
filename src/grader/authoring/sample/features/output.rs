//! The features of what the reference prints.

use std::collections::BTreeSet;

use regex::bytes::regex;

use super::{FEW, Family, LOOKED_AT, Notes};
use crate::grader::authoring::sample::influence::result;
use crate::grader::model::Case;
use crate::grader::pattern::Number;

impl Notes {
    /// A line's kind is what is left of it without its numbers.
    pub(super) fn of_output(&mut self, case: &Case) {
        let numeral = regex!(r"-?[0-9]+(?:\.[0-9]+)?");
        let mut kinds = BTreeSet::new();
        for line in result(case).into_iter().rev().take(LOOKED_AT) {
            // A list of numbers is one kind at any length, and so is a run of prompts.
            let texts = numeral.split(line);
            let words = texts.flat_map(|text| text.split(u8::is_ascii_whitespace));
            let kind: BTreeSet<_> = words.collect();
            self.add(Family::Outputs, &kind);
            let numbers = numeral
                .find_iter(line)
                .take(FEW)
                .filter_map(|found| Number::parse(str::from_utf8(found.as_bytes()).ok()?));
            for (place, number) in numbers.enumerate() {
                let value = number.at(6);
                self.add(
                    Family::Outputs,
                    (&kind, place, value.signum(), value % 1_000_000 == 0),
                );
                self.add_with_merit(Family::Extremes, (&kind, place, "greatest"), value);
                self.add_with_merit(Family::Extremes, (&kind, place, "least"), -value);
            }
            kinds.insert(kind);
        }
        self.add(Family::Outputs, (kinds, case.status));
    }
}
