//! A `.psc` as a submission, and as a reference.

use serde_json::Value;

use super::program;
use crate::support::fixtures;
use crate::support::workspace::{Checked, Workspace, zip};

const DOUBLE: &str = "Leer n¦Escribir n * 2";

/// An exercise `ex` with these settings, in which 4 must give 8.
fn exercise(settings: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ex/a.in", "4\n").write("ex/a.out", "8\n");
    workspace.write("ex/exercise.toml", settings);
    workspace
}

fn grade(workspace: &Workspace, sketch: &str) -> Checked {
    workspace.write("a.psc", program(sketch));
    // Nothing is installed.
    let mut check = workspace.cotejo(&["check", "--format=json", "ex", "a.psc"]);
    Checked::from_run(check.env("PATH", ""))
}

#[test]
#[ignore = "slow"]
fn each_way_to_fail_has_the_outcome_that_it_has_in_any_language() {
    let workspace = exercise("languages = ['pseint']\n[limits]\ncpu_seconds = 0.5");
    grade(&workspace, DOUBLE).is("passed");
    for (sketch, outcome, words) in [
        ("Leer n¦Escribir n", "wrong-answer", "8"),
        ("Si Verdadero", "build-failed", "el «Si» de la línea 2"),
        (
            "Escribir 1 / 0",
            "crashed",
            "línea 2: no se puede dividir entre cero",
        ),
        ("Leer a, b¦Escribir 8", "crashed", "antes de leer «b»"),
        (
            "Mientras Verdadero¦FinMientras",
            "time-limit",
            "detener tu programa",
        ),
        (
            "t <- 'ab'¦Repetir¦t <- t + t¦Hasta Que Falso",
            "memory-limit",
            "memoria",
        ),
    ] {
        grade(&workspace, sketch).is(outcome).says(words);
    }
}

#[test]
fn pauses_and_a_cases_arguments_cost_nothing() {
    let workspace = exercise("");
    workspace.write("ex/a.args", "--help\n");
    let sketch = format!("Limpiar Pantalla¦Esperar Tecla¦Esperar 99 Segundos¦{DOUBLE}¦Leer pausa");
    grade(&workspace, &sketch).is("passed");
}

#[test]
fn a_program_that_fails_on_an_index_is_graded_from_zero_unless_the_exercise_says() {
    const NOTE: &str = "contando desde 0";
    let using =
        |index, factor| format!("Dimension v[1]¦Leer v[{index}]¦Escribir v[{index}] * {factor}");
    let unset = exercise("");
    grade(&unset, &using(0, 2)).is("passed").says(NOTE);
    grade(&unset, &using(0, 3)).is("wrong-answer").says(NOTE);
    assert!(
        !grade(&unset, &using(1, 2))
            .is("passed")
            .feedback()
            .contains(NOTE)
    );
    grade(&unset, &using(2, 2))
        .is("crashed")
        .says("va de 1 a 1");
    for (base, other) in [(0, 1), (1, 0)] {
        let fixed = exercise(&format!("pseint_base = {base}"));
        grade(&fixed, &using(base, 2)).is("passed");
        grade(&fixed, &using(other, 2)).is("crashed");
    }
    grade(&exercise("pseint_base = 2"), DOUBLE).is_refused("0 or 1");
}

#[test]
fn a_program_that_only_takes_substrings_from_zero_passes_as_with_an_array() {
    const NOTE: &str = "contando desde 0";
    let taking = |at| format!("Leer n¦Escribir SubCadena('84', {at}, {at})");
    let unset = exercise("");
    grade(&unset, &taking(0)).is("passed").says(NOTE);
    for (at, outcome) in [(1, "passed"), (2, "wrong-answer")] {
        assert!(
            !grade(&unset, &taking(at))
                .is(outcome)
                .feedback()
                .contains(NOTE)
        );
    }
    grade(&exercise("pseint_base = 1"), &taking(0)).is("wrong-answer");
}

#[test]
#[ignore = "slow"]
fn the_coin_falls_both_ways_across_the_cases_and_the_same_way_in_every_grading() {
    let path = fixtures().join("solutions/treinta/wrong/player-1-always-moves-first.psc");
    let check = || Workspace::new().check(&["treinta", path.to_str().unwrap()]);
    let (first, second) = (check(), check());
    let outcomes = first.is("wrong-answer").case_outcomes();
    assert!(outcomes.contains(&"passed") && outcomes.contains(&"wrong-answer"));
    assert_eq!(first.report, second.report);
}

