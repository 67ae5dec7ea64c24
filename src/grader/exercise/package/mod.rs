//! A contest package (ICPC, Kattis), read as the ordinary exercise that means the same.
//!
//! Its YAML becomes an `exercise.toml` that exists only in memory, so a class's fingerprint and the bundles
//! know nothing of packages. Whatever can change a verdict or a score is either honoured or an error.

mod constants;
mod data;
mod points;
mod problem;
mod settings;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use constants::Constants;
pub(super) use data::GROUP_FILES;
use data::{Tree, is_a_test};
use problem::Problem;

use super::role::Role;
use super::settings::FILE_NAME;
use super::{Settings, part_of};
use crate::grader::model::Files;
use crate::grader::text;

pub const PROBLEM: &str = "problem.yaml";
const VALIDATORS: [&str; 2] = ["output_validator", "output_validators"];

/// `files` and `ignored` are what an ordinary exercise would take of the folder, and what it would not.
pub fn is_one(files: &Files, ignored: &[String]) -> bool {
    ignored.iter().any(|path| path == PROBLEM) && files.contents.keys().any(|path| is_a_test(path))
}

/// Whether a package needs this file, which an ordinary exercise would not.
pub fn needs(path: &str) -> bool {
    let is_in = |folder: &&str| Path::new(path).starts_with(folder);
    path == PROBLEM
        || VALIDATORS.iter().any(is_in)
        || (is_in(&"data") && path.ends_with(".yaml"))
        || (is_a_test(path) && path.contains(".files/"))
}

/// The files of the package's exercise. `files` are what an ordinary exercise takes of the folder,
/// `own` what the package [`needs`], and `others` the names of the files that it does not need.
pub fn exercise(mut files: Files, mut own: Files, others: &[String]) -> Result<Files> {
    let yaml = text::read(own.contents.get(PROBLEM).map_or(b"", Vec::as_slice));
    let problem = Problem::parse(&yaml).context(PROBLEM)?;
    let constants = Constants::of(&problem).context(PROBLEM)?;
    constants.replace_in(&mut own);
    constants.replace_in(&mut files);
    let tree = Tree::read(&files, &own)?;
    let written = settings::table(&problem, &tree, &files, &own)?.to_string();
    let settings = Settings::parse(written.as_bytes()).context(PROBLEM)?;
    ensure!(
        !settings.support.is_empty() || !others.iter().any(|path| path.starts_with("include/")),
        "include/ is not supported; name the files that go into each build as `support` in {FILE_NAME}"
    );

    let mut exercise = Files::default();
    let place = |path: &str| {
        let path = if is_a_test(path) {
            path.replacen(".files/", ".before/", 1)
        } else {
            path.into()
        };
        let is_kept = match Role::of(&path, &settings) {
            Some(Role::Case) => is_a_test(&path) || is_in_a_group(&path, &settings),
            Some(Role::Settings) | None => false,
            Some(_) => true,
        };
        is_kept.then_some(path)
    };
    exercise.add_renamed(own, place);
    exercise.add_renamed(files, place);
    for case in &tree.cases {
        // Beside an `.ans`, an `.out` is only what the statement shows.
        if exercise.contents.contains_key(&format!("{case}.ans")) {
            exercise.contents.remove(&format!("{case}.out"));
        }
        if let Some(words) = tree.inherited(case, |data| data.args.as_ref()) {
            exercise
                .contents
                .insert(format!("{case}.args"), words.join("\n").into());
        }
    }
    exercise.contents.insert(FILE_NAME.into(), written.into());
    Ok(exercise)
}

fn is_in_a_group(path: &str, settings: &Settings) -> bool {
    part_of(path).is_some_and(|(case, _)| settings.groups.nearest(case).is_some())
}
