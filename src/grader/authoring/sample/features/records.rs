//! The features of one or two records, such as students, whose fields are the holes of a pattern.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::{FEW, Family, Notes};
use crate::grader::pattern::{Form, Script, Span, Step};

impl Notes {
    /// The fields at that end are told apart by the words that go with them, by how many records have them,
    /// and by what comes before: the first record is not like one that follows a refusal.
    pub(super) fn of_corners(&mut self, script: &Script, sites: &[Vec<Step>]) {
        let is_uniform = |steps: &&Vec<Step>| {
            steps.len() <= 2 && steps.iter().all(|step| step.choice == steps[0].choice)
        };
        for end in [|span: Span| span.low, |span: Span| span.high] {
            let is_at_the_end = |steps: &&Vec<Step>| {
                steps[0].is_quantity() && steps[0].choice.value == end(steps[0].span)
            };
            let fields = Vec::from_iter(sites.iter().filter(is_uniform).filter(is_at_the_end));
            for pair in fields
                .windows(2)
                .take(FEW)
                .filter(|pair| pair[0].len() == pair[1].len())
            {
                let ends = [pair[0][0].choice, pair[1][0].choice];
                let before = script
                    .steps
                    .iter()
                    .take_while(|step| step.choice != ends[0]);
                let is_first = BTreeSet::from_iter(before.clone().map(|step| step.choice.site))
                    .len()
                    == before.count();
                let shape = (ends, pair[0].len(), is_first || pair[0].len() > 1);
                let words = sites
                    .iter()
                    .filter(is_uniform)
                    .filter(|steps| steps[0].span.form == Form::Word);
                for word in words.map(|steps| Some(steps[0].choice)).chain([None]) {
                    let holes = ends.into_iter().chain(word).map(|choice| choice.site);
                    self.add_about(holes, Family::Corners, (shape, word));
                }
            }
        }
    }

    /// Two fields that each differ by the least or the most that they can, or not at all, and which way
    /// each other field goes. That is where a wrong rule for ranking records shows.
    pub(super) fn of_contrasts(&mut self, sites: &[Vec<Step>]) {
        let fields = sites
            .iter()
            .filter_map(|steps| <&[Step; 2]>::try_from(&steps[..]).ok());
        let fields = Vec::from_iter(
            fields
                .take(2 * FEW)
                .map(|pair| (pair[0].choice.site, contrast(pair))),
        );
        let sharp = Vec::from_iter(
            fields
                .iter()
                .filter(|(_, (_, sharpness))| sharpness.is_some()),
        );
        for (at, first) in sharp.iter().enumerate() {
            for second in &sharp[at + 1..] {
                self.add_about([first.0, second.0], Family::Contrasts, (first, second));
                for (site, (way, _)) in fields
                    .iter()
                    .filter(|field| ![first, second].contains(&field))
                {
                    self.add_about(
                        [first.0, second.0, *site],
                        Family::Contrasts,
                        (first, second, site, way),
                    );
                }
            }
        }
    }
}

/// Which way a field goes from one record to the next, and what is sharp about that, if anything.
fn contrast([first, second]: &[Step; 2]) -> (Ordering, Option<&'static str>) {
    let order = |step: &Step| (step.choice.alternative, step.choice.value);
    let (span, values) = (first.span, [first.choice.value, second.choice.value]);
    let sharpness = match values.map(|value| (value == span.low, value == span.high)) {
        _ if !first.is_quantity() || first.choice.alternative != second.choice.alternative => None,
        [(true, _), (true, _)] => Some("both low"),
        [(_, true), (_, true)] => Some("both high"),
        [(true, _), (_, true)] | [(_, true), (true, _)] => Some("end to end"),
        _ => (values[0].abs_diff(values[1]) == 1).then_some("one apart"),
    };
    (order(first).cmp(&order(second)), sharpness)
}
