//! Builds a program once for each place where its cases start it: as it is, with our driver, or for the teacher's.
//!
//! A driver takes the place of the student's main program, which is set aside before the build.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::build::Builder;
use super::choose::Choice;
use super::compile::Compiled;
use super::entry::Entry;
use super::recipe::Recipe;
use crate::grader::call::Wire;
use crate::grader::language::{DriverSource, pseint};
use crate::grader::model::{EntryPoint, Result};
use crate::grader::source::{Grammar, SourceFile, is_stateless};

impl Builder<'_> {
    /// The program for the first entry point, with the others in it.
    pub(super) fn compile(&self, recipe: &Recipe) -> Result<Compiled> {
        let mut programs = Vec::new();
        for entry_point in &self.exercise.entry_points {
            let compiled = match entry_point {
                EntryPoint::Main => self.compile_to_run(recipe, false)?,
                EntryPoint::Command(run) => self.compile_to_run(
                    &Recipe {
                        run: Some(run),
                        ..recipe.clone()
                    },
                    true,
                )?,
                EntryPoint::Driver => self.compile_driver(recipe)?,
            };
            match compiled {
                Ok(mut program) => {
                    program.entry_point = entry_point.clone();
                    programs.push(program);
                }
                failures => return Ok(failures),
            }
        }
        let mut first = programs.remove(0);
        first.others = programs;
        Ok(Ok(first))
    }

    fn compile_to_run(&self, recipe: &Recipe, is_for_a_group: bool) -> Result<Compiled> {
        let mut choice = recipe.choice.clone();
        if !is_for_a_group && self.exercise.has_group_commands() {
            choice.leave_out_teachers_main();
        }
        if let Some(grammar) = recipe.language.grammar
            && (choice.teachers_main.is_some() || runs_teachers_driver(recipe))
        {
            let mut sources = without_main(&choice, grammar)?;
            // A source that had no main program keeps its own encoding.
            sources
                .retain(|(entry, source)| entry.read_text().is_ok_and(|text| text != source.text));
            choice = self.with_sources(choice, sources)?;
        }
        // A file with only functions still earns their rules. For the others it gets a main program that does nothing.
        let (language, text) = (recipe.language, choice.main.read_text()?);
        if !self.exercise.functions.is_empty()
            && choice.teachers_main.is_none()
            && !(language.has_main)(&text)
        {
            choice.main = choice.main.with_text(
                &format!("{text}\n{}", language.canary),
                &self.launcher.scratch,
            )?;
        }
        self.compile_program(&Recipe {
            choice: &choice,
            ..recipe.clone()
        })
    }

    /// If our code for some function does not build, the driver is built again without any, so that the student is shown
    /// only errors of their own.
    fn compile_driver(&self, recipe: &Recipe) -> Result<Compiled> {
        match self.compile_driver_for(recipe, &self.exercise.functions)? {
            Err(_) => self.compile_driver_for(recipe, &BTreeSet::new()),
            built => Ok(built),
        }
    }

    fn compile_driver_for(
        &self,
        recipe: &Recipe,
        functions: &BTreeSet<String>,
    ) -> Result<Compiled> {
        let (Some(grammar), Some(write_driver)) = (recipe.language.grammar, recipe.language.driver)
        else {
            return self.compile_program(recipe);
        };
        let mut choice = recipe.choice.clone();
        choice.leave_out_teachers_main();
        let (entries, mut sources): (Vec<_>, Vec<_>) =
            without_main(&choice, grammar)?.into_iter().unzip();
        let mut driver = write_driver(&mut sources, functions);
        let outlines: Vec<_> = sources.iter().map(|source| &source.outline).collect();
        driver.is_stateless =
            is_stateless(&outlines) && choice.code().all(|entry| !entry.is_support);
        let choice = self.with_sources(choice, entries.into_iter().zip(sources).collect())?;
        // The exercise's own commands are for the student's main program.
        let compiled = self.compile_once(&Recipe {
            choice: &choice,
            build: None,
            run: None,
            rename: None,
            ..recipe.clone()
        })?;
        Ok(compiled.map(|mut program| {
            if driver.wire == Wire::LiteralWithLengths {
                program
                    .variables
                    .push(format!("{}=1", pseint::DRIVER).into());
            }
            program.driver = Some(Arc::new(driver));
            program
        }))
    }

    fn with_sources(
        &self,
        mut choice: Choice,
        sources: Vec<(Entry, DriverSource)>,
    ) -> Result<Choice> {
        for (old, source) in sources {
            let new = old.with_text(&source.text, &self.launcher.scratch)?;
            for entry in choice
                .entries
                .iter_mut()
                .chain([&mut choice.main])
                .filter(|entry| entry.path == old.path)
            {
                *entry = new.clone();
            }
        }
        Ok(choice)
    }
}

/// Whether the command starts a support file that calls one of the student's functions. One that only imports the student's
/// file does so to run its main program.
fn runs_teachers_driver(recipe: &Recipe) -> bool {
    let is_run = |name: &str| {
        recipe
            .run
            .into_iter()
            .flatten()
            .any(|word| name.ends_with(word.trim_start_matches("./")))
    };
    if !recipe
        .choice
        .code()
        .any(|entry| entry.is_support && is_run(&entry.shown()))
    {
        return false;
    }
    let (support, own): (Vec<_>, Vec<_>) = recipe
        .choice
        .outlines()
        .into_iter()
        .partition(|file| file.is_support);
    let mentioned = names_in(&support);
    let mut functions = own.iter().flat_map(|file| &file.outline.functions);
    functions.any(|function| !function.is_main() && mentioned.contains(&function.name))
}

/// Every name that these files mention, call or import.
fn names_in<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> HashSet<String> {
    let mut names = HashSet::new();
    for SourceFile { outline, .. } in files {
        for body in outline
            .functions
            .iter()
            .map(|function| &function.body)
            .chain([&outline.top])
        {
            names.extend(
                body.calls
                    .iter()
                    .map(|call| &call.name)
                    .chain(&body.names)
                    .chain(&body.members)
                    .cloned(),
            );
        }
        names.extend(
            outline
                .imports
                .iter()
                .filter_map(|import| import.path.last().cloned()),
        );
    }
    names
}

/// Each of the student's own sources with its main program set aside, the main one first.
fn without_main(choice: &Choice, grammar: Grammar) -> Result<Vec<(Entry, DriverSource)>> {
    let parts = choice.parts();
    let outlines = if parts.len() > 1 {
        choice.outlines()
    } else {
        Vec::new()
    };
    let mut sources = Vec::new();
    for entry in parts.into_iter().filter(|entry| !entry.is_support) {
        let used_elsewhere = names_in(outlines.iter().filter(|file| file.name != entry.shown()));
        let text = grammar.without_main(&entry.read_text()?, &used_elsewhere);
        sources.push((
            entry.clone(),
            DriverSource {
                outline: grammar.outline(&text).unwrap_or_default(),
                text,
            },
        ));
    }
    Ok(sources)
}
