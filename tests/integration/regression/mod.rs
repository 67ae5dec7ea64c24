//! `cotejo test`, `review`, `record` and `capture`, as a program's own author uses them.

mod capture;
mod command;
mod formats;
mod grouping;
mod manual;
mod markdown;
mod masks;
mod menu;
mod review;
mod seeds;
mod selecting;
mod shell;
mod transcripts;
mod typed;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::workspace::Workspace;

/// Runs `cotejo` with these words and this stdin. It must end with `code`; gives stdout and then stderr.
#[track_caller]
fn fed(workspace: &Workspace, words: &str, stdin: &str, code: i32) -> String {
    let mut cotejo = workspace.cotejo(&Vec::from_iter(words.split(' ')));
    let output = cotejo.write_stdin(stdin).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{words}:\n{said}");
    said
}

#[track_caller]
fn said(workspace: &Workspace, words: &str, code: i32) -> String {
    fed(workspace, words, "", code)
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

fn changes_in(shown: &str) -> usize {
    shown
        .lines()
        .filter(|line| line.starts_with("Change "))
        .count()
}

/// Every file under `folder`, by its path there.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap);
    let files = files.filter(|entry| entry.file_type().is_file());
    let named = |path: &Path| {
        (
            path.strip_prefix(folder).unwrap().into(),
            fs::read(path).unwrap(),
        )
    };
    files.map(|entry| named(entry.path())).collect()
}

/// A program that asks for notes until `salir`, and appends them to `notas.txt`.
const NOTES: &str = r#"[ $# = 0 ] || { echo "opción desconocida: $1" >&2; exit 2; }
while printf 'Opción: '; read option && [ "$option" != salir ]; do
    printf 'Texto: '; read text; echo "$text" >> notas.txt
done"#;

/// A folder `t` in which `cat` prints the second text of each pair, and the golden is the first.
fn printing(pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Workspace {
    let workspace = Workspace::new();
    for (number, (golden, output)) in pairs.iter().enumerate() {
        workspace.write(format!("t/c{number:02}.out"), golden.as_ref());
        workspace.write(format!("t/c{number:02}.in"), output.as_ref());
    }
    workspace.write("t/exercise.toml", "keep_bytes = true");
    workspace
}
