//! Faults that the users of other graders have reported, each as a whole kind.

use crate::check::c_main;
use crate::support::workspace::{Checked, Workspace, caliz_with, zip};

fn check_printing(workspace: &Workspace, format: &str, options: &[&str]) -> Checked {
    workspace.check(&[&["ex"], options, &["--", "printf", format]].concat())
}

#[test]
fn spacing_is_wording_under_exact_with_its_cause_drawn_and_passes_under_spacing() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/exercise.toml", "keep_bytes = true");
    for (golden, printed, drawing, cause) in [
        ("7\n", "7 \\n", "7·⏎", "Sobra un espacio al final"),
        ("7\n", "7\\t\\n", "7⇥⏎", "Sobra un espacio al final"),
        ("7 \n", "7\\n", "7·⏎", "Falta un espacio al final"),
        (
            "7\n",
            "7\\n\\n",
            "tu salida: ⏎",
            "Sobra un salto de línea final",
        ),
        ("7\n", "7", "esperado:  7⏎", "Falta el salto de línea final"),
        ("7", "7\\n", "7⏎", "Sobra un salto de línea final"),
        ("7\n", "7\\r\\n", "7␍⏎", "CRLF"),
        ("7\r\n8\r\n", "7\\n8\\n", "7␍⏎", "CRLF"),
    ] {
        workspace.write("ex/a.out", golden);
        check_printing(&workspace, printed, &[])
            .is("wording")
            .says(drawing)
            .says(cause);
        check_printing(&workspace, printed, &["--compare=spacing"]).is("passed");
    }
}

#[test]
fn another_encoding_is_wording_and_the_report_is_still_utf8() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/exercise.toml", "keep_bytes = true");
    for (golden, printed, drawing, cause) in [
        ("año\n".as_bytes(), "a\\361o\\n", "a\\xF1o", "Windows-1252"),
        (b"a\xF1o\n", "año\\n", "a\\xF1o", "Avisa a tu docente"),
        (
            "año\n".as_bytes(),
            "an\u{303}o\\n",
            "an<U+0303>o",
            "descompuesta",
        ),
        (
            "año\n".as_bytes(),
            "a\u{200B}ño\\n",
            "a<U+200B>ño",
            "invisible",
        ),
        (
            "año\n".as_bytes(),
            "\\033[1maño\\033[0m\\n",
            "␛[1maño",
            "color",
        ),
    ] {
        workspace.write("ex/a.out", golden);
        check_printing(&workspace, printed, &[])
            .is("wording")
            .says(drawing)
            .says(cause);
        assert!(
            workspace
                .feedback(&["ex", "--", "printf", printed])
                .contains(drawing)
        );
    }
}

#[test]
fn a_byte_order_mark_in_a_case_fails_nobody_unless_the_exercise_keeps_it() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "\u{FEFF}3\n")
        .write("ex/a.out", "3\n");
    workspace
        .write("ex/b.in", "3\n")
        .write("ex/b.out", "\u{FEFF}3\n");
    workspace.check(&["ex", "--", "cat"]).is("passed");
    workspace.write("ex/exercise.toml", "keep_bom = true");
    assert_eq!(
        workspace.check(&["ex", "--", "cat"]).case_outcomes(),
        ["wording"; 2]
    );
}

#[test]
#[ignore = "slow"]
fn each_answer_is_shown_after_its_prompt_in_every_language() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "18\nAna\n")
        .write("ex/a.out", "Edad: Nombre: bien\n");
    let in_c = c_main(
        r#"char s[9]; printf("Edad: "); scanf("%8s", s); printf("Nombre: "); scanf("%8s", s); puts("mal");"#,
    );
    let in_python = "input('Edad: '); input('Nombre: '); print('mal')";
    let in_java = r#"class A { public static void main(String[] a) { var in = new java.util.Scanner(System.in);
        System.out.print("Edad: "); in.next(); System.out.print("Nombre: "); in.next(); System.out.println("mal"); } }"#;
    for (name, source) in [("a.c", &*in_c), ("a.py", in_python), ("A.java", in_java)] {
        let checked = workspace.write(name, source).check(&["ex", name]);
        checked
            .is("wrong-answer")
            .says("│ Edad: 18\n  │ Nombre: Ana\n  │ mal\n");
    }
}

#[test]
fn a_crash_shows_what_was_left_in_the_buffer() {
    let workspace = Workspace::with_sum();
    for (death, cause) in [
        ("abort();", "SIGABRT"),
        ("raise(SIGSEGV);", "SIGSEGV"),
        ("_exit(3);", "código de salida 3"),
    ] {
        workspace.write("a.c", c_main(&format!("puts(\"hasta aquí\"); {death}")));
        workspace
            .check(&["ex", "a.c"])
            .is("crashed")
            .says("│ hasta aquí\n")
            .says(cause);
    }
}

#[test]
#[ignore = "slow"]
fn endless_output_is_stopped_and_only_a_little_of_it_is_shown() {
    let workspace = Workspace::with_sum();
    for text in ["\\n", "x", "una línea\\n"] {
        workspace.write(
            "a.c",
            c_main(&format!("alarm(60); for (;;) printf(\"{text}\");")),
        );
        assert!(
            workspace
                .check(&["ex", "a.c"])
                .is("output-limit")
                .feedback()
                .len()
                < 2000
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_loop_at_the_end_of_input_is_diagnosed() {
    let workspace = Workspace::with_sum();
    for (name, source, outcome) in [
        (
            "loud.c",
            c_main(r#"alarm(60); int n = 1; while (n) { printf("Otro: "); scanf("%d", &n); }"#),
            "output-limit",
        ),
        (
            "mute.c",
            c_main("alarm(60); while (getchar() != '0');"),
            "time-limit",
        ),
        ("a.py", "while True: input('Otro: ')".into(), "wrong-answer"),
    ] {
        let checked =
            workspace
                .write(name, source)
                .check(&["ex", name, "--cpu-seconds=0.5", "--lang=en"]);
        checked
            .is(outcome)
            .says("kept asking after the input ended");
    }
}

#[test]
fn what_archivers_add_to_a_zip_is_ignored() {
    let (workspace, source) = (Workspace::new(), caliz_with(&[]));
    let junk = "\0\u{5}\u{16}\u{7}Mac OS X";
    for files in [
        vec![
            ("p/caliz.c", &*source),
            ("__MACOSX/p/._caliz.c", junk),
            ("p/.DS_Store", junk),
        ],
        vec![
            ("._caliz.c", junk),
            ("Tp Cáliz/final/CALIZ.C", &source),
            ("Thumbs.db", junk),
        ],
        vec![
            ("tp\\caliz.c", &source),
            ("tp\\caliz", "\x7FELF old binary"),
        ],
    ] {
        workspace.write("a.zip", zip(&files));
        workspace
            .check(&["caliz", "a.zip", "--case=un-alumno"])
            .is("passed");
    }
}
