//! `generate --from-class`.

use super::*;

/// Its one kept case is `0 0 0`, or as harmless.
fn with_class(programs: &[(&str, &str)]) -> (Workspace, String) {
    let workspace = largest("cases = 1\ndraws = 300");
    workspace.write("ex/casos.gen", "0 0 0");
    generate(&workspace);
    workspace.write("ex/casos.gen", THREE_NUMBERS);
    for (name, expression) in programs {
        workspace.write(format!("clase/{name}.c"), printing(expression));
    }
    let said = said(&workspace, &["generate", "ex", "--from-class", "clase"], 0);
    (workspace, said)
}

fn added(workspace: &Workspace) -> Vec<String> {
    let files = contents(workspace, "ex/casos").into_iter();
    let scripts = files.filter(|(name, _)| name.starts_with("clase-") && name.ends_with(".in"));
    scripts.map(|(_, script)| script).collect()
}

#[test]
#[ignore = "slow"]
fn each_way_to_fail_becomes_a_small_case_that_a_later_generate_keeps() {
    let (workspace, said) = with_class(&[
        ("ana", "m"),
        ("bea", "m"),
        ("eva", "m < 0 ? 0 : m"),
        ("luis", "m < 0 ? 0 : m"),
        ("pau", "a == 999 ? 998 : m"),
    ]);
    has(
        &said,
        &[
            "5 passed until now. Added 2 cases.",
            "It catches eva, luis:",
        ],
    );
    assert_eq!(added(&workspace), ["-1 -1 -1\n", "999 0 0\n"]);
    generate(&workspace);
    assert_eq!(added(&workspace), ["-1 -1 -1\n", "999 0 0\n"]);
    workspace.check(&["ex", "clase/pau.c"]).is("wrong-answer");
    workspace.check(&["ex", "clase/ana.c"]).is("passed");
}

#[test]
#[ignore = "slow"]
fn where_most_of_the_class_agrees_against_the_reference_nothing_is_added() {
    let zero = "m < 0 ? 0 : m";
    let (workspace, said) = with_class(&[("ana", "m"), ("eva", zero), ("luis", zero)]);
    has(
        &said,
        &[
            "agrees against the reference",
            "-1 -1 -1⏎",
            "each of 2 programs prints",
        ],
    );
    assert_eq!(added(&workspace), [""; 0]);
}
