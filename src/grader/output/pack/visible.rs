//! The part of an exercise that students may have: an exercise of its own, with only the visible cases.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::grader::compare::Wordings;
use crate::grader::exercise::{Exercise, Goldens, Origin, Overrides};
use crate::grader::model::{Case, Files};
use crate::grader::sandbox::Scratch;
use crate::grader::text::{self, composed};
use crate::grader::warnings::Warnings;

/// The keys of `exercise.toml` that are of use only with the reference.
const REFERENCE_KEYS: [&str; 3] = ["reference", "generate", "probe"];
/// A group with any of these keys is a rule on the source, and has no cases.
const SOURCE_KEYS: [&str; 3] = ["function", "require", "forbid"];

pub struct VisiblePart {
    /// It is empty if every case is hidden.
    pub files: Files,
    /// The whole exercise has a case or a rule that this part lacks.
    pub has_more: bool,
}

pub fn part_of(exercise: &Exercise) -> Result<VisiblePart> {
    let visible: Vec<&Case> = exercise.cases().filter(|case| !case.is_hidden).collect();
    if visible.is_empty() {
        return Ok(VisiblePart {
            files: Files::default(),
            has_more: true,
        });
    }
    let mut files = exercise.public_files()?;
    edit(&mut files, "exercise.toml", |settings| {
        prune_settings(settings, exercise, &visible)
    })?;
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
    Ok(VisiblePart {
        files: part.public_files()?,
        has_more: exercise.has_hidden_cases() || part.rules.len() < exercise.rules.len(),
    })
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
    let mut places = HashSet::new();
    for case in visible {
        let name = PathBuf::from(composed(&case.name));
        places.extend(name.ancestors().map(Path::to_owned));
    }
    let has_cases = |name: &str| places.contains(Path::new(&composed(name)));
    if let Some(Value::Table(arguments)) = settings.get_mut("case_checker_args") {
        arguments.retain(|case, _| has_cases(case));
    }
    if let Some(Value::Array(groups)) = settings.get_mut("group") {
        groups.retain(|group| {
            let name = group.get("name").and_then(Value::as_str).unwrap_or("");
            let is_on_the_source = SOURCE_KEYS.iter().any(|key| group.get(key).is_some());
            has_cases(name) || (is_on_the_source && !exercise.hides(name))
        });
    }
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
