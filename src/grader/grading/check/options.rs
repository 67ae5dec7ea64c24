//! The options that decide a grade, shared by the commands that give one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::grader::compare::Mode;
use crate::grader::exercise::{Exercise, Goldens, Origin, Overrides};
use crate::grader::language;
use crate::grader::model::{LimitSettings, Result, ensure};
use crate::grader::runner::reference::build_checkers;
use crate::grader::sandbox::{Access, Confinement, Host, Stop};
use crate::grader::text::Locale;
use crate::grader::warnings::Warnings;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Grading")]
pub struct Options {
    /// What must match the golden [default: the exercise's, or exact]
    #[arg(long, value_name = "MODE")]
    pub compare: Option<Mode>,
    /// Also require the exact wording of the questions that the assignment dictates
    #[arg(long)]
    pub strict: bool,
    /// Take any of our languages, or an executable, whatever the exercise says
    #[arg(long)]
    pub any_language: bool,
    /// Also try the exercise's probes, which are not scored, and give advice on them
    #[arg(long)]
    pub probes: bool,
    /// The language of the feedback
    #[arg(long, default_value = "es")]
    pub lang: Locale,
    /// Stop grading a submission after this long; if its score is still open, it has no grade
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub deadline: Option<Duration>,
    #[command(flatten)]
    pub run: RunOptions,
}

/// How programs are run, whether to grade them or to record goldens.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Confinement")]
pub struct RunOptions {
    /// Let programs read this file or folder too (may be repeated)
    #[arg(long, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
    /// Keep the limits but drop the confinement
    #[arg(long)]
    pub no_confine: bool,
    /// Refuse to run where any part of the confinement is missing
    #[arg(long, conflicts_with = "no_confine")]
    pub require_confinement: bool,
    /// Start Python or Java anew for every case; it is slower, and gives the same result
    #[arg(long)]
    pub cold: bool,
    #[command(flatten)]
    pub limits: LimitSettings,
}

impl RunOptions {
    pub fn load(
        &self,
        origin: Origin,
        goldens: Goldens,
        compare: Option<Mode>,
        warnings: &Warnings,
    ) -> Result<Exercise> {
        let overrides = Overrides {
            compare,
            limits: self.limits,
        };
        Ok(Exercise::load(origin, goldens, overrides, warnings)?)
    }

    /// Programs are kept from reading the exercise, and `secrets`. The exercise's checkers are built.
    pub fn host(
        &self,
        exercise: &Exercise,
        secrets: &[&Path],
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<Host> {
        for path in &self.allow_read {
            ensure!(
                path.exists(),
                "--allow-read {}: there is no such path",
                path.display()
            );
        }
        let secrets: Vec<_> = secrets
            .iter()
            .copied()
            .chain(exercise.origin.folder())
            .collect();
        let host = Host {
            access: Access::new(&secrets, &self.allow_read),
            stop,
            warnings: warnings.clone(),
            tally: Default::default(),
            stock: Default::default(),
            confinement: match (self.no_confine, self.require_confinement) {
                (true, _) => Confinement::Off,
                (_, true) => Confinement::Required,
                _ => Confinement::Available,
            },
            starts_warm: !self.cold,
            // The language of a typed command is not known, so it gets the variables of all.
            environment: language::profiles()
                .flat_map(|profile| profile.environment)
                .copied()
                .collect(),
            processes: exercise.settings.limits.processes(),
        };
        let stock = build_checkers(exercise, &host)?.into();
        Ok(Host { stock, ..host })
    }
}

fn seconds(argument: &str) -> Result<Duration, &'static str> {
    let number = argument.trim_end_matches('s').parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("it must be a number of seconds above 0")
}
