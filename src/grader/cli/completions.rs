//! `cotejo completions`.

use std::process::ExitCode;

use clap_complete::Shell;

use crate::grader::cli::terminal::print;
use crate::grader::model::Result;

/// Print the script that completes cotejo's arguments in a shell
#[derive(clap::Args)]
#[command(after_help = "For this session of bash: source <(cotejo completions bash)")]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: clap::Command) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "cotejo", &mut script);
        print(&String::from_utf8(script)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
