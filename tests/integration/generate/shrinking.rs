//! The script that a wrong program is shown.

use super::*;

const LIST: &str = "{$n = 1..99}\n{repeat $n}\n{-999..999}\n{end}\n";

/// An exercise whose only case is this typed script.
fn typed(reference: &str, pattern: &str, script: &str) -> Workspace {
    let workspace = exercise("r.c", reference, pattern, "[limits]\ncpu_seconds = 0.3");
    workspace.write("ex/a.in", script);
    said(&workspace, &["record", "ex"], 0);
    workspace
}

fn shown(workspace: &Workspace, source: &str, outcome: &str) -> Vec<i64> {
    let checked = workspace.write("s.c", source).check(&["ex", "s.c"]);
    numbers(
        checked.is(outcome).report["counterexample"]
            .as_str()
            .unwrap(),
    )
}

/// A C program that reads `n` numbers into `v`.
fn of_a_list(body: &str) -> String {
    format!(
        "#include <stdio.h>\nint n, v[200];\nint main(void) {{\nscanf(\"%d\", &n);\n\
         for (int i = 0; i < n; i++) scanf(\"%d\", v + i);\n{body}\n}}\n"
    )
}

fn list(length: i64) -> String {
    let items = (1..=length).map(|place| place * 7919 % 1999 - 999);
    [length]
        .into_iter()
        .chain(items)
        .map(|value| format!("{value}\n"))
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_wrong_sort_is_shown_three_numbers() {
    let sort = |passes: &str| {
        of_a_list(&format!(
            "for (int pass = 0; pass < {passes}; pass++) for (int i = 1, x; i < n; i++)\n\
             if (v[i - 1] > v[i]) x = v[i], v[i] = v[i - 1], v[i - 1] = x;\n\
             for (int i = 0; i < n; i++) printf(\"%d\\n\", v[i]);"
        ))
    };
    let script = shown(
        &typed(&sort("n"), LIST, &list(40)),
        &sort("1"),
        "wrong-answer",
    );
    assert_eq!(script, [3, 0, 0, -1]);
}

#[test]
fn an_off_by_one_is_shown_one_number_or_as_many_as_it_needs() {
    let sum = |end: &str| {
        of_a_list(&format!(
            "int s = 0; for (int i = 0; i < {end}; i++) s += v[i];\nprintf(\"%d\\n\", s);"
        ))
    };
    let workspace = typed(&sum("n"), LIST, &list(99));
    assert_eq!(shown(&workspace, &sum("n - 1"), "wrong-answer"), [1, 1]);
    let longest = [&[99][..], &[0; 98], &[1]].concat();
    assert_eq!(
        shown(&workspace, &sum("n && i < 98"), "wrong-answer"),
        longest
    );
}

#[test]
#[ignore = "slow"]
fn a_hang_is_shrunk_to_a_hang_and_a_program_that_varies_keeps_the_case_that_it_failed() {
    let workspace = typed(&printing("m"), THREE_NUMBERS, "512 -77 300\n");
    let stuck = printing("m").replace("int m =", "while (b < 0) {}\nint m =");
    assert_eq!(shown(&workspace, &stuck, "time-limit"), [0, -1, 0]);
    let coin = "fgetc(fopen(\"/dev/urandom\", \"r\")) % 4 == 0";
    let volatile = printing(&format!("m + (a == 512 || {coin})"));
    assert_eq!(shown(&workspace, &volatile, "wrong-answer")[0], 512);
}

#[test]
#[ignore = "slow"]
fn a_case_that_the_pattern_could_not_have_drawn_is_shown_as_it_is() {
    let workspace = typed(&printing("m"), THREE_NUMBERS, "5000 6000 7\n");
    assert_eq!(
        shown(&workspace, &printing("a"), "wrong-answer"),
        [5000, 6000, 7]
    );
}

#[test]
fn blank_lines_at_the_end_of_a_pattern_enter_no_script() {
    let workspace = exercise("r.sh", "cat", "{1..3}\n\n\n", "draws = 30");
    generate(&workspace);
    let cases = crate::generate::cases(&workspace, "ex/casos");
    let mut scripts: Vec<_> = cases.into_iter().map(|(script, _)| script).collect();
    scripts.sort();
    assert_eq!(scripts, ["1\n", "2\n", "3\n"]);
}

#[test]
#[ignore = "slow"]
fn with_eof_a_script_is_drawn_and_shrunk_without_its_last_newline() {
    let pattern = "{repeat 1..9}{a..z}{end}{eof}\n";
    let workspace = exercise("r.sh", "wc -c", pattern, "draws = 60\ncases = 10");
    workspace
        .write("ex/typed.in", "zorro")
        .write("ex/typed.out", "5\n");
    generate(&workspace);
    for (script, golden) in crate::generate::cases(&workspace, "ex/casos") {
        assert!(!script.contains('\n'), "{script:?}");
        assert_eq!(golden.trim(), script.len().to_string());
    }
    let wrong = workspace.check(&["ex", "--case", "typed", "--", "echo", "0"]);
    assert_eq!(wrong.report["counterexample"], "a");
}
