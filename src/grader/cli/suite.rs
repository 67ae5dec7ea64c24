//! What `test`, `review` and `record` share: a folder of cases, a program, and what they print.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::grader::cli::options::{LimitArgs, jobs_or_every_core};
use crate::grader::compare::Mode;
use crate::grader::disk::{Batch, Effect};
use crate::grader::exercise::{Exercise, Goldens, Origin};
use crate::grader::model::{Result, bail};
use crate::grader::regression::show::Paint;
use crate::grader::regression::transcript::{self, Found};
use crate::grader::regression::{self, Changes};
use crate::grader::runner::RunOptions;
use crate::grader::runner::reference::{AuthoringContext, Reference};
use crate::grader::sandbox::{Launcher, Stop};
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;

#[derive(Clone, clap::Args)]
pub struct Suite {
    /// The folder of cases; `test` and `review` also take one NAME.console or Markdown file
    pub folder: PathBuf,
    /// The program for the NAME.in scripts, as you would type it [default: the exercise's `command` or `reference`]
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Only this case or folder of cases; it may be a glob, and may be repeated
    #[arg(long = "case", value_name = "NAME")]
    pub cases: Vec<String>,
}

/// How an author's own program is run.
#[derive(clap::Args)]
pub struct OwnRun {
    /// How many cases run at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// All that `test` and `review` run, loaded.
pub struct Cases {
    /// The folder that the names of the cases start from.
    pub folder: PathBuf,
    pub scripts: Option<AuthoringContext>,
    transcripts: Option<(Exercise, Launcher)>,
    jobs: usize,
}

impl Cases {
    /// Runs each case once: those with scripts against their program, and then the transcripts.
    pub fn test(&self) -> Result<Changes<'_>> {
        let (mut cases, mut findings) = (Vec::new(), Vec::new());
        if let Some(scripts) = &self.scripts {
            cases.extend(scripts.exercise.cases());
            findings.extend(regression::test(scripts, &self.folder)?);
        }
        if let Some((exercise, launcher)) = &self.transcripts {
            cases.extend(exercise.cases());
            findings.extend(transcript::test(exercise, launcher, self.jobs)?);
        }
        let mut changes = Changes::new(&self.folder, cases, findings);
        if let Some(scripts) = &self.scripts {
            changes.place_answers(scripts)?;
        }
        Ok(changes)
    }

    pub fn name(&self) -> String {
        Origin::Folder(self.folder.clone()).name()
    }
}

impl Suite {
    /// Loads the cases that have scripts, to record their goldens, and builds the program.
    pub fn load(
        &self,
        options: &RunOptions,
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<AuthoringContext> {
        let origin = Origin::Folder(self.folder.clone());
        let mut exercise = options.load(origin, Goldens::ToBeRecorded, None, warnings)?;
        regression::select(&mut [&mut exercise], &self.folder, &self.cases)?;
        with_program(exercise, &self.command, options, 1, stop, warnings)
    }

    /// Loads the cases of both kinds for `test` and `review`, in which every byte counts.
    pub fn load_exact(&self, run: &OwnRun, stop: Stop, warnings: &Warnings) -> Result<Cases> {
        let (options, jobs) = (run.limits.unconfined(), jobs_or_every_core(run.jobs));
        let Found {
            folder,
            transcripts: names,
            has_scripts,
        } = transcript::find(&self.folder)?;
        let (mut scripts, mut transcripts) = (None, None);
        if has_scripts || names.is_empty() {
            let origin = Origin::Folder(folder.clone());
            scripts =
                Some(options.load(origin, Goldens::ToBeRecorded, Some(Mode::Exact), warnings)?);
        } else if !self.command.is_empty() {
            warnings.add("the command after -- is not used: a transcript has its own");
        }
        if !names.is_empty() {
            transcripts = Some(transcript::load(&folder, &names, options.limits, warnings)?);
        }
        let mut both: Vec<_> = scripts.iter_mut().chain(&mut transcripts).collect();
        regression::select(&mut both, &folder, &self.cases)?;
        let has_cases = |exercise: &Exercise| exercise.cases().next().is_some();
        let mut cases = Cases {
            folder,
            scripts: None,
            transcripts: None,
            jobs,
        };
        if let Some(exercise) = transcripts.filter(has_cases) {
            let launcher = options
                .host(&exercise, &[], stop.clone(), warnings)?
                .launcher(None)?;
            cases.transcripts = Some((exercise, launcher));
        }
        if let Some(exercise) = scripts.filter(has_cases) {
            let command = match &self.command[..] {
                [] => exercise.settings.command_words(),
                typed => typed.into(),
            };
            cases.scripts = Some(with_program(
                exercise, &command, &options, jobs, stop, warnings,
            )?);
        }
        Ok(cases)
    }
}

/// Readies the program that `command` names, or the exercise's reference if that is empty.
fn with_program(
    mut exercise: Exercise,
    command: &[OsString],
    options: &RunOptions,
    jobs: usize,
    stop: Stop,
    warnings: &Warnings,
) -> Result<AuthoringContext> {
    exercise.do_without_checkers(warnings);
    let host = options.host(&exercise, &[], stop, warnings)?;
    let reference = match (command, &exercise.settings.reference) {
        ([], None) => bail!(
            "give the program after --, or name it in exercise.toml: command = [\"python3\", \"FILE\"], or reference = \"FILE\""
        ),
        ([], Some(_)) => Reference::of(&exercise, &host)?,
        _ if exercise.cases().any(|case| case.input.is_call) => bail!(
            "this exercise calls functions, so name their source in exercise.toml, as reference = \"FILE\", and give no command"
        ),
        (words, _) => Reference::command(words)?,
    };
    let launcher = host.launcher(None)?;
    Ok(AuthoringContext {
        exercise,
        reference,
        launcher,
        jobs,
    })
}

pub fn paint() -> Paint {
    let is_wanted = !anstyle_query::no_color() && anstyle_query::term_supports_color();
    match io::stdout().is_terminal() && is_wanted {
        true => Paint::Colour,
        false => Paint::Plain,
    }
}

/// A line for each file that `batch` touches, and how many there are of each kind.
pub fn describe(batch: &Batch) -> (String, String) {
    let effects = batch.effects();
    let (mut lines, mut totals) = (String::new(), Vec::new());
    for (kind, word) in [
        (Effect::New, "new"),
        (Effect::Changed, "changed"),
        (Effect::Removed, "removed"),
    ] {
        let names = effects.iter().filter(|(_, effect)| *effect == kind);
        totals.push(format!("{} {word}", names.clone().count()));
        lines.extend(names.map(|(name, _)| format!("{word:<8} {}\n", plain::text(name))));
    }
    (lines, totals.join(", "))
}
