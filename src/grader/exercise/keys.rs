//! The keys that say how outputs are compared, and the comparison that they ask for.

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::grader::compare::{Comparison, ExitCodeIs, Masks, Matcher, Mode, Tolerance};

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
    pub fn or(self, outer: Self) -> Self {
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

    pub fn is_empty(self) -> bool {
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

    pub fn comparison(self, mode: Option<Mode>) -> Result<Comparison> {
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
