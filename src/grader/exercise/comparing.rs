//! The keys that say how outputs are compared, for the exercise and for each of its groups.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Settings;
use super::groups::place;
use crate::grader::compare::{Comparison, ExitCodeIs, Masks, Matcher, Mode, Repertoire, Tolerance};
use crate::grader::model::Case;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionsAre {
    Compared,
    Free,
}

/// What the exercise or one group sets. A group takes the rest from the groups around it, and then from
/// the exercise.
#[derive(Clone, Copy, Default)]
pub struct Keys<'a> {
    pub compare: Option<Mode>,
    pub alternatives: Option<&'a [Mode]>,
    pub flags: Option<&'a [String]>,
    pub exit_code: Option<ExitCodeIs>,
    pub phrases: Option<&'a [String]>,
    pub masks: Option<&'a Masks>,
    pub tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub any_order: Option<bool>,
    pub questions: Option<QuestionsAre>,
}

impl Keys<'_> {
    fn or(self, outer: Self) -> Self {
        Self {
            compare: self.compare.or(outer.compare),
            alternatives: self.alternatives.or(outer.alternatives),
            flags: self.flags.or(outer.flags),
            exit_code: self.exit_code.or(outer.exit_code),
            phrases: self.phrases.or(outer.phrases),
            masks: self.masks.or(outer.masks),
            tolerance: self.tolerance.or(outer.tolerance),
            relative_tolerance: self.relative_tolerance.or(outer.relative_tolerance),
            any_order: self.any_order.or(outer.any_order),
            questions: self.questions.or(outer.questions),
        }
    }

    fn is_empty(self) -> bool {
        matches!(
            self,
            Self {
                compare: None,
                alternatives: None,
                flags: None,
                exit_code: None,
                phrases: None,
                masks: None,
                tolerance: None,
                relative_tolerance: None,
                any_order: None,
                questions: None
            }
        )
    }

    fn comparison(self, mode: Option<Mode>) -> Result<Comparison> {
        let (absolute, relative) = (self.tolerance, self.relative_tolerance);
        ensure!(
            absolute.is_none_or(|own| own.is_finite() && own >= 0.0),
            "exercise.toml: tolerance must be a number from 0 up"
        );
        ensure!(
            relative.is_none_or(|own| (0.0..1.0).contains(&own)),
            "exercise.toml: relative_tolerance must be at least 0 and under 1; for 1%, write 0.01"
        );
        let matcher = |&mode: &Mode| {
            Matcher::new(mode, self.phrases.unwrap_or_default())?
                .with_flags(self.flags.unwrap_or_default())
        };
        let later = self.alternatives.filter(|_| mode.is_none());
        let mode = mode.or(self.compare).unwrap_or(Mode::Exact);
        Ok(Comparison {
            matcher: matcher(&mode)?,
            later_matchers: later
                .into_iter()
                .flatten()
                .map(matcher)
                .collect::<Result<_>>()?,
            exit_code: self.exit_code.unwrap_or_default(),
            masks: self.masks.cloned().unwrap_or_default(),
            has_free_questions: self.questions == Some(QuestionsAre::Free),
            any_order: self.any_order == Some(true),
            tolerance: absolute.or(relative).map(|_| Tolerance {
                absolute: absolute.unwrap_or(0.0),
                relative: relative.unwrap_or(0.0),
            }),
            ..Comparison::default()
        })
    }
}

pub struct Comparisons {
    general: Comparison,
    /// For each group, and each case in `case_checker_args`.
    by_place: HashMap<PathBuf, Comparison>,
}

impl Comparisons {
    /// `mode` is from the command line, and holds for every group.
    pub fn new(settings: &Settings, mode: Option<Mode>) -> Result<Self> {
        let general = settings.keys().comparison(mode)?;
        let groups = settings.groups.iter().map(|group| ("group", &group.name));
        let cases = settings.case_checker_args.keys().map(|name| ("case", name));
        let mut by_place = HashMap::new();
        for (number, (kind, name)) in (1..).zip(groups.chain(cases)) {
            let mut keys = Keys {
                flags: settings.case_checker_args.get(name).map(Vec::as_slice),
                ..Keys::default()
            };
            for group in settings.groups.around(name) {
                keys = keys.or(group.keys());
            }
            let comparison = if keys.is_empty() {
                general.clone()
            } else {
                let own = keys.or(settings.keys()).comparison(mode);
                Comparison {
                    number,
                    ..own.with_context(|| format!("{kind} {name:?}"))?
                }
            };
            by_place.insert(place(name), comparison);
        }
        Ok(Self { general, by_place })
    }

    /// For the case or the folder of this name.
    pub fn of(&self, name: &str) -> &Comparison {
        let name = place(name);
        let nearest = name.ancestors().find_map(|at| self.by_place.get(at));
        nearest.unwrap_or(&self.general)
    }

    /// Lets every comparison know what all the goldens say.
    pub(super) fn share(&mut self, repertoire: &Arc<Repertoire>, cases: &mut [Case]) {
        let groups = self.by_place.values_mut();
        let of_cases = cases.iter_mut().flat_map(|case| {
            let goldens = case.expected.iter_mut().map(|one| &mut one.comparison);
            goldens.chain([&mut case.comparison])
        });
        for comparison in groups.chain(of_cases).chain([&mut self.general]) {
            comparison.repertoire = repertoire.clone();
        }
    }
}
