//! `cotejo record`.

use crate::support::workspace::Workspace;

fn record(workspace: &Workspace, args: &[&str]) -> (Option<i32>, String) {
    let output = workspace
        .cotejo(&["record", "ex"])
        .args(args)
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
#[ignore = "slow"]
fn five_scripts_and_a_reference_are_an_exercise_in_two_commands() {
    let workspace = Workspace::new();
    for n in 1..=5 {
        workspace.write(format!("ex/{n}.in"), format!("{n}\n"));
    }
    workspace
        .write("reference.py", "print(int(input()) ** 2)")
        .write("student.py", "print(int(input()) * 2)");
    let (code, said) = record(&workspace, &["--", "python3", "reference.py"]);
    assert_eq!(code, Some(0));
    assert!(
        said.starts_with("new      1.out\n")
            && said.ends_with("5 new, 0 changed, 0 removed, 0 unchanged\n")
    );
    assert_eq!(workspace.read("ex/5.out"), "25\n");
    assert_eq!(
        workspace
            .check(&["ex", "student.py"])
            .is("wrong-answer")
            .report["score"],
        20.0
    );
}

#[test]
#[ignore = "slow"]
fn it_says_which_files_changed() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "echo 1")
        .write("ex/a.ans", "0\n")
        .write("ex/a.alt1.ans", "2\n")
        .write("ex/a.status", "4");
    workspace
        .write("ex/b.in", "echo 1; echo x >&2; echo y >f; exit 3")
        .write("ex/b.out", "1\n");
    workspace.write("ex/b.err", "").write("ex/b.after/f", "");
    insta::assert_snapshot!(record(&workspace, &["--", "sh"]).1);
    workspace.check(&["ex", "--", "sh"]).is("passed");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_varies_or_fails_records_nothing() {
    for (script, cause) in [
        ("echo $$", "pass --alternatives"),
        ("date +%s", "pass --alternatives"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("echo broken >&2; exit 1", "broken"),
        ("sleep 60", "still waiting"),
        ("python3 -c 'print(1); 1 / 0'", "ZeroDivisionError"),
    ] {
        let workspace = Workspace::new();
        workspace
            .write("ex/a.in", "echo 1")
            .write("ex/b.in", script);
        let (code, said) = record(&workspace, &["--wall-seconds=1", "--", "sh"]);
        assert!(
            code == Some(2) && said.contains("case b") && said.contains(cause),
            "{said}"
        );
        assert!(!workspace.path("ex/a.out").exists());
    }
}

#[test]
#[ignore = "slow"]
fn alternatives_are_kept_when_asked_for() {
    let workspace = Workspace::new();
    workspace.write("ex/a.in", "echo $(( $(od -An -N1 -tu1 /dev/urandom) % 2 ))");
    assert_eq!(
        record(&workspace, &["--alternatives", "--", "sh"]).0,
        Some(0)
    );
    assert_eq!(
        [workspace.read("ex/a.out"), workspace.read("ex/a.alt1.out")],
        ["0\n", "1\n"]
    );
}

#[test]
#[ignore = "slow"]
fn what_was_just_recorded_passes_whatever_its_bytes() {
    let workspace = Workspace::new();
    for (name, start) in [
        ("bom", r"\357\273\277"),
        ("utf16", r"\377\376"),
        ("latin", r"\361\r\n"),
    ] {
        workspace.write(format!("ex/{name}.in"), format!("printf '{start}7\\n'\r\n"));
    }
    assert_eq!(record(&workspace, &["--", "sh"]).0, Some(0));
    workspace.check(&["ex", "--", "sh"]).is("passed");
}

#[test]
#[ignore = "slow"]
fn an_alternative_that_was_written_by_hand_is_kept() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.alt1.out", "siete\n");
    for answer in ["7", "7.0"] {
        let (code, said) = record(&workspace, &["--", "echo", answer]);
        assert_eq!(
            (code, &*workspace.read("ex/a.alt1.out")),
            (Some(0), "siete\n")
        );
        assert_eq!(said.contains("a.alt1.out is kept"), answer != "7", "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn an_alternative_that_gives_way_to_recorded_ones_is_kept_under_another_name() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "echo $(( $(od -An -N1 -tu1 /dev/urandom) % 2 ))")
        .write("ex/a.out", "0\n")
        .write("ex/a.alt1.out", "uno\n")
        .write("ex/a.alt2.out", "1\n");
    let (code, said) = record(&workspace, &["--alternatives", "--", "sh"]);
    assert!(
        code == Some(0) && said.contains("kept as a.alt1.out.bak"),
        "{said}"
    );
    assert_eq!(workspace.read("ex/a.alt1.out.bak"), "uno\n");
    assert_eq!(workspace.read("ex/a.alt1.out"), "1\n");
    assert!(!workspace.path("ex/a.alt2.out.bak").exists());
}

#[test]
#[ignore = "slow"]
fn an_imported_golden_is_kept() {
    for (compare, golden) in [("regex", "es +7\n"), ("contains", "es 7"), ("values", "7")] {
        let workspace = Workspace::with_sum();
        workspace
            .write("ex/exercise.toml", format!("compare = '{compare}'"))
            .write("ex/a.out", golden);
        assert_eq!(
            record(&workspace, &["--", "echo", "La suma es 7"]).0,
            Some(0)
        );
        let (code, said) = record(&workspace, &["--", "echo", "La suma es 8"]);
        assert!(code == Some(2) && said.contains("a.out"), "{said}");
        assert_eq!(workspace.read("ex/a.out"), golden);
    }
}

#[test]
fn a_new_golden_among_regular_expressions_is_recorded_as_one() {
    let workspace = Workspace::new();
    workspace
        .write("ex/exercise.toml", "compare = 'regex'")
        .write("ex/a.in", "");
    assert_eq!(
        record(&workspace, &["--", "echo", "(3 + 4) = 7"]).0,
        Some(0)
    );
    workspace
        .check(&["ex", "--", "echo", "(3 + 4) = 7"])
        .is("passed");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_gives_an_alternative_changes_no_golden() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.alt1.out", "siete\n");
    assert_eq!(record(&workspace, &["--", "echo", "siete"]).0, Some(0));
    assert_eq!(workspace.read("ex/a.out"), "7\n");
}

#[test]
#[ignore = "slow"]
fn an_imported_whole_golden_that_the_reference_fails_is_kept_under_another_name() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/exercise.toml", "compare = 'whole'");
    assert_eq!(record(&workspace, &["--", "echo", "8"]).0, Some(0));
    assert_eq!(
        [workspace.read("ex/a.out"), workspace.read("ex/a.out.bak")],
        ["8\n", "7\n"]
    );
}
