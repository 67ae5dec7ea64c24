//! The comparison of each group and case: its own keys, and else those of the groups around it and of the exercise.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Settings;
use super::groups::place;
use super::keys::Keys;
use crate::grader::compare::{Comparison, Key, Mode};
use crate::grader::model::Case;

pub struct Comparisons {
    general: Comparison,
    /// The comparison of each group, and of each case in `case_checker_args`, by its path.
    by_place: HashMap<PathBuf, Comparison>,
}

impl Comparisons {
    /// `mode` is from the command line, and holds for every group.
    pub fn new(settings: &Settings, mode: Option<Mode>) -> Result<Self> {
        let general = settings.keys().comparison(mode)?;
        let groups = settings.groups.iter().map(|group| ("group", &group.name));
        let cases = settings.case_checker_args.keys().map(|name| ("case", name));
        let mut by_place = HashMap::new();
        for (number, (kind, name)) in (1..).zip(groups.chain(cases)) {
            let mut keys = Keys {
                flags: settings.case_checker_args.get(name).map(Vec::as_slice),
                ..Keys::default()
            };
            for group in settings.groups.around(name) {
                keys = keys.or(group.keys());
            }
            let comparison = if keys.is_empty() {
                general.clone()
            } else {
                let own = keys.or(settings.keys()).comparison(mode);
                Comparison {
                    number,
                    ..own.with_context(|| format!("{kind} {name:?}"))?
                }
            };
            by_place.insert(place(name), comparison);
        }
        Ok(Self { general, by_place })
    }

    /// The comparison for the case or the folder of this name.
    pub fn of(&self, name: &str) -> &Comparison {
        let name = place(name);
        let nearest = name.ancestors().find_map(|at| self.by_place.get(at));
        nearest.unwrap_or(&self.general)
    }

    /// Lets every comparison know what all the goldens say.
    pub(super) fn share(&mut self, key: &Arc<Key>, cases: &mut [Case]) {
        let groups = self.by_place.values_mut();
        for comparison in groups.chain([&mut self.general]) {
            comparison.key = key.clone();
        }
        cases.iter_mut().for_each(|case| case.set_key(key));
    }
}
