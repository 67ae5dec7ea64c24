//! The built-in exercises against every program in `fixtures/solutions`.
//!
//! A wrong one opens with `// OUTCOME in RULE: its mistake`: the first rule that it breaks, and the only one that gets
//! an example. A mistake that makes the output go wrong in two places names two rules, as in `edad and menores`.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::support::rigged::{ASSIGNMENT_FLAGS, DRAWS, Rigged, verdicts};
use crate::support::workspace::{Checked, Workspace};
use crate::support::{PATIENCE, fixtures, stdout_of};
use serde_json::Value;

fn solutions(program: &str, kind: &str) -> Vec<PathBuf> {
    let folder = fixtures().join("solutions").join(program).join(kind);
    let entries = fs::read_dir(folder).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    assert!(!paths.is_empty());
    paths.sort();
    paths
}

/// Tries every solution, and says which one it is on, in case it fails.
fn for_each(program: &str, kind: &str, test: impl Fn(&Path, &Workspace)) {
    for path in solutions(program, kind) {
        println!("{}", path.display());
        test(&path, &Workspace::new());
    }
}

fn is_c(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "c")
}

fn rigged(path: &Path, workspace: &Workspace) -> Rigged {
    Rigged::compile(path, ASSIGNMENT_FLAGS, workspace.root()).unwrap()
}

/// The grades of a Treinta in C when player 1 always starts, and when player 2 does.
fn under_each_start(path: &Path, workspace: &Workspace) -> [Checked; 2] {
    let program = rigged(path, workspace).0;
    DRAWS.map(|draw| workspace.check(&["treinta", "--", program.to_str().unwrap(), draw]))
}

fn heading(path: &Path) -> String {
    let source = fs::read_to_string(path).unwrap();
    source.lines().next().unwrap().into()
}

/// The outcome and the rules in its heading.
fn claim(path: &Path) -> (String, Vec<String>) {
    let heading = heading(path);
    let (claim, _) = heading.trim_start_matches("// ").split_once(':').unwrap();
    let (outcome, rule) = claim.split_once(" in ").unwrap();
    (
        outcome.into(),
        rule.split(" and ").map(Into::into).collect(),
    )
}

#[track_caller]
fn fails_as_its_heading_says(report: &Value, path: &Path) {
    let (outcome, blamed) = claim(path);
    assert_eq!(report["outcome"], outcome);
    let rules = report["rules"].as_array().unwrap().iter();
    let own = rules.filter(|rule| rule["outcome"] != "passed" && rule["same_as"].is_null());
    let names: Vec<_> = own.map(|rule| rule["name"].as_str().unwrap()).collect();
    assert_eq!(names, blamed);
}

/// Grades the wrong programs as a class, each of whom its ranking must count once, under the first rule that they break.
fn class_of_wrong(program: &str) -> Workspace {
    let (class, mut expected) = (Workspace::new(), Vec::new());
    for path in solutions(program, "wrong") {
        class.copy(&path, Path::new("subs").join(path.file_name().unwrap()));
        let mistake = match claim(&path) {
            (outcome, _) if outcome == "wording" => "right result, different text".into(),
            (_, rules) => rules[0].clone(),
        };
        expected.push((student(&path).to_owned(), mistake));
    }
    // Some ask for ever, and a lower limit stops them sooner.
    let options = [
        "--out=out",
        "--lang=en",
        "--output-mib=0.01",
        "--any-language",
    ];
    let mut grading = class.cotejo(&["class", program, "subs"]);
    grading
        .args(options)
        .timeout(10 * PATIENCE)
        .assert()
        .success();

    let page = class.read("out/index.html");
    let name = regex::Regex::new("<a [^>]*>([^<]*)").unwrap();
    let mut counted = Vec::new();
    for item in page.split("<h3>").skip(1) {
        if let Some((item, _)) = item.split_once("</li>") {
            let (mistake, _) = item.split_once("</h3>").unwrap();
            let names = name.captures_iter(item);
            counted.extend(names.map(|name| (name[1].to_owned(), mistake.to_owned())));
        }
    }
    counted.sort();
    expected.sort();
    assert_eq!(counted, expected);
    class
}

