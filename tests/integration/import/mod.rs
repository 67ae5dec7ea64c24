//! `cotejo import` and contest packages, on the real binary: a file for each format.

mod classroom;
mod folders;
mod package;
mod pasted;
mod points;
mod runners;
mod vpl;

use crate::support::workspace::{Checked, Workspace};

/// Imports `text` into `ex`. Gives the exit code, and all that was said.
fn import(workspace: &Workspace, file: &str, text: &str, more: &[&str]) -> (i32, String) {
    workspace.write(file, text);
    let mut command = workspace.cotejo(&["import", file, "--out", "ex"]);
    let output = command.args(more).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

#[track_caller]
fn imported(file: &str, text: &str, more: &[&str]) -> (Workspace, String) {
    let workspace = Workspace::new();
    let (code, said) = import(&workspace, file, text, more);
    assert_eq!(code, 0, "{said}");
    (workspace, said)
}

fn shell(workspace: &Workspace, script: &str) -> Checked {
    workspace.check(&["ex", "--", "sh", "-c", script, "sh"])
}

/// Whether each case passes.
fn verdicts(checked: &Checked) -> Vec<bool> {
    assert!(checked.report.is_object(), "{}", checked.stderr);
    let outcomes = checked.case_outcomes().into_iter();
    outcomes.map(|outcome| outcome == "passed").collect()
}

#[track_caller]
fn has_all(said: &str, parts: &[&str]) {
    for part in parts {
        assert!(said.contains(part), "no {part:?} in:\n{said}");
    }
}

#[test]
fn nothing_is_overwritten_or_half_written() {
    for taken in ["ex/exercise.toml", "ex/01-a.out"] {
        let workspace = Workspace::new();
        workspace.write(taken, "mine");
        let (code, said) = import(&workspace, "a.cases", "case=a\noutput=1\n", &[]);
        assert_eq!((code, &*workspace.read(taken)), (2, "mine"));
        assert!(said.contains("exists already") && !workspace.path("ex/01-a.in").exists());
    }
}

#[test]
fn a_file_that_cannot_be_imported_says_why() {
    for (file, text, cause) in [
        ("a.txt", "Edad: 7\n", "--reference"),
        ("a.json", "{\"tests\":\n[1]}", "line 2"),
        ("a.yml", "jobs:\n  a:\n    steps: 7\n", "line 3"),
        ("a.cases", "", "no case"),
        ("problem.yaml", "", "needs no import"),
    ] {
        let workspace = Workspace::new();
        let (code, said) = import(&workspace, file, text, &[]);
        has_all(&said, &[file, cause]);
        assert!(code == 2 && !workspace.path("ex").exists());
    }
}

#[test]
fn an_import_that_must_leave_tests_out_writes_nothing_without_partial() {
    let vpl = "case=a\noutput=3\ncase=b\nprogram to run=/bin/sh\noutput=4\n";
    let json = |second: &str| {
        format!(
            r#"{{"tests": [{{"run": "./a", "output": "3"}}, {{"run": "{second}", "output": "4"}}]}}"#
        )
    };
    for (file, text, cause) in [
        ("a.cases", vpl.to_owned(), "a.cases:4: the case is left out"),
        ("a.json", json("./a < b"), "needs a shell"),
        ("a.json", json("./b"), "several programs"),
        ("a.json", json("./a ''"), "an empty argument"),
    ] {
        let workspace = Workspace::new();
        let (code, said) = import(&workspace, file, &text, &[]);
        has_all(&said, &[cause, "--partial"]);
        assert!(code == 2 && !workspace.path("ex").exists());
        let (code, said) = import(&workspace, file, &text, &["--partial"]);
        assert_eq!(code, 0, "{said}");
        has_all(&workspace.read("ex/exercise.toml"), &[cause]);
    }
}

#[test]
fn a_program_is_not_taken_for_a_file_of_cases() {
    let assignments = "input = \"Hola\"\noutput = \"$0\"\n";
    let with_case = format!("case = 1\n{assignments}");
    for (file, text, cause) in [
        ("a.py", assignments, "a program in Python"),
        ("a.py.txt", &with_case, "a program in Python"),
        ("a.rb", assignments, "it is no vpl_evaluate.cases"),
    ] {
        let workspace = Workspace::new();
        let (code, said) = import(&workspace, file, text, &[]);
        has_all(&said, &[cause]);
        assert!(code == 2 && !workspace.path("ex").exists());
    }
    has_all(&imported("casos.txt", &with_case, &[]).1, &["1 of 1"]);
}
