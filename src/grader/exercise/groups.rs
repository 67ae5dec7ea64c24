//! The `[[group]]` tables of `exercise.toml`, indexed by name.
//!
//! An imported exercise has a group for each case, so searching the list once for each case or file
//! would take quadratic time.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::rule::place;
use super::settings::Group;

#[derive(Default, Deserialize)]
#[serde(from = "Vec<Group>")]
pub struct Groups {
    list: Vec<Group>,
    by_place: HashMap<PathBuf, usize>,
    with_own_checker: Vec<usize>,
}

impl From<Vec<Group>> for Groups {
    fn from(list: Vec<Group>) -> Self {
        let (mut by_place, mut with_own_checker) = (HashMap::new(), Vec::new());
        let mut checkers = HashSet::from([(&None, &None)]);
        for (index, group) in list.iter().enumerate() {
            by_place.entry(place(&group.name)).or_insert(index);
            if checkers.insert((&group.checker, &group.interactor)) {
                with_own_checker.push(index);
            }
        }
        Self {
            list,
            by_place,
            with_own_checker,
        }
    }
}

impl Deref for Groups {
    type Target = [Group];

    fn deref(&self) -> &[Group] {
        &self.list
    }
}

impl Groups {
    /// The groups that hold the case or folder `name`, from the nearest outwards.
    pub fn around(&self, name: &str) -> Vec<&Group> {
        place(name)
            .ancestors()
            .filter_map(|folder| self.of(folder))
            .collect()
    }

    /// The group of this very folder, whose accents must be composed.
    pub(super) fn of(&self, folder: &Path) -> Option<&Group> {
        self.by_place.get(folder).map(|&index| &self.list[index])
    }

    pub fn nearest(&self, name: &str) -> Option<&Group> {
        self.around(name).first().copied()
    }

    /// For each checker or interactor that groups name, the first group that names it.
    pub fn with_own_checker(&self) -> impl Iterator<Item = &Group> {
        self.with_own_checker.iter().map(|&index| &self.list[index])
    }
}
