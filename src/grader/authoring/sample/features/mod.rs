//! What is notable about a script and its output. A case is worth keeping for a feature that no other has.

mod output;
mod records;
mod sequels;
mod values;

use std::hash::Hash;

use indexmap::IndexMap;
pub use sequels::of_sequels;

use super::influence::Holes;
use crate::grader::digest::hash;
use crate::grader::model::Case;
use crate::grader::pattern::{Hints, Script};

/// Of a long script or output, only this many choices or lines are looked at.
const LOOKED_AT: usize = 400;
/// In a script of up to this many choices, each is likely to bear on the result.
pub const SMALL: usize = 24;
/// With fewer values than this, each way of ordering them is a feature.
const FEW: usize = 5;

/// The families take turns at picking cases, so that a large one cannot crowd out the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    /// The script uses an alternative of a hole, or an end of a range.
    Bounds,
    /// The reference prints a certain kind of line.
    Outputs,
    /// The longest script, and the least and the greatest of each number that is printed.
    Extremes,
    /// An amount at which the state changes the reply, and what is done next.
    Thresholds,
    /// A reply that the state has changed, and what is done next.
    Changes,
    /// Ties, orders and signs.
    Orders,
    /// Values next to a bound, to 0 or to a constant of the reference, and each number of digits.
    Edges,
    /// Which answer follows which.
    Successions,
    /// Fields of one record that are all at the same end of their ranges.
    Corners,
    /// How two records differ, field by field.
    Contrasts,
}

impl Family {
    /// How many cases it picks in each turn.
    pub fn picks(self) -> usize {
        match self {
            Self::Contrasts | Self::Thresholds => 4,
            Self::Changes => 2,
            _ => 1,
        }
    }

    /// Whether a script of this many `choices` shows a feature about as well as the smallest does. A value
    /// shows only while it decides the result, but a program that loses step shows it in what follows.
    pub fn tolerates(self, choices: usize, smallest: usize) -> bool {
        match self {
            Self::Successions | Self::Changes => choices <= 2 * smallest + 8,
            _ => choices <= smallest + smallest / 4 + usize::from(self == Self::Edges) * 3,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Feature {
    pub family: Family,
    key: u64,
    /// The holes that it is about, if it is of no interest where one of them never matters.
    pub holes: Holes,
}

/// Each feature with its merit: of two scripts that have it, the one with more is the better example.
pub type Features = IndexMap<Feature, i128>;

pub fn of(script: &Script, case: Option<&Case>, hints: &Hints) -> Features {
    let mut notes = Notes(Features::new());
    let steps = &script.steps[..script.steps.len().min(LOOKED_AT)];
    notes.add_with_merit(Family::Extremes, "longest", script.steps.len() as i128);
    notes.add(Family::Bounds, "shortest");
    steps.iter().for_each(|step| notes.of_value(step, hints));
    notes.of_successions(steps);
    notes.of_order(steps);
    let sites = script.by_site().into_iter();
    let sites = Vec::from_iter(
        sites.map(|places| Vec::from_iter(places.into_iter().map(|place| script.steps[place]))),
    );
    sites.iter().for_each(|steps| notes.of_list(steps));
    if script.steps.len() <= SMALL {
        notes.of_corners(script, &sites);
        notes.of_contrasts(&sites);
    }
    case.into_iter().for_each(|case| notes.of_output(case));
    notes.0
}

struct Notes(Features);

impl Notes {
    fn add(&mut self, family: Family, what: impl Hash) {
        self.add_about([], family, what);
    }

    fn add_with_merit(&mut self, family: Family, what: impl Hash, merit: i128) {
        self.note(Holes::default(), family, hash(what), merit);
    }

    fn add_about(
        &mut self,
        sites: impl IntoIterator<Item = usize>,
        family: Family,
        what: impl Hash,
    ) {
        self.note(sites.into_iter().collect(), family, hash(what), 0);
    }

    fn note(&mut self, holes: Holes, family: Family, key: u64, merit: i128) {
        let known = self
            .0
            .entry(Feature { family, key, holes })
            .or_insert(merit);
        *known = merit.max(*known);
    }
}
