//! `--case`, and `--format junit`.

use crate::regression::{has, printing, said};
use crate::support::workspace::Workspace;

#[test]
fn a_case_is_named_whole_or_by_a_glob_or_by_its_folder() {
    let workspace = Workspace::new();
    for name in ["a", "g/a", "g/b1", "g/h/b2", "x[1]"] {
        workspace
            .write(format!("t/{name}.in"), "1")
            .write(format!("t/{name}.out"), "2");
    }
    for (flags, names) in [
        ("--case a", "a"),
        ("--case t/g/a.in", "g/a"),
        ("--case b?", "g/b1, g/h/b2"),
        ("--case g/h/ --case x[1]", "g/h/b2, x[1]"),
        ("--case g/* --case b1", "g/a, g/b1, g/h/b2"),
    ] {
        has(
            &said(&workspace, &format!("test t {flags} -- cat"), 1),
            &[&format!(": {names}\n@@")],
        );
    }
    has(
        &said(&workspace, "test t --case a --case z* -- cat", 2),
        &["--case z*: no case"],
    );
    has(
        &said(&workspace, "test t --case [ -- cat", 2),
        &["not a valid glob"],
    );

    said(&workspace, "record t --case a -- cat", 0);
    assert_eq!(
        [workspace.read("t/a.out"), workspace.read("t/g/a.out")],
        ["1", "2"]
    );
}

#[test]
fn junit_has_a_test_for_each_case_and_each_failure_has_its_diff() {
    let workspace = printing(&[("a\n", "a\n"), ("a\n", "<b>\0\n"), ("a\n", "<b>\0\n")]);
    let xml = said(&workspace, "test t --format junit --jobs 2 -- cat", 1);
    let suites = junit_parser::from_reader(xml.as_bytes()).unwrap();
    assert_eq!((suites.tests, suites.failures), (3, 2));
    for test in &suites.suites[0].cases[1..] {
        has(&test.status.failure_as_ref().text, &["- a⏎", "U+0000"]);
    }
}
