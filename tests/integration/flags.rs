//! `--strict` and `--comments`, held to every fixture of the three programs.

use std::fs;
use std::process::{Command, Output};

use crate::support::pty::Terminal;
use crate::support::suite::{Case, cases};
use crate::support::{binary, command, drawn, fixtures};

fn run(program: &str, case: &Case, flag: &str, script: Vec<u8>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(case.file(".before"))
        .into_iter()
        .flatten()
        .flatten()
    {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let (arguments, mut run) = (case.text(".args"), command(program));
    run.args(arguments.lines()).arg(flag).current_dir(&folder);
    run.args((program == "treinta" && arguments.is_empty()).then_some("--first=1"));
    run.write_stdin(script).output().unwrap()
}

#[test]
#[ignore = "slow"]
fn strict_fails_a_case_only_if_its_golden_has_a_refusal_or_fewer_prompts_than_answers() {
    for (program, prompt, refusal) in [
        ("caliz", ": ", " debe ser "),
        ("treinta", " ingresa ", "Numero incorrecto"),
    ] {
        for case in cases(&fixtures().join(program).join("assignment")) {
            let (script, golden) = (case.text(".in"), case.text(".out"));
            let line_end = |at: usize| at + golden[at..].find('\n').unwrap() + 1;
            let end = golden.find(refusal).map(line_end);
            let is_left_over = script.split_whitespace().count() > golden.matches(prompt).count();
            let run = run(program, &case, "--strict", script.into());
            let seen = (&*drawn(&run.stdout), run.status.success());
            let said = drawn(&golden.as_bytes()[..end.unwrap_or(golden.len())]);
            let is_sound = end.is_none() && !is_left_over;
            assert_eq!(seen, (&*said, is_sound), "{}", case.0.display());
        }
    }
}

#[test]
#[ignore = "slow"]
fn comments_on_and_between_all_lines_change_no_game() {
    for game in ["cifras", "letras", "flota", "trivial", "tienda"] {
        for case in cases(&fixtures().join("minijuegos").join(game)) {
            let comment = |(number, line): (usize, &str)| match (line.trim(), number % 3) {
                ("", _) => "\t# only a comment\r\n\n".to_owned(),
                (_, 0) => format!("#\n{line} #1 # año\n"),
                (_, 1) => format!("{line}\u{A0}#{}\r", "largo ".repeat(1000)),
                _ => format!("{line}\n  # 5\n"),
            };
            let script: String = case.text(".in").lines().enumerate().map(comment).collect();
            let run = run("minijuegos", &case, "--comments", script.into());
            assert_eq!(
                drawn(&run.stdout),
                drawn(&case.read(".out")),
                "{}",
                case.0.display()
            );
        }
    }
}

#[test]
fn at_a_keyboard_strict_does_not_wait_for_the_end_of_the_input() {
    for (line, code) in [("N", 0), ("N N", 1)] {
        let mut caliz = Command::new(binary("caliz"));
        caliz.arg("--strict");
        let mut terminal = Terminal::spawn(caliz);
        terminal.type_line(line);
        terminal.expect("No hay campeón");
        assert_eq!(terminal.wait().code(), Some(code));
    }
}
