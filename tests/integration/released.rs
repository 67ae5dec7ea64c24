//! What users stored with a release still opens. Each folder of `fixtures/released` is as that commit wrote it.

use crate::support::fixtures;
use crate::support::workspace::Workspace;
use serde_json::Value;

fn released() -> Workspace {
    let workspace = Workspace::new();
    workspace.copy(fixtures().join("released/217d6a0"), "");
    workspace
}

fn result(workspace: &Workspace, student: &str) -> Value {
    serde_json::from_str(&workspace.read(format!("notas/results/{student}.json"))).unwrap()
}

#[test]
fn an_exercise_gives_the_results_that_it_gave() {
    let workspace = released();
    for student in ["ana", "luis"] {
        let checked = workspace.check(&["suma", &format!("entregas/{student}.py")]);
        assert_eq!(checked.stderr, "");
        let stored = result(&workspace, student);
        for field in [
            "format",
            "outcome",
            "score",
            "counterexample",
            "rules",
            "cases",
        ] {
            // The release counted lines in the output, and not on the terminal that it showed.
            let stored = stored[field].to_string().replace(
                "línea 1, columna 12 de la salida",
                "línea 2, columna 12 de la terminal",
            );
            assert_eq!(checked.report[field].to_string(), stored, "{field}");
        }
    }
}

#[test]
fn a_class_takes_up_its_results_and_keeps_their_fields() {
    let workspace = released();
    let (grades, before) = (
        workspace.read("notas/grades.csv"),
        result(&workspace, "luis"),
    );
    let grade = || {
        let mut class = workspace.cotejo(&["class", "suma", "entregas", "--out", "notas"]);
        class.assert().success();
    };
    grade();
    assert_eq!(workspace.read("notas/grades.csv"), grades);
    let after = result(&workspace, "luis");
    for field in before.as_object().unwrap().keys() {
        assert!(after.get(field).is_some(), "{field}");
    }

    // Only a file that reads as a result is removed when its student has gone.
    workspace.write("notas/results/gone.json", before.to_string());
    grade();
    assert!(!workspace.path("notas/results/gone.json").exists());
}

#[test]
fn the_arcade_keeps_every_record_through_a_change_to_each_file() {
    let workspace = released();
    let play = |script: &str| {
        let mut game = crate::support::command("minijuegos");
        game.arg("--data").arg(workspace.path("minijuegos"));
        game.write_stdin(script).assert().success();
    };
    play("jugador Eva\n5\n");
    play("administrador\n1 añadir\nTaza\n5\nfin\n2 añadir\nlince\nfin\n3\n");
    for (file, whole) in [
        ("usuarios", "ANA GÓMEZ;50\nPEÑA;0\nEVA;0\n"),
        ("tienda", "BICI;900\nYOYÓ DE LUCES;30\nTAZA;5\n"),
        ("animales", "ÑANDÚ\nOSO PANDA\nLINCE\n"),
    ] {
        assert_eq!(workspace.read(format!("minijuegos/{file}.txt")), whole);
    }
}

/// The samples of fae0cbc, at the top of a workspace.
fn second_release() -> Workspace {
    let workspace = Workspace::new();
    workspace.copy(fixtures().join("released/fae0cbc"), "");
    workspace
}

#[test]
#[ignore = "slow"]
fn a_generated_and_an_imported_exercise_give_the_results_that_they_gave() {
    let workspace = second_release();
    for exercise in ["area", "suma"] {
        for student in ["ana", "luis"] {
            let checked =
                workspace.check(&[exercise, &format!("entregas/{student}/{exercise}.py")]);
            let stored = result(&workspace, &format!("{exercise}/{student}"));
            assert_eq!(checked.stderr, "");
            for field in ["format", "outcome", "score", "counterexample", "cases"] {
                assert_eq!(checked.report[field], stored[field], "{exercise}: {field}");
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn recording_and_generating_still_know_their_own_files() {
    let workspace = second_release();
    let said = |args: &[&str]| {
        let run = workspace.cotejo(args).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    assert_eq!(
        said(&["record", "area"]),
        "Taken for prompts or titles, which students may word freely: \"Base:\", \"Altura:\"\n0 new, 0 changed, 0 removed, 9 unchanged\n"
    );
    let recorded = said(&["record", "suma", "--", "python3", "entregas/ana/suma.py"]);
    assert_eq!(recorded, "0 new, 0 changed, 0 removed, 4 unchanged\n");

    workspace.write("area/medidas.gen", "7\n7\n");
    assert!(!said(&["generate", "area"]).contains("edited by hand"));
    assert_eq!(workspace.read("area/medidas/001.in"), "7\n7\n");
    assert!(!workspace.path("area/medidas/002.questions").exists());
}

#[test]
fn a_regression_folder_with_masks_still_guards_its_program() {
    let workspace = second_release();
    let test = || {
        workspace
            .cotejo(&["test", "regresion", "--", "python3", "notas.py"])
            .assert()
    };
    test().success();
    workspace.write(
        "notas.py",
        workspace.read("notas.py").replace("Texto", "Nota"),
    );
    test().code(1);
}

#[test]
#[ignore = "slow"]
fn a_sheet_takes_up_its_results_and_keeps_their_fields() {
    let workspace = second_release();
    let (grades, before) = (
        workspace.read("notas/grades.csv"),
        result(&workspace, "area/luis"),
    );
    let mut class = workspace.cotejo(&["class", "area", "suma", "entregas", "--out", "notas"]);
    class.assert().success();
    assert_eq!(workspace.read("notas/grades.csv"), grades);
    let after = result(&workspace, "area/luis");
    for field in before.as_object().unwrap().keys() {
        assert!(after.get(field).is_some(), "{field}");
    }
}
