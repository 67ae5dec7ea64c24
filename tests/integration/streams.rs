//! The programs on real streams: terminals, pipes that close, full disks and huge scripts.

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::support::binary;
use crate::support::pty::Terminal;

fn piped(program: &str, args: &[&str]) -> Child {
    let mut command = Command::new(binary(program));
    command.args(args).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn on_a_terminal_each_caliz_prompt_comes_before_its_answer() {
    let mut terminal = Terminal::spawn(Command::new(binary("caliz")));
    for (prompt, answer) in [
        (
            "un alumno? (N para NO, cualquier otra tecla para sí): ",
            "S",
        ),
        ("Ingrese la edad: ", "17"),
        ("Ingrese la inteligencia (0 a 10): ", "11"),
        ("entre 0 y 10.\nIngrese la inteligencia (0 a 10): ", "10"),
        ("Ingrese la fuerza (0 a 10): ", "0"),
        ("Ingrese la capacidad mágica (B, R o M): ", "M"),
        (
            "otro alumno? (N para NO, cualquier otra tecla para sí): ",
            "N",
        ),
    ] {
        terminal.expect(prompt);
        terminal.type_line(answer);
    }
    terminal.expect("El campeón es el número 1 :)\n");
    assert!(terminal.wait().success());
}

#[test]
fn on_a_terminal_each_treinta_prompt_comes_before_its_answer() {
    let mut command = Command::new(binary("treinta"));
    command.args(["--first", "1"]);
    let mut terminal = Terminal::spawn(command);
    for player in [1, 2].repeat(5) {
        terminal.expect(&format!("Jugador {player} ingresa un número entre 1 y 3\n"));
        terminal.type_line("3");
    }
    terminal.expect("EL ganador es el jugador 2 con 30 puntos\n");
    assert!(terminal.wait().success());
}

#[test]
fn one_ctrl_d_ends_the_dialogue() {
    let mut terminal = Terminal::spawn(Command::new(binary("caliz")));
    terminal.expect("sí): ");
    terminal.type_keys("\x04");
    terminal.expect("caliz: input ended");
    assert_eq!(terminal.wait().code(), Some(1));
}

#[test]
fn a_driving_process_sees_each_prompt_whatever_ends_its_lines() {
    for ending in ["\n", "\r", "\r\n", " "] {
        let mut child = piped("caliz", &[]);
        for answer in ["S", "12", "N"] {
            let mut seen = Vec::new();
            while !seen.ends_with(b": ") {
                let mut byte = [0];
                child
                    .stdout
                    .as_mut()
                    .unwrap()
                    .read_exact(&mut byte)
                    .unwrap();
                seen.extend(byte);
            }
            let line = format!("{answer}{ending}");
            child
                .stdin
                .as_mut()
                .unwrap()
                .write_all(line.as_bytes())
                .unwrap();
        }
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.stdout, "No hay campeón :(\n".as_bytes());
    }
}

#[test]
fn a_closed_pipe_ends_the_program_in_silence() {
    for program in ["caliz", "treinta"] {
        let mut child = piped(program, &[]);
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        while stdin.write_all(b"7 ").is_ok() {}
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_or_read_names_its_cause() {
    let failure = |stdin: &str, stdout: &str| {
        let mut command = Command::new(binary("caliz"));
        command.stdin(std::fs::File::open(stdin).unwrap());
        command.stdout(std::fs::File::create(stdout).unwrap());
        let output = command.output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    let full = "caliz: cannot write to standard output: No space left on device";
    assert!(failure("/dev/null", "/dev/full").starts_with(full));
    let folder = "caliz: cannot read standard input: Is a directory";
    assert!(failure("/", "/dev/null").starts_with(folder));
}

#[test]
#[cfg(target_os = "linux")]
fn ten_million_students_on_one_line_fit_in_ten_mebibytes() {
    let mut child = piped("caliz", &["--quiet"]);
    let mut stdin = child.stdin.take().unwrap();
    let thousand = "S 9 ".repeat(999) + "S 17 5 5 R ";
    for _ in 0..10_000 {
        stdin.write_all(thousand.as_bytes()).unwrap();
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status
        .split("VmHWM:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next();
    assert!(
        peak.unwrap().parse::<u32>().unwrap() < 10 * 1024,
        "{peak:?} KiB"
    );
    stdin.write_all(b"S 17 5 5 B N\n").unwrap();
    let verdict = "El campeón es el número 10000001 :)\n";
    assert_eq!(child.wait_with_output().unwrap().stdout, verdict.as_bytes());
}

#[test]
fn a_word_of_200_megabytes_is_refused_before_the_second_is_sent() {
    let mut child = piped("caliz", &[]);
    let mut stdin = child.stdin.take().unwrap();
    let megabyte = vec![b'S'; 1_000_000];
    let sent = (0..200).take_while(|_| stdin.write_all(&megabyte).is_ok());
    assert!(sent.count() < 2);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let refusal = "caliz: input line 1: an answer is longer than 4096 bytes\n";
    assert_eq!(output.stderr, refusal.as_bytes());
}
