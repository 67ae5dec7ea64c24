//! The teacher's own solution, which says what is right for any script.
//!
//! A [`Reference`] is built once. Each thread then has an [`Oracle`], which runs it or talks to it.

mod checkers;
mod context;
mod flaw;
mod in_process;

mod oracle;
pub mod questions;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use checkers::build_checkers;
pub use context::{Alternatives, AuthoringContext, wait_for_a_second_after};
pub use flaw::Flaw;
pub use oracle::Oracle;

use crate::grader::builtin::{self, Builtin};
use crate::grader::exercise::Exercise;
use crate::grader::language::Tuning;
use crate::grader::model::{Context, Error, Files, Result, bail, ensure};
use crate::grader::sandbox::{Host, Launcher, Program, Scratch};
use crate::grader::submission::{self, Build, Builder, Choice, Treatment};
use crate::grader::text::teacher;

pub enum Reference {
    Builtin(&'static Builtin),
    Program(Box<Program>, Option<Box<ReferenceSource>>),
}

/// The reference's source files, and the launcher whose scratch folder keeps them and their build on the disk.
pub struct ReferenceSource {
    pub choice: Choice,
    pub launcher: Launcher,
}

impl Reference {
    /// The one that the exercise names. It is built apart, where no student's program can read it.
    pub fn of(exercise: &Exercise, host: &Host) -> Result<Self> {
        let name = exercise.settings.reference.as_deref();
        let name = name.context(
            "exercise.toml names no reference; add your solution, as in reference = \"solucion.c\"",
        )?;
        Self::build(name, exercise, host).with_context(|| format!("reference {name}"))
    }

    pub fn command(words: &[OsString]) -> Result<Self> {
        Ok(Self::Program(
            submission::resolve_command(words)?.into(),
            None,
        ))
    }

    fn build(name: &str, exercise: &Exercise, host: &Host) -> Result<Self> {
        let Some(place) = exercise.settings.reference_path() else {
            let builtin = builtin::named(name.trim_start_matches(builtin::PREFIX));
            return builtin
                .map(Self::Builtin)
                .context("there is no such built-in program");
        };
        ensure!(
            !exercise.reference.contents.is_empty(),
            "there is no such file or folder in the exercise"
        );
        let launcher = host.launcher(None)?;
        let path = lay_out(&exercise.reference, &launcher.scratch)?.join(place);
        let (program, choice) = build_own(exercise, &path, &launcher)?;
        Ok(Self::Program(
            program.into(),
            Some(ReferenceSource { choice, launcher }.into()),
        ))
    }

    pub fn source(&self) -> Option<&ReferenceSource> {
        match self {
            Self::Program(_, source) => source.as_deref(),
            Self::Builtin(_) => None,
        }
    }

    /// Whether all the right outputs for a script can be had at once. Those of a process that tosses a
    /// coin take a dozen seconds to collect.
    pub fn is_foreseeable(&self, exercise: &Exercise) -> bool {
        !exercise.settings.generate.alternatives || self.tosses().is_some()
    }

    /// How many runs show all its outputs for a script, if that is known.
    pub fn tosses(&self) -> Option<usize> {
        match self {
            Self::Builtin(builtin) => Some(builtin.dialogues.len()),
            Self::Program(..) => None,
        }
    }
}

/// Builds a program of the teacher's, with no pattern in its unset variables. A reference that reads one is then
/// found out by `generate`, since its output differs from that of its sanitized build.
pub fn build_own(
    exercise: &Exercise,
    path: &Path,
    launcher: &Launcher,
) -> Result<(Program, Choice)> {
    let builder = builder(exercise, launcher);
    let choice = builder.choose(path).map_err(Error::for_teacher)?;
    let treatment = Treatment {
        tuning: Some(&Tuning::NONE),
        recodes: false,
    };
    match builder
        .build(&choice, treatment)
        .map_err(Error::for_teacher)?
    {
        Build::Ready(program) => Ok((program, choice)),
        Build::Failed(run, _) => {
            let log = teacher::quoted(run.log().as_bytes());
            bail!("it does not build{}", launcher.scratch.scrub(&log))
        }
    }
}

/// A reference may be in any language, whichever the students must use.
pub fn builder<'a>(exercise: &'a Exercise, launcher: &'a Launcher) -> Builder<'a> {
    Builder {
        exercise,
        launcher,
        allowed: None,
    }
}

/// Writes `files` in a new folder of `scratch`, and gives that folder.
pub fn lay_out(files: &Files, scratch: &Scratch) -> Result<PathBuf> {
    let folder = scratch.private_folder()?;
    files.write(&folder)?;
    Ok(folder)
}
