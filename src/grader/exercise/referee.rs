//! A program of the teacher's that decides a case, in place of a comparison with its golden.

use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::settings::Group;
use super::{Exercise, Files, LimitSettings, Settings};
use crate::grader::warnings::Warnings;

#[derive(Clone, Copy, PartialEq)]
pub enum Duty {
    /// It reads the whole output.
    Checker,
    /// It talks to the program, which never sees the script.
    Interactor,
}

pub struct Referee {
    pub duty: Duty,
    /// A file or a folder of the exercise.
    pub path: String,
    /// They follow those of the protocol.
    pub arguments: Vec<String>,
    pub limits: LimitSettings,
}

impl Referee {
    /// The one that these keys of an exercise or a group name.
    fn of(
        checker: &Option<String>,
        interactor: &Option<String>,
        arguments: &[String],
    ) -> Result<Option<Self>> {
        let (duty, path) = match (checker, interactor) {
            (Some(path), None) => (Duty::Checker, path),
            (None, Some(path)) => (Duty::Interactor, path),
            (None, None) => return Ok(None),
            _ => bail!("keep one of checker and interactor: an interactor also decides"),
        };
        Ok(Some(Self {
            duty,
            path: path.trim_start_matches("./").into(),
            arguments: arguments.into(),
            limits: LimitSettings::default(),
        }))
    }
}

impl Settings {
    /// That of the nearest group that holds the case or folder of this `name`, or else the exercise's.
    pub fn referee_of(&self, name: &str) -> Option<Arc<Referee>> {
        let mut referee = self.referee_in(self.groups.nearest(name)).ok()??;
        referee.limits = self.limits;
        if let Some(arguments) = self.case_checker_args.get(name) {
            referee.arguments = arguments.clone();
        }
        Some(Arc::new(referee))
    }

    /// The checkers and interactors of the exercise and of its groups. One may come more than once.
    pub fn referees(&self) -> Result<Vec<Referee>> {
        let mut referees: Vec<_> = self.referee_in(None)?.into_iter().collect();
        for group in self.groups.with_own_referee() {
            let own = self.referee_in(Some(group));
            referees.extend(own.with_context(|| format!("group {:?}", group.name))?);
        }
        Ok(referees)
    }

    fn referee_in(&self, group: Option<&Group>) -> Result<Option<Referee>> {
        let arguments = group.and_then(|group| group.checker_args.as_ref());
        let arguments = arguments.unwrap_or(&self.checker_args);
        match group.filter(|group| group.checker.is_some() || group.interactor.is_some()) {
            Some(group) => Referee::of(&group.checker, &group.interactor, arguments),
            None => Referee::of(&self.checker, &self.interactor, arguments),
        }
    }
}

impl Exercise {
    /// For work on the goldens themselves. A conversation with an interactor has none.
    pub fn do_without_referees(&mut self, warnings: &Warnings) {
        self.referees = Files::default();
        for rule in &mut self.rules {
            rule.cases.retain_mut(|case| match case.referee.take() {
                Some(referee) if referee.duty == Duty::Interactor => {
                    warnings.add(format!(
                        "the cases of the {referee} need no golden, and are left out"
                    ));
                    false
                }
                _ => true,
            });
        }
        self.rules.retain(|rule| !rule.cases.is_empty());
    }
}

impl fmt::Display for Referee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.duty {
            Duty::Checker => write!(f, "checker {}", self.path),
            Duty::Interactor => write!(f, "interactor {}", self.path),
        }
    }
}
