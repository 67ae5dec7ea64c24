//! A sheet as students deliver it: numbered files, one file, a notebook, or programs with any name.

use serde_json::{Value, json};

use crate::support::workspace::Workspace;

pub const DOUBLE: &str = "print('El doble:', doble(int(input())))";
const SHARED: &str = "def doble(n):\n    return 2 * n\n";
pub const PARITY: &str = "print('par' if int(input()) % 2 == 0 else 'impar')";
const SQUARE: &str = "n = int(input())\nprint(n * n)";

/// Three exercises on the numbers from 3 to 8, in `tp`. The last is hidden and counts twice.
pub fn sheet() -> Workspace {
    let workspace = Workspace::new();
    let keys = "compare = 'results'\ncredit = 'cases'\n";
    workspace
        .write("tp/a-1/exercise.toml", keys)
        .write("tp/paridad/exercise.toml", format!("{keys}number = 2"))
        .write("tp/a-3/exercise.toml", format!("{keys}weight = 2"));
    for n in 3..=8 {
        let parity = if n % 2 == 0 { "Es par" } else { "Es impar" };
        for (folder, golden) in [
            ("a-1/casos", format!("Doble: {}", 2 * n)),
            ("paridad/casos", parity.into()),
            ("a-3/secret", format!("Cuadrado: {}", n * n)),
        ] {
            workspace
                .write(format!("tp/{folder}/{n}.in"), format!("{n}\n"))
                .write(format!("tp/{folder}/{n}.out"), golden);
        }
    }
    workspace
}

pub fn one_file([double, parity, square]: [&str; 3]) -> String {
    format!("{SHARED}# Ejercicio 1\n{double}\n# Ejercicio 2\n{parity}\n# Ejercicio 3\n{square}\n")
}

