//! The reference vouches for an exercise before anyone fails it.

use crate::support::workspace::Workspace;

/// An exercise whose goldens were recorded from `r.sh`, and a class of one who prints what it does today.
fn corrected_after_recording() -> Workspace {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", "reference = 'r.sh'")
        .write("ex/a.out", "-1\n")
        .script("ex/r.sh", "read a b; echo $((a + b))")
        .script("class/ana.sh", "read a b; echo $((a + b))");
    workspace
}

#[test]
fn a_reference_that_was_corrected_gives_no_grade_and_the_command_that_mends_it() {
    let workspace = corrected_after_recording();
    let check = || workspace.check(&["ex", "class/ana.sh"]);
    check().is_refused("`cotejo record ex`");
    workspace.cotejo(&["record", "ex"]).assert().success();
    check().is("passed");
}

#[test]
fn class_and_pack_try_the_reference_first() {
    let workspace = corrected_after_recording();
    // With the old bug, this student would get 100.
    workspace.script("class/ana.sh", "read a b; echo $((a - b))");
    for command in [
        &["class", "ex", "class", "--out", "notas"][..],
        &["pack", "ex", "--for", "vpl", "--out", "vpl"],
    ] {
        let output = workspace.cotejo(command).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(said.contains("`cotejo record ex`"), "{said}");
    }
    assert!(!workspace.path("notas/grades.csv").exists() && !workspace.path("vpl").exists());
}

#[test]
fn a_golden_with_last_weeks_date_gives_no_grade_until_the_date_is_masked() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", "reference = 'r.sh'")
        .write("ex/a.out", "2020-01-01 7\n")
        .script("ex/r.sh", "echo $(date +%F) 7");
    workspace.check(&["ex", "ex/r.sh"]).is_refused("`masks`");
    workspace.write(
        "ex/exercise.toml",
        "reference = 'r.sh'\nmasks = ['\\d+-\\d+-\\d+']",
    );
    workspace.check(&["ex", "ex/r.sh"]).is("passed");
}

#[test]
fn a_stale_hidden_golden_gives_no_grade_and_stays_hidden() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", "reference = 'r.sh'")
        .write("ex/secret/b.in", "tesoro\n")
        .write("ex/secret/b.out", "tesoro\n")
        .script("ex/r.sh", "echo 7");
    let checked = workspace.check(&["ex", "--", "echo", "7"]);
    checked.is_refused("secret/b");
    assert!(!checked.stderr.contains("tesoro"));
}

#[test]
fn a_package_that_the_machine_lacks_gives_no_grade() {
    for (name, source, cause) in [
        (
            "r.py",
            "import no_such_package\nprint(7)\n",
            "ModuleNotFoundError",
        ),
        (
            "r.c",
            "#include <no_such_library.h>\nint main(void) {}\n",
            "fails as does the reference",
        ),
    ] {
        let workspace = Workspace::with_sum();
        workspace
            .write("ex/exercise.toml", format!("reference = '{name}'"))
            .write(format!("ex/{name}"), source)
            .write(format!("s/other-{name}"), format!("\n\n{source}"));
        workspace.check(&["ex", "s"]).is_refused(cause);
    }
}

#[test]
fn a_package_that_only_the_student_imports_is_the_students_fault() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", "reference = 'r.py'")
        .write("ex/r.py", "print(7)")
        .write("s.py", "import no_such_package");
    workspace.check(&["ex", "s.py"]).is("crashed");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_is_slower_than_the_limits_changes_no_grade() {
    let workspace = Workspace::with_sum();
    workspace
        .write(
            "ex/exercise.toml",
            "reference = 'r.sh'\n[limits]\nwall_seconds = 1",
        )
        .script("ex/r.sh", "sleep 30; echo 7");
    let checked = workspace.check(&["ex", "--", "echo", "8"]);
    assert!(
        checked
            .is("wrong-answer")
            .stderr
            .contains("reaches a limit")
    );
}

#[test]
#[ignore = "slow"]
fn a_limit_in_one_case_does_not_excuse_a_stale_golden_in_another() {
    for stale in ["a/2", "b/1"] {
        let workspace = Workspace::new();
        workspace
            .write(
                "ex/exercise.toml",
                "reference = 'r.sh'\n[limits]\nwall_seconds = 1",
            )
            .script("ex/r.sh", "read n; [ $n = 1 ] && sleep 30; echo 7")
            .write("ex/a/1.in", "1\n")
            .write("ex/a/1.out", "7\n")
            .write(format!("ex/{stale}.in"), "22\n")
            .write(format!("ex/{stale}.out"), "8\n")
            .script("class/ana.sh", "echo 7");
        workspace.check(&["ex", "class/ana.sh"]).is_refused(stale);
        workspace
            .cotejo(&["class", "ex", "class", "--out", "notas"])
            .assert()
            .code(2);
    }
}

#[test]
fn the_reference_gets_the_second_tries_that_a_copy_of_it_would() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", "reference = 'r.c'")
        .write(
            "ex/r.c",
            b"#include <stdio.h>\nint main(void) { puts(\"A\xF1o 7\"); }",
        )
        .write("ex/a.out", "Año 7\n");
    workspace
        .check(&["ex", "--", "echo", "8"])
        .is("wrong-answer");
}

#[test]
fn a_typo_in_java_is_the_students_though_the_reference_does_not_build_here() {
    let workspace = Workspace::with_sum();
    let java = |body| format!("class A {{ public static void main(String[] a) {{ {body} }} }}");
    workspace
        .write("ex/exercise.toml", "reference = 'A.java'")
        .write("ex/A.java", java("System.out.printInSomeLaterRelease(7);"))
        .write("A.java", java("System.out.println(suma);"));
    workspace.check(&["ex", "A.java"]).is("build-failed");
}

#[test]
#[ignore = "slow"]
fn a_deadline_that_comes_before_the_reference_has_vouched_gives_no_grade() {
    let workspace = corrected_after_recording();
    workspace
        .write(
            "ex/exercise.toml",
            "reference = 'r.sh'\n[limits]\nwall_seconds = 60",
        )
        .script("ex/r.sh", "sleep 30; echo 7");
    workspace
        .check(&["ex", "class/ana.sh", "--deadline=1"])
        .is_refused("raise --deadline");
}
