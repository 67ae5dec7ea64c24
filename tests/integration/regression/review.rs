//! What is asked, what is written, and what is not.

use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use crate::regression::{contents, fed, has, printing, said};
use crate::support::binary;
use crate::support::pty::Terminal;
use crate::support::workspace::Workspace;

fn two_changes() -> Workspace {
    printing(&[("uno\nx\ndos\n", "one\nx\ntwo\n")])
}

fn on_a_terminal(workspace: &Workspace, verb: &str) -> Terminal {
    let mut cotejo = Command::new(binary("cotejo"));
    cotejo
        .args([verb, "t", "--", "cat"])
        .current_dir(workspace.root());
    cotejo.env("TERM", "xterm").env_remove("NO_COLOR");
    Terminal::spawn(cotejo)
}

#[test]
fn only_a_yes_accepts() {
    for (answers, code, golden) in [
        ("", 1, "uno\nx\ndos\n"),
        ("y", 1, "one\nx\ndos\n"),
        ("n\r\nYes\r\n", 1, "uno\nx\ntwo\n"),
        ("\u{FEFF}y\n\ny\n", 0, "one\nx\ntwo\n"),
        ("q\ny\n", 1, "uno\nx\ndos\n"),
        ("y\nyy\ny\n", 2, "one\nx\ndos\n"),
    ] {
        let workspace = two_changes();
        fed(&workspace, "review t -- cat", answers, code);
        assert_eq!(workspace.read("t/c00.out"), golden, "{answers:?}");
    }
}

#[test]
fn a_new_case_is_one_question_with_all_its_files() {
    let workspace = Workspace::new();
    workspace
        .write("t/a.in", "echo 1; echo 2 >&2; echo 3 >f; exit 4")
        .write("t/b.in", ":");
    has(
        &said(&workspace, "test t -- sh", 1),
        &["a new case", "@@ a.after/f:1\n+ 3⏎"],
    );
    let asked = fed(&workspace, "review t -- sh", "y\nn\n", 1);
    assert_eq!(asked.matches("[y/n]").count(), 2);
    let files =
        ["out", "err", "after/f", "status"].map(|part| workspace.read(format!("t/a.{part}")));
    assert_eq!(files, ["1\n", "2\n", "3\n", "4\n"]);
    assert!(!workspace.path("t/b.out").exists());
}

#[test]
fn files_that_go_or_become_folders_are_followed() {
    let workspace = Workspace::new();
    workspace.write("t/a.out", "").write("t/a.before/old", "1");
    for script in [
        "echo 2 >old; echo >x; echo e >&2; exit 3",
        "rm old; mkdir x; echo >x/y; ln -s x link",
        "echo >x",
        ":",
    ] {
        workspace.write("t/a.in", script);
        said(&workspace, "test t -- sh", 1);
        fed(&workspace, "review t -- sh", &"y\n".repeat(9), 0);
        said(&workspace, "test t -- sh", 0);
    }
    assert_eq!(contents(&workspace.path("t")).len(), 3);
    assert!(!workspace.path("t/a.after").exists());
}

#[test]
fn a_crash_or_a_hang_fails_and_cannot_be_accepted() {
    let workspace = printing(&[("1\n", "kill -ABRT $$"), ("1\n", "sleep 60")]);
    let asked = fed(&workspace, "review t --wall-seconds=0.3 -- sh", "y\ny\n", 1);
    has(&asked, &["dies of SIGABRT", "still waiting"]);
    assert!(!asked.contains("[y/n]") && workspace.read("t/c00.out") == "1\n");
}

#[test]
fn an_interruption_keeps_what_was_accepted_and_leaves_the_golden_whole() {
    for (signal, golden) in [
        (Signal::INT, "one\nx\ndos\n"),
        (Signal::KILL, "uno\nx\ndos\n"),
    ] {
        let workspace = two_changes();
        let mut terminal = on_a_terminal(&workspace, "review");
        terminal.expect("[y/n]");
        terminal.type_line("perhaps");
        terminal.expect("Type y, n");
        terminal.type_line("y");
        terminal.expect("[y/n]");
        kill_process(Pid::from_raw(terminal.id() as i32).unwrap(), signal).unwrap();
        assert_eq!(terminal.wait().code(), None);
        assert_eq!(workspace.read("t/c00.out"), golden);
        assert_eq!(contents(&workspace.path("t")).len(), 3);
    }
}

#[test]
fn a_golden_edited_during_the_review_is_not_overwritten() {
    let workspace = two_changes();
    let mut terminal = on_a_terminal(&workspace, "review");
    terminal.expect("[y/n]");
    workspace.write("t/c00.out", "mine\n");
    terminal.type_keys("y\ny\n");
    terminal.expect("has changed since");
    assert_eq!(
        (terminal.wait().code(), &*workspace.read("t/c00.out")),
        (Some(2), "mine\n")
    );
}

#[test]
fn colour_is_only_for_a_terminal() {
    let workspace = two_changes();
    assert!(!said(&workspace, "test t -- cat", 1).contains('\x1B'));
    has(
        &on_a_terminal(&workspace, "test").expect("2 changes"),
        &["\x1B[31m", "\x1B[32m"],
    );
}

#[test]
fn a_dry_run_prints_the_diff_of_test_and_writes_nothing() {
    let workspace = two_changes();
    workspace.write("t/new.in", "hola\n");
    let before = contents(workspace.root());
    assert_eq!(
        said(&workspace, "record t --dry-run -- cat", 0),
        said(&workspace, "test t -- cat", 1)
    );
    assert_eq!(contents(workspace.root()), before);
}

#[test]
fn record_all_does_not_take_a_broken_program_for_a_refusal() {
    let workspace = printing(&[("1\n", "echo no >&2; exit 1")]);
    has(
        &said(&workspace, "record t --all -- sh", 2),
        &["c00.status"],
    );
    assert_eq!(workspace.read("t/c00.out"), "1\n");
}