/// A field of each part, in the order of the exercises' numbers.
fn of_parts(report: &Value, field: &str) -> Value {
    report["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| part[field].clone())
        .collect()
}

#[test]
#[ignore = "slow"]
fn an_unnamed_program_that_fails_only_its_smallest_case_is_still_found() {
    let workspace = sheet();
    workspace
        .write("ana/cuadrado.py", SQUARE)
        .write("ana/resto.py", PARITY)
        .write(
            "ana/veces.py",
            "n = int(input())\nprint('El doble:', 2 * n if n > 3 else 0)",
        );
    let checked = workspace.check(&["tp", "ana"]);
    assert_eq!(
        of_parts(&checked.report, "graded"),
        json!(["veces.py", "resto.py", "cuadrado.py"])
    );
}

#[test]
fn a_sheet_that_is_wholly_commented_out_is_said_to_be() {
    let workspace = sheet();
    let file = one_file([DOUBLE, PARITY, SQUARE]).replace("\n", "\n# ");
    workspace.write("todo.py", format!("# {file}"));
    workspace.check(&["tp", "todo.py"]).says("comentado");
}

#[test]
fn the_steps_of_a_commented_program_are_not_taken_for_other_exercises() {
    let workspace = sheet();
    workspace
        .write("ana/tarea1.py", format!("{SHARED}{DOUBLE}"))
        .write("ana/tarea4.py", "print(4)")
        .write("ana/tarea3.py", "# 1.\n# print(1)\n# 2.\n# print(2)\n");
    let report = workspace.check(&["tp", "ana"]).report;
    assert!(!report["parts"][1].to_string().contains("comentado"));
}

#[test]
#[ignore = "slow"]
fn a_numbered_file_with_two_headings_is_graded_by_its_name() {
    let workspace = sheet();
    let steps = "# 1\nn = int(input())\nprint(n * n)\n# 2\nif 0: input(); print(1)\nif 0: input(); print(2)\n";
    workspace.write("ana/tarea3.py", steps);
    let report = workspace.check(&["tp", "ana"]).report;
    assert_eq!(report["parts"][2]["graded"], "tarea3.py");
}

#[test]
#[ignore = "slow"]
fn an_unnamed_program_may_crash_or_hang_on_its_smallest_cases() {
    let workspace = Workspace::new();
    let keys = "compare = 'results'\ncredit = 'cases'\n";
    workspace.write("tp/ej1/exercise.toml", keys);
    for n in 1..=10 {
        workspace
            .write(format!("tp/ej1/{n}.in"), format!("{n}\n"))
            .write(format!("tp/ej1/{n}.out"), format!("Doble: {}", 2 * n));
    }
    for bug in ["assert n > 2", "while n in (2, 3): pass"] {
        workspace.write(
            "ana/veces.py",
            format!("n = int(input())\n{bug}\nprint(2 * n)"),
        );
        let report = workspace.check(&["tp", "ana"]).report;
        assert_eq!(of_parts(&report, "graded"), json!(["veces.py"]), "{bug}");
    }
}

#[test]
#[ignore = "slow"]
fn an_exercise_with_no_heading_is_parted_from_the_one_before_or_the_teacher_is_told() {
    let workspace = sheet();
    let parity = "n = int(input())\nprint('impar' if n % 2 else 'par')";
    let commented = format!("# {}", parity.replace('\n', "\n# "));
    let cube = SQUARE.replace("n * n", "n ** 3");
    for (student, parity, last) in [("ana", parity, SQUARE), ("beto", &commented, &cube)] {
        let file = one_file([DOUBLE, parity, last]).replace("# Ejercicio 3", "# El último");
        workspace.write(format!("clase/{student}.py"), file);
    }
    let checked = workspace.check(&["tp", "clase/ana.py"]);
    assert_eq!(checked.report["score"], 100.0);
    let mut class = workspace.cotejo(&["class", "tp", "clase", "--out=notas"]);
    let warnings = String::from_utf8(class.output().unwrap().stderr).unwrap();
    assert!(
        warnings.contains("ana (ana.py:5-7, ana.py:5-11)")
            && warnings.contains("may hold the next exercise"),
        "{warnings}"
    );
}

#[test]
fn one_file_is_cut_and_a_piece_that_does_not_parse_costs_only_its_exercise() {
    let workspace = sheet();
    workspace.write("todo.py", one_file([DOUBLE, "print('par'", SQUARE]));
    let checked = workspace.check(&["tp", "todo.py"]);
    assert_eq!(
        of_parts(&checked.report, "outcome"),
        json!(["passed", "build-failed", "passed"])
    );
    assert_eq!(checked.report["score"], 75.0);
    checked.says("line 6");
}

#[test]
#[ignore = "slow"]
fn a_file_gets_the_grades_of_its_pieces_however_it_is_saved() {
    let workspace = sheet();
    let pieces = [
        DOUBLE,
        "print('par' if int(input()) in (4, 6) else 'impar')",
        SQUARE,
    ];
    for (number, piece) in (1..).zip(pieces) {
        workspace.write(
            format!("sueltos/TP4-Ej0{number}.py"),
            format!("{SHARED}{piece}"),
        );
    }
    let file = one_file(pieces);
    let cell = |line: &str| json!({ "cell_type": if line.starts_with('#') { "markdown" } else { "code" }, "source": line });
    let notebook = json!({ "cells": Vec::from_iter(file.lines().map(cell)) }).to_string();
    let utf16 = Vec::from_iter(
        format!("\u{FEFF}{}", file.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    workspace
        .write("todo.py", &file)
        .write("ancho.py", utf16)
        .write("todo.ipynb", notebook)
        .write("sin-extension", &file);
    for delivery in [
        "sueltos",
        "todo.py",
        "ancho.py",
        "todo.ipynb",
        "sin-extension",
    ] {
        let report = workspace.check(&["tp", delivery]).report;
        assert_eq!(
            of_parts(&report, "score"),
            json!([100.0, 66.67, 100.0]),
            "{delivery}"
        );
        assert_eq!(
            report["parts"][0]["graded"],
            if delivery == "sueltos" {
                "TP4-Ej01.py"
            } else {
                delivery
            }
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_notebook_is_a_submission_and_a_broken_one_says_so() {
    let workspace = sheet();
    workspace.write(
        "a.ipynb",
        json!({ "cells": [{ "cell_type": "code", "source": [PARITY] }] }).to_string(),
    );
    workspace.check(&["tp/paridad", "a.ipynb"]).is("passed");
    workspace
        .write("a.ipynb", "{\n\"cells\": [")
        .check(&["tp/paridad", "a.ipynb"])
        .is("bad-submission")
        .says("a.ipynb (línea 2)");
}

#[test]
#[ignore = "slow"]
fn the_teacher_is_told_of_all_that_names_did_not_settle_whatever_the_jobs() {
    let workspace = sheet();
    let double = format!("{SHARED}{DOUBLE}");
    for (file, source) in [
        ("ana/doblar.py", &*double),
        ("ana/cuadrado.py", SQUARE),
        ("ana/hola.py", "print('Hola')"),
        ("bea/ej1.py", PARITY),
        ("bea/ej2.py", SQUARE),
        (
            "carla/todo.py",
            &one_file([DOUBLE, &format!("# {PARITY}"), SQUARE]),
        ),
        ("dora/ej1.py", PARITY),
        ("dora/ej2.py", &double),
        ("dora/ej3.py", "print(9)"),
        ("dora/ej3_v2.py", SQUARE),
    ] {
        workspace.write(format!("clase/{file}"), source);
    }
    let run = |jobs: &str| {
        let output = workspace
            .cotejo(&["class", "tp", "clase", "--out", jobs, "--jobs", jobs])
            .output()
            .unwrap();
        (
            workspace.read(format!("{jobs}/grades.csv")),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let (grades, warnings) = run("1");
    assert_eq!(
        Vec::from_iter(grades.lines().skip(1)),
        [
            "ana,75,100,0,100",
            "bea,75,0,100,100",
            "carla,75,100,0,100",
            "dora,50,0,0,100"
        ]
    );
    for told in [
        "ana (doblar.py, chosen by what it does)",
        "no exercise: ana (hola.py)",
        "bea (ej2.py, chosen",
        "carla (commented out in todo.py)",
        "dora (ej3_v2.py, ej3.py)",
        "numbers: dora (a-1, paridad)",
    ] {
        assert!(warnings.contains(told), "no {told:?} in {warnings}");
    }
    assert!(
        workspace
            .read("1/feedback/ana.txt")
            .contains("llamado paridad.py, o bajo un título como «# Ejercicio 2»")
    );
    assert_eq!(run("3"), (grades, warnings));
}

#[test]
#[ignore = "slow"]
fn every_format_has_the_sheets_score_and_nothing_of_a_hidden_group() {
    let workspace = sheet();
    workspace.write(
        "todo.py",
        one_file([DOUBLE, PARITY, "print('Sale', int(input()) + 700)"]),
    );
    for (format, score) in [
        ("text", "Nota: 50 de"),
        ("junit", "a-3/secret"),
        ("gradescope", "\"score\": 50"),
        ("vpl", "Grade :=>>50"),
        ("json", "\"score\": 50.0"),
    ] {
        let output = workspace
            .cotejo(&["check", "tp", "todo.py", "--format", format])
            .output()
            .unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(
            said.contains(score) && !said.contains("Cuadrado") && !said.contains("Sale"),
            "{format}: {said}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn generate_and_strength_go_through_the_exercises_of_a_sheet() {
    let workspace = Workspace::new();
    for (exercise, source) in [("ej1", PARITY), ("ej2", SQUARE)] {
        workspace
            .write(format!("tp/{exercise}/exercise.toml"), "reference = 'r.py'")
            .write(format!("tp/{exercise}/r.py"), source)
            .write(format!("tp/{exercise}/c.gen"), "{1..4}");
    }
    workspace.cotejo(&["generate", "tp"]).assert().success();
    assert_eq!(workspace.read("tp/ej2/c/004.out"), "16\n");
    let output = workspace
        .cotejo(&["strength", "tp", "--format=json"])
        .output()
        .unwrap();
    assert_eq!(
        of_parts(&serde_json::from_slice(&output.stdout).unwrap(), "exercise"),
        json!(["ej1", "ej2"])
    );
}

#[test]
fn a_folder_of_cases_without_settings_among_exercises_is_refused() {
    let workspace = sheet();
    workspace
        .write("tp/a-4/1.in", "")
        .write("a.py", "")
        .check(&["tp", "a.py"])
        .is_refused("a-4 has cases and no exercise.toml");
}
