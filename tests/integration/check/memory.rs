//! Faults in the use of memory: a hint for a failing program, and a rule under `sanitize`.

use crate::support::workspace::{Checked, Workspace};

/// `body` is line 6, after `a` and `b` are read.
fn program(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(void) {{\nint a, b; scanf(\"%d %d\", &a, &b);\n{body}\n}}\n"
    )
}

fn graded(settings: &str, name: &str, source: &str) -> Checked {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", settings)
        .write(name, source);
    workspace.check(&["ex", name])
}

/// The right output comes after `body`.
fn sanitized(body: &str) -> Checked {
    graded(
        "sanitize = true",
        "s.c",
        &program(&format!("{body} printf(\"%d\\n\", a + b);")),
    )
}

#[test]
#[ignore = "slow"]
fn a_failing_program_is_told_of_its_fault_with_the_line() {
    for (body, words) in [
        (
            "int suma; for (int i = a; i <= b; i++) suma += i; printf(\"%d\\n\", suma + 1);",
            "puede usar la variable «suma» sin",
        ),
        (
            "int v[2] = {a, b}, s = 1; for (int i = 0; i <= 2; i++) s += v[i]; printf(\"%d!\\n\", s);",
            "se sale de los límites del arreglo «v»",
        ),
        (
            "char nombre[3]; strcpy(nombre, a ? \"abcd\" : \"\"); puts(\"0\");",
            "se sale de los límites del arreglo «nombre»",
        ),
        (
            "int *p = malloc(4); *p = a + b; free(p); printf(\"%d!\\n\", *p);",
            "usa memoria que ya había liberado",
        ),
        (
            "int *p = a ? NULL : &b; printf(\"%d\\n\", *p);",
            "usa un puntero nulo",
        ),
    ] {
        let checked = graded("source = 'tp.c'", "s.c", &program(body));
        checked.says(&format!("En la línea 6 de s.c, tu programa {words}"));
        assert_eq!(
            checked.report["notes"].as_array().unwrap().len(),
            1,
            "{body}"
        );
    }
}

#[test]
fn a_plain_mistake_or_a_passing_program_gets_no_hint() {
    for (body, outcome) in [
        ("printf(\"%d\\n\", a - b);", "wrong-answer"),
        (
            "srand(time(NULL)); printf(\"%d %p\\n\", rand(), (void *)0);",
            "wrong-answer",
        ),
        ("malloc(9); int v[2]; v[a] = a; printf(\"7\\n\");", "passed"),
    ] {
        let checked = graded("", "s.c", &format!("#include <time.h>\n{}", program(body)));
        assert_eq!(
            checked.is(outcome).report["notes"],
            serde_json::json!([]),
            "{body}"
        );
    }
}

#[test]
fn a_hidden_case_gives_away_only_the_kind_of_fault() {
    let workspace = Workspace::new();
    workspace
        .write("ex/secret/a.in", "3 4\n")
        .write("ex/secret/a.out", "7\n");
    workspace.write("s.c", program("int v[2] = {0}; printf(\"%d!\\n\", v[a]);"));
    let feedback = workspace
        .check(&["ex", "s.c"])
        .says("Tu programa se sale de los límites")
        .feedback();
    assert!(
        !feedback.contains("línea") && !feedback.contains("3 4"),
        "{feedback}"
    );
}

#[test]
#[ignore = "slow"]
fn under_sanitize_a_fault_that_changes_no_output_costs_one_rule() {
    for (body, words) in [
        (
            "char *p = malloc(9); p = NULL;",
            "En la línea 6 de s.c, tu programa reserva memoria que nunca libera",
        ),
        (
            "void **p = malloc(8); *p = malloc(8); free(p);",
            "nunca libera",
        ),
        (
            "int *p = malloc(8); p[2] = 0; free(p);",
            "se sale de los límites",
        ),
        (
            "int *p = malloc(8); if (*p) a = 0; free(p);",
            "sin haberle dado un valor",
        ),
        ("int mayor; if (mayor < -9) a = 0;", "la variable «mayor»"),
        (
            "char s[999]; for (int i = 0; i < 99; i++) a += s[i] > 'a' && s[i] < 'z';",
            "sin haberle dado un valor",
        ),
    ] {
        let checked = sanitized(body);
        checked.says(words);
        assert_eq!(checked.report["rules"][1]["name"], "memoria");
        assert_eq!(checked.report["rules"][1]["score"], 0.0, "{body}");
    }
    assert_eq!(sanitized("malloc(1);").is("crashed").report["score"], 50.0);
}

#[test]
#[ignore = "slow"]
fn memory_that_is_freed_or_still_in_reach_is_no_leak() {
    for body in [
        "char *p = strdup(\"x\"); p = realloc(p, 99); free(p); fopen(\"/dev/null\", \"r\");",
        "static void **kept; kept = malloc(8); *kept = malloc(8);",
        "char *p = malloc(9); puts(\"7\"); exit(!p);",
    ] {
        sanitized(body).is("passed");
    }
    let source = "#include <iostream>\n#include <vector>\nstd::vector<int> v(9);\n\
                  int main() { std::ios::sync_with_stdio(false); delete new std::string(99, 'x'); std::cout << \"7\\n\"; }";
    graded("sanitize = true", "s.cpp", source).is("passed");
}

#[test]
fn the_rule_has_a_weight_is_kept_by_other_languages_and_is_not_earned_by_doing_nothing() {
    let settings = "sanitize = true\n[[group]]\nname = 'memoria'\nweight = 3";
    assert_eq!(
        graded(settings, "s.c", &program("malloc(1); puts(\"7\");")).report["score"],
        25.0
    );
    assert_eq!(
        graded(settings, "s.py", "print(7)").is("passed").report["score"],
        100.0
    );
    assert_eq!(
        graded(settings, "s.c", &program(""))
            .is("wrong-answer")
            .report["score"],
        0.0
    );
}

#[test]
fn a_hang_that_comes_of_a_stray_write_is_not_mended_by_optimising() {
    let stray = "int v[2]; v[a] = a;\n#ifndef __OPTIMIZE__\nfor (;;);\n#endif\nputs(\"7\");";
    let checked = graded("[limits]\ncpu_seconds = 0.2", "s.c", &program(stray));
    checked.is("time-limit").says("se sale de los límites");
}
