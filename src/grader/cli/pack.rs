//! `cotejo pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::grader::cli::options::{GradingArgs, jobs_or_every_core};
use crate::grader::cli::terminal::print;
use crate::grader::exercise::Origin;
use crate::grader::model::Result;
use crate::grader::output::pack::{
    Architecture, Executable, Forwarded, Platform, pack, refuse_leftovers, refuse_overlap,
};
use crate::grader::sandbox::Stop;
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;

/// Write what an autograder platform needs, with the exercise and the grader inside
#[derive(clap::Args)]
pub struct Pack {
    /// `caliz`, `treinta`, a folder of cases, or a sheet of such folders (`./caliz` is a folder)
    exercise: PathBuf,
    /// Where it will be uploaded, or `students`
    #[arg(long = "for", value_name = "PLATFORM")]
    platform: Platform,
    /// The file to write (kwyjibo, gradescope), or the folder (classroom50, github, vpl, students)
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// A static Linux build of this version of cotejo [default: this one, if it is such]
    #[arg(long, value_name = "PATH")]
    grader: Option<PathBuf>,
    /// The processor of the platform's machines
    #[arg(long, default_value = "x86_64")]
    arch: Architecture,
    #[command(flatten)]
    grading: Forwarded,
}

impl Pack {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let origin = Origin::of(&self.exercise);
        let load = |origin| {
            self.grading
                .load(origin, jobs_or_every_core(None), &stop, warnings)
        };
        let (parts, folder) = (origin.sheet()?, origin.folder().map(PathBuf::from));
        let sheet = parts.is_some().then(|| origin.name());
        let exercises = parts
            .unwrap_or_else(|| vec![origin])
            .into_iter()
            .map(load)
            .collect::<Result<Vec<_>>>()?;
        if sheet.is_some() {
            crate::grader::sheet::ensure_fit(exercises.iter())?;
        }
        if let (Platform::Students, Some(folder)) = (self.platform, folder) {
            refuse_overlap(&folder, &self.out)?;
        }
        let grader = || Executable::find(self.grader.as_deref(), self.arch);
        let bundle = pack(
            self.platform,
            sheet.as_deref(),
            &exercises,
            &self.grading,
            grader,
            warnings,
        )?;
        stop.check()?;
        if self.platform == Platform::Students {
            refuse_leftovers(&bundle, &self.out)?;
        }
        let (mut paths, mut lines) = (bundle.write(&self.out)?, String::new());
        // Students get a copy of every case, which would be hundreds of lines.
        if self.platform == Platform::Students {
            paths = vec![self.out];
        }
        for path in paths {
            lines += &format!("Wrote {}\n", plain::text(&path.to_string_lossy()));
        }
        print(&format!("{lines}{}\n", self.platform.next_step(&exercises)))?;
        Ok(ExitCode::SUCCESS)
    }
}

impl FromArgMatches for Forwarded {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut words = Vec::new();
        for option in GradingArgs::augment_args(Command::default()).get_arguments() {
            let id = option.get_id().as_str();
            let (Some(name), Some(ValueSource::CommandLine)) =
                (option.get_long(), matches.value_source(id))
            else {
                continue;
            };
            let values = matches.get_raw(id).into_iter().flatten();
            words.extend(
                values.map(|value| match option.get_action().takes_values() {
                    true => format!("--{name}={}", value.display()),
                    false => format!("--{name}"),
                }),
            );
        }
        let options = GradingArgs::from_arg_matches(matches)?.options();
        Ok(Self { options, words })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl Args for Forwarded {
    fn augment_args(command: Command) -> Command {
        GradingArgs::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        GradingArgs::augment_args_for_update(command)
    }
}
