//! The features of a script's values: each by itself, their order, and which follows which.

use std::collections::BTreeSet;

use super::{FEW, Family, Notes, SMALL};
use crate::grader::pattern::{Form, Hints, Step};

impl Notes {
    pub(super) fn of_value(&mut self, step: &Step, hints: &Hints) {
        let (span, value, which) = (
            step.span,
            step.choice.value,
            (step.choice.site, step.choice.alternative),
        );
        self.add(Family::Bounds, which);
        for (end, bound) in [("low", span.low), ("high", span.high)] {
            match value.abs_diff(bound) {
                0 => self.add(Family::Bounds, (which, end)),
                1 => self.add(Family::Edges, (which, end)),
                _ => {}
            }
        }
        let is_near = |landmark: i128| value.abs_diff(landmark) <= 1;
        if span.width() <= 12 || is_near(0) || hints.constants(span).into_iter().any(is_near) {
            self.add(Family::Edges, (which, "value", value));
        }
        self.add(Family::Edges, (which, "class", class(step)));
    }

    pub(super) fn of_successions(&mut self, steps: &[Step]) {
        let label = |step: &Step| {
            (
                step.choice.site,
                step.choice.alternative,
                (step.span.form == Form::Character).then(|| class(step)),
            )
        };
        let labels = Vec::from_iter(
            steps
                .iter()
                .filter(|step| step.alternatives > 1 || step.span.form == Form::Character)
                .map(label),
        );
        self.add(Family::Successions, ("first", labels.first()));
        self.add(Family::Successions, ("last", labels.last()));
        labels.windows(2).for_each(|pair| {
            self.add_about(
                pair.iter().map(|label| label.0),
                Family::Successions,
                (pair, steps.len() > SMALL / 2),
            )
        });
    }

    /// The values that one hole has given.
    pub(super) fn of_list(&mut self, steps: &[Step]) {
        let values = Vec::from_iter(
            steps
                .iter()
                .filter(|step| step.is_quantity())
                .map(|step| step.choice.value),
        );
        let (Some(&least), Some(&greatest), 3..) =
            (values.iter().min(), values.iter().max(), values.len())
        else {
            return;
        };
        let site = steps[0].choice.site;
        for (end, extreme) in [("least", least), ("greatest", greatest)] {
            let is_tied = values.iter().filter(|&&value| value == extreme).count() > 1;
            let places = (
                values.first() == Some(&extreme),
                values.last() == Some(&extreme),
            );
            self.add_about(
                [site],
                Family::Orders,
                (site, end, places, is_tied, values.len() > 2 * FEW),
            );
        }
        let trends = BTreeSet::from_iter(values.windows(2).map(|pair| pair[0].cmp(&pair[1])));
        self.add_about(
            [site],
            Family::Orders,
            (site, "trends", trends, values.len() > 2 * FEW),
        );
        self.add_about(
            [site],
            Family::Orders,
            (site, "signs", least.signum(), greatest.signum()),
        );
    }

    /// The order and the signs of all the numbers, if they are few.
    pub(super) fn of_order(&mut self, steps: &[Step]) {
        let all = Vec::from_iter(
            steps
                .iter()
                .filter(|step| step.is_quantity())
                .map(|step| step.choice.value),
        );
        // Records of several fields are compared field by field, and not all their values with each other.
        let holes = BTreeSet::from_iter(
            steps
                .iter()
                .filter(|step| step.is_quantity())
                .map(|step| step.choice.site),
        );
        if all.len() < FEW && (holes.len() == 1 || holes.len() == all.len()) {
            self.add_about(holes.clone(), Family::Orders, ("order", ranks(&all)));
            self.add_about(
                holes.clone(),
                Family::Orders,
                (
                    "signs",
                    Vec::from_iter(all.iter().map(|value| value.signum())),
                ),
            );
        }
    }
}

/// Replaces each value by its rank among the distinct values: `[50, 7, 50]` gives `[1, 0, 1]`.
fn ranks(values: &[i128]) -> Vec<usize> {
    let different = BTreeSet::from_iter(values);
    values
        .iter()
        .map(|value| different.range::<&i128, _>(..value).count())
        .collect()
}

/// Classifies a drawn value: a number by its sign, digits and roundness, and a character by its kind.
fn class(step: &Step) -> (i128, u32, bool) {
    let (value, form) = (step.choice.value, step.span.form);
    match char::from_u32(value as u32).filter(|_| form == Form::Character) {
        Some(character) => {
            let kinds = [
                char::is_lowercase,
                char::is_uppercase,
                char::is_numeric,
                char::is_whitespace,
            ];
            (
                0,
                kinds
                    .iter()
                    .take_while(|is_kind| !is_kind(character))
                    .count() as u32,
                character.is_ascii(),
            )
        }
        None => (
            value.signum(),
            value.abs().checked_ilog10().unwrap_or(0),
            value % (10 * form.one()) == 0,
        ),
    }
}
