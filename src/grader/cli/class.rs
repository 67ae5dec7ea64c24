//! `cotejo class`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::grader::class::{self, Request, Shard};
use crate::grader::cli::options::{GradingArgs, jobs_or_every_core};
use crate::grader::cli::terminal::{print, say_on_stderr};
use crate::grader::exercise::Origin;
use crate::grader::model::{Result, bail};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

/// Grade a whole class
#[derive(clap::Args)]
#[command(
    after_help = AFTER_HELP,
    override_usage = "cotejo class [OPTIONS] --out <DIR> <EXERCISE>... <SUBMISSIONS>"
)]
pub struct Class {
    // One list, since the parser would otherwise take no option between the two.
    /// Each exercise: `caliz`, `treinta`, a folder of cases, or a sheet of such folders (`./caliz` is a folder). Last, the
    /// submissions: a folder with one entry for each student, or Moodle's or Canvas's zip
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where grades.csv, index.html, feedback/ and results/ go, and where your adjustments.csv is
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// Fill in a copy of this Moodle grading worksheet or Canvas gradebook, as DIR/worksheet.csv
    #[arg(long, value_name = "FILE")]
    worksheet: Option<PathBuf>,
    /// The assignment to fill in, if Canvas's gradebook has several: its title or its number
    #[arg(long, value_name = "NAME", requires = "worksheet")]
    column: Option<String>,
    /// Then serve the page on this machine until Ctrl-C, to mark on it
    #[arg(long, conflicts_with = "shard")]
    serve: bool,
    /// Grade only slice K of N, and write only results/
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How many programs run at once [default: every core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    options: GradingArgs,
}

const AFTER_HELP: &str = "\
Run it again to resume, or after a late delivery: only what has changed is graded.

Exit codes: 0 everyone got a result, 2 someone did not.";

impl Class {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let Some((submissions, exercises @ [_, ..])) = self.paths.split_last() else {
            bail!("give an exercise, and then the submissions");
        };
        let origins = exercises
            .iter()
            .map(|path| Origin::of(path).exercises())
            .collect::<Result<Vec<_>, _>>()?;
        let request = Request {
            exercises: origins.concat(),
            sheets: exercises,
            options: self.options.options(),
            submissions,
            out: &self.out,
            worksheet: self.worksheet.as_deref(),
            column: self.column.as_deref(),
            shard: self.shard,
            serves: self.serve,
            jobs: jobs_or_every_core(self.jobs),
        };
        let say = |text: &str| {
            // A server would otherwise keep its warnings until it is stopped.
            if self.serve {
                for warning in warnings.take() {
                    say_on_stderr(&format!("warning: {warning}"));
                }
            }
            print(text)
        };
        class::grade(request, &stop, warnings, say)?;
        Ok(ExitCode::SUCCESS)
    }
}
