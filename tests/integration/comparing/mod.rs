//! The keys that judge a result apart from its dress, on the real binary: a file for each topic.

mod advice;
mod generated;
mod keys;
mod languages;
mod recording;
mod results;

use crate::support::workspace::{Checked, Workspace};

const FREE: &str = "questions = 'free'\n";

/// Checks against `ex` a program that prints `output`, whatever it is given.
fn printing(workspace: &Workspace, output: &str) -> Checked {
    workspace.write("output", output);
    workspace.check(&["ex", "--", "cat", "output"])
}

/// All that a command says, once it has ended well.
#[track_caller]
fn said(workspace: &Workspace, args: &[&str]) -> String {
    let output = workspace.cotejo(args).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

/// The lines of a file of questions, without its heading.
fn questions(workspace: &Workspace, case: &str) -> Vec<String> {
    let file = workspace.read(format!("ex/{case}.questions"));
    let lines = file.lines().filter(|line| !line.starts_with('#'));
    lines.map(Into::into).collect()
}
