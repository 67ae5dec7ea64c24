//! `generate`, `strength` and shrinking under the keys of a pattern's group.

use crate::comparing::{FREE, questions, said};
use crate::support::workspace::Workspace;

fn exercise(reference: &str, source: &str, keys: &str) -> Workspace {
    let workspace = Workspace::new();
    let settings = format!(
        "reference = '{reference}'\n[generate]\ndraws = 30\ncases = 6\n[[group]]\nname = 'casos'\n{keys}"
    );
    workspace
        .write("ex/exercise.toml", settings)
        .write("ex/casos.gen", "{1..999}\n");
    match reference.ends_with(".sh") {
        true => workspace.script(&format!("ex/{reference}"), source),
        false => workspace.write(format!("ex/{reference}"), source),
    };
    workspace
}

#[test]
fn generated_cases_have_their_questions_and_shrink_to_the_real_fault() {
    let reference = "printf 'Número: '; read n; echo \"Doble: $((n * 2)).00\"";
    let workspace = exercise("r.sh", reference, &format!("{FREE}tolerance = 0"));
    said(&workspace, &["generate", "ex"]);
    assert_eq!(questions(&workspace, "casos/001"), ["1 \"Número: \""]);
    let own = "echo '¿Cuál?'; read n; echo \"Doble: $((n * 2))\"";
    workspace
        .script("own.sh", own)
        .check(&["ex", "own.sh"])
        .is("passed");
    workspace.script("own.sh", &own.replace("n * 2", "n < 137 ? n * 2 : n"));
    let checked = workspace.check(&["ex", "own.sh"]);
    assert_eq!(checked.is("wrong-answer").report["counterexample"], "137\n");
}

#[test]
#[ignore = "slow"]
fn a_mutant_that_the_keys_forgive_survives() {
    let source = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", n + 1); }";
    let caught = |keys| {
        let workspace = exercise("r.c", source, keys);
        std::fs::remove_file(workspace.path("ex/casos.gen")).unwrap();
        workspace
            .write("ex/casos/a.in", "50\n")
            .write("ex/casos/a.out", "51\n");
        let output = workspace
            .cotejo(&["strength", "ex", "--format=json"])
            .output()
            .unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        report["caught"].as_u64().unwrap()
    };
    assert!(caught("tolerance = 5") < caught(""));
}
