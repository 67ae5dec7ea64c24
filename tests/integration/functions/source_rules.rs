//! Rules on the source, from `exercise.toml` to the score. `src/grader/source/tests.rs` tries each word in each language.

use super::with_calls;
use crate::support::workspace::{Workspace, caliz_with};

fn factorial() -> Workspace {
    let workspace = with_calls(&[("factorial(4)", "24")]);
    workspace.write(
        "ex/exercise.toml",
        "[[group]]\nname = \"recursiva\"\nrule = \"factorial se resuelve con recursión.\"\nfunction = \"factorial\"\n\
         require = [\"recursion\"]\nforbid = [\"loop\", \"import:math\"]\n",
    );
    workspace
}

#[test]
fn the_rule_is_scored_and_its_feedback_has_the_line() {
    let workspace = factorial();
    let check = |source| workspace.write("a.py", source).check(&["ex", "a.py"]);
    check("import math\ndef factorial(n): return n * factorial(n - 1) if n else 1\nfor n in range(3): print(math.pi)").is("passed");
    let checked = check(
        "def factorial(n):\n    r = 1\n    while n:\n        r, n = r * n, n - 1\n    return r",
    );
    checked
        .is("wrong-answer")
        .says("La función factorial debe usar recursión, y no lo hace.");
    checked.says("no puede usar bucles, y lo hace en la línea 3 de a.py:\n  │ while n:");
    assert_eq!(checked.report["score"], 50.0);
}

#[test]
fn nobody_earns_it_without_a_right_result() {
    let checked = factorial()
        .write("a.py", "def factorial(n): return factorial(0) if n else 0")
        .check(&["ex", "a.py"]);
    assert_eq!(checked.is("wrong-answer").report["score"], 0.0);
}

#[test]
fn a_mistake_in_the_keys_is_named() {
    let workspace = factorial();
    workspace.write("a.py", "").write(
        "ex/exercise.toml",
        "[[group]]\nname = \"r\"\nforbid = [\"bucle\"]\n",
    );
    workspace
        .check(&["ex", "a.py"])
        .is_refused("unknown word \"bucle\"; expected recursion, loop");
    workspace.write(
        "ex/exercise.toml",
        "[[group]]\nname = \"funciones\"\nforbid = [\"loop\"]\n",
    );
    workspace
        .check(&["ex", "a.py"])
        .is_refused("put those keys in a group of another name");
}

#[test]
fn caliz_advises_against_keeping_every_student_and_changes_no_score() {
    let workspace = Workspace::new();
    let check = |source| {
        workspace
            .write("caliz.c", source)
            .check(&["caliz", "caliz.c"])
    };
    assert!(
        !check(caliz_with(&[]))
            .is("passed")
            .feedback()
            .contains("todos los alumnos")
    );
    let checked = check(caliz_with(&[]) + "int edades[1000];\n");
    assert_eq!(
        checked.is("passed").says("todos los alumnos").report["score"],
        100.0
    );
}
