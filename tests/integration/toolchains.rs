//! A program gets the same grade from the system's toolchains and from the newest ones.
//!
//! `make test-toolchains` runs this, and gives the folder of the newest in `COTEJO_NEW_TOOLS`.

use std::env;
use std::fs;
use std::process::Command;

use crate::support::fixtures;
use crate::support::workspace::{Checked, Workspace};

/// A right solution of Cáliz in each language, and a change that ranks the capacities wrongly.
const SOLUTIONS: [(&str, [&str; 2]); 4] = [
    ("caliz.c", ["'R') return 1", "'R') return 0"]),
    ("right/streams-and-tuples.cpp", ["MRB", "RMB"]),
    ("right/input-and-max.py", [r#""M", "R""#, r#""R", "M""#]),
    ("right/Caliz.java", ["MRB", "RMB"]),
];

/// `PATH` as it is, and with the newest toolchains first.
fn paths() -> [String; 2] {
    let usual = env::var("PATH").unwrap();
    let new = env::var("COTEJO_NEW_TOOLS").expect("make test-toolchains sets it");
    let new = format!("{new}:{usual}");
    [usual, new]
}

#[test]
#[ignore = "needs a second set of toolchains"]
fn the_two_sets_of_toolchains_differ() {
    for tool in ["gcc", "g++", "python3", "javac"] {
        let [usual, new] = paths().map(|path| {
            let mut command = Command::new(tool);
            let output = command.arg("--version").env("PATH", path).output().unwrap();
            assert!(output.status.success(), "{tool}");
            String::from_utf8(output.stdout).unwrap()
        });
        assert_ne!(usual, new, "{tool}");
    }
}

#[test]
#[ignore = "needs a second set of toolchains"]
fn right_and_wrong_programs_get_the_same_grades_from_both() {
    for (solution, [old, new]) in SOLUTIONS {
        let right = fs::read_to_string(fixtures().join("solutions/caliz").join(solution)).unwrap();
        let wrong = right.replace(old, new);
        let name = solution.rsplit('/').next().unwrap();
        for (source, outcome) in [(right, "passed"), (wrong, "wrong-answer")] {
            println!("{name}, {outcome}");
            let workspace = Workspace::new();
            workspace.write(name, source);
            let [usual, newest] = paths().map(|path| {
                let mut cotejo = workspace.cotejo(&["check", "caliz", name, "--any-language"]);
                Checked::from_run(cotejo.arg("--format=json").env("PATH", path))
            });
            assert_eq!(
                usual.is(outcome).case_outcomes(),
                newest.is(outcome).case_outcomes()
            );
            assert_eq!(usual.report["score"], newest.report["score"]);
        }
    }
}
