//! Looks over a loaded exercise for what would make its grades meaningless, such as a group with no cases.

use std::path::Path;

use anyhow::{Result, ensure};

use super::{Exercise, Goldens, patterns};
use crate::grader::compare::Expectation;
use crate::grader::model::RuleKind;
use crate::grader::model::{Case, Rule};
use crate::grader::text::composed;
use crate::grader::warnings::Warnings;

impl Exercise {
    pub(super) fn look_for_cases(&self, goldens: Goldens) -> Result<()> {
        let patterns = || {
            self.pattern_files
                .contents
                .keys()
                .flat_map(|path| patterns::split(path))
        };
        let advice = match patterns().next() {
            Some(_) => "`cotejo generate` writes them",
            None => "each is a NAME.in with its NAME.out",
        };
        ensure!(
            self.cases().next().is_some() || goldens == Goldens::ToBeGenerated,
            "it has no cases: {advice}"
        );
        let with_cases = || {
            self.rules
                .iter()
                .filter(|rule| matches!(rule.kind, RuleKind::Cases(_)))
        };
        for Rule { name, .. } in with_cases().filter(|rule| rule.cases().is_empty()) {
            let is_awaited = patterns()
                .any(|(folder, _)| Path::new(&composed(folder)).starts_with(composed(name)));
            ensure!(
                is_awaited,
                "exercise.toml: group {name:?} is no folder with cases"
            );
            ensure!(
                goldens != Goldens::Required,
                "exercise.toml: group {name:?} has no cases yet; {advice}"
            );
        }
        let has_weight = with_cases().any(|rule| rule.weight > 0.0);
        ensure!(
            has_weight || goldens == Goldens::ToBeGenerated,
            "every group has weight 0"
        );
        Ok(())
    }

    /// A case whose golden has no phrase passes nearly any output, and a typo does that to all of them.
    pub(super) fn look_for_phrases(&self, warnings: &Warnings) -> Result<()> {
        let is_bare = |case: &&Case| case.expected.iter().any(Expectation::lacks_phrases);
        ensure!(
            !self.cases().all(|case| is_bare(&case)),
            "no golden holds any of the phrases in exercise.toml as whole words; look for a typo"
        );
        if let Some(Case { name, .. }) = self.cases().find(is_bare) {
            warnings.add(format!(
                "the golden of {name} holds no phrase, so any output without one passes"
            ));
        }
        Ok(())
    }

    /// Warns of goldens that have no number, where only numbers are compared.
    pub(super) fn look_for_numbers(&self, warnings: &Warnings) {
        let is_bare = |case: &&Case| {
            case.checker.is_none() && case.expected.iter().any(Expectation::lacks_numbers)
        };
        let mut cases = self.cases().filter(is_bare);
        if let Some(Case { name, .. }) = cases.next() {
            let others = match cases.count() {
                0 => String::new(),
                more => format!(" (and of {more} more)"),
            };
            warnings.add(format!(
                "the golden of {name}{others} holds no number, so any text without one passes; give its group another `compare`"
            ));
        }
    }
}
