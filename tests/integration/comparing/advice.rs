//! What `class` tells the teacher of the keys, and whether it comes true.

use crate::comparing::said;
use crate::support::workspace::Workspace;

const HALF: &str = "printf 'Número: '; read n; echo \"Mitad: $((n / 2)).50\"";

#[test]
#[ignore = "slow"]
fn the_keys_that_would_raise_scores_are_named_and_then_do() {
    let workspace = Workspace::new();
    for (case, script, golden) in [("a", "3\n", "1.50"), ("b", "9\n", "4.50")] {
        workspace.write(format!("ex/{case}.in"), script).write(
            format!("ex/{case}.out"),
            format!("Número: Mitad: {golden}\n"),
        );
    }
    let own = HALF.replace("Número: ", "Dame n\\n");
    for (student, program) in [
        ("ana", HALF.into()),
        ("bea", own.clone()),
        ("carlos", HALF.replace("Número: ", "")),
        ("dora", own.replace(".50", ".501")),
        ("eva", own.replace("/ 2", "* 2")),
    ] {
        workspace.script(&format!("class/{student}.sh"), &program);
    }
    let class = || said(&workspace, &["class", "ex", "class", "--out", "out"]);
    let advice = "     3 students (3 would reach 100) with compare = \"results\"\n";
    let first = class();
    assert!(
        first.contains("     1 passed\n") && first.contains(advice),
        "{first}"
    );
    assert_eq!(class(), first.replace("5 graded, 0", "0 graded, 5"));

    workspace.write("ex/exercise.toml", "compare = 'results'");
    let second = class();
    assert!(
        second.contains("     4 passed\n") && !second.contains("would raise"),
        "{second}"
    );
}
