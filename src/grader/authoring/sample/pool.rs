//! The draws that are worth remembering, in the order in which they are worth keeping.
//!
//! It holds the best example of each feature and the first so many plain draws, so that it does not grow
//! with the number of draws.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashSet, VecDeque};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::features::{Family, Feature, Features, SMALL};
use super::influence::{Holes, Influence};
use crate::grader::model::Case;
use crate::grader::pattern::Script;

/// An output that repeats its input has a new kind in every draw.
const MOST_FEATURES: usize = 3000;
const MOST_OUTPUTS: usize = 300;
/// The most bytes of plain draws, and of examples that are remembered for a new feature.
const ROOM: usize = 24 << 20;
const PARENTS: usize = 30;

pub struct Draw {
    number: usize,
    case: Case,
    choices: usize,
    features: Features,
    small: Option<Script>,
}

pub struct Pool {
    examples: BTreeMap<Family, IndexMap<Feature, Arc<Draw>>>,
    spread: Vec<Arc<Draw>>,
    /// For each family of features, the latest small scripts that showed a new one. Variations start from these.
    parents: BTreeMap<Family, VecDeque<Script>>,
    influence: Influence,
    most: usize,
    /// The bytes taken so far, by examples and by the spread.
    taken: [usize; 2],
}

impl Draw {
    pub fn new(number: usize, script: &Script, case: Case, features: Features) -> Self {
        let choices = script.steps.len();
        Self {
            number,
            case,
            choices,
            features,
            small: (choices <= SMALL).then(|| script.clone()),
        }
    }

    pub fn case(&self) -> &Case {
        &self.case
    }

    /// Ranks an example of a feature. A small script is better, since there the feature decides the result.
    fn worth(&self, key: Feature) -> impl Ord + use<> {
        (
            self.features.get(&key).copied(),
            Reverse(self.choices),
            self.features.len(),
        )
    }
}

impl Pool {
    /// `most` is how many cases it will be asked for.
    pub fn new(most: usize) -> Self {
        Self {
            examples: BTreeMap::new(),
            spread: Vec::new(),
            parents: BTreeMap::new(),
            influence: Influence::default(),
            most,
            taken: [0; 2],
        }
    }

    pub fn offer(&mut self, mut draw: Draw) {
        let (small, idle) = (draw.small.take(), self.influence.idle());
        small
            .iter()
            .for_each(|script| self.influence.observe(script, &draw.case));
        let (size, draw) = (
            draw.case.input.by_size().0 + draw.case.golden_size(),
            Arc::new(draw),
        );
        let mut is_new_to = BTreeSet::new();
        for &key in draw.features.keys().filter(|key| !key.holes.meets(idle)) {
            let family = key.family;
            let examples = self.examples.entry(family).or_default();
            let most = if matches!(family, Family::Outputs | Family::Extremes) {
                MOST_OUTPUTS
            } else {
                MOST_FEATURES
            };
            let has_room =
                family == Family::Bounds || (examples.len() < most && self.taken[0] < ROOM);
            match examples.get_mut(&key) {
                Some(best) if draw.worth(key) > best.worth(key) => *best = Arc::clone(&draw),
                None if has_room => {
                    examples.insert(key, Arc::clone(&draw));
                    is_new_to.insert(family);
                }
                _ => {}
            }
        }
        self.taken[0] += if is_new_to.is_empty() { 0 } else { size };
        for family in is_new_to {
            let parents = self.parents.entry(family).or_default();
            small
                .iter()
                .for_each(|script| parents.push_front(script.clone()));
            parents.truncate(PARENTS);
        }
        if self.spread.len() < self.most && self.taken[1] < ROOM {
            self.taken[1] += size;
            self.spread.push(draw);
        }
    }

    /// Whether a script with these `features` would bring one that is still missing.
    pub fn lacks(&self, features: &Features) -> bool {
        let idle = self.influence.idle();
        let is_missing = |key: &Feature| !key.holes.meets(idle) && self.best(key).is_none();
        features.keys().any(is_missing)
    }

    /// The best example of a feature so far.
    fn best(&self, key: &Feature) -> Option<&Arc<Draw>> {
        self.examples.get(&key.family)?.get(key)
    }

    /// The scripts to vary. More new features lie near those that brought the last ones.
    pub fn parents(&self) -> Vec<Script> {
        let of_family = |(family, scripts): (&Family, &VecDeque<Script>)| {
            vec![Vec::from(scripts.clone()); family.picks()].concat()
        };
        self.parents.iter().flat_map(of_family).collect()
    }

    /// Each family in turn picks the example that has most of its features still missing, and then the
    /// spread adds one.
    pub fn ranked(&self) -> Vec<Case> {
        let draws = self
            .examples
            .values()
            .flat_map(IndexMap::values)
            .chain(&self.spread);
        let draws = BTreeMap::from_iter(draws.map(|draw| (draw.number, draw)));
        let queue =
            BinaryHeap::from_iter(draws.keys().map(|&number| (usize::MAX, Reverse(number))));
        let turns = self
            .examples
            .keys()
            .flat_map(|&family| std::iter::repeat_n(family, family.picks()));
        let mut queues = Vec::from_iter(turns.map(|family| (family, queue.clone())));
        let idle = self.influence.idle();
        let (mut picked, mut shown) = (IndexSet::new(), HashSet::new());
        let mut spread = self.spread.iter().map(|draw| draw.number);
        while picked.len() < self.most {
            let before = picked.len();
            for (family, queue) in &mut queues {
                let gain = |number| {
                    self.shown_by(draws[&number], idle)
                        .filter(|key| key.family == *family && !shown.contains(key))
                        .count()
                };
                if let Some(number) = best_of(queue, gain) {
                    picked.insert(number);
                    shown.extend(self.shown_by(draws[&number], idle));
                }
            }
            if spread.all(|number| !picked.insert(number)) && picked.len() == before {
                break;
            }
        }
        picked
            .iter()
            .take(self.most)
            .map(|number| draws[number].case.clone())
            .collect()
    }

    /// The features of which `draw` is about as good an example as the best.
    fn shown_by<'a>(&'a self, draw: &'a Draw, idle: Holes) -> impl Iterator<Item = Feature> + 'a {
        draw.features.keys().copied().filter(move |key| {
            let best = self.best(key).filter(|_| !key.holes.meets(idle));
            best.is_some_and(|best| {
                best.features[key] == draw.features[key]
                    && key.family.tolerates(draw.choices, best.choices)
            })
        })
    }
}

/// Takes out the entry with the greatest gain, if that is above 0. A gain only ever falls, so one that is
/// out of date needs working out again only when it comes to the top.
fn best_of(
    queue: &mut BinaryHeap<(usize, Reverse<usize>)>,
    gain: impl Fn(usize) -> usize,
) -> Option<usize> {
    loop {
        let (known, Reverse(number)) = queue.pop()?;
        match gain(number) {
            0 => {}
            now if now == known => return Some(number),
            now => queue.push((now, Reverse(number))),
        }
    }
}
