//! The grading options given to `pack`, kept as they were typed for the bundle's `cotejo check`.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::grader::exercise::{Exercise, Origin};
use crate::grader::grading::check::{Grader, Options};
use crate::grader::model::{Result, ensure};
use crate::grader::sandbox::Stop;
use crate::grader::warnings::Warnings;

pub struct Forwarded {
    pub(super) options: Options,
    /// Read back from the parser, so that a new option is forwarded without a word here.
    pub(super) words: Vec<String>,
}

impl Forwarded {
    /// Fails wherever `check` would refuse the exercise or these options, and where the reference fails a case.
    pub fn load(
        &self,
        origin: Origin,
        jobs: usize,
        stop: &Stop,
        warnings: &Warnings,
    ) -> Result<Exercise> {
        let mut options = self.options.clone();
        for path in &options.run.allow_read {
            ensure!(
                path.is_absolute() && path.to_str().is_some(),
                "--allow-read {}: give an absolute path on the platform's machine, in UTF-8",
                path.display()
            );
        }
        // These are the platform's paths, which this machine need not have.
        let missing: Vec<_> =
            (options.run.allow_read.extract_if(.., |path| !path.exists())).collect();
        let grader = Grader::new(origin, options, &[], stop.clone(), warnings)?;
        match missing.first() {
            None => grader.validate_reference(jobs)?,
            Some(_) if grader.exercise.reference.is_empty() => {}
            Some(path) => warnings.add(format!(
                "the goldens are not checked against the reference, since this machine has no {}",
                path.display()
            )),
        }
        Ok(grader.exercise)
    }
}

impl FromArgMatches for Forwarded {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut words = Vec::new();
        for option in Options::augment_args(Command::default()).get_arguments() {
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
        let options = Options::from_arg_matches(matches)?;
        Ok(Self { options, words })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl Args for Forwarded {
    fn augment_args(command: Command) -> Command {
        Options::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Options::augment_args_for_update(command)
    }
}
