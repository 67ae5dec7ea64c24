//! `cotejo new`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;

use crate::grader::builtin;
use crate::grader::cli::terminal::print;
use crate::grader::exercise::create;
use crate::grader::model::Result;

/// Start an exercise, blank or from a built-in one
#[derive(clap::Args)]
pub struct New {
    /// Where to write it; scripts that are already there stay
    folder: PathBuf,
    /// Copy this exercise, which then grades as the original does
    #[arg(long, value_name = "EXERCISE", value_parser = PossibleValuesParser::new(builtin::names()))]
    from: Option<String>,
}

impl New {
    pub fn run(self) -> Result<ExitCode> {
        let from = self.from.as_deref().and_then(builtin::named);
        create(&self.folder, from)?;
        // A bare name could mean the built-in exercise.
        let folder = std::path::Path::new(".").join(&self.folder);
        let folder = folder.display();
        let next = match from {
            Some(_) => format!("Grade with it: cotejo check {folder} SUBMISSION"),
            None => format!(
                "Name your solution in it, as `reference`. Describe the input in {folder}/NAME.gen, \
                 with a line such as {{1..99}} {{1..99}}.\nThen: cotejo generate {folder}"
            ),
        };
        print(&format!("Wrote {folder}/exercise.toml\n{next}\n"))?;
        Ok(ExitCode::SUCCESS)
    }
}