fn student(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn result(class: &Workspace, path: &Path) -> Value {
    serde_json::from_str(&class.read(format!("out/results/{}.json", student(path)))).unwrap()
}

#[test]
fn every_right_caliz_passes() {
    for_each("caliz", "right", |path, workspace| {
        let mut args = vec!["caliz", path.to_str().unwrap()];
        args.extend((!is_c(path)).then_some("--any-language"));
        assert_eq!(workspace.check(&args).is("passed").report["score"], 100.0);
    });
}

#[test]
#[ignore = "slow"]
fn every_right_treinta_passes_whoever_starts() {
    for_each("treinta", "right", |path, workspace| {
        let mut grades = vec![workspace.check(&["treinta", path.to_str().unwrap()])];
        if is_c(path) {
            grades.extend(under_each_start(path, workspace));
        }
        for checked in grades {
            assert_eq!(checked.is("passed").report["score"], 100.0);
        }
    });
}

#[test]
#[ignore = "slow"]
fn every_wrong_treinta_breaks_its_rule_whenever_its_mistake_can_show() {
    let class = class_of_wrong("treinta");
    for_each("treinta", "wrong", |path, workspace| {
        fails_as_its_heading_says(&result(&class, path), path);
        if !is_c(path) {
            return;
        }
        for (checked, rival) in under_each_start(path, workspace).iter().zip([2, 1]) {
            if heading(path).contains(&format!("only when player {rival} starts")) {
                checked.is("passed");
            } else {
                fails_as_its_heading_says(&checked.report, path);
            }
        }
    });
}

#[test]
#[ignore = "slow"]
fn every_wrong_caliz_breaks_its_rule_and_gets_a_minimal_counterexample() {
    let class = class_of_wrong("caliz");
    for_each("caliz", "wrong", |path, workspace| {
        let report = result(&class, path);
        fails_as_its_heading_says(&report, path);
        if !is_c(path) {
            return;
        }

        let program = rigged(path, workspace);
        let fails = |answers: &[&str]| {
            let script = answers.join("\n") + "\n";
            let right = stdout_of("caliz", &["--quiet"], &*script);
            let printed = program.start(DRAWS[0]).run(&script);
            printed.is_none_or(|printed| verdicts(&printed) != [right.trim_end()])
        };
        let script = report["counterexample"].as_str().unwrap();
        let answers = Vec::from_iter(script.lines());
        assert!(fails(&answers), "{answers:?} does not fail");
        for part in removable_parts(&answers) {
            let smaller = [&answers[..part.start], &answers[part.end..]].concat();
            assert!(!fails(&smaller), "{smaller:?} is smaller than {answers:?}");
        }
    });
}

/// Each student, each refused answer, and each answer after the end.
fn removable_parts(answers: &[&str]) -> Vec<Range<usize>> {
    const SCORES: &str = "0 1 2 3 4 5 6 7 8 9 10";
    let (mut parts, mut at) = (Vec::new(), 0);
    while answers[at] != "N" {
        let start = at;
        at += 2;
        if answers[start + 1].parse::<u32>().unwrap() >= 17 {
            for valid in [SCORES, SCORES, "B R M"] {
                while !valid.split(' ').any(|form| form == answers[at]) {
                    parts.push(at..at + 1);
                    at += 1;
                }
                at += 1;
            }
        }
        parts.push(start..at);
    }
    parts.extend((at + 1..answers.len()).map(|at| at..at + 1));
    parts
}

#[test]
fn the_removable_parts_are_students_refused_answers_and_leftovers() {
    let answers = Vec::from_iter("S 16 n 17 11 0 10 N B N S".split(' '));
    assert_eq!(removable_parts(&answers), [0..2, 4..5, 7..8, 2..9, 10..11]);
}
