//! Every fixture against the real binaries, and proof that the suite can fail.

use std::path::Path;
use std::process::Output;

use crate::support::workspace::Workspace;
use crate::support::{binary, command, fixtures};

fn test(folder: &Path, program: &str, flags: &[&str]) -> Output {
    let mut cotejo = command("cotejo");
    cotejo.args(["test", "--cpu-seconds=60"]).arg(folder);
    cotejo.arg("--").arg(binary(program)).args(flags);
    cotejo.output().unwrap()
}

/// A warning fails too: it tells of a file that no case uses.
fn hold_to_goldens(folder: &str, program: &str, flags: &[&str]) {
    let output = test(&fixtures().join(folder), program, flags);
    let [shown, warned] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(
        output.status.success() && warned.is_empty(),
        "\n{shown}{warned}"
    );
}

#[test]
fn caliz() {
    hold_to_goldens("caliz", "caliz", &[]);
}

#[test]
fn treinta() {
    hold_to_goldens("treinta/assignment", "treinta", &["--first=1"]);
    hold_to_goldens("treinta/assignment", "treinta", &["--first=2"]);
    hold_to_goldens("treinta/choices", "treinta", &[]);
}

#[test]
fn minijuegos() {
    hold_to_goldens("minijuegos", "minijuegos", &[]);
}

#[test]
fn changing_adding_or_removing_any_one_byte_of_a_golden_fails_the_suite() {
    const GOLDEN: &str =
        "Desea ingresar un alumno? (N para NO, cualquier otra tecla para sí): No hay campeón :(\n";
    let mut goldens = vec![GOLDEN.into(), format!("{GOLDEN}\n").into_bytes()];
    for at in 0..GOLDEN.len() {
        let mut golden = GOLDEN.as_bytes().to_vec();
        golden[at] ^= 1;
        goldens.push(golden.clone());
        golden.remove(at);
        goldens.push(golden);
    }
    let workspace = Workspace::new();
    for (number, golden) in goldens.iter().enumerate() {
        workspace.write(format!("{number}.in"), "N\n");
        workspace.write(format!("{number}.out"), golden);
    }
    let shown = String::from_utf8(test(workspace.root(), "caliz", &[]).stdout).unwrap();
    let all_but_the_first = format!(" in {} of {} cases.\n", goldens.len() - 1, goldens.len());
    assert!(shown.ends_with(&all_but_the_first), "{shown}");
}

#[test]
fn a_golden_without_its_script_is_warned_of() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/b.out", "");
    let warned = test(&workspace.path("ex"), "caliz", &[]).stderr;
    assert!(String::from_utf8_lossy(&warned).contains("b.out is ignored"));
}
