//! What a command gives back: text on the two standard streams, and an exit code.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use crate::grader::model::{Context, Result};
use crate::grader::text::plain;

/// The exit code of a command whose program fails.
pub const SUBMISSION_AT_FAULT: u8 = 1;

/// Messages quote names that students chose, so every character is made harmless.
pub fn say_on_stderr(message: &str) {
    let lines: Vec<_> = message.lines().map(plain::text).collect();
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "cotejo: {}", lines.join("\n  | "));
}

/// A reader that leaves early is no error: the exit code still gives the verdict.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush())
    {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Success if the program `passes`, and else [`SUBMISSION_AT_FAULT`].
pub fn verdict(passes: bool) -> ExitCode {
    ExitCode::from(if passes { 0 } else { SUBMISSION_AT_FAULT })
}
