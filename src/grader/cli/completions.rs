//! `cotejo completions`.

use std::process::ExitCode;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::grader::model::Result;

/// Print the script that completes cotejo's arguments in a shell
#[derive(clap::Args)]
#[command(after_help = "For this session of bash: source <(cotejo completions bash)")]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut super::Cli::command(),
            "cotejo",
            &mut script,
        );
        super::print(&String::from_utf8(script)?)?;
        Ok(ExitCode::SUCCESS)
    }
}
