//! Free questions in each language, as the reference and as the student, each asking in its own way.

use crate::comparing::{FREE, questions, said};
use crate::support::workspace::Workspace;

/// Each reads two numbers and prints their sum. With it, the questions that it has as a reference.
#[rustfmt::skip]
const PROGRAMS: [(&str, &str, &[&str]); 6] = [
    (
        "buffered.c",
        "#include <stdio.h>\nint main(void) { int a, b; printf(\"Primero: \"); scanf(\"%d\", &a);\n\
         printf(\"Segundo: \"); scanf(\"%d\", &b); printf(\"Suma: %d\\n\", a + b); }",
        &["1 \"Primero: \"", "1 \"Segundo: \""],
    ),
    (
        "all_at_once.py",
        "import sys\nprint('Suma:', sum(map(int, sys.stdin.read().split())))",
        &[],
    ),
    (
        "asks.py",
        "print('=== Suma de 2 números ===')\nprint('Suma:', sum(map(int, input('¿Cuáles? ').split())))",
        &["1 \"=== Suma de 2 números ===\"", "2 \"¿Cuáles? \""],
    ),
    (
        "own_line.cpp",
        "#include <iostream>\nint main() { int sum = 0; for (int i = 1, n; i <= 2; i++) {\n\
         std::cout << \"Ingrese el número \" << i << \"\\n\"; std::cin >> n; sum += n; }\n\
         std::cout << \"Suma: \" << sum << \"\\n\"; }",
        &["1 \"Ingrese el número 1\"", "2 \"Ingrese el número 2\""],
    ),
    (
        "unflushed.rs",
        "fn main() { print!(\"Dame dos: \"); let mut line = String::new();\n\
         std::io::stdin().read_line(&mut line).unwrap();\n\
         println!(\"Suma: {}\", line.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>()); }",
        &[],
    ),
    (
        "Main.java",
        "public class Main { public static void main(String[] x) { var in = new java.util.Scanner(System.in);\n\
         System.out.print(\"a = \"); int a = in.nextInt(); System.out.print(\"b = \");\n\
         System.out.println(\"Suma: \" + (a + in.nextInt())); } }",
        &["1 \"a = \"", "1 \"b = \""],
    ),
];

/// Each is recorded, and then judges the one after it.
fn in_turn(programs: &[(&str, &str, &[&str])]) {
    for (place, (name, source, expected)) in programs.iter().enumerate() {
        let workspace = Workspace::new();
        let (next, its_source, _) = programs[(place + 1) % programs.len()];
        workspace
            .write("ex/exercise.toml", format!("{FREE}reference = '{name}'"))
            .write(format!("ex/{name}"), source)
            .write("ex/a.in", "3 4\n")
            .write(next, its_source);
        said(&workspace, &["record", "ex"]);
        assert_eq!(questions(&workspace, "a"), *expected, "{name}");
        workspace.check(&["ex", next]).is("passed");
    }
}

#[test]
#[ignore = "slow"]
fn c_and_python_pass_whoever_asks_and_however() {
    in_turn(&PROGRAMS[..3]);
}

#[test]
#[ignore = "slow"]
fn so_do_cpp_rust_and_java() {
    in_turn(&PROGRAMS[3..]);
}
