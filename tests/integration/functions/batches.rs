//! Calls that are made in one run: when they are, and that no grade depends on it.

use super::with_calls;

/// The sixth is right only for a function that remembers the fifth.
const CALLS: [(&str, &str); 6] = [
    ("f(1)", "1"),
    ("f(2)", "2"),
    ("f(3)", "3"),
    ("f(4)", "4"),
    ("f(5)", "5"),
    ("f(-1)", "5"),
];

fn fails_only_the_last(name: &str, source: &str) {
    let workspace = with_calls(&CALLS);
    let checked = workspace.write(name, source).check(&["ex", name]);
    let outcomes = checked.case_outcomes();
    assert_eq!(outcomes[..5], ["passed"; 5], "{source}");
    assert_ne!(outcomes[5], "passed", "{source}");
}

/// How many times the driver was started, for a right program.
fn starts(name: &str, source: &str, flags: &[&str]) -> usize {
    let workspace = with_calls(&CALLS);
    let mut cotejo = workspace.write(name, source).cotejo(&["check", "ex", name]);
    cotejo.args(flags).arg("--jobs=1");
    let run = cotejo.env("COTEJO_TELL_STARTS", "1").assert().success();
    let said = String::from_utf8_lossy(&run.get_output().stderr).into_owned();
    let counts = said.split(' ').flat_map(str::parse::<usize>);
    counts.sum()
}

/// A runner tells of its starts only if there were several, so none are told of a batch.
fn is_one_batch(name: &str, source: &str) {
    assert_eq!(starts(name, source, &[]), 0);
    assert_eq!(starts(name, source, &["--cold"]), CALLS.len());
}

#[test]
fn a_right_function_with_no_state_is_run_once() {
    let python = "def f(n, m=0): return abs(n) if n > m else 5\nx = [f(int(input()))]";
    is_one_batch("a.py", python);
    let c = "int f(const int n);\nint f(const int n) { return n > 0 ? n : 5; }";
    is_one_batch("a.c", c);
    let pseint = "Funcion r <- f(n)\nr <- n\nSi n < 0 Entonces\nr <- 5\nFinSi\nFinFuncion\n";
    is_one_batch("a.psc", pseint);
}

#[test]
#[ignore = "slow"]
fn java_cpp_and_rust_have_batches_too() {
    let java = "class A { static int f(int n) { return n > 0 ? n : 5; } }";
    is_one_batch("A.java", java);
    is_one_batch("a.cpp", "int f(int n) { return n > 0 ? n : 5; }");
    is_one_batch("a.rs", "fn f(n: i32) -> i32 { if n > 0 { n } else { 5 } }");
    fails_only_the_last(
        "A.java",
        "class A { static int u; static int f(int n) { return n > 0 ? u = n : u; } }",
    );
}

#[test]
#[ignore = "slow"]
fn no_call_profits_from_an_earlier_one() {
    for python in [
        "def f(n):\n global u\n if n > 0: u = n\n return u",
        "def f(n, u=[0]):\n if n > 0: u[0] = n\n return u[0]",
        "def f(n):\n if n > 0: f.u = n\n return f.u",
        "u = [0]\ndef f(n):\n if n > 0: u[0] = n\n return u[0]",
    ] {
        fails_only_the_last("a.py", python);
    }
    fails_only_the_last("a.c", "int u; int f(int n) { return n > 0 ? u = n : u; }");
    fails_only_the_last(
        "a.c",
        "int f(int n) { static int u; return n > 0 ? u = n : u; }",
    );
}

#[test]
fn a_fault_in_one_call_is_not_hidden_among_the_others() {
    for fault in ["Escribir Sin Saltar 7", "Leer n", "r <- 1 / 0"] {
        let source = format!(
            "Funcion r <- f(n)\nr <- n\nSi n < 0 Entonces\nr <- 5\n{fault}\nFinSi\nFinFuncion\n"
        );
        fails_only_the_last("a.psc", &source);
    }
}

#[test]
#[ignore = "slow"]
fn pythons_limit_on_long_integers_holds_for_every_call() {
    let workspace = with_calls(&CALLS);
    let source = "def f(n): return n if n > 0 else len(str(10 ** 5000)) - 4996";
    let check = |flags: &[&str]| {
        let words = [&["ex", "a.py"], flags].concat();
        workspace.write("a.py", source).check(&words).report
    };
    assert_eq!(check(&[]), check(&["--cold"]));
}
