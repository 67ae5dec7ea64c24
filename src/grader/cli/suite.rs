//! What `test`, `review` and `record` share: a folder of cases, a program, and what they print.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::grader::cli::authoring::Loaded;
use crate::grader::cli::options::{LimitArgs, jobs_or_every_core};
use crate::grader::compare::Mode;
use crate::grader::disk::{Batch, Effect};
use crate::grader::exercise::{Goldens, Origin};
use crate::grader::model::{Result, bail};
use crate::grader::regression::show::Paint;
use crate::grader::regression::{self};
use crate::grader::runner::RunOptions;
use crate::grader::runner::reference::Reference;
use crate::grader::sandbox::Stop;
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;

#[derive(Clone, clap::Args)]
pub struct Suite {
    /// The folder with the NAME.in scripts
    pub folder: PathBuf,
    /// The program, as you would type it [default: the exercise's `reference`]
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

impl Suite {
    /// Loads the cases and builds the program. With `compare`, that mode takes the place of the exercise's.
    pub fn load(
        &self,
        options: &RunOptions,
        compare: Option<Mode>,
        jobs: usize,
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<Loaded> {
        let origin = Origin::Folder(self.folder.clone());
        let mut exercise = options.load(origin, Goldens::ToBeRecorded, compare, warnings)?;
        regression::select(&mut exercise, &self.folder, &self.cases)?;
        exercise.do_without_checkers(warnings);
        let host = options.host(&exercise, &[], stop, warnings)?;
        let reference = match (&self.command[..], &exercise.settings.reference) {
            ([], None) => bail!(
                "give the program after --, or name it in exercise.toml: reference = \"FILE\""
            ),
            ([], Some(_)) => Reference::of(&exercise, &host)?,
            (words, _) => Reference::command(words)?,
        };
        let launcher = host.launcher(None)?;
        Ok(Loaded {
            exercise,
            reference,
            launcher,
            jobs,
        })
    }

    /// Loads the cases for `test` and `review`, in which every byte counts.
    pub fn load_exact(&self, run: &OwnRun, stop: Stop, warnings: &Warnings) -> Result<Loaded> {
        let (options, jobs) = (run.limits.unconfined(), jobs_or_every_core(run.jobs));
        self.load(&options, Some(Mode::Exact), jobs, stop, warnings)
    }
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
