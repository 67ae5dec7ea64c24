//! Works out from `exercise.toml` which checker or interactor decides each case.

use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::groups::Group;
use super::{Exercise, Settings};
use crate::grader::model::{Checker, CheckerKind, Files};
use crate::grader::warnings::Warnings;

impl Checker {
    /// The one that these keys of an exercise or a group name.
    fn of(
        checker: &Option<String>,
        interactor: &Option<String>,
        arguments: &[String],
    ) -> Result<Option<Self>> {
        let (kind, path) = match (checker, interactor) {
            (Some(path), None) => (CheckerKind::Output, path),
            (None, Some(path)) => (CheckerKind::Interactor, path),
            (None, None) => return Ok(None),
            _ => bail!("keep one of checker and interactor: an interactor also decides"),
        };
        Ok(Some(Self {
            kind,
            path: path.trim_start_matches("./").into(),
            arguments: arguments.into(),
        }))
    }
}

impl Settings {
    /// The checker of the case or folder `name`: that of the nearest group around it, or else the exercise's.
    pub fn checker_of(&self, name: &str) -> Option<Arc<Checker>> {
        let mut checker = self.checker_in(self.groups.nearest(name)).ok()??;

        if let Some(arguments) = self.case_checker_args.get(name) {
            checker.arguments = arguments.clone();
        }
        Some(Arc::new(checker))
    }

    /// The checkers and interactors of the exercise and of its groups. One may come more than once.
    pub fn checkers(&self) -> Result<Vec<Checker>> {
        let mut checkers: Vec<_> = self.checker_in(None)?.into_iter().collect();
        for group in self.groups.with_own_checker() {
            let own = self.checker_in(Some(group));
            checkers.extend(own.with_context(|| format!("group {:?}", group.name))?);
        }
        Ok(checkers)
    }

    fn checker_in(&self, group: Option<&Group>) -> Result<Option<Checker>> {
        let arguments = group.and_then(|group| group.checker_args.as_ref());
        let arguments = arguments.unwrap_or(&self.checker_args);
        match group.filter(|group| group.checker.is_some() || group.interactor.is_some()) {
            Some(group) => Checker::of(&group.checker, &group.interactor, arguments),
            None => Checker::of(&self.checker, &self.interactor, arguments),
        }
    }
}

impl Exercise {
    /// Prepares for work on the goldens: drops the checkers, and the cases with an interactor, which have no golden.
    pub fn do_without_checkers(&mut self, warnings: &Warnings) {
        self.checkers = Files::default();
        self.retain_cases(|case| match case.checker.take() {
            Some(checker) if checker.kind == CheckerKind::Interactor => {
                warnings.add(format!(
                    "the cases of the {checker} need no golden, and are left out"
                ));
                false
            }
            _ => true,
        });
    }
}
