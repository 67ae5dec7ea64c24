//! Compiles and runs a C solution without the grader, with its coin fixed and its loops bounded.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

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

    pub fn start(&self, draw: &str) -> Runner {
        let mut command = Command::new(&self.0);
        command.args([draw, "serve"]).env("LD_BIND_NOW", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Runner(command.stderr(Stdio::null()).spawn().unwrap())
    }
}

/// The program, waiting for scripts. A run that does not end well must be its last.
pub struct Runner(Child);

impl Runner {
    /// What it prints, if it ends well.
    pub fn run(&mut self, script: &str) -> Option<String> {
        let (stdin, stdout) = (self.0.stdin.as_mut()?, self.0.stdout.as_mut()?);
        stdin.write_all(format!("{script}\0").as_bytes()).unwrap();
        let mut printed = Vec::new();
        let mut bounded = BufReader::new(stdout.take(MOST_OUTPUT));
        bounded.read_until(0, &mut printed).unwrap();
        Some(String::from_utf8_lossy(printed.strip_suffix(b"+\0")?).into())
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Closing the pipe ends a run that prints for ever.
        self.0.stdout = None;
        self.0.wait().unwrap();
    }
}

/// Each Cáliz verdict in a transcript, up to the end of its line.
pub fn verdicts(transcript: &str) -> Vec<&str> {
    let openings = ["El campeón es el número", "No hay campeón"];
    let starts = openings.iter().flat_map(|o| transcript.match_indices(o));
    let lines = starts.filter_map(|(start, _)| transcript[start..].lines().next());
    lines.map(str::trim_end).collect()
}
