//! Sorts the cases of an exercise into rules, by their folders and the groups of `exercise.toml`.

use anyhow::{Result, ensure};
use indexmap::IndexMap;

use super::Settings;
use super::groups::{Group, place};
use crate::grader::model::{Case, Rule, RuleKind};

/// The rule that `sanitize` adds. A group of this name may give it a weight and a sentence.
pub const MEMORY_RULE: &str = "memoria";

/// Puts each case in the nearest declared group that holds it, or else in that of its own folder. Declared groups come
/// first, in their order, and with `sanitize` the rule on memory comes last.
pub fn group(cases: Vec<Case>, settings: &Settings) -> Result<Vec<Rule>> {
    let (groups, sanitize) = (&settings.groups, settings.sanitize);
    // By a path, and whether it is one case: a case called `a` and a folder called `a` are two rules.
    let mut sorted = IndexMap::new();
    for Group { name, .. } in groups.iter() {
        let is_new = sorted
            .insert((place(name), false), (name.clone(), Vec::new()))
            .is_none();
        ensure!(is_new, "exercise.toml: group {name:?} is declared twice");
    }
    for case in cases {
        let (name, is_alone) = match (groups.nearest(&case.name), case.name.rsplit_once('/')) {
            (Some(group), _) => (&*group.name, false),
            (None, Some((folder, _))) => (folder, false),
            (None, None) => (&*case.name, true),
        };
        let entry = sorted.entry((place(name), is_alone));
        entry.or_insert((name.into(), Vec::new())).1.push(case);
    }
    let rule = |name: &str, kind| match groups.of(&place(name)) {
        Some(group) => Rule {
            sentence: group.rule.clone(),
            sentence_en: group.rule_en.clone(),
            weight: group.weight,
            penalty: group.penalty,
            ..Rule::new(name, kind)
        },
        None => Rule::new(name, kind),
    };
    let mut rules = Vec::new();
    for (name, cases) in sorted.into_values() {
        if sanitize && name == MEMORY_RULE {
            ensure!(
                cases.is_empty(),
                "`sanitize` adds the rule {MEMORY_RULE}; give the cases of that name another"
            );
        } else if let Some(on_source) = groups.of(&place(&name)).and_then(Group::source_rule) {
            ensure!(
                cases.is_empty(),
                "exercise.toml: group {name:?} has cases, and also `function`, `require` or `forbid`; put those keys in a group of another name"
            );
            rules.push(rule(
                &name,
                RuleKind::Source {
                    rule: on_source,
                    is_hidden: groups.hides(&name),
                },
            ));
        } else {
            let credit = groups
                .around(&name)
                .iter()
                .find_map(|group| group.credit)
                .unwrap_or(settings.credit);
            rules.push(Rule {
                credit,
                ..rule(&name, RuleKind::Cases(cases))
            });
        }
    }
    if sanitize {
        let is_hidden = groups.hides(MEMORY_RULE);
        rules.push(rule(MEMORY_RULE, RuleKind::Memory { is_hidden }));
    }
    Ok(rules)
}
