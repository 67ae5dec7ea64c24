//! The part of an exercise that students may have: an exercise of its own, with only the visible cases.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::drivers;
use crate::grader::compare::Wordings;
use crate::grader::exercise::{Exercise, Goldens, MEMORY_RULE, Origin, Overrides, place};
use crate::grader::model::{Case, Files};
use crate::grader::sandbox::Scratch;
use crate::grader::text;
use crate::grader::warnings::Warnings;

/// The keys of `exercise.toml` that are of use only with the reference.
const REFERENCE_KEYS: [&str; 3] = ["reference", "generate", "probe"];
/// A group with any of these keys is a rule on the source, and has no cases.
const SOURCE_KEYS: [&str; 3] = ["function", "require", "forbid"];
/// The keys of a group that the groups inside it do not inherit.
const OWN_KEYS: [&str; 5] = ["name", "rule", "rule_en", "weight", "penalty"];
/// A group that has one of these inherits neither.
const CHECKER_KEYS: [&str; 2] = ["checker", "interactor"];

/// Returns no files if every case is hidden. Also returns whether the exercise has a case or a rule that the files lack.
pub fn part_of(exercise: &Exercise) -> Result<(Files, bool)> {
    let visible: Vec<&Case> = exercise.cases().filter(|case| !case.is_hidden).collect();
    if visible.is_empty() {
        return Ok((Files::default(), true));
    }
    let (mut files, mut dropped) = (exercise.public_files()?, Vec::new());
    edit(&mut files, "exercise.toml", |settings| {
        prune_settings(settings, exercise, &visible);
        dropped = prune_support(settings, exercise);
    })?;
    (files.contents).retain(|name, _| !dropped.contains(&name.into()));
    edit(&mut files, "wordings.toml", |wordings| {
        prune_wordings(wordings, &visible)
    })?;
    // Loading it shows that it works alone, and drops the files that no key names now, such as a hidden group's checker.
    let warnings = Warnings::default();
    let scratch = Scratch::new(&warnings)?;
    let folder = scratch.private_folder()?.join(&exercise.name);
    files.write(&folder)?;
    let origin = Origin::Folder(folder);
    let part = Exercise::load(origin, Goldens::Required, Overrides::default(), &warnings)
        .map_err(|error| anyhow::Error::msg(error.root_cause().to_string()))
        .context("its visible cases alone make no exercise")?;
    let has_more = exercise.has_hidden_cases() || part.rules.len() < exercise.rules.len();
    Ok((part.public_files()?, has_more))
}

/// Applies `change` to the TOML file called `name`, if there is one.
fn edit(files: &mut Files, name: &str, change: impl FnOnce(&mut Table)) -> Result<()> {
    if let Some(bytes) = files.contents.get_mut(name) {
        let mut table: Table = toml::from_str(&text::read(bytes))?;
        change(&mut table);
        *bytes = table.to_string().into();
    }
    Ok(())
}

/// Removes the keys that name the reference, a hidden case or a hidden rule.
fn prune_settings(settings: &mut Table, exercise: &Exercise, visible: &[&Case]) {
    settings.retain(|key, _| !REFERENCE_KEYS.contains(&key));
    let cases: HashSet<PathBuf> = visible.iter().map(|case| place(&case.name)).collect();
    if let Some(Value::Table(arguments)) = settings.get_mut("case_checker_args") {
        arguments.retain(|case, _| cases.contains(&place(case)));
    }
    if exercise.hides(MEMORY_RULE) {
        settings.remove("sanitize");
    }
    if let Some(Value::Array(groups)) = settings.get_mut("group") {
        let tables: Vec<&Table> = groups.iter().filter_map(Value::as_table).collect();
        *groups = visible_groups(&tables, exercise, &cases);
    }
}

/// Removes from `support` what only hidden cases need, and returns the paths of those files. Some may be in a folder that stays.
fn prune_support(settings: &mut Table, exercise: &Exercise) -> Vec<PathBuf> {
    let Some(Value::Array(mut support)) = settings.remove("support") else {
        return Vec::new();
    };
    let (hidden, mut dropped) = (drivers::hidden(exercise, &settings.to_string()), Vec::new());
    support.retain(|entry| {
        let entry = Path::new(entry.as_str().unwrap_or("").trim_start_matches("./"));
        let is_within = |file: &&String| Path::new(file).iter().next() == entry.file_name();
        let within = exercise.support.contents.keys().filter(is_within);
        let (gone, kept): (Vec<_>, Vec<_>) = within.partition(|file| hidden.contains(&***file));
        dropped.extend(gone.into_iter().map(|file| entry.with_file_name(file)));
        !kept.is_empty()
    });
    settings.insert("support".into(), support.into());
    dropped
}

/// The groups that keep a case or are a visible rule. Each takes the keys that it inherited from a group that is dropped.
fn visible_groups(groups: &[&Table], exercise: &Exercise, cases: &HashSet<PathBuf>) -> Vec<Value> {
    let by_place: HashMap<PathBuf, &Table> = (groups.iter())
        .map(|&group| (place(name_of(group)), group))
        .collect();
    let with_cases: HashSet<_> = (cases.iter())
        .filter_map(|case| case.ancestors().find(|&own| by_place.contains_key(own)))
        .collect();
    let mut kept = Vec::new();
    for &group in groups {
        let (name, mut own) = (name_of(group), group.clone());
        let folder = place(name);
        let needs_no_cases = SOURCE_KEYS.iter().any(|&key| group.contains_key(key))
            || (exercise.settings.sanitize && name == MEMORY_RULE);
        if with_cases.contains(&*folder) {
            let dropped = folder.ancestors().skip(1);
            let dropped = dropped.take_while(|outer| !with_cases.contains(outer));
            for outer in dropped.filter_map(|outer| by_place.get(outer)) {
                let has_checker = CHECKER_KEYS.iter().any(|&key| own.contains_key(key));
                for (key, value) in *outer {
                    let is_replaced = has_checker && CHECKER_KEYS.contains(&key.as_str());
                    if !is_replaced && !OWN_KEYS.contains(&key.as_str()) {
                        own.entry(key.clone()).or_insert(value.clone());
                    }
                }
            }
        } else if !needs_no_cases || exercise.hides(name) {
            continue;
        }
        own.insert("visibility".into(), "visible".into());
        kept.push(own.into());
    }
    kept
}

fn name_of(group: &Table) -> &str {
    group.get("name").and_then(Value::as_str).unwrap_or("")
}

/// Removes the wordings that quote a line which only a hidden golden has.
fn prune_wordings(wordings: &mut Table, visible: &[&Case]) {
    let goldens: Vec<&[u8]> = visible.iter().flat_map(|case| case.goldens()).collect();
    if let Some(Value::Array(list)) = wordings.get_mut("wording") {
        list.retain(|wording| {
            Wordings::parse(&format!("wording = [{wording}]"))
                .is_ok_and(|alone| alone.check(goldens.iter().copied()).is_ok())
        });
    }
}
