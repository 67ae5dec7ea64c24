//! `cotejo import` on a problem of Jutge's, and on OSTEP's tests.

use crate::import::has_all;
use crate::support::workspace::{Checked, Workspace};

/// Imports the folder `p` as `ex`. It must end with `code`; gives what it said on stderr.
#[track_caller]
fn import(workspace: &Workspace, flags: &[&str], code: i32) -> String {
    let output = workspace
        .cotejo(&["import", "p", "--out", "ex"])
        .args(flags)
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), workspace.path("ex").exists()),
        (Some(code), code == 0),
        "{said}"
    );
    said
}

fn check(workspace: &Workspace, program: &str) -> Checked {
    workspace.check(&["ex", "--", "sh", "-c", program, "sh"])
}

fn jutge(handler: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("p/handler.yml", handler);
    workspace
        .write("p/sample-1.inp", "1.5\n2\n")
        .write("p/sample-1.cor", "1.5\n2\n");
    workspace
        .write("p/hard.inp", "77\n")
        .write("p/hard.cor", "77\n");
    workspace
}

#[test]
fn each_of_jutges_checkers_keeps_its_verdicts() {
    for (handler, right, wrong) in [
        ("handler: std", "cat", "tr '\\n' ' '"),
        ("handler: std", "sed 's/$/\\r/'", "sed 's/$/ /'"),
        (
            "checker: elastic\nseparator: \"\\n\"",
            "sort -r | sed 's/$/\\r/'",
            "sort -r | sed 's/$/ /'",
        ),
        ("checker: loosy", "tr '\\n' ' '", "sort -r"),
        (
            "checker: elastic\nseparator: \"\\n\"",
            "sort -r",
            "tr '\\n' ' '",
        ),
        (
            "checker: epsilon\nepsilon: 0.01",
            "sed 's/1.5/1.505/'",
            "sed 's/1.5/1.52/'",
        ),
    ] {
        let workspace = jutge(handler);
        import(&workspace, &[], 0);
        check(&workspace, right).is("passed");
        assert_eq!(check(&workspace, wrong).code, Some(1), "{handler}");
    }
}

#[test]
fn jutges_parts_give_the_score_and_only_samples_are_shown() {
    let workspace = jutge("");
    workspace.write(
        "p/scores.yml",
        "- {part: Samples, prefix: sample, points: 10}\n- {part: All, prefix: '', points: 40}",
    );
    import(&workspace, &[], 0);
    let checked = check(&workspace, "grep -v 77; true");
    assert_eq!(checked.report["score"], 20.0);
    assert!(!checked.feedback().contains("77"));
}

#[test]
fn what_cannot_be_kept_of_a_problem_is_named() {
    let workspace = jutge("checker: external\nsource_modifier: no_main");
    workspace.write("p/big.inp", "");
    has_all(
        &import(&workspace, &[], 2),
        &[
            "checker external",
            "source_modifier no_main",
            "big.inp has no big.cor",
        ],
    );
    has_all(
        &import(&jutge("handler: graphic"), &["--partial"], 2),
        &["handler.yml", "graphic"],
    );
    let quiz = Workspace::new();
    quiz.write("p/handler.yml", "handler: quiz");
    has_all(&import(&quiz, &[], 2), &["of the kind quiz"]);
    let download = Workspace::new();
    download
        .write("p/sample.inp", "1\n")
        .write("p/sample.cor", "1\n");
    has_all(
        &import(&download, &[], 0),
        &["no handler.yml", "no scores.yml"],
    );
}

/// Tests of a program that runs the shell scripts that it is given, or its stdin.
fn ostep(tests: &[(&str, &str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (number, (run, script, output)) in (1..).zip(tests) {
        for (suffix, text) in [
            ("run", *run),
            ("in", script),
            ("out", output),
            ("err", ""),
            ("rc", "0\n"),
        ] {
            workspace.write(format!("p/tests/{number}.{suffix}"), text);
        }
    }
    workspace
}

#[test]
fn osteps_commands_files_and_set_up_become_cases() {
    let workspace = ostep(&[
        (
            "./wish tests/1.in",
            "tests/p1.sh > /tmp/o1; cat /tmp/o1; test ! -e tests/1.out",
            "uno\n",
        ),
        ("cat tests/2.in | ./wish", "echo mal >&2; exit 3", ""),
        ("./wish < tests/3.in", "echo tres", "stale"),
        (
            "./wish tests/4.in tests-out/4.other",
            "echo cuatro > tests-out/4.other",
            "",
        ),
    ]);
    workspace
        .script("p/tests/p1.sh", "echo uno")
        .write("p/tests/2.err", "mal\n")
        .write("p/tests/2.rc", "3\n");
    workspace
        .write("p/tests/3.pre", "echo tres > tests/3.out")
        .write("p/tests/4.other", "cuatro\n");
    import(&workspace, &[], 0);
    check(&workspace, "sh \"$@\"").is("passed");
    let quiet = check(
        &workspace,
        "sh \"$@\" 2> /dev/null; s=$?; rm -f tests-out/4*; exit $s",
    );
    assert_eq!(
        quiet.case_outcomes(),
        ["passed", "wrong-answer", "passed", "wrong-answer"]
    );
}

#[test]
fn a_test_that_no_case_can_hold_needs_partial() {
    let workspace = ostep(&[
        ("./kv", "", ""),
        ("./kv p; ./kv g", "", ""),
        ("./kv", "", ""),
        ("./other", "", ""),
        ("./kv", "", ""),
    ]);
    workspace.write("p/tests/3.pre", "ln tests/3.in tests/twin");
    has_all(
        &import(&workspace, &[], 2),
        &[
            "test 2: its command needs a shell",
            "3.pre: it makes a link",
            "test 4",
            "2 of 5",
        ],
    );
    import(&workspace, &["--partial"], 0);
    assert!(workspace.path("ex/05.in").exists());
}
