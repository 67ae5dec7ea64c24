//! A rule: a group of cases that is kept only if every one of them passes.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Case;
use super::groups::Groups;
use super::settings::Group;
use crate::grader::text::composed;

const MEMORY_RULE: &str = "memoria";

pub struct Rule {
    /// Its folder, or the name of its only case.
    pub name: String,
    pub sentence: Option<String>,
    pub sentence_en: Option<String>,
    pub weight: f64,
    /// The points that breaking it costs, where that is not its share.
    pub penalty: Option<f64>,
    pub is_combined: bool,
    pub cases: Vec<Case>,
}

impl Rule {
    /// Whether all its cases are hidden. A group may also hold some of each kind.
    pub fn is_hidden(&self) -> bool {
        self.cases.iter().all(|case| case.is_hidden)
    }

    fn new(group: &Group) -> Self {
        Self {
            name: group.name.clone(),
            sentence: group.rule.clone(),
            sentence_en: group.rule_en.clone(),
            weight: group.weight,
            penalty: group.penalty,
            is_combined: group.combined,
            cases: Vec::new(),
        }
    }
}

/// A Mac writes the accent in a folder's name as a character apart, and an editor does not.
pub(super) fn place(name: &str) -> PathBuf {
    composed(name).into()
}

/// Puts each case in the nearest declared group that holds it, or else in that of its own folder.
/// Declared groups come first, in their order.
pub fn group(cases: Vec<Case>, groups: &[Group]) -> Result<Vec<Rule>> {
    let mut rules: Vec<_> = groups.iter().map(Rule::new).collect();
    let mut places = HashMap::new();
    for (index, group) in groups.iter().enumerate() {
        let is_new = places.insert(place(&group.name), index).is_none();
        ensure!(
            is_new,
            "exercise.toml: group {:?} is declared twice",
            group.name
        );
    }
    // A case called `a` and a folder called `a` are two rules.
    let mut folders = HashMap::new();
    for case in cases {
        let folder = case.name.rsplit_once('/').map(|(folder, _)| folder);
        let declared = place(&case.name)
            .ancestors()
            .find_map(|name| places.get(name));
        let mut add = |name: &str| {
            rules.push(Rule::new(&Group::named(name)));
            rules.len() - 1
        };
        let index = match (declared, folder) {
            (Some(&index), _) => index,
            (None, Some(folder)) => *folders.entry(place(folder)).or_insert_with(|| add(folder)),
            (None, None) => add(&case.name),
        };
        rules[index].cases.push(case);
    }
    Ok(rules)
}

/// A group of this name may give the rule its weight and its sentence.
pub fn take_memory_rule(rules: &mut Vec<Rule>, groups: &Groups) -> Result<Rule> {
    let declared = rules.iter().position(|rule| rule.name == MEMORY_RULE);
    let rule = declared.map_or_else(
        || Rule::new(&Group::named(MEMORY_RULE)),
        |at| rules.remove(at),
    );
    ensure!(
        rule.cases.is_empty(),
        "`sanitize` adds the rule {MEMORY_RULE}; give the cases of that name another"
    );
    let verdict = Case {
        name: MEMORY_RULE.into(),
        is_hidden: groups.hides(MEMORY_RULE),
        ..Case::default()
    };
    Ok(Rule {
        cases: vec![verdict],
        ..rule
    })
}
