//! What the test files share.

// The integration tests and `make mutants` each use a part of this module.
#![allow(dead_code)]

#[cfg(feature = "grader")]
pub mod nesting;
#[cfg(feature = "grader")]
pub mod platforms;
pub mod pty;
pub mod rigged;
pub mod suite;
#[cfg(feature = "grader")]
pub mod workspace;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};

/// Only a hang comes near this, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")
}

/// The path of one of our binaries.
pub fn binary(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_caliz")).with_file_name(name)
}

pub fn command(name: &str) -> Command {
    let mut command = Command::new(binary(name));
    command.timeout(PATIENCE);
    command
}

/// What a run that must succeed writes to stdout.
pub fn stdout_of(name: &str, args: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = command(name).args(args).write_stdin(input).assert();
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

/// Reports that the calling test cannot run on this machine. Under CI that is a failure.
#[track_caller]
pub fn skip(reason: &str) {
    assert!(
        std::env::var_os("CI").is_none(),
        "CI skips no test: {reason}"
    );
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    // The test runner hides what `eprintln!` prints in a test that passes.
    let line = format!("SKIPPED {test}: {reason}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// A property test that tries the same `cases` inputs in every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Draws what the eye misses: `␊` for each LF, `·` for spaces before one, escapes for the rest.
pub fn drawn(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\n' | ' ' | '"' | '\'' | '\\' => text.push(c),
                _ => text.extend(c.escape_debug()),
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    let with_spaces = |line: &str| {
        let kept = line.trim_end_matches(' ');
        kept.to_owned() + &"·".repeat(line.len() - kept.len())
    };
    let lines: Vec<_> = text.split('\n').map(with_spaces).collect();
    lines.join("␊\n")
}
