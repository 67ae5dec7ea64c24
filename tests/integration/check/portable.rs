//! The runner of other Unix systems, run here: each row of `docs/guide/macos.md`.

use std::fs;

use crate::check::c_main;
use crate::check::users::wait_until;
use crate::support::workspace::{Checked, Workspace};

fn check(files: &Workspace, words: &[&str]) -> Checked {
    let mut cotejo = files.cotejo(&["check", "--format=json", "--lang=en", "ex"]);
    cotejo
        .env("COTEJO_PORTABLE", "1")
        .env("COTEJO_TELL_STARTS", "1");
    Checked::from_run(cotejo.env("TOKEN", "x").args(words))
}

fn check_c(body: &str, options: &[&str]) -> Checked {
    let files = Workspace::with_sum();
    files.write("main.c", c_main(body));
    check(&files, &[&["main.c"], options].concat())
}

#[test]
fn it_grades_and_says_once_that_nothing_is_confined() {
    let right = r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", getenv("TOKEN") ? 0 : a + b);"#;
    let checked = check_c(right, &[]);
    assert_eq!(
        checked
            .is("passed")
            .stderr
            .matches("it needs Linux")
            .count(),
        1
    );
    check_c(right, &["--require-confinement"]).is_refused("it needs Linux");
    check_c(r#"puts("8");"#, &[]).is("wrong-answer");
    check_c("abort();", &[]).is("crashed");
    check_c("oops", &[]).is("build-failed");
}

#[test]
#[ignore = "slow"]
fn the_limits_hold() {
    let hoard = r#"char *a = malloc(48 << 20); memset(a, 1, 48 << 20); printf("%d\n", a[9] + 6);"#;
    for (body, limit, outcome) in [
        ("sleep(60);", "--wall-seconds=0.3", "time-limit"),
        ("for (;;);", "--cpu-seconds=0.1", "time-limit"),
        (r#"for (;;) puts("7");"#, "--output-mib=0.1", "output-limit"),
        (hoard, "--memory-mib=32", "memory-limit"),
        (hoard, "--memory-mib=64", "passed"),
    ] {
        check_c(body, &[limit]).is(outcome);
    }
}

#[test]
fn a_child_in_the_programs_group_ends_with_its_case() {
    let files = Workspace::with_sum();
    let note = files.path("child");
    files.script(
        "sum",
        &format!("sleep 60 & echo $! > {}; echo 7", note.display()),
    );
    check(&files, &["--", "./sum"]).is("passed");
    let command = format!("/proc/{}/cmdline", files.read("child").trim());
    wait_until(|| fs::read(&command).unwrap_or_default().is_empty());
}

#[test]
fn python_and_java_are_graded_cold() {
    let files = Workspace::new();
    for name in ["a", "b", "c", "d"] {
        files
            .write(format!("ex/{name}.in"), name)
            .write(format!("ex/{name}.out"), "7\n");
    }
    let java = "class Main { public static void main(String[] words) { System.out.println(7); } }";
    for (name, source) in [("main.py", "print(7)"), ("Main.java", java)] {
        let checked = check(files.write(name, source), &[name, "--jobs=1"]);
        assert!(
            checked
                .is("passed")
                .stderr
                .contains("0 warm starts and 4 cold"),
            "{}",
            checked.stderr
        );
    }
}

#[test]
fn an_interactor_is_talked_to() {
    let files = Workspace::with_sum();
    files.write("ex/exercise.toml", "interactor = 'ask.sh'\n");
    files.script(
        "ex/ask.sh",
        r#"cat "$1"; read got; [ "$got" = 7 ] && exit 42; exit 43"#,
    );
    for (sign, outcome) in [("+", "passed"), ("*", "wrong-answer")] {
        files.script("sum", &format!("read a b; echo $((a {sign} b))"));
        check(&files, &["--", "./sum"]).is(outcome);
    }
}
