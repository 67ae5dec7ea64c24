//! What students read, as `insta` snapshots.

use insta::assert_snapshot;

use crate::support::workspace::{Workspace, caliz_with};
use crate::support::{fixtures, stdout_of};

fn caliz_feedback(edits: &[(&str, &str)], options: &[&str]) -> String {
    let workspace = Workspace::new();
    workspace
        .write("caliz.c", caliz_with(edits))
        .feedback(&[&["caliz", "caliz.c"], options].concat())
}

const ONLY_ZEROS_LOSE: (&str, &str) = ("champion == 0 || better", "better");

#[test]
fn a_right_program() {
    assert_snapshot!(caliz_feedback(&[], &[]));
}

#[test]
fn a_champion_of_zeros() {
    assert_snapshot!(caliz_feedback(&[ONLY_ZEROS_LOSE], &[]));
}

#[test]
#[ignore = "slow"]
fn two_bugs_in_english() {
    let says_nothing = ("printf(\"No hay campeón :(\\n\");", "");
    assert_snapshot!(caliz_feedback(
        &[says_nothing, ("magic > best_magic", "magic < best_magic")],
        &["--lang=en"]
    ));
}

#[test]
fn a_missing_accent_and_reworded_questions() {
    assert_snapshot!(caliz_feedback(
        &[
            ("El campeón", "El campeon"),
            ("Desea ingresar un", "¿Hay un")
        ],
        &[]
    ));
}

#[test]
fn the_note_shows_the_question_that_differs_and_no_right_one() {
    let note = |edit| caliz_feedback(&[edit], &["--case=un-alumno"]);
    let first = note(("Desea ingresar un", "¿Hay un"));
    assert!(
        first.contains("Desea ingresar un alumno?") && !first.contains("otro"),
        "{first}"
    );
    let next = note(("otro alumno?", "otro mago?"));
    let shown =
        "tu salida: Desea ingresar otro mago? (N para NO, cualquier otra tecla para sí):·\n";
    assert!(next.contains(shown) && !next.contains("columna"), "{next}");
}

#[test]
fn a_difference_is_placed_on_the_terminal_that_is_shown() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "3\n4\n")
        .write("ex/a.out", "A: B: Dió 7\n");
    let asks = "printf 'A: '; read a; printf 'B: '; read b";
    workspace
        .script("p", &format!("{asks}; echo Dió 8"))
        .check(&["ex", "p"])
        .says("│ A: 3\n  │ B: 4\n  │ Dió 8\n")
        .says("línea 3, columna 5 de la terminal");
    workspace
        .script("p", &format!("echo ojo >&2; {asks}; echo Dió 8"))
        .check(&["ex", "p"])
        .says("Primera diferencia:\n");
}

#[test]
#[ignore = "slow"]
fn a_valid_score_refused_for_ever() {
    let ignores_bad_reads = (
        "if (scanf(\"%d\", &number) != 1) exit(EXIT_FAILURE);",
        "if (scanf(\"%d\", &number) != 1) number = -1;",
    );
    assert_snapshot!(caliz_feedback(
        &[ignores_bad_reads, ("SCORE 10", "SCORE 9")],
        &["--case=rango-fuerza/10-vale"]
    ));
}

#[test]
fn a_treinta_that_wants_more_than_thirty() {
    let source = std::fs::read_to_string(fixtures().join("solutions/treinta/treinta.c")).unwrap();
    let source = source
        .replace("rand() % 2 + 1", "2")
        .replace("if (one >= GOAL)", "if (one > GOAL)");
    assert_snapshot!(
        Workspace::new()
            .write("a.c", source)
            .feedback(&["treinta", "a.c"])
    );
}

#[test]
fn without_a_terminal_view_input_and_output_are_shown_apart() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/a.in", "3\x034\n")
        .script("p", "echo 8; echo ay >&2");
    assert_snapshot!(workspace.feedback(&["ex", "p"]));
}

#[test]
fn the_json() {
    let workspace = Workspace::with_sum();
    assert_snapshot!(workspace.feedback(&["ex", "--format=json", "--", "echo", "8"]));
}

