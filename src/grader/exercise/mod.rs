//! An exercise: its settings, and its cases grouped into rules.

pub mod backups;
mod case;
mod checker;
mod checks;
mod comparing;
mod environment;
mod files;
mod groups;
mod keys;
mod manifest;
mod named;
mod origin;
pub mod package;
mod part;
pub mod patterns;
mod role;
mod rule;
mod saved;
mod settings;
mod sheet;
mod strays;
mod template;
mod visibility;
mod write;

use std::path::Path;

use anyhow::{Context, Result, bail};
pub use comparing::Comparisons;
pub use files::SIZE_LIMIT;
pub use manifest::Manifest;
pub use origin::Origin;
pub use part::{Part, part_of, questions_name};
pub use patterns::{Generation, PatternFile};
pub use role::Role;
pub use saved::Goldens;
pub use settings::{InputIs, Settings};
pub use sheet::number_in;
pub use template::{Start, copy, create};

use crate::grader::compare::{Mode, Wordings, key_of};
use crate::grader::model::{Case, Credit, Files, LimitSettings, Rule, RuleKind};
use crate::grader::text::{self, composed};
use crate::grader::warnings::Warnings;

/// What the command line says instead of `exercise.toml`.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub compare: Option<Mode>,
    pub limits: LimitSettings,
}

pub struct Exercise {
    pub name: String,
    pub origin: Origin,
    pub settings: Settings,
    /// How the output for a script is held to its golden, in each group.
    pub comparisons: Comparisons,
    /// The rules, in the order in which they are reported. Each but the one on memory has at least one case.
    pub rules: Vec<Rule>,
    /// Under `--case`, all the rules: a program is read from all its outputs, even to judge one.
    pub rules_to_read: Vec<Rule>,
    pub wordings: Wordings,
    /// The files of its checkers and interactors.
    pub checkers: Files,
    pub support: Files,
    /// The reference's files. Neither they nor the patterns are looked into until something needs them.
    pub reference: Files,
    pattern_files: Files,
}

impl Exercise {
    pub fn load(
        origin: Origin,
        goldens: Goldens,
        overrides: Overrides,
        warnings: &Warnings,
    ) -> Result<Self> {
        overrides.limits.validate()?;
        let place = origin
            .folder()
            .map_or(origin.name(), |folder| folder.display().to_string());
        let exercise = origin.files_and_ignored().and_then(|(mut files, ignored)| {
            strays::drop_parts_of_transcripts(&ignored, &mut files);
            strays::review(&ignored, &files, warnings)?;
            Self::from_files(origin, files, goldens, overrides, warnings)
        });
        exercise.with_context(|| format!("exercise {place}"))
    }

    pub(super) fn from_files(
        origin: Origin,
        mut files: Files,
        goldens: Goldens,
        overrides: Overrides,
        warnings: &Warnings,
    ) -> Result<Self> {
        let mut settings = files.settings()?;
        settings.limits = overrides.limits.or(settings.limits);
        let mut comparisons = Comparisons::new(&settings, overrides.compare)?;
        files.look_for_named(&settings)?;
        let support = files.take_support(&settings);
        let checkers = files.take(Role::Checker, &settings);
        let reference = files.take(Role::Reference, &settings);
        let pattern_files = files.take(Role::Pattern, &settings);
        let wordings = files.take(Role::Wordings, &settings).contents.pop_first();
        let wordings = wordings.map_or(Ok(Wordings::default()), |(name, file)| {
            Wordings::parse(&text::read(&file)).context(name)
        })?;
        let mut cases = case::assemble(files, &settings, &comparisons, goldens, warnings)?;
        settings.look_for_named_cases(&cases)?;
        let goldens_to_read = cases
            .iter()
            .filter(|case| case.checker.is_none())
            .flat_map(|case| &case.expected);
        comparisons.share(
            &key_of(goldens_to_read, wordings.clone()).into(),
            &mut cases,
        );
        let rules = rule::group(cases, &settings)?;
        let mut exercise = Self {
            name: origin.name(),
            origin,
            settings,
            comparisons,
            rules,
            rules_to_read: Vec::new(),
            wordings,
            checkers,
            support,
            reference,
            pattern_files,
        };
        exercise.look_for_cases(goldens)?;
        exercise.retain_cases(|_| true);
        if goldens == Goldens::Required {
            exercise.look_for_phrases(warnings)?;
            let goldens = Vec::from_iter(exercise.cases().flat_map(Case::goldens));
            exercise
                .wordings
                .check(goldens.into_iter())
                .context(role::WORDINGS)?;
            exercise.look_at_goldens(warnings);
        }
        Ok(exercise)
    }

