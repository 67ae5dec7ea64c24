//! Which holes of a pattern never change the result, such as a name that is only read, or an age that only
//! decides what is asked next. No case need be kept for how their values combine with others.

use std::collections::{BTreeMap, HashMap};

use crate::grader::compare::Expectation;
use crate::grader::digest::hash;
use crate::grader::model::Case;
use crate::grader::pattern::Script;

/// A hole is idle once this many changes to it alone have changed nothing.
const EVIDENCE: usize = 12;

/// A set of sites. Those past the first 64 are never in it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Holes(u64);

#[derive(Default)]
pub struct Influence {
    /// The result of a script, by a hash of all of it but one hole's values.
    results: HashMap<u64, u64>,
    /// For each hole: how many pairs of scripts differed only there. `None` once a pair had different results.
    twins: BTreeMap<usize, Option<usize>>,
}

impl Holes {
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<usize> for Holes {
    fn from_iter<T: IntoIterator<Item = usize>>(sites: T) -> Self {
        Self(
            sites
                .into_iter()
                .filter(|&site| site < 64)
                .fold(0, |set, site| set | 1 << site),
        )
    }
}

impl Influence {
    pub fn observe(&mut self, script: &Script, case: &Case) {
        let (choices, own) = (script.choices(), hash(result(case)));
        for site in script
            .by_site()
            .iter()
            .map(|places| choices[places[0]].site)
        {
            if let Some(twins) = self.twins.entry(site).or_insert(Some(0)) {
                let rest = Vec::from_iter(
                    choices
                        .iter()
                        .map(|choice| (choice.site != site).then_some(choice)),
                );
                match self.results.insert(hash((site, rest)), own) {
                    Some(other) if other != own => _ = self.twins.insert(site, None),
                    Some(_) => *twins += 1,
                    None => {}
                }
            }
        }
    }

    pub fn idle(&self) -> Holes {
        let idle = self
            .twins
            .iter()
            .filter(|(_, twins)| twins.is_some_and(|twins| twins >= EVIDENCE));
        idle.map(|(&site, _)| site).collect()
    }
}

/// What is compared of a case's first golden: its phrases, or its lines without their questions.
pub fn result(case: &Case) -> Vec<&[u8]> {
    case.expected.first().map_or(Vec::new(), Expectation::parts)
}
