//! Which differences are one change, and how they are shown.

use std::path::PathBuf;

use crate::regression::{changes_in, contents, fed, has, printing, said};
use crate::support::workspace::Workspace;
use crate::support::{binary, fixtures};

const EDAD: (&str, &str) = ("Ingrese la edad: ", "¿Cuántos años tiene? ");
const INTELIGENCIA: (&str, &str) = ("Ingrese la inteligencia", "Escriba su inteligencia");

/// The fixtures of `caliz` as they would be if it had said the second text of each pair for the first.
fn caliz_that_said(pairs: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (name, mut bytes) in contents(&fixtures().join("caliz")) {
        if name.extension().is_some_and(|suffix| suffix == "out") {
            let text = String::from_utf8(bytes).unwrap();
            bytes = pairs
                .iter()
                .fold(text, |text, (now, was)| text.replace(now, was))
                .into();
        }
        workspace.write(PathBuf::from("t").join(name), bytes);
    }
    std::os::unix::fs::symlink(binary("caliz"), workspace.path("caliz")).unwrap();
    workspace
}

#[test]
#[ignore = "slow"]
fn one_reworded_prompt_of_caliz_is_a_short_report_and_one_question() {
    let workspace = caliz_that_said(&[EDAD]);
    let shown = said(&workspace, "test t -- ./caliz", 1);
    assert!(
        shown.lines().count() < 30 && changes_in(&shown) == 1,
        "{shown}"
    );
    let asked = fed(&workspace, "review t -- ./caliz", "y\n", 0);
    assert_eq!(asked.matches("[y/n]").count(), 1);
    assert!(contents(&workspace.path("t")) == contents(&fixtures().join("caliz")));
}

#[test]
#[ignore = "slow"]
fn of_two_neighbouring_prompts_only_the_accepted_one_is_written() {
    let workspace = caliz_that_said(&[EDAD, INTELIGENCIA]);
    let asked = fed(&workspace, "review t -- ./caliz", "y\nn\n", 1);
    assert_eq!(asked.matches("[y/n]").count(), 2, "{asked}");
    let expected = caliz_that_said(&[INTELIGENCIA]);
    assert!(contents(&workspace.path("t")) == contents(&expected.path("t")));
    let shown = said(&workspace, "test t -- ./caliz", 1);
    assert!(
        changes_in(&shown) == 1
            && !shown
                .lines()
                .any(|line| line.starts_with(['-', '+']) && line.contains(EDAD.0)),
        "{shown}"
    );
    has(&shown, &[INTELIGENCIA.0, INTELIGENCIA.1]);
}

#[test]
fn the_same_edit_among_other_names_and_numbers_is_one_change() {
    let golden = "Nombre: Edad? (años) Hola, NAME. Tienes N puntos\nFin\n";
    for (old, new) in [
        ("Hola", "Buenos días"),
        ("Nombre: ", "Nombre:"),
        ("Nombre: ", "Nombre:\n"),
        ("Nombre: ", "Paso 1: tu nombre > "),
        ("Nombre: ", "Dime tu nombre "),
        ("Edad? (años) ", "¿Cuántos años tienes? [1-99] "),
        ("Tienes N puntos", "Puntos que tienes = N"),
        ("Fin\n", "Van N y\nquedan más\nFin\n"),
        ("Fin\n", ""),
        ("Fin\n", "Fin"),
        ("\n", "\r\n"),
    ] {
        let people = [
            ("Ana", "3"),
            ("Luis Pérez", "10"),
            ("Zoe", "1"),
            ("Íñigo", "99"),
        ];
        let pairs = people.map(|(name, number)| {
            let fill = |text: &str| {
                text.replace("NAME", name)
                    .replace(" N", &format!(" {number}"))
            };
            (fill(golden), fill(&golden.replace(old, new)))
        });
        let shown = said(&printing(&pairs), "test t -- cat", 1);
        assert_eq!(changes_in(&shown), 1, "{shown}");
        has(&shown, &["4 cases: c00, c01, c02, c03"]);
    }
}

#[test]
fn a_prompt_that_is_split_in_two_is_still_told_from_its_neighbour() {
    let golden = "Ingrese la edad: Ingrese el peso: Fin\n";
    let workspace = printing(&[(golden, "Paso 1: tu edad? Dime el peso: Fin\n")]);
    fed(&workspace, "review t -- cat", "n\ny\n", 1);
    assert_eq!(
        workspace.read("t/c00.out"),
        "Ingrese la edad: Dime el peso: Fin\n"
    );
}

#[test]
fn a_wrong_number_does_not_hide_in_a_rewording() {
    let workspace = printing(&[
        ("Total 5\n", "Suma 5\n"),
        ("Total 7\n", "Suma 8\n"),
        ("Total 9\n", "Suma 9\n"),
    ]);
    fed(&workspace, "review t -- cat", "y\nn\n", 1);
    let goldens = [0, 1, 2].map(|number| workspace.read(format!("t/c0{number}.out")));
    assert_eq!(goldens, ["Suma 5\n", "Total 7\n", "Suma 9\n"]);
}

#[test]
fn two_changes_far_apart_are_both_shown_without_what_is_between() {
    for end in ["\n", " "] {
        let golden = String::from_iter((0..400).map(|number| format!("row {number} ok{end}")));
        let output = golden
            .replace("row 50 ok", "row 50 bad")
            .replace("row 350 ", "line 350 ");
        let shown = said(&printing(&[(golden, output)]), "test t -- cat", 1);
        has(
            &shown,
            &["row 50 bad", "line 350", "2 changes in 1 of 1 case."],
        );
        assert!(
            !shown.contains("row 200") && shown.lines().count() < 25,
            "{shown}"
        );
    }
}

#[test]
fn what_the_eye_misses_is_drawn() {
    let workspace = printing(&[
        ("uno\ndos\ntres\n", "uno\ndos \ntres\n"),
        ("a b\n", "a\u{A0}b\n"),
        ("ok\n", "ok\r\n"),
        ("fin\n", "fin"),
        ("rojo\n", "\x1B[31mrojo\n"),
        ("año\n", "an\u{303}o\n"),
    ]);
    insta::assert_snapshot!(said(&workspace, "test t -- cat", 1));
}

#[test]
fn bytes_count_whatever_the_exercise_compares_and_hides() {
    let workspace = Workspace::new();
    workspace.write("t/exercise.toml", "compare = 'spacing'");
    workspace
        .write("t/secret/a.in", "7\n")
        .write("t/secret/a.out", "7\r\n");
    said(&workspace, "check t -- cat", 0);
    has(
        &said(&workspace, "test t -- cat", 1),
        &["secret/a", "- 7␍⏎\n+ 7⏎\n"],
    );
}

#[test]
fn any_golden_is_right_and_the_nearest_is_the_one_to_change() {
    let workspace = printing(&[("Empieza el 1\n", "Empieza el 2\n")]);
    workspace.write("t/c00.alt1.out", "Empieza el 2\n");
    said(&workspace, "test t -- cat", 0);
    workspace.write("t/c00.in", "Comienza el 2\n");
    fed(&workspace, "review t -- cat", "y\n", 0);
    let goldens = ["t/c00.out", "t/c00.alt1.out"].map(|name| workspace.read(name));
    assert_eq!(goldens, ["Empieza el 1\n", "Comienza el 2\n"]);
}
