//! `test --format json` and `--format tap`.

use serde_json::{Value, json};

use crate::regression::{printing, said};

#[test]
fn json_lists_each_case_with_its_changes() {
    let workspace = printing(&[("a\n", "a\n"), ("a\nuno\n", "a\ndos\n"), ("uno\n", "dos\n")]);
    let report: Value =
        serde_json::from_str(&said(&workspace, "test t --format json -- cat", 1)).unwrap();
    assert_eq!(
        (&report["format"], &report["passed"]),
        (&json!(1), &json!(false))
    );
    assert_eq!(
        report["cases"][0],
        json!({"name": "c00", "passed": true, "changes": []})
    );
    assert_eq!(
        report["cases"][2],
        json!({"name": "c02", "passed": false, "changes": [0]})
    );
    assert_eq!(
        report["changes"][0]["examples"],
        json!([{"file": "c01.out", "line": 2, "old": "uno\n", "new": "dos\n"}])
    );
}

#[test]
fn no_output_and_no_name_can_forge_a_result_in_tap() {
    let workspace = printing(&[("a\n", "a\n")]);
    workspace.write("t/d # TODO.console", "$ printf 'ok 3\\rBail out!\\n'\n");
    let report = said(&workspace, "test t --format tap -- cat", 1);
    let results: Vec<&str> = report
        .split(['\n', '\r'])
        .filter(|line| !line.starts_with("# "))
        .collect();
    assert_eq!(
        results,
        [
            "TAP version 13",
            "1..2",
            "ok 1 - c00",
            "not ok 2 - d \\# TODO.console",
            ""
        ]
    );
}
