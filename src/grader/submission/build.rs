//! Builds a submission under confinement.

use std::path::Path;

use anyhow::ensure;

use super::choose::{Choice, choose};
use super::gather::{Entry, gather, restore_names};
use super::recipe::{Recipe, Treatment};
use super::{Result, blame, custom, runnable, support};
use crate::grader::exercise::Exercise;
use crate::grader::language::{Language, Tuning, Variant};
use crate::grader::model::rejection::{Rejection, require};
use crate::grader::model::{Case, End, LimitSettings, Run};
use crate::grader::sandbox::{Launcher, Program, Purpose};

pub enum Build {
    Ready(Program),
    /// With the compiler's run, and the program if only `-Werror` stood in its way.
    Failed(Run, Option<Program>),
}

pub struct Builder<'a> {
    pub exercise: &'a Exercise,
    pub launcher: &'a Launcher,
    /// None allows every language, and executables.
    pub allowed: Option<&'a [Language]>,
}

impl Builder<'_> {
    pub fn build(&self, submission: &Path) -> Result<Build> {
        self.build_chosen(&self.choose(submission)?)
    }

    pub fn choose(&self, submission: &Path) -> Result<Choice> {
        let (exercise, scratch) = (self.exercise, &self.launcher.scratch);
        let mut entries = gather(submission, exercise.origin.folder(), self.allowed, scratch)?;
        // The exercise's commands and support files may ask for a file that Canvas has renamed.
        let commands = [&exercise.settings.build, &exercise.settings.run];
        let mut texts: Vec<String> = commands.into_iter().flatten().flatten().cloned().collect();
        for (name, bytes) in &exercise.support.contents {
            texts.extend([name.clone(), String::from_utf8_lossy(bytes).into()]);
        }
        restore_names(&mut entries, &texts);
        let source = exercise.settings.source.as_ref();
        let stem = source.and_then(|name| Path::new(name).file_stem()?.to_str());
        let stem = stem.unwrap_or(&exercise.name);
        if let Some(extension) = exercise.settings.custom_extension() {
            let has_source = custom::mark_sources(&mut entries, extension, &[stem, &exercise.name]);
            require(has_source || self.allowed.is_none(), || {
                Rejection::NoFileEndingIn(extension.to_string_lossy().into())
            })?;
        }
        let choose = |entries: &[Entry]| choose(entries, self.allowed, stem);
        match exercise.support.contents.is_empty() {
            true => choose(&entries),
            false => support::choose_beside(entries, &exercise.support, scratch, choose),
        }
    }

    pub fn build_chosen(&self, choice: &Choice) -> Result<Build> {
        self.build_as(choice, Treatment::default())
    }

    /// Builds a program of the teacher's with no pattern in its unset variables. A reference that reads one is
    /// then found out by `generate`, since its output differs from that of its sanitized build.
    pub fn build_teachers(&self, path: &Path) -> Result<Build> {
        let treatment = Treatment {
            tuning: Some(&Tuning::NONE),
            recodes: false,
        };
        self.build_as(&self.choose(path)?, treatment)
    }

    fn build_as(&self, choice: &Choice, treatment: Treatment) -> Result<Build> {
        let Some(mut recipe) = self.recipe(choice, treatment) else {
            return runnable::handed_in(&choice.main, &self.launcher.scratch).map(Build::Ready);
        };
        let failure = match self.compile(&recipe)? {
            Ok(program) => return Ok(Build::Ready(program)),
            Err(failures) => closest(failures),
        };
        let is_werror = |word: &mut String| word.starts_with("-Werror");
        let had_werror = recipe
            .build
            .as_mut()
            .is_some_and(|words| words.extract_if(.., is_werror).count() > 0);
        let lenient = match had_werror && matches!(failure.end, End::Exited(_)) {
            true => self.compile(&recipe)?.ok(),
            false => None,
        };
        if lenient.is_none() {
            self.build_canary(recipe.language)?;
        }
        Ok(Build::Failed(failure, lenient))
    }

    /// The language of the program, and its sources. None for an executable.
    pub fn sources(&self, submission: &Path) -> Result<Option<(Language, Vec<Entry>)>> {
        let choice = self.choose(submission)?;
        let language = choice.main.language();
        Ok(language.map(|language| (language, choice.code().cloned().collect())))
    }

    /// The program as the first of its language's tunings for `variant` builds it, if any does.
    pub fn build_variant(
        &self,
        submission: &Path,
        variant: Variant,
    ) -> Result<Option<(Program, &'static Tuning)>> {
        self.build_chosen_variant(&self.choose(submission)?, variant, false)
    }

    /// Builds a `variant` of a source that is chosen already. See [`Treatment`] for `recodes`.
    pub fn build_chosen_variant(
        &self,
        choice: &Choice,
        variant: Variant,
        recodes: bool,
    ) -> Result<Option<(Program, &'static Tuning)>> {
        let language = choice.main.language();
        for tuning in language.map_or(&[][..], |language| (language.tunings)(variant)) {
            let treatment = Treatment {
                tuning: Some(tuning),
                recodes,
            };
            if let Some(program) = self.build_treated(choice, treatment)? {
                return Ok(Some((program, tuning)));
            }
        }
        Ok(None)
    }

    /// None if it does not build so.
    pub fn build_tuned(&self, submission: &Path, tuning: &Tuning) -> Result<Option<Program>> {
        let treatment = Treatment {
            tuning: Some(tuning),
            recodes: false,
        };
        self.build_treated(&self.choose(submission)?, treatment)
    }

    /// None if it does not build so.
    pub fn build_treated(&self, choice: &Choice, treatment: Treatment) -> Result<Option<Program>> {
        let Some(recipe) = self.recipe(choice, treatment) else {
            return Ok(None);
        };
        let mut program = self.compile(&recipe)?.ok();
        if let (Some(program), Some(tuning)) = (&mut program, treatment.tuning) {
            program.environment = tuning.environment;
        }
        Ok(program)
    }

    /// The compiler's run in each dialect, if none builds the source with this treatment.
    pub fn failures_of(&self, choice: &Choice, treatment: Treatment) -> Result<Option<Vec<Run>>> {
        let compiled = self
            .recipe(choice, treatment)
            .map(|recipe| self.compile_once(&recipe));
        Ok(compiled.transpose()?.and_then(|compiled| compiled.err()))
    }

    /// Those of the exercise's `build` and `run` that apply to this source.
    pub fn own_commands(&self, choice: &Choice) -> [Option<Vec<String>>; 2] {
        let recipe = self.recipe(choice, Treatment::default());
        recipe.map_or([None, None], |recipe| {
            [recipe.build, recipe.run.map(Into::into)]
        })
    }

    /// Fails unless the least program in `language` builds and runs.
    pub fn check_runtime(&self, language: Language) -> anyhow::Result<()> {
        let canary = self.build_canary(language)?;
        let limits = LimitSettings::default().for_case(&Case::default());
        let run = self
            .launcher
            .launch(&canary, Purpose::Run)?
            .run(&[], b"", limits)?;
        ensure!(
            !matches!(run.end, End::Exited(1..) | End::Signalled(_)),
            "not even an empty program in {} runs here; if one does outside cotejo, \
             try --allow-read PATH or --no-confine\n{}",
            language.name,
            blame::log_of(&run),
        );
        Ok(())
    }

    fn recipe<'r>(&'r self, choice: &'r Choice, treatment: Treatment<'r>) -> Option<Recipe<'r>> {
        Recipe::new(choice, &self.exercise.settings, treatment)
    }
}

/// Of a source's failed builds, the one with the fewest errors, which is in the dialect that its author wrote.
fn closest(failures: Vec<Run>) -> Run {
    let errors = |run: &Run| blame::log_of(run).matches("error: ").count();
    let closest = failures.into_iter().rev().min_by_key(errors);
    closest.expect("every compiler is run at least once")
}
