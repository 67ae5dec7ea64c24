//! `cotejo pseint`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::chance::Chance;
use crate::grader::cli::terminal::SUBMISSION_AT_FAULT;
use crate::grader::disk::read_start;
use crate::grader::language::pseint::{BASE, DRIVER, SEED};
use crate::grader::model::{Context, Result};
use crate::grader::text;
use crate::pseint::{Base, Error, LONGEST_SOURCE, Program, Streams};

/// What a shell reports for a C program whose reader has gone.
const READER_GONE: u8 = 141;

/// The command line, when this is known to be its command.
#[derive(clap::Parser)]
#[command(name = "cotejo")]
pub enum Alone {
    Pseint(Pseint),
}

/// Run a program written in PSeInt; each Leer takes one line of standard input
#[derive(clap::Args)]
pub struct Pseint {
    /// Its source, in Latin-1 or UTF-8
    #[arg(value_name = "FILE.psc")]
    file: PathBuf,
    /// The first position of an array or a text: 0 or 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = base)]
    base: Option<Base>,
    /// Make Azar and Aleatorio give the same numbers in every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Only look for the mistakes that show without running it
    #[arg(long)]
    check: bool,
    /// A case may have arguments, but PSeInt has no way to read them.
    #[arg(last = true, hide = true)]
    _arguments: Vec<OsString>,
}

fn base(word: &str) -> Result<Base, &'static str> {
    Base::try_from(word.parse().unwrap_or(-1))
}

impl Pseint {
    pub fn run(self) -> Result<ExitCode> {
        let source = read_start(&self.file, LONGEST_SOURCE as u64 + 1)
            .with_context(|| format!("cannot read {}", self.file.display()))?;
        let program = match Program::compile(&source) {
            Ok(_) if self.check => return Ok(ExitCode::SUCCESS),
            Ok(program) => program,
            Err(errors) => return Ok(report(&errors)),
        };
        let variable = |name| std::env::var(name).ok();
        let base = self.base.or_else(|| base(&variable(BASE)?).ok());
        let seed = self.seed.or_else(|| variable(SEED)?.parse().ok());
        let mut streams = Streams::new(Chance::from_seed(Chance::seed_or_system(seed)?));
        let base = base.unwrap_or(Base::One);
        if variable(DRIVER).is_some() {
            let made = super::pseint_driver::run(&text::read(&source), base, &mut streams)?;
            return Ok(made.map_or_else(|errors| report(&errors), |()| ExitCode::SUCCESS));
        }
        Ok(match program.run(base, &mut streams) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) if error.is_closed_pipe() => ExitCode::from(READER_GONE),
            Err(error) => report(&[error]),
        })
    }
}

fn report(errors: &[Error]) -> ExitCode {
    for error in errors {
        // With stderr gone, the exit code is all that is left to say it.
        let _ = writeln!(io::stderr(), "{error}");
    }
    ExitCode::from(SUBMISSION_AT_FAULT)
}
