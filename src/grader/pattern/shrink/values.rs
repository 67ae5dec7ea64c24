//! The passes that make values simpler.

use std::collections::{BTreeMap, BTreeSet};

use super::{SHORT, Search, halvings};
use crate::grader::model::Result;
use crate::grader::pattern::choice::Step;

/// Values are changed two by two in a script of up to this many steps.
const TINY: usize = 12;
/// A fault need not grow with a value, so this many of the simplest are tried before halving.
const SIMPLEST_FEW: usize = 8;

impl Search<'_> {
    /// Tries giving whole stretches of a hole's choices their simplest value, and their first alternative.
    pub(super) fn simplify_sites(&mut self) -> Result<()> {
        let places = |search: &Self, site: usize| {
            search
                .best
                .by_site()
                .into_iter()
                .nth(site)
                .unwrap_or_default()
        };
        for site in 0..self.best.by_site().len() {
            for size in halvings(places(self, site).len()) {
                // A dialogue grows shorter as its answers change.
                let (mut own, mut start) = (places(self, site), 0);
                while start < own.len() && self.effort > 0 {
                    let stretch = &own[start..own.len().min(start + size)];
                    if self.change(stretch, |step, choice| {
                        (choice.alternative, choice.value) = (0, step.span.simplest())
                    })? || self
                        .change(stretch, |step, choice| choice.value = step.span.simplest())?
                    {
                        own = places(self, site);
                    }
                    start += size;
                }
            }
        }
        Ok(())
    }

    /// Brings the numbers as close together as they can be in the same order.
    pub(super) fn close_gaps(&mut self) -> Result<()> {
        let steps = &self.best.steps;
        let places = Vec::from_iter((0..steps.len()).filter(|&at| steps[at].is_quantity()));
        let values = Vec::from_iter(BTreeSet::from_iter(
            places.iter().map(|&at| steps[at].choice.value),
        ));
        let below = |value: i128| values.partition_point(|&other| other < value) as i128;
        // The lowest becomes 0; or 1; or the signs stay.
        for shift in [0, 1, -below(0)] {
            self.change(&places, |step, choice| {
                if step.span.holds(below(choice.value) + shift) {
                    choice.value = below(choice.value) + shift;
                }
            })?;
        }
        Ok(())
    }

    /// Equal values together, since a tie may be what fails; and then each by itself.
    pub(super) fn lower_values(&mut self) -> Result<()> {
        let mut equals = BTreeMap::<_, Vec<_>>::new();
        for (place, step) in self.best.steps.iter().enumerate() {
            let choice = step.choice;
            equals
                .entry((None, 0, choice.value))
                .or_default()
                .extend(step.is_quantity().then_some(place));
            equals
                .entry((Some(choice.site), choice.alternative, choice.value))
                .or_default()
                .push(place);
        }
        let steps = &self.best.steps;
        let stands_out = |&place: &usize| {
            steps.len() <= SHORT || steps[place].choice.value != steps[place].span.simplest()
        };
        let singles = Vec::from_iter(
            (0..steps.len())
                .filter(stands_out)
                .take(SHORT)
                .map(|place| vec![place]),
        );
        let groups = equals.into_values().filter(|places| places.len() > 1);
        groups
            .chain(singles)
            .try_for_each(|places| self.lower(&places))
    }

    fn lower(&mut self, places: &[usize]) -> Result<()> {
        let Some(&Step {
            choice,
            span,
            alternatives,
            ..
        }) = self.best.steps.get(places[0])
        else {
            return Ok(());
        };
        // A later alternative may lead to fewer choices.
        for alternative in
            (0..alternatives.min(SIMPLEST_FEW)).filter(|&other| other != choice.alternative)
        {
            if self.change(places, |_, choice| choice.alternative = alternative)? {
                return Ok(());
            }
        }
        let (simplest, mut failing) = (span.simplest(), choice.value);
        let set =
            |search: &mut Self, value| search.change(places, |_, choice| choice.value = value);
        let near = (0..SIMPLEST_FEW as i128)
            .flat_map(|distance| [simplest + distance, simplest - distance]);
        let is_simpler = |value: &i128| {
            span.holds(*value) && value.abs_diff(simplest) <= failing.abs_diff(simplest)
        };
        for value in near.skip(1).filter(is_simpler).take(SIMPLEST_FEW) {
            if set(self, value)? {
                return Ok(());
            }
        }
        if failing < simplest && span.holds(-failing) && set(self, -failing)? {
            failing = -failing;
        }
        let mut passing = simplest;
        while failing.abs_diff(passing) > 1 {
            let middle = failing.midpoint(passing);
            *(if set(self, middle)? {
                &mut failing
            } else {
                &mut passing
            }) = middle;
        }
        Ok(())
    }

    /// Tries swapping two values, or moving them together, for when no value can be lowered alone.
    pub(super) fn change_pairs(&mut self) -> Result<()> {
        let length = self.best.steps.len();
        let length = if length <= TINY { length } else { 0 };
        for pair in (0..length).flat_map(|last| (0..last).map(move |first| [first, last])) {
            let Some([first, last]) = self
                .best
                .steps
                .get(pair[1])
                .map(|&last| [self.best.steps[pair[0]], last])
            else {
                continue;
            };
            let is_alike = first.choice.site == last.choice.site
                || (first.is_quantity() && last.is_quantity());
            if !is_alike {
                continue;
            }
            let (a, b) = (first.choice.value, last.choice.value);
            let [to_first, to_last] =
                [first, last].map(|step| step.span.simplest() - step.choice.value);
            let moved = [
                (to_first, to_first),
                (to_last, to_last),
                (to_first, -to_first),
                (-a.signum(), -b.signum()),
            ];
            let moved = moved.map(|(by, other_by)| [a + by, b + other_by]);
            for values in [[b, a], [a / 2, b / 2], [a / 10, b / 10]]
                .into_iter()
                .chain(moved)
            {
                if self.attempt(|_, choices| {
                    [choices[pair[0]].value, choices[pair[1]].value] = values
                })? {
                    break;
                }
            }
        }
        Ok(())
    }
}
