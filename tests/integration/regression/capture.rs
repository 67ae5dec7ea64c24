//! `cotejo capture`, on a real pseudo-terminal.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::regression::{fed, has, said};
use crate::support::binary;
use crate::support::pty::Terminal;
use crate::support::workspace::Workspace;

fn greeter() -> Workspace {
    let workspace = Workspace::new();
    workspace.script(
        "greet",
        r#"[ -t 0 ] && printf '\033[1m'
while printf 'Name: '; read name && [ "$name" != end ]; do echo "Hi $name$1$MARK"; done
echo Bye"#,
    );
    workspace
}

fn capture(workspace: &Workspace, case: &str) -> Terminal {
    let mut cotejo = Command::new(binary("cotejo"));
    cotejo
        .args(["capture", case, "--", "./greet"])
        .current_dir(workspace.root());
    Terminal::spawn_in_control(cotejo)
}

#[test]
fn a_corrected_typo_and_ctrl_d_give_a_case_that_passes() {
    let workspace = greeter();
    let mut terminal = capture(&workspace, "t/new/hello");
    terminal.expect("Name: ");
    terminal.type_line("Anz\x7Fa");
    terminal.expect("Hi Ana\nName: ");
    terminal.type_keys("\x04");
    terminal.expect("new      hello.out");
    assert!(terminal.wait().success());
    assert_eq!(workspace.read("t/new/hello.in"), "Ana\n");
    assert_eq!(
        workspace.read("t/new/hello.out"),
        "Name: Hi Ana\nName: Bye\n"
    );
    said(&workspace, "test t -- ./greet", 0);
}

#[test]
fn ctrl_c_saves_nothing() {
    let workspace = greeter();
    let mut terminal = capture(&workspace, "t/hello");
    terminal.expect("Name: ");
    terminal.type_line("Ana");
    terminal.expect("Name: ");
    terminal.type_keys("Lu\x03");
    assert_eq!(terminal.wait().signal(), Some(2));
    assert!(!workspace.path("t").exists());
}

#[test]
fn a_case_is_replaced_only_when_asked() {
    let workspace = greeter();
    workspace
        .write("t/a.in", "old\n")
        .write("t/a.out", "1")
        .write("t/a.alt1.out", "2");
    has(
        &fed(&workspace, "capture t/a -- ./greet", "y\nend\n", 2),
        &["exists already", "--force"],
    );
    for (answer, code, script) in [("n", 2, "old\n"), ("y", 0, "end\n")] {
        let mut terminal = capture(&workspace, "t/a");
        terminal.expect("[y/n]");
        terminal.type_keys(&format!("{answer}\nend\n"));
        assert_eq!(
            (terminal.wait().code(), &*workspace.read("t/a.in")),
            (Some(code), script)
        );
    }
    assert!(!workspace.path("t/a.alt1.out").exists());
    assert_eq!(workspace.read("t/a.alt1.out.bak"), "2");
    fed(&workspace, "capture t/a --force -- ./greet", "Eva", 0);
    assert_eq!(workspace.read("t/a.in"), "Eva");
}

#[test]
fn what_the_case_is_given_may_be_written_first() {
    let workspace = greeter();
    workspace
        .write("t/g/a.args", "!\n")
        .write("t/g/a.env", "MARK=?\n");
    workspace
        .write("t/exercise.toml", "[[group]]\nname = 'other'")
        .write("t/other/b.in", "");
    fed(
        &workspace,
        "capture t/g/a -- ./greet",
        "Ana\nend\nunread\n",
        0,
    );
    assert_eq!(workspace.read("t/g/a.in"), "Ana\nend\n");
    assert_eq!(workspace.read("t/g/a.out"), "Name: Hi Ana!?\nName: Bye\n");
}

#[test]
fn the_script_is_kept_if_the_program_then_fails() {
    let workspace = Workspace::new();
    workspace.script("loop", "while :; do read line; done");
    let said = fed(
        &workspace,
        "capture t/a --cpu-seconds=0.1 -- ./loop",
        "1\n",
        2,
    );
    has(&said, &["a.in is saved", "time limit"]);
    assert!(workspace.read("t/a.in") == "1\n" && !workspace.path("t/a.out").exists());
}

#[test]
fn a_piped_run_that_differs_from_the_one_just_seen_is_refused() {
    for body in [
        "printf 'Name: '; read name; [ -t 0 ] && echo Hi $name",
        "read guess; echo The secret was $(od -An -N8 -tx8 /dev/urandom)",
    ] {
        let workspace = Workspace::new();
        workspace.script("game", body);
        let said = fed(&workspace, "capture t/a -- ./game", "7\n", 2);
        has(&said, &["a.in is saved", "does not print what it just did"]);
        assert!(!workspace.path("t/a.out").exists());

        workspace.write("t/a.out", "old");
        let said = fed(&workspace, "capture t/a --force -- ./game", "8\n", 2);
        has(&said, &["nothing was written"]);
        assert_eq!(
            [workspace.read("t/a.in"), workspace.read("t/a.out")],
            ["7\n", "old"]
        );
    }
}

#[test]
fn masks_paths_and_stderr_do_not_make_the_two_runs_differ() {
    let workspace = Workspace::new();
    workspace
        .write("t/exercise.toml", "masks = ['\\d{10,}']")
        .script(
            "log",
            "date +%s%N; echo careful >&2; read line; pwd; echo $0 $line",
        );
    fed(&workspace, "capture t/a -- ./log", "7\n", 0);
    said(&workspace, "test t -- ./log", 0);
}
