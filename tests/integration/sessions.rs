//! What people read: `--echo` sessions and the help, as `insta` snapshots.
//!
//! Invisible characters are drawn, because `insta` overlooks some of them.

use crate::support::{drawn, stdout_of};
use insta::assert_snapshot;

fn shown(program: &str, args: &[&str], input: &str) -> String {
    drawn(stdout_of(program, args, input).as_bytes())
}

#[test]
fn caliz_session() {
    let script = "S 18 7 9 B  s 16  S veinte 20 11 9 -1 2 r R  N";
    assert_snapshot!(shown("caliz", &["--echo"], script));
}

#[test]
fn treinta_session() {
    let script = "2 3 1 4 3 3 3 dos 3 3 3 3 3";
    assert_snapshot!(shown("treinta", &["--echo", "--first", "2"], script));
}

#[test]
fn minijuegos_session() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().to_str().unwrap();
    let script = "jugador Ana Gómez\n1 si C 16 x 18 no 288 - 10 no 278 - 8 si 1\n4 taza\nfin\n5";
    let args = ["--echo", "--seed", "1", "--virtual-time", "--data", data];
    assert_snapshot!(shown("minijuegos", &args, script));
}

#[test]
fn minijuegos_help() {
    assert_snapshot!(shown("minijuegos", &["--help"], ""));
}

#[test]
fn caliz_help() {
    assert_snapshot!(shown("caliz", &["--help"], ""));
}

#[test]
fn treinta_help() {
    assert_snapshot!(shown("treinta", &["--help"], ""));
}

#[test]
fn versions() {
    for program in ["caliz", "treinta", "minijuegos"] {
        let expected = format!("{program} {}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(stdout_of(program, &["--version"], ""), expected);
    }
}
