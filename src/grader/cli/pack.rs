//! `cotejo pack`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::grader::exercise::Origin;
use crate::grader::model::Result;
use crate::grader::output::pack::{Architecture, Executable, Forwarded, Platform, pack};
use crate::grader::sandbox::Stop;
use crate::grader::text::plain;
use crate::grader::warnings::Warnings;

/// Write what an autograder platform needs, with the exercise and the grader inside
#[derive(clap::Args)]
pub struct Pack {
    /// `caliz`, `treinta`, or a folder of cases (`./caliz` is a folder)
    exercise: PathBuf,
    /// Where it will be uploaded
    #[arg(long = "for", value_name = "PLATFORM")]
    platform: Platform,
    /// The file to write (kwyjibo, gradescope), or the folder (classroom50, github, vpl)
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
        let exercise = self.grading.load(
            Origin::of(&self.exercise),
            super::jobs_or_every_core(None),
            &stop,
            warnings,
        )?;
        let grader = || Executable::find(self.grader.as_deref(), self.arch);
        let bundle = pack(self.platform, &exercise, &self.grading, grader)?;
        stop.check()?;
        let mut lines = String::new();
        for path in bundle.write(&self.out)? {
            lines += &format!("Wrote {}\n", plain::text(&path.to_string_lossy()));
        }
        super::print(&format!("{lines}{}\n", self.platform.next_step(&exercise)))?;
        Ok(ExitCode::SUCCESS)
    }
}
