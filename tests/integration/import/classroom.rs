//! GitHub Classroom's `autograding.json` and workflows.

use serde_json::json;

use crate::import::{has_all, imported, shell, verdicts};

#[test]
fn each_comparison_keeps_its_meaning() {
    let table = [
        ("exact", " a\r\nb ", r"\na\r\nb\n\n", true),
        ("exact", "a\nb", r"a \nb", false),
        ("included", "es 7\n", "Suma: es 70", true),
        ("included", "a\nb", r"a\nB", false),
        ("", "b", "abc", true),
        ("regex", r"^\d+$", r" 12\n", true),
        ("regex", r"^\w+$", "año", false),
        ("regex", r"^a.o{[[]\<$", "año{[<", true),
        ("regex", "^b$", r"a\nb", false),
    ];
    let tests = table.map(|(comparison, output, printed, _)| {
        json!({"run": format!("cc a.c && ./a.out '{printed}'"), "output": output, "comparison": comparison})
    });
    let (workspace, _) = imported("a.json", &json!({"tests": tests}).to_string(), &[]);
    let found = verdicts(&shell(&workspace, "printf \"$1\""));
    assert_eq!(found, table.map(|row| row.3));
    assert_eq!(
        verdicts(&shell(&workspace, "printf \"$1\"; exit 1")),
        [false; 9]
    );
}

#[test]
fn points_are_kept_and_no_command_is_run() {
    let text = r#"{"tests": [
        {"name": "a", "setup": "touch ran", "run": "python3 -u a.py", "input": "1", "output": "1", "points": 3},
        {"name": "b", "run": "python3 a.py x", "points": 1, "timeout": 10},
        {"name": "c", "run": "pytest", "points": 9},
        {"name": "d", "run": "touch ran | ./a", "output": "1"},
        {"name": "e", "run": "python3 a.py", "output": "(?=1)", "comparison": "regex"},
        {"name": "f", "run": "python3 -c 'import a'", "output": "1"},
        {"name": "g", "run": "make run", "output": "1"}]}"#;
    let (workspace, said) = imported("autograding.json", text, &["--partial"]);
    has_all(
        &said,
        &[
            "json:2: `touch ran` is not run",
            "json:3: the timeout",
            "json:7: the case is left out: its command holds a program",
            "json:8: `make run` is not run: the tests name several programs",
            "json:4: the case is left out: only the exit code of `pytest`",
            "json:5: the case is left out: its command needs a shell",
            "json:6: the case is left out: the regular expression",
        ],
    );
    assert_eq!(shell(&workspace, "echo 2").report["score"], 25.0);
    assert_eq!(workspace.read("ex/02-b.args"), "x\n");
    assert!(!workspace.path("ran").exists());
}

#[test]
fn a_workflows_grader_steps_are_its_cases() {
    let text = "\
on: [push]
jobs:
  grade:
    steps:
    - uses: actions/checkout@v4
    - run: touch ran
    - uses: classroom-resources/autograding-io-grader@v1
      with:
        test-name: Suma
        setup-command: ''
        command: java -cp . Suma
        input: |
          3
          4
        expected-output: 007
        comparison-method: exact
        max-score: 4
    - uses: classroom-resources/autograding-command-grader@v1
      with: {test-name: Ayuda, command: java Suma -h, max-score: 1}
    - uses: classroom-resources/autograding-python-grader@v1
    - uses: classroom-resources/autograding-io-grader@v1
      with:
        command: ./a
        expected-output: ${{ secrets.A }}
";
    let (workspace, said) = imported("classroom.yml", text, &["--partial"]);
    has_all(
        &said,
        &[
            "2 of 4",
            "yml:6: this step",
            "yml:20: the case is left",
            "yml:24: the case is left",
        ],
    );
    assert_eq!(workspace.read("ex/01-suma.in"), "3\n4");
    shell(&workspace, "echo 007").is("passed");
    assert_eq!(shell(&workspace, "echo 7").report["score"], 20.0);
    assert!(!workspace.path("ran").exists());
}
