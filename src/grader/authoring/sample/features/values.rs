//! The features of a script's values: each by itself, their order, and which follows which.

use std::collections::BTreeSet;

use super::{FEW, Family, Notes, SMALL};
use crate::grader::pattern::{Choice, Form, Hints, Step};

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
        let mut labels = Vec::new();
        for step in steps {
            let kind = (step.span.form == Form::Character).then(|| class(step));
            if step.alternatives > 1 || kind.is_some() {
                labels.push((step.choice.site, step.choice.alternative, kind));
            }
        }
        self.add(Family::Successions, ("first", labels.first()));
        self.add(Family::Successions, ("last", labels.last()));
        for pair in labels.windows(2) {
            let what = (pair, steps.len() > SMALL / 2);
            self.add_about([pair[0].0, pair[1].0], Family::Successions, what);
        }
    }

    /// The values that one hole has given.
    pub(super) fn of_list(&mut self, steps: &[Step]) {
        let values: Vec<_> = quantities(steps).map(|choice| choice.value).collect();
        let (Some(&least), Some(&greatest), 3..) =
            (values.iter().min(), values.iter().max(), values.len())
        else {
            return;
        };
        let (site, is_long) = (steps[0].choice.site, values.len() > 2 * FEW);
        for (end, extreme) in [("least", least), ("greatest", greatest)] {
            let is_tied = values.iter().filter(|&&value| value == extreme).count() > 1;
            let places = [values.first(), values.last()].map(|own| own == Some(&extreme));
            let what = (site, end, places, is_tied, is_long);
            self.add_about([site], Family::Orders, what);
        }
        let trends = BTreeSet::from_iter(values.windows(2).map(|pair| pair[0].cmp(&pair[1])));
        self.add_about([site], Family::Orders, (site, "trends", trends, is_long));
        let signs = (least.signum(), greatest.signum());
        self.add_about([site], Family::Orders, (site, "signs", signs));
    }

    /// The order and the signs of all the numbers, if they are few.
    pub(super) fn of_order(&mut self, steps: &[Step]) {
        let all: Vec<_> = quantities(steps).map(|choice| choice.value).collect();
        // Records of several fields are compared field by field, and not all their values with each other.
        let holes: BTreeSet<_> = quantities(steps).map(|choice| choice.site).collect();
        if all.len() < FEW && (holes.len() == 1 || holes.len() == all.len()) {
            let signs: Vec<_> = all.iter().map(|value| value.signum()).collect();
            self.add_about(holes.clone(), Family::Orders, ("order", ranks(&all)));
            self.add_about(holes, Family::Orders, ("signs", signs));
        }
    }
}

fn quantities(steps: &[Step]) -> impl Iterator<Item = Choice> {
    let free = steps.iter().filter(|step| step.is_quantity());
    free.map(|step| step.choice)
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
    if let Some(own) = char::from_u32(value as u32).filter(|_| form == Form::Character) {
        let kinds = [
            own.is_lowercase(),
            own.is_uppercase(),
            own.is_numeric(),
            own.is_whitespace(),
        ];
        let kind = kinds.iter().take_while(|&&is_kind| !is_kind).count();
        return (0, kind as u32, own.is_ascii());
    }
    let digits = value.abs().checked_ilog10().unwrap_or(0);
    (value.signum(), digits, value % (10 * form.one()) == 0)
}
