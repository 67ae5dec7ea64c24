//! A result's fingerprint, stored as its `key`: a digest of all that can change it, and of nothing else.
//!
//! That is the grader, the exercise, the options, the files that the grader sees in the submission, and
//! the tools that they need. Where the files lie, their dates, `--jobs` and `--shard` stay out, so a
//! result made on one machine is good on another.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use super::key;
use crate::grader::digest::Digest;
use crate::grader::grading::check::{Grader, Options};
use crate::grader::language::Language;
use crate::grader::model::{Files, Result, bail};
use crate::grader::sandbox::{Scratch, find_program};
use crate::grader::submission::gather::{Entry, SIZE_LIMIT, Scope, gather};
use crate::grader::submission::{Submission, shebang, tool};
use crate::grader::workers::locked;

/// Of a file too large to be used, the grader sees only the size and how it starts.
const START: u64 = 256;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Tool {
    /// A language's compiler or interpreter, which is asked for its version.
    Trusted(&'static str),
    /// What an exercise or a `#!` line names. It is never run here.
    Named(OsString),
}

pub struct Fingerprints<'a> {
    pub grader: &'a Grader,
    /// The digests of the grader, of the options and of the exercise.
    parts: [String; 3],
    /// What all the students share: those, and the exercise's tools.
    common: Digest,
    known_tools: Mutex<BTreeMap<Tool, String>>,
}

impl<'a> Fingerprints<'a> {
    pub fn new(grader: &'a Grader, submissions: &Path) -> Result<Self> {
        let exercise = &grader.exercise;
        let files = exercise.origin.files()?;
        if let Some(folder) = exercise.origin.folder() {
            refuse_students_cases(&files, folder, submissions)?;
        }
        let [mut own, mut options, mut cases, mut common] = [(); 4].map(|()| Digest::default());
        own.add(env!("CARGO_PKG_VERSION"))
            .add(env!("COTEJO_SOURCE"));
        options.add(decisive(&grader.options));
        files.add_to(cases.add(&exercise.name));
        let parts = [own, options, cases].map(Digest::finish);
        common.add(parts.concat());
        let commands = [&exercise.settings.build, &exercise.settings.run];
        let names = commands
            .into_iter()
            .flatten()
            .flat_map(|words| words.first());
        // `./program` is what the build makes.
        for name in names.filter(|name| !name.starts_with("./")) {
            common.add(Tool::Named(name.into()).identity());
        }
        // Whether the reference builds decides how small the examples are, and a checker decides grades.
        let languages = exercise
            .reference
            .contents
            .keys()
            .chain(exercise.checkers.contents.keys())
            .filter_map(|name| Language::of(name.as_ref()));
        for tool in BTreeSet::from_iter(languages.map(|language| Tool::Trusted(language.tool))) {
            common.add(tool.identity());
        }
        Ok(Self {
            grader,
            parts,
            common,
            known_tools: Mutex::default(),
        })
    }

    /// The key of the files that were `staged`, or of the rejection that they meet, and what is then to be graded.
    /// `notes` are what the student is told of how the files were found.
    pub fn key(
        &self,
        staged: Result<PathBuf>,
        notes: &[String],
        scratch: &Scratch,
    ) -> Result<(String, Submission)> {
        let mut digest = self.common.clone();
        digest.add(notes.concat());
        let read = staged.and_then(|path| {
            self.add_files(&mut digest, &path, scratch)?;
            Ok(path)
        });
        let submission = Submission::of(read)?;
        if let Submission::Rejected(rejection) = &submission {
            digest.add(format!("{rejection:?}"));
        }
        Ok((key::of(&self.parts, digest), submission))
    }

    fn add_files(&self, digest: &mut Digest, submission: &Path, scratch: &Scratch) -> Result<()> {
        let exercise = self.grader.exercise.origin.folder();
        let (allowed, mut tools) = (self.grader.allowed_languages(), BTreeSet::new());
        for entry in gather(Scope::Program, submission, exercise, allowed, scratch)? {
            let is_used = entry.size <= SIZE_LIMIT;
            entry.add_to(
                digest.add(entry.shown()),
                if is_used { entry.size } else { START },
            );
            if let Some(language) = entry.language_among(allowed) {
                tools.insert(Tool::Trusted(language.tool));
            }
            tools.extend(interpreter(&entry));
        }
        let mut known = locked(&self.known_tools);
        for tool in tools {
            digest.add(known.entry(tool).or_insert_with_key(Tool::identity));
        }
        Ok(())
    }
}

/// The options that can change a result.
fn decisive(options: &Options) -> String {
    // Warm and cold starts give the same result.
    let mut options = options.clone();
    options.run.starts_warm = false;
    format!("{options:?}")
}

fn interpreter(script: &Entry) -> Option<Tool> {
    let words = shebang(&script.path)?;
    Some(Tool::Named(Path::new(words.first()?).file_name()?.into()))
}

impl Tool {
    /// The bytes show a changed wrapper, and the version shows a change behind it.
    fn identity(&self) -> String {
        let program = match self {
            Self::Trusted(name) => tool(name.as_ref())
                .ok()
                .map(|found| found.command[0].clone()),
            Self::Named(name) => find_program(name).map(Into::into),
        };
        let mut digest = Digest::default();
        if let Some(program) = program {
            digest.add(fs::read(&program).unwrap_or_default());
            if let Self::Trusted(_) = self {
                let mut asking = Command::new(program);
                asking
                    .arg("--version")
                    .env("LC_ALL", "C")
                    .stdin(Stdio::null());
                digest.add(asking.output().map(|said| said.stdout).unwrap_or_default());
            }
        }
        digest.finish()
    }
}

/// Fails if the submissions lie inside the exercise with `.in` or `.out` files, which would count as cases.
fn refuse_students_cases(files: &Files, exercise: &Path, submissions: &Path) -> Result<()> {
    let (exercise, submissions) = (exercise.canonicalize()?, submissions.canonicalize()?);
    let is_students = |name: &&String| exercise.join(name).starts_with(&submissions);
    match files.contents.keys().find(is_students) {
        Some(name) if submissions.starts_with(&exercise) => bail!(
            "{name} lies among the submissions and would count as a case; \
             move the submissions out of the exercise"
        ),
        _ => Ok(()),
    }
}
