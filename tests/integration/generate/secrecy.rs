//! Nothing hidden gets into a visible case. The reference is as secret as a hidden group.

use super::*;

#[test]
fn no_program_can_read_the_reference() {
    let workspace = largest("cases = 3\ndraws = 20");
    generate(&workspace);
    let thief = format!("exec sh '{}'", workspace.path("ex/r.sh").display());
    workspace.script("s.sh", &thief);
    workspace
        .check(&["ex", "s.sh", "--no-confine"])
        .is("passed");
    workspace.check(&["ex", "s.sh"]).is("crashed");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_does_not_build_changes_no_grade() {
    let workspace = largest("cases = 3\ndraws = 20");
    generate(&workspace);
    workspace
        .write("ex/r.c", "int main(")
        .write("ex/exercise.toml", "reference = 'r.c'");
    workspace
        .write("s.c", printing("m"))
        .check(&["ex", "s.c"])
        .is("passed");
    let checked = workspace
        .write("s.c", printing("m + 1"))
        .check(&["ex", "s.c"]);
    has(&checked.is("wrong-answer").stderr, &["not made smaller"]);
}

fn scripts(workspace: &Workspace, folder: &str) -> std::collections::BTreeSet<String> {
    let cases = cases(workspace, folder).into_iter();
    cases.map(|(script, _)| script).collect()
}

#[test]
#[ignore = "slow"]
fn no_hidden_script_is_a_visible_one_wherever_the_pattern_allows_others() {
    for (pattern, hidden_cases) in [("{1..1000000}\n", 10), ("{1..14}\n", 3)] {
        let workspace = exercise("r.sh", "cat", pattern, "cases = 10\ndraws = 200");
        workspace
            .write("ex/secret.gen", pattern)
            .write("ex/typed/a.in", "1\n")
            .write("ex/typed/a.out", "1\n")
            .write("ex/secret/b.in", "2\n")
            .write("ex/secret/b.out", "2\n");
        generate(&workspace);
        let mut visible = scripts(&workspace, "ex/casos");
        assert_eq!(visible.len(), 10);
        visible.insert("1\n".into());
        let hidden = scripts(&workspace, "ex/secret");
        assert!(hidden.is_disjoint(&visible), "{hidden:?} {visible:?}");
        assert!(hidden.len() >= hidden_cases, "{hidden:?}");
    }
}

#[test]
#[ignore = "slow"]
fn a_pattern_that_allows_no_other_script_still_gives_cases_and_says_so() {
    let workspace = exercise("r.sh", "cat", "{1..2}\n", "draws = 30");
    workspace.write("ex/secret.gen", "{1..2}\n");
    has(&generate(&workspace), &["secret.gen allows so few scripts"]);
    assert_eq!(scripts(&workspace, "ex/secret").len(), 2);
}

#[test]
fn a_draft_has_no_word_of_a_hidden_case() {
    let workspace = exercise("r.sh", "cat", "", "");
    fs::remove_file(workspace.path("ex/casos.gen")).unwrap();
    workspace
        .write("ex/a.in", "hola\n")
        .write("ex/b.in", "adios\n")
        .write("ex/secret/c.in", "tesoro\n");
    let said = said(&workspace, &["generate", "ex"], 2);
    let draft = workspace.read("ex/generados.gen");
    assert!(draft.contains("hola") && !(draft + &said).contains("tesoro"));
}

#[test]
fn a_visible_case_does_not_shrink_to_a_hidden_one() {
    let workspace = exercise("r.sh", "cat", "{1..99}\n", "");
    workspace
        .write("ex/casos/a.in", "50\n")
        .write("ex/casos/a.out", "50\n")
        .write("ex/secret/b.in", "1\n")
        .write("ex/secret/b.out", "1\n");
    let checked = workspace.check(&["ex", "--", "echo", "0"]);
    assert_eq!(checked.report["counterexample"], "2\n");
}

#[test]
#[ignore = "slow"]
fn hidden_scripts_are_others_even_if_every_visible_draw_is_kept() {
    let workspace = exercise("r.sh", "cat", "{1..1000000}\n", "draws = 12");
    workspace.write("ex/secret.gen", "{1..1000000}\n");
    generate(&workspace);
    assert!(scripts(&workspace, "ex/secret").is_disjoint(&scripts(&workspace, "ex/casos")));
}
