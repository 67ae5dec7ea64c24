//! The flags that several commands share, and the grader's options that they become.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use crate::grader::compare::Mode;
use crate::grader::grading::check::Options;
use crate::grader::model::LimitSettings;
use crate::grader::runner::RunOptions;
use crate::grader::sandbox::{Confinement, most_jobs};
use crate::grader::text::Locale;

#[derive(clap::Args)]
#[command(next_help_heading = "Grading")]
pub struct GradingArgs {
    /// What must match the golden [default: the exercise's, or exact]
    #[arg(long, value_name = "MODE")]
    compare: Option<Mode>,
    /// Also require the exact wording of the questions that the assignment dictates
    #[arg(long)]
    strict: bool,
    /// Take any of our languages, or an executable, whatever the exercise says
    #[arg(long)]
    any_language: bool,
    /// Also try the exercise's probes, which are not scored, and give advice on them
    #[arg(long)]
    probes: bool,
    /// The language of the feedback
    #[arg(long, default_value = "es")]
    lang: Locale,
    /// Stop grading a submission after this long; if its score is still open, it has no grade
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    deadline: Option<Duration>,
    #[command(flatten)]
    run: RunArgs,
}

/// How programs are run, whether to grade them or to record goldens.
#[derive(Clone, clap::Args, Default)]
#[command(next_help_heading = "Confinement")]
pub struct RunArgs {
    /// Let programs read this file or folder too (may be repeated)
    #[arg(long, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
    /// Keep the limits but drop the confinement
    #[arg(long)]
    pub no_confine: bool,
    /// Refuse to run where any part of the confinement is missing
    #[arg(long, conflicts_with = "no_confine")]
    pub require_confinement: bool,
    /// Start the program anew for every case; it is slower, and gives the same result
    #[arg(long)]
    pub cold: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "Limits (these override the exercise)")]
pub struct LimitArgs {
    /// CPU time of a case [default: 2]
    #[arg(long, value_name = "N")]
    cpu_seconds: Option<f64>,
    /// Real time of a case, less any wait for a busy core [default: 1 more than twice the CPU time]
    #[arg(long, value_name = "N")]
    wall_seconds: Option<f64>,
    /// Resident memory of a case [default: 256]
    #[arg(long, value_name = "N")]
    memory_mib: Option<f64>,
    /// Output allowed beyond twice the golden [default: 1]
    #[arg(long, value_name = "N")]
    output_mib: Option<f64>,
    /// Processes and threads at once [default: 128]
    #[arg(long, value_name = "N")]
    processes: Option<u32>,
    /// CPU time of the build [default: 15]
    #[arg(long, value_name = "N")]
    build_seconds: Option<f64>,
    /// Resident memory of the build [default: 1024]
    #[arg(long, value_name = "N")]
    build_memory_mib: Option<f64>,
}

impl GradingArgs {
    pub fn options(&self) -> Options {
        Options {
            compare: self.compare,
            strict: self.strict,
            any_language: self.any_language,
            probes: self.probes,
            lang: self.lang,
            deadline: self.deadline,
            run: self.run.options(),
        }
    }
}

impl RunArgs {
    pub fn options(&self) -> RunOptions {
        let confinement = match (self.no_confine, self.require_confinement) {
            (true, _) => Confinement::Off,
            (_, true) => Confinement::Required,
            _ => Confinement::Available,
        };
        RunOptions {
            allow_read: self.allow_read.clone(),
            confinement,
            starts_warm: !self.cold,
            limits: self.limits.settings(),
        }
    }
}

impl LimitArgs {
    fn settings(self) -> LimitSettings {
        LimitSettings {
            cpu_seconds: self.cpu_seconds,
            wall_seconds: self.wall_seconds,
            memory_mib: self.memory_mib,
            output_mib: self.output_mib,
            processes: self.processes,
            build_seconds: self.build_seconds,
            build_memory_mib: self.build_memory_mib,
            ..LimitSettings::default()
        }
    }

    /// The options for running the user's own program, which is trusted: unconfined, and always cold.
    pub fn unconfined(self) -> RunOptions {
        RunOptions {
            allow_read: Vec::new(),
            confinement: Confinement::Off,
            starts_warm: false,
            limits: self.settings(),
        }
    }
}

fn seconds(argument: &str) -> Result<Duration, &'static str> {
    let number = argument.trim_end_matches('s').parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("it must be a number of seconds above 0")
}

pub fn jobs_or_every_core(jobs: Option<NonZeroUsize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    jobs.map_or_else(|| cores().min(most_jobs()), NonZeroUsize::get)
}