    /// This exercise with no cases and no commands, for building a checker in its language's usual way.
    pub fn bare(&self) -> Result<Self> {
        let overrides = Overrides {
            limits: self.settings.limits,
            ..Overrides::default()
        };
        let (origin, warnings) = (self.origin.clone(), Warnings::default());
        Self::from_files(
            origin,
            Files::default(),
            Goldens::ToBeGenerated,
            overrides,
            &warnings,
        )
    }

    /// Returns an empty case with the comparison settings and the visibility of `folder`.
    pub fn blank_case(&self, folder: &str) -> Case {
        Case {
            comparison: self.comparisons.of(folder).clone(),
            checker: self.settings.checker_of(folder),
            is_hidden: self.hides(folder),
            limit_settings: self.settings.limits,
            ..Case::default()
        }
    }

    pub fn patterns(&self) -> Result<Vec<PatternFile>> {
        patterns::parse(self.pattern_files.contents.iter())
    }

    /// Whether students are kept from seeing the cases in `folder`.
    pub fn hides(&self, folder: &str) -> bool {
        self.settings.groups.hides(folder)
    }

    /// The patterns whose cases students may see. The others are not parsed, since an error may quote them.
    pub fn visible_patterns(&self) -> Result<Vec<PatternFile>> {
        let is_visible =
            |path: &str| patterns::split(path).is_some_and(|(name, _)| !self.hides(name));
        patterns::parse(
            self.pattern_files
                .contents
                .iter()
                .filter(|(path, _)| is_visible(path)),
        )
    }

    pub fn has_hidden_cases(&self) -> bool {
        self.cases().any(|case| case.is_hidden)
    }

    pub fn cases(&self) -> impl Iterator<Item = &Case> {
        self.rules.iter().flat_map(Rule::cases)
    }

    /// Drops the cases that are not to `keep`, and the rules that are left with none.
    pub fn retain_cases(&mut self, mut keep: impl FnMut(&mut Case) -> bool) {
        self.rules.retain_mut(|rule| match &mut rule.kind {
            RuleKind::Cases(cases) => {
                cases.retain_mut(&mut keep);
                !cases.is_empty()
            }
            RuleKind::Memory { .. } => true,
        });
    }

    /// Keeps one case, named in full, by its input file, or by its last part if that is enough.
    pub fn keep_only(&mut self, wanted: &str) -> Result<()> {
        let wanted = composed(wanted.strip_suffix(".in").unwrap_or(wanted));
        let names = self.cases().map(|case| case.name.clone());
        let mut matches: Vec<_> = names
            .filter(|name| Path::new(&composed(name)).ends_with(&wanted))
            .collect();
        if matches.iter().any(|name| composed(name) == wanted) {
            matches.retain(|name| composed(name) == wanted);
        }
        let name = match &matches[..] {
            [name] => name,
            [] => bail!(
                "exercise {} has no case {wanted}; `--format json` lists them",
                self.name
            ),
            [one, other, ..] => bail!("--case {wanted} could be {one} or {other}"),
        };
        if self
            .cases()
            .any(|case| &case.name == name && case.reads_results())
        {
            self.rules_to_read = self.rules.clone();
        }
        self.retain_cases(|case| &case.name == name);
        let rule = &mut self.rules[0];
        (rule.weight, rule.penalty, rule.credit) = (1.0, None, Credit::All);
        Ok(())
    }
}
