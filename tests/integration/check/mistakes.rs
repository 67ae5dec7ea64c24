//! Which rules a mistake costs, which are said to fail in the same way, and when an example varies.

use crate::support::workspace::{Checked, Workspace, caliz_with};

type Edit = (&'static str, &'static str);

const ZEROS_LOSE: Edit = ("champion == 0 || better", "better");
const MINOR_AT_17: Edit = ("AGE 17", "AGE 18");
const LESS_FUERZA_WINS: Edit = ("strength > best_strength", "strength < best_strength");
const LESS_CAPACIDAD_WINS: Edit = ("magic > best_magic", "magic < best_magic");
const SMALL_N_STOPS: Edit = ("answer != 'N'", "answer != 'N' && answer != 'n'");
const REFUSES_FUERZA_0: Edit = (
    "score < MINIMUM_SCORE ||",
    "score < (name[0] == 'f') + MINIMUM_SCORE ||",
);

fn check(edits: &[Edit]) -> Checked {
    let workspace = Workspace::new();
    workspace.write("caliz.c", caliz_with(edits));
    workspace.check(&["caliz", "caliz.c"])
}

/// The broken rules, with or without those that are said to fail as another does.
fn broken(checked: &Checked, with_echoes: bool) -> Vec<&str> {
    let rules = checked.report["rules"].as_array().unwrap().iter();
    rules
        .filter(|rule| rule["outcome"] != "passed" && (with_echoes || rule["same_as"].is_null()))
        .map(|rule| rule["name"].as_str().unwrap())
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_mistake_costs_only_the_rules_that_cannot_be_seen_without_it() {
    assert_eq!(
        broken(&check(&[LESS_CAPACIDAD_WINS]), true),
        ["capacidad", "nuevo-campeon", "combinaciones"]
    );
    assert_eq!(
        broken(&check(&[REFUSES_FUERZA_0]), true),
        ["primer-alumno", "rango-fuerza", "combinaciones"]
    );
    assert_eq!(
        broken(&check(&[("SCORE 10", "SCORE 9")]), true),
        ["rango-inteligencia", "rango-fuerza", "combinaciones"]
    );
}

#[test]
#[ignore = "slow"]
fn two_mistakes_that_go_wrong_in_different_places_each_get_an_example() {
    for (edits, rules) in [
        ([MINOR_AT_17, ZEROS_LOSE], "edad primer-alumno"),
        ([MINOR_AT_17, LESS_CAPACIDAD_WINS], "edad capacidad"),
        ([MINOR_AT_17, SMALL_N_STOPS], "edad continuar"),
        ([ZEROS_LOSE, LESS_FUERZA_WINS], "primer-alumno fuerza"),
    ] {
        let checked = check(&edits);
        // A later rule that both mistakes break may get an example too.
        let blamed = broken(&checked, false).join(" ");
        assert!(blamed.starts_with(rules), "{blamed}, for {rules}");
    }
}

#[test]
fn one_bug_is_one_mistake_whether_or_not_its_wrong_line_depends_on_the_script() {
    let workspace = Workspace::new();
    for (name, number) in [("a", 1), ("b", 2)] {
        workspace.write(format!("ex/{name}.in"), format!("{number}\n"));
        workspace.write(format!("ex/{name}.out"), format!("Hola\n{number}\n"));
    }
    let check = |body| workspace.script("p", body).check(&["ex", "p"]);
    assert_eq!(broken(&check("echo Adiós; cat"), false), ["a"]);
    assert_eq!(broken(&check("echo Hola; echo 3"), false), ["a"]);
}

#[test]
fn an_output_that_a_terminal_changes_is_said_to_vary_and_shown_as_it_was_graded() {
    let workspace = Workspace::with_sum();
    for on_a_terminal in [7, 9] {
        let body = format!("if [ -t 1 ]; then echo {on_a_terminal}; else echo 8; fi");
        let checked = workspace.script("p", &body).check(&["ex", "p"]);
        checked
            .is("wrong-answer")
            .says("Tu programa escribió:\n  │ 8\n")
            .says("varía: en una terminal");
        assert!(!checked.feedback().contains("Así se ve"));
    }
}

#[test]
fn an_output_that_changes_from_run_to_run_is_said_to_vary_and_a_steady_one_is_not() {
    let workspace = Workspace::with_sum();
    let check = |body| workspace.script("p", body).check(&["ex", "p", "--lang=en"]);
    check("od -An -N8 -tu8 /dev/urandom")
        .is("wrong-answer")
        .says("Your program printed:")
        .says("varies from run to run");
    for steady in [
        "echo 8",
        "echo 7 >&2",
        "echo 7; exit 3",
        "echo oh >&2; echo 8",
    ] {
        let feedback = check(steady).feedback();
        assert!(!feedback.contains("varies"), "{feedback}");
    }
}
