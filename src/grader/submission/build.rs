//! Builds a submission under confinement.

use std::collections::BTreeSet;
use std::path::Path;

use super::choose::{Choice, choose};
use super::gather::{Entry, Scope, gather, restore_names};
use super::recipe::{Recipe, Treatment};
use super::{custom, runnable, support};
use crate::grader::exercise::Exercise;
use crate::grader::language::{Language, Tuning, Variant};
use crate::grader::model::{End, Error, Result, Run, rejection, require};
use crate::grader::sandbox::{Launcher, Program};

pub enum Build {
    Ready(Program),
    /// The source does not build. This has the compiler's run, and the program if only `-Werror` stood in its way.
    Failed(Run, Option<Program>),
}

pub struct Builder<'a> {
    pub exercise: &'a Exercise,
    pub launcher: &'a Launcher,
    /// The languages that a submission may be in. `None` allows all of them, and executables.
    pub allowed: Option<&'a [Language]>,
}

impl Builder<'_> {
    pub fn choose(&self, submission: &Path) -> Result<Choice> {
        let (exercise, scratch) = (self.exercise, &self.launcher.scratch);
        let folder = exercise.origin.folder();
        let mut entries = gather(Scope::Program, submission, folder, self.allowed, scratch)?;
        // The exercise's commands and support files may ask for a file that Canvas has renamed.
        let commands = [&exercise.settings.build, &exercise.settings.run];
        let mut texts: Vec<String> = commands.into_iter().flatten().flatten().cloned().collect();
        for (name, bytes) in &exercise.support.contents {
            texts.extend([name.clone(), String::from_utf8_lossy(bytes).into()]);
        }
        restore_names(&mut entries, &texts);
        let source = exercise.settings.source.as_ref();
        let stem = source.and_then(|name| Path::new(name).file_stem()?.to_str());
        let with_functions = stem_with(&exercise.functions, &entries);
        let stem = with_functions.as_deref().or(stem).unwrap_or(&exercise.name);
        if let Some(extension) = exercise.settings.custom_extension() {
            let has_source = custom::mark_sources(&mut entries, extension, &[stem, &exercise.name]);
            require(has_source || self.allowed.is_none(), || {
                let extension = extension.display();
                rejection!(
                    "Este ejercicio pide un archivo .{extension}, y tu entrega no tiene ninguno.",
                    "This exercise takes a .{extension} file, and your submission has none."
                )
            })?;
        }
        let choose = |entries: &[Entry]| choose(entries, self.allowed, stem);
        match exercise.support.contents.is_empty() {
            true => choose(&entries),
            false => support::choose_beside(entries, exercise, scratch, choose),
        }
    }

    /// Builds the program that is to be graded.
    pub fn build(&self, choice: &Choice, treatment: Treatment) -> Result<Build> {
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

        Ok(Build::Failed(failure, lenient))
    }

    /// Builds a `variant` of the source with the first of its language's tunings that works, if any does.
    pub fn build_variant(
        &self,
        choice: &Choice,
        variant: Variant,
        recodes: bool,
    ) -> Result<Option<(Program, &'static Tuning)>> {
        for tuning in choice.tunings(variant) {
            let treatment = Treatment {
                tuning: Some(tuning),
                recodes,
            };
            if let Some(program) = self.try_build(choice, treatment)? {
                return Ok(Some((program, tuning)));
            }
        }
        Ok(None)
    }

    /// Makes an extra build, which decides no grade by failing. Returns `None` if the source does not build that way.
    pub fn try_build(&self, choice: &Choice, treatment: Treatment) -> Result<Option<Program>> {
        let Some(recipe) = self.recipe(choice, treatment) else {
            return Ok(None);
        };
        match self.compile(&recipe) {
            Ok(Ok(program)) => Ok(Some(Program {
                environment: treatment
                    .tuning
                    .map_or(&[][..], |tuning| tuning.environment),
                ..program
            })),
            Ok(Err(_)) | Err(Error::Submission(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Returns all that the compiler said if the source does not build with this treatment, and else nothing.
    pub fn complaints(&self, choice: &Choice, treatment: Treatment) -> Result<String> {
        let Some(recipe) = self.recipe(choice, treatment) else {
            return Ok(String::new());
        };
        let failures = self.compile_once(&recipe)?.err().unwrap_or_default();
        Ok(failures.iter().map(Run::log).collect())
    }

    /// The exercise's own `build` command, if it has one that applies to this source.
    pub fn own_build(&self, choice: &Choice) -> Option<Vec<String>> {
        self.recipe(choice, Treatment::default())?.build
    }

    /// The exercise's own `run` command, if it has one that applies to this source.
    pub fn own_run(&self, choice: &Choice) -> Option<Vec<String>> {
        self.recipe(choice, Treatment::default())?
            .run
            .map(Into::into)
    }

    fn recipe<'r>(&'r self, choice: &'r Choice, treatment: Treatment<'r>) -> Option<Recipe<'r>> {
        Recipe::new(choice, &self.exercise.settings, treatment)
    }
}

/// Picks the failed build with the fewest errors, which is in the dialect that the student wrote.
fn closest(failures: Vec<Run>) -> Run {
    let errors = |run: &Run| run.log().matches("error: ").count();
    let closest = failures.into_iter().rev().min_by_key(errors);
    closest.expect("every compiler is run at least once")
}

/// Among several sources, the stem of the only one that defines some of the `functions`. It counts as the exercise's name.
fn stem_with(functions: &BTreeSet<String>, entries: &[Entry]) -> Option<String> {
    const MOST_READ: usize = 30;
    let sources: Vec<_> = entries
        .iter()
        .filter(|entry| entry.language().is_some())
        .collect();
    if functions.is_empty() || !(2..=MOST_READ).contains(&sources.len()) {
        return None;
    }
    let defining: Vec<_> = sources
        .into_iter()
        .filter(|entry| entry.defines_any(functions))
        .collect();
    (defining.len() == 1).then(|| defining[0].stem().into())
}
