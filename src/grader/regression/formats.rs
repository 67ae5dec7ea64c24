//! The result of `test` for other programs to read: JUnit XML, JSON and TAP. Each has a test for each case.

use quick_junit::TestCaseStatus;
use serde_json::{Value, json};

use super::Changes;
use super::changes::Change;
use super::show::{Paint, details, title};
use crate::grader::output::formats::junit;
use crate::grader::text::plain;

/// The version of the JSON. Fields may be added within a version.
const FORMAT: u32 = 1;

/// The title and the diff of each change.
fn texts(changes: &Changes) -> Vec<String> {
    let text = |change| {
        let mut rows = details(changes, change, Paint::Plain);
        rows.insert(0, title(change));
        rows.join("\n") + "\n"
    };
    changes.all.iter().map(text).collect()
}

pub fn junit(changes: &Changes, name: &str) -> anyhow::Result<String> {
    let texts = texts(changes);
    let statuses = changes.by_case().into_iter().map(|own| match own.first() {
        None => TestCaseStatus::success(),
        Some(&first) => {
            let all: Vec<&str> = own.iter().map(|&number| &*texts[number]).collect();
            junit::failure(&title(&changes.all[first]), all.join("\n"))
        }
    });
    let (name, cases) = (
        plain::text(name),
        changes.cases.iter().map(|case| &*case.name),
    );
    junit::document(&name, vec![junit::suite(&name, cases.zip(statuses))])
}

/// A case lists its changes by their indexes in `changes`.
pub fn json(changes: &Changes, name: &str) -> String {
    let cases = changes.cases.iter().zip(changes.by_case());
    let cases = cases
        .map(|(case, own)| json!({"name": case.name, "passed": own.is_empty(), "changes": own}));
    let change = |change: &Change| {
        let examples = change.examples.iter().map(|example| {
            let revision = &changes.files[example.file].revision;
            let [old, new] = revision.texts(example.edit).map(String::from_utf8_lossy);
            json!({"file": revision.name, "line": example.line, "old": old, "new": new})
        });
        json!({
            "title": title(change),
            "can_be_accepted": change.can_be_accepted(),
            "places": change.places,
            "examples": examples.collect::<Value>(),
            "diff": details(changes, change, Paint::Plain).join("\n"),
        })
    };
    let report = json!({
        "format": FORMAT,
        "suite": name,
        "passed": changes.all.is_empty(),
        "cases": cases.collect::<Value>(),
        "changes": changes.all.iter().map(change).collect::<Value>(),
    });
    format!("{report:#}\n")
}

/// TAP version 13. A diff is made of comments, so nothing that a program prints can pass for a result.
pub fn tap(changes: &Changes) -> String {
    let texts = texts(changes);
    let mut report = format!("TAP version 13\n1..{}\n", changes.cases.len());
    for ((number, case), own) in (1..).zip(&changes.cases).zip(changes.by_case()) {
        // After a bare `#`, a name could read as the directive TODO, which excuses a failure.
        let name = plain::text(&case.name)
            .replace('\\', r"\\")
            .replace('#', r"\#");
        report += &format!(
            "{} {number} - {name}\n",
            if own.is_empty() { "ok" } else { "not ok" }
        );
        for line in own.iter().flat_map(|&change| texts[change].lines()) {
            report += &format!("# {line}\n");
        }
    }
    report
}