#[test]
fn nothing_that_a_student_prints_or_names_reaches_a_terminal_as_anything_but_text() {
    let workspace = Workspace::with_sum();
    let nasty = "\x1B]0;x\x07\r::error::x\n::set-output\n##[error]\u{202E}\u{9B}\u{2028}";
    workspace.write(
        "p",
        format!("#!/bin/sh\nprintf '{nasty}'; printf '{nasty}' >&2; exit 1"),
    );
    workspace
        .write(format!("names/{nasty}.txt"), "")
        .write("a.c", format!("#error {nasty}"));
    for submission in ["p", "names", "a.c"] {
        let text = workspace.feedback(&["ex", submission]);
        assert!(
            text.contains("::error::x") && !text.contains("##["),
            "{text}"
        );
        assert!(!text.contains(|c: char| (c.is_control() && c != '\n') || "\u{202E}\u{2028}".contains(c)), "{text:?}");
        assert!(
            !text.lines().any(|line| line.trim_start().starts_with("::")),
            "{text}"
        );
    }
}

#[test]
fn the_help() {
    let help = |command: &[&str]| stdout_of("cotejo", &[command, &["-h"]].concat(), "");
    assert_snapshot!([help(&["check"]), help(&["record"]), help(&["new"])].join("\n"));
}

#[test]
fn a_crash_that_a_terminal_does_not_cause_is_shown_too_and_reads_the_same_each_time() {
    let workspace = Workspace::with_sum();
    let two_readers = "use std::io::*;\nfn number() -> i32 { let file = stdin();\n\
        BufReader::new(file).lines().next().unwrap().unwrap().parse().unwrap() }\n\
        fn main() { println!(\"{}\", number() + number()); }";
    workspace
        .write("ex/a.in", "3\n4\n")
        .write("a.rs", two_readers);
    let checked = workspace.check(&["ex", "a.rs"]);
    checked
        .is("crashed")
        .says("toda la entrada de golpe")
        .says("thread 'main' panicked")
        .says("se detuvo por un error");
}

#[test]
#[ignore = "slow"]
fn asked_for_its_times_a_grading_names_each_stage_and_reports_the_same() {
    let workspace = Workspace::with_sum();
    workspace.script("p", "sleep 0.1; echo 0");
    let check = || workspace.cotejo(&["check", "ex", "p"]);
    let plain = check().output().unwrap();
    let timed = check().env("COTEJO_TELL_TIMES", "1").output().unwrap();
    assert_eq!(plain.stdout, timed.stdout);
    assert!(!String::from_utf8_lossy(&plain.stderr).contains("seconds:"));
    let said = String::from_utf8(timed.stderr).unwrap();
    for stage in ["cases ", "replay "] {
        let seconds = said
            .split(stage)
            .nth(1)
            .and_then(|rest| rest.split(',').next());
        assert!(seconds.unwrap().parse::<f64>().unwrap() >= 0.1, "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn a_program_that_goes_wrong_and_then_runs_out_of_input_is_shown_its_first_wrong_line() {
    let solutions = crate::support::fixtures().join("solutions/treinta");
    let workspace = Workspace::new();
    for (name, right, wrong) in [
        ("treinta.c", "one = two + step", "one += step"),
        ("right/dictionary.py", "= puntos[3 - turno] +", "+="),
    ] {
        let source = std::fs::read_to_string(solutions.join(name)).unwrap();
        assert!(source.contains(right), "{name}");
        let file = std::path::Path::new(name)
            .file_name()
            .unwrap()
            .to_str()
            .unwrap();
        workspace.write(file, source.replace(right, wrong));
        let checked = workspace.check(&["treinta", file]);
        checked
            .is("wrong-answer")
            .says("El número no es el esperado.");
        assert!(!checked.case_outcomes().contains(&"crashed"), "{name}");
    }
}

#[test]
fn a_program_that_runs_out_of_input_with_nothing_wrong_so_far_has_crashed() {
    let workspace = Workspace::with_sum();
    workspace.write("s.py", "print(int(input().split()[0]) + int(input()))");
    workspace.check(&["ex", "s.py"]).is("crashed");
}
