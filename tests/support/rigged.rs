//! Compiles and runs a C solution without the grader, with its coin fixed and its loops bounded.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const ASSIGNMENT_FLAGS: &[&str] = &["-std=c99", "-Wall", "-Wconversion", "-Werror"];

/// With these for `rand()`, `rand() % 2 + 1` is 1 and 2. They also differ by 3, 4 and 5.
pub const DRAWS: [&str; 2] = ["1000000020", "1000000079"];

const MOST_OUTPUT: u64 = 1 << 20;

pub struct Rigged(pub PathBuf);

impl Rigged {
    /// Builds `program` in `folder`, or gives the compiler's complaints.
    pub fn compile(source: &Path, flags: &[&str], folder: &Path) -> Result<Self, String> {
        let rig = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/rig.h");
        let program = folder.join("program");
        let mut gcc = Command::new("gcc");
        gcc.args(flags).args(["-include", rig]).arg(source);
        let built = gcc.arg("-o").arg(&program).output().unwrap();
        match built.status.success() {
            true => Ok(Self(program)),
            false => Err(String::from_utf8_lossy(&built.stderr).into()),
        }
    }

    /// What it prints, if it ends well. The script must fit in a pipe.
    pub fn run(&self, draw: &str, script: &str) -> Option<String> {
        let mut command = Command::new(&self.0);
        command.arg(draw).env_clear().stderr(Stdio::null());
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A program may end without reading.
        let _ = child.stdin.take().unwrap().write_all(script.as_bytes());
        let mut printed = Vec::new();
        // Closing the pipe ends a program that prints for ever.
        let stdout = child.stdout.take().unwrap();
        stdout.take(MOST_OUTPUT).read_to_end(&mut printed).unwrap();
        let ended_well = child.wait().unwrap().success() && printed.len() < MOST_OUTPUT as usize;
        ended_well.then(|| String::from_utf8_lossy(&printed).into())
    }
}

/// Each Cáliz verdict in a transcript, up to the end of its line.
pub fn verdicts(transcript: &str) -> Vec<&str> {
    let openings = ["El campeón es el número", "No hay campeón"];
    let starts = openings.iter().flat_map(|o| transcript.match_indices(o));
    let lines = starts.filter_map(|(start, _)| transcript[start..].lines().next());
    lines.map(str::trim_end).collect()
}
