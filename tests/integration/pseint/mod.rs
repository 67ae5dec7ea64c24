//! `cotejo pseint`, and PSeInt as a language of the grader.

mod command;
mod generator;
mod grading;
mod language;
mod limits;
mod mistakes;
mod official;

use std::process::Output;

use crate::support::workspace::Workspace;

#[derive(Debug, PartialEq)]
struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

/// A source in which `¦` ends a line. What follows the last `§`, or else all of it, is the main block,
/// whose first statement is thus on line 2 if there is no subprogram.
fn program(sketch: &str) -> String {
    let (subprograms, main) = sketch.rsplit_once('§').unwrap_or(("", sketch));
    let gap = if subprograms.is_empty() { "" } else { "¦" };
    format!("{subprograms}{gap}Algoritmo prueba¦{main}¦FinAlgoritmo¦").replace('¦', "\n")
}

fn run_file(source: impl AsRef<[u8]>, options: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    let workspace = Workspace::new();
    let mut command = workspace
        .write("a.psc", source)
        .cotejo(&["pseint", "a.psc"]);
    command
        .args(options)
        .write_stdin(input)
        .output()
        .unwrap()
        .into()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// In `input` too, `¦` ends a line.
fn run(sketch: &str, input: &str) -> Ran {
    run_file(program(sketch), &[], input.replace('¦', "\n"))
}

impl Ran {
    #[track_caller]
    fn prints(&self, output: &str) {
        let ending = (self.code, &*self.stdout, &*self.stderr);
        assert_eq!(ending, (Some(0), &*output.replace('¦', "\n"), ""));
    }

    #[track_caller]
    fn fails(&self, line: usize, words: &str) {
        let start = format!("Error de PSeInt en la línea {line}: ");
        let first = self.stderr.lines().next().unwrap_or_default();
        assert!(
            first.starts_with(&start) && first.contains(words),
            "not {start}{words}: {self:?}"
        );
        assert_eq!(self.code, Some(1));
    }
}
