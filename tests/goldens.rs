//! Every fixture against the real binaries, and proof that the suite can fail.

mod support;

use std::fs;

use support::fixtures;
use support::suite::{Mode, failures};
use tempfile::TempDir;

fn hold_to_goldens(program: &str) {
    let failures = failures(program, &fixtures().join(program), Mode::from_env());
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n"));
}

#[test]
fn caliz() {
    hold_to_goldens("caliz");
}

#[test]
fn treinta() {
    hold_to_goldens("treinta");
}

#[test]
fn minijuegos() {
    hold_to_goldens("minijuegos");
}

const GOLDEN: &str =
    "Desea ingresar un alumno? (N para NO, cualquier otra tecla para sí): No hay campeón :(\n";

/// What the suite says of a folder with these files, and that folder's path cut out.
fn verdict_on(files: &[(&str, &[u8])]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let failures = failures("caliz", folder.path(), Mode::Check);
    let root = folder.path().to_str().unwrap();
    failures.iter().map(|text| text.replace(root, "")).collect()
}

#[test]
fn changing_adding_or_removing_any_one_byte_of_a_golden_fails_the_suite() {
    let count = |golden: &[u8]| verdict_on(&[("a.in", b"N\n"), ("a.out", golden)]).len();
    assert_eq!(count(GOLDEN.as_bytes()), 0);
    assert_eq!(count(format!("{GOLDEN}\n").as_bytes()), 1);
    for at in 0..GOLDEN.len() {
        let mut golden = GOLDEN.as_bytes().to_vec();
        golden[at] ^= 1;
        assert_eq!(count(&golden), 1, "byte {at} changed");
        golden.remove(at);
        assert_eq!(count(&golden), 1, "byte {at} removed");
    }
}

#[test]
fn every_failing_case_is_reported_with_its_invisible_characters() {
    let (space, crlf) = (GOLDEN.replace('\n', " \n"), GOLDEN.replace('\n', "\r\n"));
    let failures = verdict_on(&[
        ("a.in", b"N"),
        ("a.out", space.as_bytes()),
        ("b.in", b"N"),
        ("b.out", crlf.as_bytes()),
    ]);
    assert!(failures[0].starts_with("/a.out: differs at line 1, byte 89"));
    assert!(failures[0].contains(":(·␊"), "{failures:?}");
    assert!(failures[1].contains(":(\\r␊"), "{failures:?}");
}

#[test]
fn an_empty_folder_or_a_file_without_its_partner_fails_the_suite() {
    assert_eq!(verdict_on(&[]), [": no cases"]);
    assert_eq!(verdict_on(&[("a.in", b"N")]), ["/a.out is missing"]);
    for orphan in ["a.out", "a.args", "a.status", "a.err"] {
        assert_eq!(verdict_on(&[(orphan, b"")]), ["/a.in is missing"]);
    }
}
