//! `cotejo generate` and `strength`, and shrinking, on exercises that a teacher could write.

mod caliz;
mod class;
mod files;
mod secrecy;
mod shrinking;
mod state;
mod strength;
mod validate_reference;

use std::collections::BTreeMap;
use std::fs;

use crate::support::workspace::Workspace;

const THREE_NUMBERS: &str = "{-999..999} {-999..999} {-999..999}\n";
/// It is no source, so it has no mutants, and its exercises are quick to generate.
const LARGEST_IN_SHELL: &str = "read a b c; echo $((a > b ? (a > c ? a : c) : (b > c ? b : c)))";

/// A C program that reads `a`, `b` and `c`.
fn of_three(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{\nint a, b, c;\n\
         if (scanf(\"%d %d %d\", &a, &b, &c) != 3) abort();\n{body}\n}}\n"
    )
}

/// A C program that prints `expression`, in which `m` is the largest of the three.
fn printing(expression: &str) -> String {
    of_three(&format!(
        "int m = a > b ? a : b;\nif (c > m) m = c;\nprintf(\"%d\\n\", {expression});"
    ))
}

/// An exercise `ex` with this reference, the pattern `casos.gen`, and these keys in `[generate]`.
fn exercise(reference: &str, source: &str, pattern: &str, keys: &str) -> Workspace {
    let workspace = Workspace::new();
    match reference.ends_with(".sh") {
        true => workspace.script(&format!("ex/{reference}"), source),
        false => workspace.write(format!("ex/{reference}"), source),
    };
    let settings = format!("reference = '{reference}'\n[generate]\n{keys}\n");
    workspace
        .write("ex/exercise.toml", settings)
        .write("ex/casos.gen", pattern);
    workspace
}

fn largest(keys: &str) -> Workspace {
    exercise("r.sh", LARGEST_IN_SHELL, THREE_NUMBERS, keys)
}

/// All that a command says, once it has ended with `code`.
#[track_caller]
fn said(workspace: &Workspace, args: &[&str], code: i32) -> String {
    let output = workspace.cotejo(args).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{said}");
    said
}

#[track_caller]
fn generate(workspace: &Workspace) -> String {
    said(workspace, &["generate", "ex"], 0)
}

#[track_caller]
fn has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no {piece:?} in:\n{text}");
    }
}

/// The files of a folder, by name.
fn contents(workspace: &Workspace, folder: &str) -> BTreeMap<String, String> {
    let entries = fs::read_dir(workspace.path(folder))
        .unwrap()
        .map(Result::unwrap);
    let file = |entry: fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        )
    };
    entries.map(file).collect()
}

/// Each script of a folder, with its golden.
fn cases(workspace: &Workspace, folder: &str) -> Vec<(String, String)> {
    let files = contents(workspace, folder);
    let case = |(name, script): (&String, &String)| {
        Some((
            script.clone(),
            files[&format!("{}.out", name.strip_suffix(".in")?)].clone(),
        ))
    };
    files.iter().filter_map(case).collect()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}
