//! Nothing of a hidden case reaches a student.

use proptest::prelude::*;

use crate::support::nesting::any_nesting;
use crate::support::platforms::Classroom;
use crate::support::seeded;
use crate::support::workspace::Workspace;

/// All that `check` prints in `format`, decoded.
fn printed(workspace: &Workspace, format: &str, submission: &str) -> String {
    let mut check = workspace.cotejo(&["check", "ex", submission, "--format", format]);
    let output = check.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(output.status.code(), Some(1), "{stdout}{stderr}");
    match format {
        "github" => Classroom::parse(&stdout).result.to_string() + &stderr,
        _ => stdout + &stderr,
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    #[ignore = "slow"]
    fn whatever_the_groups_and_their_nesting_no_report_has_a_hidden_case(
        nesting in any_nesting(),
        ending in prop::sample::select(&["exit 0", "exit 3", "kill -SEGV $$"][..]),
    ) {
        let workspace = Workspace::new();
        nesting.write(&workspace);
        workspace.script("echo.sh", &format!("read line; echo $line; echo $line >&2; {ending}"));
        for format in ["text", "json", "junit", "gradescope", "github", "vpl"] {
            let report = printed(&workspace, format, "echo.sh");
            for mark in nesting.marks(true) {
                prop_assert!(!report.contains(&mark), "{mark} is in:\n{report}");
            }
            let visible = nesting.marks(false);
            prop_assert_eq!(visible.iter().any(|mark| report.contains(mark)), !visible.is_empty());
        }
    }
}

#[test]
fn a_secret_folder_is_hidden_unless_a_group_says_visible_of_that_very_folder() {
    for (group, is_shown) in [
        ("name = 'data'\nweight = 2", false),
        ("name = 'data'\nvisibility = 'visible'", false),
        ("name = 'data/secret'\nweight = 2", false),
        ("name = 'data/secret'\nvisibility = 'visible'", true),
    ] {
        let workspace = Workspace::new();
        workspace
            .write("ex/exercise.toml", format!("[[group]]\n{group}"))
            .write("ex/data/sample/a.in", "ejemplo\n")
            .write("ex/data/sample/a.out", "7\n")
            .write("ex/data/secret/a.in", "x\n")
            .write("ex/data/secret/a.out", "tesoro\n");
        let checked = workspace.check(&["ex", "--", "echo", "7"]);
        let feedback = checked.is("wrong-answer").feedback();
        assert_eq!(feedback.contains("tesoro"), is_shown, "{group}: {feedback}");
        // The visible cases of the same rule still give an example.
        let checked = workspace.check(&["ex", "--", "echo", "8"]);
        assert!(
            is_shown || checked.feedback().contains("ejemplo"),
            "{group}"
        );
    }
}

fn with_support(name: &str, code: &str, keys: &str) -> Workspace {
    let workspace = Workspace::with_sum();
    workspace
        .write(format!("ex/{name}"), code)
        .write("ex/exercise.toml", format!("support = ['{name}']\n{keys}"));
    workspace
}

#[track_caller]
fn shows_only_without_a_hidden_group(workspace: &Workspace, submission: &str, kept: &str) {
    assert!(printed(workspace, "text", submission).contains("987654"));
    workspace
        .write("ex/secret/b.in", "")
        .write("ex/secret/b.out", "1\n");
    let feedback = printed(workspace, "text", submission);
    assert!(
        !feedback.contains("987654") && feedback.contains(kept),
        "{feedback}"
    );
}

#[test]
fn with_a_hidden_group_the_compiler_quotes_no_line_of_a_support_file() {
    let main = "#include \"suma.h\"\nint main(void) {\n\treturn suma(987654, 1) != 987655;\n}\n";
    let workspace = with_support("main.c", main, "");
    workspace
        .write("s/suma.h", "int suma(char a);\n")
        .write("s/suma.c", "int suma(char a) { return a; }\n");
    shows_only_without_a_hidden_group(&workspace, "s", "int suma(char a);");
}

#[test]
fn with_a_hidden_group_a_failed_assertion_quotes_no_line_of_a_support_file() {
    let main = "#include <assert.h>\nint suma(int, int);\nint main(void) { assert(suma(987654, 1) > 9); }\n";
    let workspace = with_support("main.c", main, "");
    workspace.write("suma.c", "int suma(int a, int b) { return b; }\n");
    shows_only_without_a_hidden_group(&workspace, "suma.c", "Assertion");
}

#[test]
#[ignore = "slow"]
fn with_a_hidden_group_a_traceback_quotes_no_line_of_a_support_file() {
    let keys = "source = 'suma.py'\nrun = ['python3', 'prueba.py']";
    let driver = "from suma import suma\nprint(suma(987654, 1))\n";
    let workspace = with_support("prueba.py", driver, keys);
    workspace.write("s.py", "def suma(a, b):\n    return a + c\n");
    shows_only_without_a_hidden_group(&workspace, "s.py", "return a + c");
}

#[test]
fn a_mistake_in_a_hidden_pattern_is_not_quoted() {
    let workspace = Workspace::with_sum();
    workspace
        .script("ex/r.sh", "echo 7")
        .write("ex/exercise.toml", "reference = 'r.sh'")
        .write("ex/secret.gen", "{$tesoro}")
        .script("s.sh", "echo 8");
    assert!(!printed(&workspace, "text", "s.sh").contains("tesoro"));
}

#[test]
fn any_text_file_of_the_support_is_kept_out_but_a_visible_golden_is_shown() {
    let main =
        "#include <stdio.h>\n#include \"suma.h\"\nint main(void) {\n#include \"tests.inc\"\n}\n";
    let workspace = with_support("main.c", main, "");
    workspace
        .write("ex/exercise.toml", "support = ['main.c', 'tests.inc']")
        .write("ex/tests.inc", "printf(\"%d\\n\", suma(987654,\n7\n));\n")
        .write("s/suma.h", "int suma(int a);\n")
        .write("s/suma.c", "int suma(int a, int b) { return 8; }\n");
    shows_only_without_a_hidden_group(&workspace, "s", "int suma(int a);");
    workspace.write("s/suma.h", "int suma(int a, int b);\n");
    workspace.check(&["ex", "s"]).says("Se esperaba:\n  │ 7\n");
}
