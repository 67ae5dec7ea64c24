//! `input = "typed"` and `"either"`.

use crate::regression::{fed, has, said};
use crate::support::workspace::Workspace;

/// Each `head` takes all that a pipe holds, as each new `Scanner` does.
const TWO_READERS: &str =
    "printf 'a: '; a=$(head -n 1); printf 'b: ' >&2; b=$(head -n 1); echo $((a + b))";

fn sum(input: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "3\n4\n")
        .write("ex/a.out", "a: b: 7\n");
    workspace.write("ex/exercise.toml", format!("input = '{input}'"));
    workspace
}

#[test]
fn a_program_that_loses_piped_lines_passes_typed_and_either_says_so() {
    let check = |input| sum(input).check(&["ex", "--", "sh", "-c", TWO_READERS]);
    check("piped").is("wrong-answer");
    assert_eq!(check("typed").is("passed").feedback(), "");
    check("either").is("passed").says("línea a línea");
}

#[test]
fn either_changes_nothing_for_a_program_that_is_right_or_wrong_both_ways() {
    for (sign, outcome) in [('+', "passed"), ('-', "wrong-answer")] {
        let program = format!("read a; read b; echo a: b: $((a {sign} b))");
        let checked = sum("either").check(&["ex", "--", "sh", "-c", &program]);
        assert!(!checked.is(outcome).feedback().contains("línea a línea"));
    }
}

#[test]
fn a_typed_program_is_held_to_its_limits() {
    let workspace = sum("typed");
    workspace
        .check(&["ex", "--", "sh", "-c", "while :; do read a; done"])
        .is("time-limit");
    workspace
        .check(&["ex", "--", "sh", "-c", "read a; yes"])
        .is("output-limit");
}

#[test]
fn goldens_are_recorded_and_tested_typed() {
    let workspace = sum("typed");
    workspace.script("suma", TWO_READERS);
    fed(&workspace, "capture ex/b -- ./suma", "5\n6\n", 0);
    assert_eq!(workspace.read("ex/b.out"), "a: b: 11\n");
    said(&workspace, "test ex -- ./suma", 0);
}

#[test]
fn new_writes_either_unless_the_text_is_exact() {
    let workspace = Workspace::new();
    said(&workspace, "new a", 0);
    said(&workspace, "new b --exact", 0);
    has(
        &workspace.read("a/exercise.toml"),
        &["\ninput = \"either\""],
    );
    assert!(!workspace.read("b/exercise.toml").contains("\ninput ="));
}

#[test]
#[ignore = "slow"]
fn several_scanners_the_console_and_getpass_pass() {
    let java = |first: &str, second: &str| {
        format!(
            "import java.util.Scanner;\npublic class Main {{ public static void main(String[] x) throws Exception {{\n\
             System.out.print(\"a: \"); int a = {first}; Thread.sleep(400); System.out.print(\"b: \"); int b = {second};\n\
             System.out.println(a + b); }} }}"
        )
    };
    let (scanner, console) = (
        "new Scanner(System.in).nextInt()",
        "Integer.parseInt(System.console().readLine())",
    );
    for (name, source) in [
        ("Main.java", java(scanner, scanner)),
        ("Main.java", java(console, console)),
        (
            "a.py",
            "import getpass\na = int(input('a: '))\nprint(a + int(getpass.getpass('b: ')))".into(),
        ),
    ] {
        let workspace = sum("either");
        workspace
            .write(name, source)
            .check(&["ex", name])
            .is("passed")
            .says("línea a línea");
    }
}
