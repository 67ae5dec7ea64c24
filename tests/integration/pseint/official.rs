//! The official interpreter as the judge of our tables, and of programs drawn at random.
//!
//! `PSEINT=/path/to/pseint cargo test --test integration pseint::official -- --ignored` runs these, with release 20250314.

use std::time::Duration;

use assert_cmd::Command;

use super::{generator, language, mistakes, program, run_file};
use crate::support::workspace::Workspace;

const PROGRAMS: u64 = 1000;
/// What the Flexible profile changes in its defaults.
const FLEXIBLE: [&str; 4] = [
    "--overload_equal=1",
    "--allow_accents=1",
    "--allow_dinamyc_dimensions=1",
    "--lazy_syntax=1",
];
const ERROR: &str = "Lin ";

/// What it prints, without its prompts. It speaks Latin-1, and puts its errors among its output.
fn official(source: &str, input: &str, options: &[&str]) -> String {
    let latin1 = |text: &str| Vec::from_iter(text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')));
    let workspace = Workspace::new();
    workspace.write("a.psc", latin1(source));
    let mut command = Command::new(std::env::var_os("PSEINT").expect("set PSEINT to its file"));
    command
        .arg(workspace.path("a.psc"))
        .arg("--nouser")
        .args(FLEXIBLE)
        .args(options);
    command.write_stdin(latin1(&input.replace('¦', "\n")));
    let output = command.timeout(Duration::from_secs(20)).output().unwrap();
    String::from_iter(output.stdout.into_iter().map(char::from)).replace("> ", "")
}

#[test]
#[ignore = "needs the official interpreter"]
fn the_official_interpreter_agrees_with_our_tables() {
    for (sketch, input, output) in language::AGREED {
        let printed = official(&program(sketch), input, &[]);
        assert_eq!(printed, output.replace('¦', "\n"), "{sketch}");
    }
    let is_refused = |sketch| official(&program(sketch), "", &["--norun"]).contains(ERROR);
    for (sketch, ..) in mistakes::STATIC {
        assert!(is_refused(sketch), "{sketch}");
    }
    for (sketch, input, line, _) in mistakes::AT_RUN_TIME {
        let said = official(&program(sketch), input, &[]);
        assert!(
            !is_refused(sketch) && said.starts_with(&format!("{ERROR}{line} ")),
            "{sketch}: {said}"
        );
    }
}

#[test]
#[ignore = "needs the official interpreter"]
fn the_official_interpreter_agrees_on_drawn_programs() {
    let mut finished = 0;
    for seed in 0..PROGRAMS {
        let (source, input) = generator::draw(seed);
        let (ours, theirs) = (
            run_file(&source, &[], &*input),
            official(&source, &input, &[]),
        );
        let printed = theirs.split(ERROR).next().unwrap();
        let verdict = (printed, Some(theirs.contains(ERROR).into()));
        assert_eq!(
            (&*ours.stdout, ours.code),
            verdict,
            "seed {seed}:\n{source}{}{theirs}",
            ours.stderr
        );
        finished += u64::from(ours.code == Some(0));
    }
    println!("{finished} of {PROGRAMS} ran to their end, and the others stopped at the same place");
    assert!(finished > PROGRAMS / 2);
}