#[test]
#[ignore = "slow"]
fn a_draft_beside_a_program_changes_nothing() {
    let (python, draft) = ("print(int(input()) * 2)", program("Escribir 0"));
    for (name, contents) in [
        ("doble.py", python.into()),
        ("doble.py.txt", python.into()),
        ("doble", "#!/bin/sh\nread n; echo $((n * 2))".into()),
        ("entrega.zip", zip(&[("doble.py", python)])),
    ] {
        let workspace = exercise("");
        workspace.write(format!("sub/{name}"), contents);
        let alone = workspace.write("sub/notas.md", "").check(&["ex", "sub"]);
        let both = workspace
            .write("sub/doble.psc", &draft)
            .check(&["ex", "sub"]);
        assert_eq!(both.is("passed").report, alone.report, "{name}");
    }
    let workspace = exercise("languages = ['pseint']");
    workspace
        .write("sub/a.psc", program(DOUBLE))
        .write("sub/ex.py", "");
    workspace.check(&["ex", "sub"]).is("passed");
}

#[test]
#[ignore = "slow"]
fn a_draft_with_the_exercises_name_is_graded_before_an_unrelated_program() {
    for (draft, other, graded) in [
        ("ex.psc", "prueba.py", "ex.psc"),
        ("Ex-1.psc", "extra.py", "Ex-1.psc"),
        ("ex.psc", "prueba", "ex.psc"),
        ("ex.psc", "ex.py", "ex.py"),
        ("ex.psc", "tp1_ex_final.py", "tp1_ex_final.py"),
        ("ex.psc", "main.py", "main.py"),
        ("tarea.psc", "prueba.py", "prueba.py"),
    ] {
        let workspace = exercise("");
        workspace.write(format!("sub/{draft}"), program(DOUBLE));
        workspace.write(format!("sub/{other}"), "#!/usr/bin/env python3\nprint(8)");
        let checked = workspace.check(&["ex", "sub"]);
        assert_eq!(checked.is("passed").report["graded"], graded);
        if other != "ex.py" {
            let rival = if graded == draft { other } else { draft };
            checked.says(&format!("también tiene: {rival}"));
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_reference_records_generates_and_has_mutants() {
    let workspace = Workspace::new();
    let reference = "Definir edad Como Entero¦Leer edad¦tope = 17¦SI edad > tope y edad MOD 2 = 0 Entonces¦\
        Escribir 'sí'¦SiNo¦Escribir 'no'¦FinSi";
    workspace
        .write("ex/r.psc", program(reference))
        .write(
            "ex/exercise.toml",
            "reference = 'r.psc'\n[generate]\ndraws = 300",
        )
        .write("ex/casos.gen", "{15..21}")
        .write("ex/a.in", "40\n");
    workspace.cotejo(&["record", "ex"]).assert().success();
    assert_eq!(workspace.read("ex/a.out"), "sí\n");

    let survivors = || {
        let output = workspace
            .cotejo(&["strength", "ex", "--format=json"])
            .output();
        let report: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        let all = report["survivors"].as_array().unwrap().iter();
        Vec::from_iter(all.map(|one| one["change"].as_str().unwrap().to_owned()))
    };
    let before = survivors();
    for change in [
        "`17` becomes `18`",
        "`y` becomes `O`",
        "`=` becomes `>=`",
        "`tope = 17` is left out",
        "`Escribir 'no'` is left out",
        "`edad > tope y edad MOD 2 = 0` becomes `Verdadero`",
    ] {
        assert!(
            before.iter().any(|own| own == change),
            "no {change} in {before:#?}"
        );
    }
    workspace.cotejo(&["generate", "ex"]).assert().success();
    let equivalent = ["`17` becomes `16`", "`>` becomes `>=`", "`=` becomes `<=`"];
    assert_eq!(survivors(), equivalent);
}

#[test]
fn a_program_that_counts_from_0_passes_hidden_cases_too() {
    for body in [
        "Leer t\nEscribir Subcadena(t, 0, 0)",
        "Dimension v[1]\nv[0] <- 'h'\nEscribir v[0]",
    ] {
        let workspace = Workspace::new();
        workspace
            .write("ex/secret/a.in", "hola\n")
            .write("ex/secret/a.out", "h\n")
            .write("s.psc", format!("Algoritmo a\n{body}\nFinAlgoritmo\n"));
        workspace.check(&["ex", "s.psc"]).is("passed");
    }
}
