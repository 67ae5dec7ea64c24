//! Groups the broken rules into mistakes. Failures with the same [`FailureKey`] are one mistake, and share one example.

use std::collections::{BTreeMap, HashMap};

use super::{FailureKey, Shrinker};
use crate::grader::grading::{Failure, Trial};
use crate::grader::model::{Case, Result};
use crate::grader::runner::Executor;

pub enum Mistake {
    /// The smallest failure that was found for it.
    Own(Box<Failure>),
    /// The number of an earlier rule that has the same key.
    SameAs(usize),
}

/// Takes a failure for each broken rule, by the rule's number, and says which of them are mistakes of their own.
/// With a `shrinker`, the example of each is shrunk for as long as its key holds.
pub fn group<E: Executor>(
    failures: &BTreeMap<usize, Failure>,
    mut shrinker: Option<&mut Shrinker<E>>,
) -> Result<BTreeMap<usize, Mistake>> {
    let (mut mistakes, mut first_with) = (BTreeMap::new(), HashMap::new());
    for (&rule, failure) in failures {
        let key = FailureKey::of(&failure.case, &failure.trial);
        let first = *first_with.entry(key.clone()).or_insert(rule);
        if first != rule {
            mistakes.insert(rule, Mistake::SameAs(first));
            continue;
        }
        let keeps_its_key = |case: &Case, trial: &Trial| FailureKey::of(case, trial) == key;
        let smaller = match &mut shrinker {
            Some(shrinker) => shrinker.shrink(&failure.case, keeps_its_key)?,
            None => None,
        };
        mistakes.insert(
            rule,
            Mistake::Own(smaller.unwrap_or(failure.clone()).into()),
        );
    }
    Ok(mistakes)
}
