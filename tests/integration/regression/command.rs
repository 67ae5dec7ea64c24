//! The command as its author types it, and what a case gives it.

use crate::regression::{fed, has, said};
use crate::support::workspace::Workspace;

/// What `command` prints in a case with no script. `check`, which confines it, must see the same.
#[track_caller]
fn output(workspace: &Workspace, command: &str) -> String {
    workspace.write("t/a.args", "x\n").write("t/a.out", "?");
    fed(workspace, &format!("review t -- {command}"), "y\ny\n", 0);
    said(workspace, &format!("check t -- {command}"), 0);
    workspace.read("t/a.out")
}

#[test]
fn a_subcommand_stays_a_word_and_a_path_stays_a_path() {
    let workspace = Workspace::new();
    workspace.write("build/f", "").script(
        "tool",
        r#"for w; do [ -e "$w" ] && echo there || echo "$w"; done"#,
    );
    assert_eq!(output(&workspace, "./tool build"), "build\nx\n");
    assert_eq!(output(&workspace, "sh tool build"), "build\nx\n");
    assert_eq!(
        output(&workspace, "./tool ./build build/ --in build build/f"),
        "there\nthere\n--in\nthere\nthere\nx\n"
    );
}

#[test]
#[ignore = "slow"]
fn a_package_runs_with_dash_m_or_as_a_folder() {
    let workspace = Workspace::new();
    workspace
        .write("pkg/__init__.py", "")
        .write("shared.py", "WORD = 'hola'");
    workspace.write(
        "pkg/c.py",
        "import shared, sys\nprint(shared.WORD, sys.argv[1:])",
    );
    workspace.write("pkg/__main__.py", "from . import c");
    for command in [
        "python3 -m pkg",
        "python3 -X utf8 -um pkg.c",
        "python3 -mpkg",
    ] {
        assert_eq!(output(&workspace, command), "hola ['x']\n");
    }
    workspace.write("app/__main__.py", "print('app')");
    assert_eq!(output(&workspace, "python3 app"), "app\n");
}

#[test]
fn a_usage_line_names_the_program_as_it_was_typed() {
    let workspace = Workspace::new();
    workspace.script("bin/tool", "echo usage: $0");
    let whole = workspace.path("bin/tool").display().to_string();
    for (command, name) in [
        ("./bin/tool", "./bin/tool"),
        ("sh bin/tool", "bin/tool"),
        (&whole, "tool"),
    ] {
        assert_eq!(output(&workspace, command), format!("usage: {name}\n"));
    }
}

#[test]
fn a_case_has_its_own_environment_however_the_file_was_saved() {
    let workspace = Workspace::new();
    workspace.write("t/a.in", r#"echo "$A|$TZ|$D"; env | grep -c ^TZ="#);
    workspace
        .write("t/b.in", r#"echo "$A|$TZ""#)
        .write("t/b.out", "|UTC\n");
    workspace.write("t/a.out", "ñ = 1|CET|[CASE_DIR]/d\n1\n");
    let text = "# why\nA=n\u{303} = 1\n\nTZ=CET  \nD=[CASE_DIR]/d\n";
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in [text.as_bytes(), windows.as_bytes(), &wide] {
        workspace.write("t/a.env", saved);
        said(&workspace, "test t --jobs 1 -- sh", 0);
    }
    said(&workspace, "check t -- sh", 0);
    workspace.write("t/a.env", "A=2");
    workspace
        .check(&["t", "--", "sh"])
        .is("wrong-answer")
        .says("A=2");
    workspace.write("t/a.env", "A='x'");
    has(
        &said(&workspace, "test t -- sh", 1),
        &["quotes are part of"],
    );
    for (bad, cause) in [
        ("A=1\nB", "line 2"),
        ("export A=1", "line 1"),
        ("A=1\nA=2", "second time"),
    ] {
        workspace.write("t/a.env", bad);
        has(&said(&workspace, "test t -- sh", 2), &["a.env", cause]);
    }
}

#[test]
#[ignore = "slow"]
fn the_authors_program_is_not_confined() {
    let workspace = Workspace::new();
    workspace
        .write("data", "7\n")
        .script("tool", r#"cat "$(dirname "$0")/data""#)
        .write("t/a.in", "");
    said(&workspace, "record t --all -- ./tool", 0);
    assert_eq!(workspace.read("t/a.out"), "7\n");
    said(&workspace, "test t -- ./tool", 0);
}

#[test]
fn a_new_environment_regrades_the_class() {
    let workspace = Workspace::new();
    workspace
        .write("t/a.in", "")
        .write("t/a.out", "1\n")
        .script("class/ana/run", "echo $A");
    let grades = ["A=1", "A=2"].map(|variable| {
        workspace.write("t/a.env", variable);
        said(&workspace, "class t class --out results", 0);
        workspace.read("results/grades.csv")
    });
    let passed = grades.each_ref().map(|sheet| sheet.contains("ana,passed"));
    assert_eq!(passed, [true, false], "{grades:?}");
}

#[test]
fn record_and_check_take_a_bare_word_for_its_folder_if_only_that_works() {
    let workspace = Workspace::new();
    workspace
        .write("data/f", "7\n")
        .write("ex/a.in", "")
        .script("tool", "cat \"$1/f\"");
    workspace
        .cotejo(&["record", "ex", "--", "./tool", "data"])
        .assert()
        .success();
    assert_eq!(workspace.read("ex/a.out"), "7\n");
    let checked = workspace.check(&["ex", "--", "./tool", "data"]);
    assert!(checked.is("passed").stderr.contains("write ./ before it"));
}
