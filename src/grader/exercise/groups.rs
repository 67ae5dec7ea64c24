//! The `[[group]]` tables of `exercise.toml`, indexed by name.
//!
//! An imported exercise has a group for each case, so searching the list once for each case or file
//! would take quadratic time.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::grader::compare::{ExitCodeIs, Masks, Mode};
use crate::grader::model::Credit;
use crate::grader::source::{SourceRule, Word};
use crate::grader::text::composed;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: String,
    pub rule: Option<String>,
    pub rule_en: Option<String>,
    #[serde(default = "one")]
    pub weight: f64,
    pub penalty: Option<f64>,
    pub credit: Option<Credit>,
    pub visibility: Option<Visibility>,
    /// Stored exercises have this key. It asks for what every rule gets: failures that are alike share one example.
    #[serde(default, rename = "combined")]
    _combined: bool,
    /// The command that starts the program in this group's cases.
    pub run: Option<Vec<String>>,
    function: Option<String>,
    #[serde(default)]
    require: Vec<Word>,
    #[serde(default)]
    forbid: Vec<Word>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub checker_args: Option<Vec<String>>,
    pub compare: Option<Mode>,
    pub compare_alternatives: Option<Vec<Mode>>,
    pub exit_code: Option<ExitCodeIs>,
    pub phrases: Option<Vec<String>>,
    pub masks: Option<Masks>,
    pub tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub any_order: Option<bool>,
    pub questions: Option<QuestionsAre>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Visibility {
    Visible,
    Hidden,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionsAre {
    Compared,
    Free,
}

pub fn one() -> f64 {
    1.0
}

impl Group {
    /// The rule on the source that this group sets, if any of its keys does.
    pub(super) fn source_rule(&self) -> Option<SourceRule> {
        let rule = SourceRule {
            function: self.function.clone(),
            require: self.require.clone(),
            forbid: self.forbid.clone(),
        };
        (rule.function.is_some() || !rule.require.is_empty() || !rule.forbid.is_empty())
            .then_some(rule)
    }

    /// Whether any of its keys says how outputs are compared.
    pub(super) fn sets_a_comparison(&self) -> bool {
        self.compare.is_some()
            || self.compare_alternatives.is_some()
            || self.checker_args.is_some()
            || self.exit_code.is_some()
            || self.phrases.is_some()
            || self.masks.is_some()
            || self.tolerance.is_some()
            || self.relative_tolerance.is_some()
            || self.any_order.is_some()
            || self.questions.is_some()
    }
}

/// The path by which a case or a group is looked up. A Mac writes the accent in a folder's name as a character apart,
/// and an editor does not, so accents are composed.
pub fn place(name: &str) -> PathBuf {
    composed(name).into()
}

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

    /// The `run` of the nearest group around `name` that has one.
    pub fn run_of(&self, name: &str) -> Option<Vec<String>> {
        self.around(name)
            .into_iter()
            .find_map(|group| group.run.clone())
    }

    pub fn nearest(&self, name: &str) -> Option<&Group> {
        self.around(name).first().copied()
    }

    /// For each checker or interactor that groups name, the first group that names it.
    pub fn with_own_checker(&self) -> impl Iterator<Item = &Group> {
        self.with_own_checker.iter().map(|&index| &self.list[index])
    }
}
