//! Sorts the cases of an exercise into rules, by their folders and the groups of `exercise.toml`.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::groups::Groups;
use super::settings::Group;
use crate::grader::model::{Case, Rule};
use crate::grader::text::composed;

const MEMORY_RULE: &str = "memoria";

impl Rule {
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
