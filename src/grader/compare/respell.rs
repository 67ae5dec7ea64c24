//! Numbers by value: each that is near enough to the golden's is respelt as that one, before the texts are compared.

use super::number::{Commas, Number, numbers};
use super::phrases::keep_within;
use super::view::View;
use super::{Matcher, Mode, Tolerance};

/// Where the golden may be anywhere in the output, so many places are tried for its first number.
const STARTS: usize = 16;

impl Tolerance {
    /// Rewrites each number of `actual` that is near the golden's as the golden spells it. `None` if none changes.
    pub(super) fn respell<'a>(
        self,
        matcher: &Matcher,
        golden: &[u8],
        actual: &'a [u8],
    ) -> Option<View<'a>> {
        let wanted = within(matcher, golden, Commas::of(golden), None);
        if wanted.is_empty() {
            return None;
        }
        let near = |&commas: &Commas| {
            let found = within(matcher, actual, commas, Some(golden));
            let has_as_many = found.len() == wanted.len();
            let start = self.start(matcher, &wanted, &found);
            let pairs = wanted.iter().zip(found.into_iter().skip(start));
            let pairs = pairs.filter(|(expected, found)| self.allows(expected, found));
            (Vec::from_iter(pairs), has_as_many)
        };
        let readings = Commas::readings(actual).iter();
        let (pairs, _) =
            (readings.map(near)).max_by_key(|(pairs, has_as_many)| (pairs.len(), *has_as_many))?;
        let changes = pairs
            .into_iter()
            .map(|(expected, found)| (found.place, &golden[expected.place.clone()]));
        let view = View::replacing(actual, changes);
        (view.text != actual).then_some(view)
    }

    /// How many of the output's numbers come before the one that faces the golden's first.
    fn start(self, matcher: &Matcher, wanted: &[Number], found: &[Number]) -> usize {
        let spare = found.len().saturating_sub(wanted.len());
        match matcher {
            Matcher::Plain(Mode::Ending | Mode::LastWords | Mode::LastValues, _) => spare,
            Matcher::Plain(Mode::Contains, _) => {
                let near = |start: usize| {
                    let pairs = wanted.iter().zip(&found[start..]);
                    pairs.take_while(|(own, other)| self.allows(own, other))
                };
                let starts = (0..=spare).rev().filter(|&at| near(at).next().is_some());
                let mut starts = starts.take(STARTS);
                (starts.find(|&at| near(at).count() == wanted.len())).unwrap_or(0)
            }
            _ => 0,
        }
    }
}

/// The numbers of `text` that `matcher` looks at. An output comes with its `golden`.
fn within(matcher: &Matcher, text: &[u8], commas: Commas, golden: Option<&[u8]>) -> Vec<Number> {
    let mut all = numbers(text, commas);
    let Some(phrases) = matcher.phrases() else {
        return all;
    };
    let mut places: Vec<_> = phrases.find(text).collect();
    if golden.is_some_and(|golden| phrases.find(golden).count() != places.len()) {
        places = phrases.find_loosely(text).collect();
    }
    keep_within(&mut all, places, |number| &number.place);
    all
}
