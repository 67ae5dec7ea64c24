//! While the class is being graded: progress, Ctrl-C, and what a program can reach.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use walkdir::WalkDir;

use crate::class::classroom::{RIGHT, WRONG};
use crate::support::pty::Terminal;
use crate::support::workspace::{Workspace, zip};
use crate::support::{PATIENCE, binary};

pub fn command_of(class: &Workspace, exercises: &[&str], args: &[&str]) -> Command {
    std::fs::create_dir_all(class.path("tmp")).unwrap();
    let mut command = Command::new(binary("cotejo"));
    command
        .arg("class")
        .args(exercises)
        .args(["subs", "--out", "out"])
        .args(args);
    command
        .current_dir(class.root())
        .env("TMPDIR", class.path("tmp"));
    class.open_up();
    command
}

/// Starts grading, and returns once `out/results` has that many files.
pub fn start_and_wait_for(results: usize, class: &Workspace, args: &[&str]) -> Child {
    wait_for(results, class, command_of(class, &["ex"], args))
}

pub fn wait_for(results: usize, class: &Workspace, mut command: Command) -> Child {
    let child = command.stdout(Stdio::null()).spawn().unwrap();
    let found = || {
        let files = WalkDir::new(class.path("out/results"))
            .into_iter()
            .flatten();
        files
            .filter(|file| file.path().extension() == Some("json".as_ref()))
            .count()
    };
    let start = Instant::now();
    while found() < results {
        assert!(start.elapsed() < PATIENCE, "the results never came");
        std::thread::sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn a_terminal_shows_progress_and_a_pipe_does_not() {
    let class = Workspace::with_sum();
    class.write("subs/ana", RIGHT).write("subs/luis", WRONG);
    let mut on_a_terminal = command_of(&class, &["ex"], &[]);
    on_a_terminal.env("TERM", "xterm");
    let mut terminal = Terminal::spawn(on_a_terminal);
    terminal.expect("Grading [");
    terminal.expect("/2");
    terminal.expect("2 students: 2 graded");
    assert!(terminal.wait().success());
    assert!(!class.class(&["--lang=en"]).stderr.contains("Grading"));
}

#[test]
fn ctrl_c_keeps_what_is_done_and_leaves_nothing_else() {
    let class = Workspace::with_sum();
    class.write(
        "subs",
        zip(&[("ana", RIGHT), ("luis", "#!/bin/sh\nsleep 200\n")]),
    );
    let mut child = start_and_wait_for(1, &class, &["--wall-seconds=200"]);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert_eq!(class.names("out"), ["results/ana.json"]);
    assert_eq!(std::fs::read_dir(class.path("tmp")).unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_reads_neither_a_classmates_work_nor_the_results() {
    let class = Workspace::with_sum();
    class.open_up();
    let copier = |path| {
        format!(
            "#!/bin/sh\ncat {} >/dev/null && echo 7\n",
            class.path(path).display()
        )
    };
    class
        .write("subs/ana", RIGHT)
        .write("subs/bea", copier("subs/ana"))
        .write("subs/cai", copier("out/results/ana.json"));
    for (flag, outcome) in [
        ("--no-confine", "passed"),
        ("--require-confinement", "crashed"),
    ] {
        class.class(&["--jobs=1", flag]);
        let expected = ["bea", "cai"].map(|name| format!("{name}: {outcome}"));
        assert_eq!(class.outcomes()[1..], expected);
    }
}
