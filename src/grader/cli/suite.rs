//! What `test`, `review` and `record` share: a folder of cases, a program, and what they print.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::grader::compare::Mode;
use crate::grader::exercise::{Goldens, Origin};
use crate::grader::grading::check::RunOptions;
use crate::grader::model::{LimitSettings, Result, bail};
use crate::grader::regression::show::Paint;
use crate::grader::regression::{self, Effect};
use crate::grader::runner::reference::{AuthoringContext, Reference, questions};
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
    limits: LimitSettings,
}

impl Suite {
    /// Loads the cases and builds the program. With `compare`, that mode takes the place of the exercise's.
    pub fn with_context<T>(
        &self,
        options: &RunOptions,
        compare: Option<Mode>,
        jobs: usize,
        stop: Stop,
        warnings: &Warnings,
        work: impl FnOnce(&AuthoringContext) -> Result<T>,
    ) -> Result<T> {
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
        work(&AuthoringContext {
            exercise: &exercise,
            reference: &reference,
            launcher: &host.launcher(None)?,
            jobs,
        })
    }
}

impl OwnRun {
    pub fn options(&self) -> RunOptions {
        unconfined(self.limits)
    }

    pub fn jobs(&self) -> usize {
        super::jobs_or_every_core(self.jobs)
    }
}

pub fn unconfined(limits: LimitSettings) -> RunOptions {
    RunOptions {
        allow_read: Vec::new(),
        no_confine: true,
        require_confinement: false,
        cold: true,
        limits,
    }
}

pub fn paint() -> Paint {
    let is_wanted = !anstyle_query::no_color() && anstyle_query::term_supports_color();
    match io::stdout().is_terminal() && is_wanted {
        true => Paint::Colour,
        false => Paint::Plain,
    }
}

pub fn effects(questions: &questions::Stored) -> Vec<(&str, Effect)> {
    let lists = [
        (&questions.new, Effect::New),
        (&questions.changed, Effect::Changed),
        (&questions.removed, Effect::Removed),
    ];
    let each = lists
        .into_iter()
        .flat_map(|(names, effect)| names.iter().map(move |name| (&**name, effect)));
    each.collect()
}

/// A line for each file, and how many there are of each kind.
pub fn written(effects: &[(&str, Effect)]) -> (String, String) {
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
