//! The teacher's files that `exercise.toml` names: the reference, checkers, and support for the build.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};

use super::Settings;
use super::role::Role;
use crate::grader::model::{Case, Files};

impl Settings {
    /// The paths that `exercise.toml` names, each with its role and its key. A file in two has the first role.
    pub(super) fn named_paths(&self) -> Vec<(Role, String, PathBuf)> {
        let support = self
            .support
            .iter()
            .map(|path| path.trim_start_matches("./"));
        let support = support.map(|path| (Role::Support, format!("support {path}"), path.into()));
        let checkers = self.checkers().into_iter().flatten();
        let checkers =
            checkers.map(|own| (Role::Checker, own.to_string(), own.path.clone().into()));
        let reference = self
            .reference_path()
            .map(|path| (Role::Reference, "reference".into(), path.into()));
        support.chain(checkers).chain(reference).collect()
    }

    /// Refuses `case_checker_args` for a case that does not exist, which would go unused.
    pub(super) fn look_for_named_cases(&self, cases: &[Case]) -> Result<()> {
        let names: HashSet<&String> = cases.iter().map(|case| &case.name).collect();
        for name in self.case_checker_args.keys() {
            ensure!(
                names.contains(name),
                "exercise.toml: case_checker_args names {name:?}, which is no case"
            );
        }
        Ok(())
    }

    pub(super) fn validate_paths(&self) -> Result<()> {
        self.checkers()?;
        for (role, key, path) in self.named_paths() {
            ensure!(
                role == Role::Reference
                    || self
                        .reference_path()
                        .is_none_or(|own| !own.starts_with(&path)),
                "the reference lies in the {key}, which students may come to read; move it out"
            );
            let is_inside = path
                .components()
                .all(|part| matches!(part, Component::Normal(_)));
            ensure!(
                is_inside && path.file_name().is_some(),
                "{key} must be a file or a folder inside the exercise"
            );
        }
        Ok(())
    }
}

impl Files {
    /// Fails if a checker or a support file is missing. A missing reference is reported only when it is needed.
    pub(super) fn look_for_named(&self, settings: &Settings) -> Result<()> {
        for (role, key, path) in settings.named_paths() {
            let is_there = self
                .contents
                .keys()
                .any(|name| Path::new(name).starts_with(&path));
            ensure!(
                is_there || role == Role::Reference,
                "exercise.toml: {key} is no file or folder of the exercise"
            );
        }
        Ok(())
    }

    /// Removes and returns the support files, named as in a build: without the folders that they lie in.
    pub(super) fn take_support(&mut self, settings: &Settings) -> Self {
        let named = settings.named_paths();
        let place = |(name, bytes): (String, Vec<u8>)| {
            let holder = named
                .iter()
                .find(|(.., path)| Path::new(&name).starts_with(path));
            let above = holder
                .and_then(|(.., path)| path.parent())
                .unwrap_or("".as_ref());
            let within = Path::new(&name)
                .strip_prefix(above)
                .unwrap_or(name.as_ref());
            (within.to_string_lossy().into_owned(), bytes)
        };
        let support = self.take(Role::Support, settings);
        support.contents.into_iter().map(place).collect()
    }
}
