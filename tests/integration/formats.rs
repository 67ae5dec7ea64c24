//! The report formats for other systems, each read back as its system reads it.
use crate::support::platforms::{Classroom, Vpl, total};
use crate::support::workspace::{Workspace, caliz_with};
use junit_parser::{TestStatus, TestSuites};
use serde_json::Value;

const FORMATS: [&str; 4] = ["junit", "gradescope", "github", "vpl"];

/// Three rules of equal weight, one of them hidden. The program `half` keeps only the first.
fn thirds() -> Workspace {
    let workspace = Workspace::new();
    for (name, input, golden) in [
        ("easy/one", "1 1", "2"),
        ("hard/two", "2 0", "2"),
        ("hard/three", "3 4", "7"),
        ("secret/unseen", "31337 1", "31338"),
    ] {
        workspace.write(format!("ex/{name}.in"), format!("{input}\n"));
        workspace.write(format!("ex/{name}.out"), format!("{golden}\n"));
    }
    workspace.script("right", "read a b; echo $((a + b))");
    workspace.script("half", "echo 2");
    workspace
}

fn render(workspace: &Workspace, format: &str, args: &[&str]) -> String {
    let mut check = workspace.cotejo(&["check", "--lang=en", "--format", format]);
    let output = check.args(args).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn junit(workspace: &Workspace, args: &[&str]) -> TestSuites {
    junit_parser::from_reader(render(workspace, "junit", args).as_bytes()).unwrap()
}

fn gradescope(workspace: &Workspace, args: &[&str]) -> Value {
    serde_json::from_str(&render(workspace, "gradescope", args)).unwrap()
}

fn github(workspace: &Workspace, args: &[&str]) -> Classroom {
    Classroom::parse(&render(workspace, "github", args))
}

fn vpl(workspace: &Workspace, args: &[&str]) -> Vpl {
    Vpl::parse(&render(workspace, "vpl", args))
}

fn column<'a>(result: &'a Value, field: &str) -> Vec<&'a Value> {
    let tests = result["tests"].as_array().unwrap();
    tests.iter().map(|test| &test[field]).collect()
}

#[test]
fn junit_has_a_test_for_each_case_and_one_for_a_hidden_rule() {
    let suites = junit(&thirds(), &["ex", "half"]);
    let tests = Vec::from_iter(suites.suites.iter().flat_map(|suite| &suite.cases));
    let results = tests
        .iter()
        .map(|t| (&*t.original_name, t.status.is_success()));
    let expected = [
        ("easy/one", true),
        ("hard/three", false),
        ("hard/two", true),
        ("secret", false),
    ];
    assert_eq!(Vec::from_iter(results), expected);
    assert_eq!((suites.tests, suites.failures, suites.errors), (4, 2, 0));
    let TestStatus::Failure(failure) = &tests[1].status else {
        panic!("{:?}", tests[1]);
    };
    assert_eq!(failure.failure_type, "wrong-answer");
    assert!(failure.text.contains("3 4⏎"), "{failure:?}");
}

#[test]
fn gradescope_has_a_plain_text_test_for_each_rule() {
    let results = gradescope(&thirds(), &["ex", "half"]);
    assert_eq!(results["score"], 33.33);
    assert_eq!(column(&results, "name"), ["easy", "hard", "secret"]);
    assert_eq!(column(&results, "status"), ["passed", "failed", "failed"]);
    assert_eq!(column(&results, "score"), [33.33, 0.0, 0.0]);
    assert_eq!(results["output_format"], "text");
    assert_eq!(column(&results, "output_format"), ["text"; 3]);
    assert_eq!(column(&results, "name_format"), ["text"; 3]);
    assert!(results["tests"][1]["output"].to_string().contains("3 4⏎"));
}

#[test]
fn github_puts_the_feedback_where_the_reporter_prints_it() {
    let Classroom { result, log, .. } = github(&thirds(), &["ex", "half"]);
    assert_eq!(result["version"], 1);
    assert_eq!(result["status"], "fail");
    assert_eq!(result["max_score"], 100);
    assert_eq!(column(&result, "status"), ["pass", "fail", "fail"]);
    assert!(log.contains("3 4⏎"), "{log}");
    assert_eq!(github(&thirds(), &["ex", "right"]).result["status"], "pass");
}

#[test]
fn vpl_grades_on_the_scale_of_the_activity() {
    let workspace = thirds();
    let check = |least, most, program| {
        let mut check = workspace.cotejo(&["check", "--format=vpl", "ex", program]);
        check.envs([("VPL_GRADEMIN", least), ("VPL_GRADEMAX", most)]);
        let output = check.output().unwrap();
        let grade = Vpl::parse(&String::from_utf8(output.stdout).unwrap()).grade;
        (output.status.code().unwrap(), grade)
    };
    assert_eq!(check("", "", "half"), (1, Some(33.33)));
    assert_eq!(check("0.00000", "10.00000", "half"), (1, Some(3.333)));
    assert_eq!(check("1", "7", "half"), (1, Some(2.9998)));
    assert_eq!(check("1", "7", "right"), (0, Some(7.0)));
    for (least, most) in [("0", "ten"), ("0", "inf"), ("5", "1")] {
        assert_eq!(check(least, most, "right"), (2, None));
    }
}

#[test]
fn the_points_of_the_rules_add_up_to_the_score() {
    for (rules, kept) in [(3, 3), (7, 7), (7, 3), (13, 12), (29, 29), (29, 0)] {
        let workspace = Workspace::new();
        for rule in 0..rules {
            workspace.write(format!("ex/{rule}.in"), "");
            workspace.write(format!("ex/{rule}.out"), if rule < kept { "" } else { "x" });
        }
        workspace.script("silent", "");
        let args = ["ex", "silent"];
        let score = workspace.check(&args).report["score"].as_f64().unwrap();
        assert_eq!(github(&workspace, &args).points, score, "{kept} of {rules}");
        let results = gradescope(&workspace, &args);
        assert!((total(&results, "score") - score).abs() < 1e-9);
        assert!((total(&results, "max_score") - 100.0).abs() < 1e-9);
        for test in results["tests"].as_array().unwrap() {
            let has_full_marks = test["score"] == test["max_score"];
            assert_eq!(has_full_marks, test["status"] == "passed", "{test}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_rule_that_passes_only_as_advice_earns_nothing() {
    let workspace = Workspace::new();
    let warned = caliz_with(&[]) + "static int unused_variable;\n";
    workspace.write("caliz.c", warned);
    let args = ["caliz", "caliz.c"];

    let suites = junit(&workspace, &args);
    let mut tests = suites.suites.iter().flat_map(|suite| &suite.cases);
    assert!(format!("{:?}", tests.next()).contains("unused_variable"));
    assert!(tests.all(|test| test.status.is_skipped()));
    assert_eq!(suites.failures, 1);

    let results = gradescope(&workspace, &args);
    assert!(results["output"].to_string().contains("unused_variable"));
    assert_eq!(total(&results, "score"), 0.0);
    assert!(column(&results, "status").iter().all(|s| *s == "failed"));

    let classroom = github(&workspace, &args);
    assert!(classroom.log.contains("unused_variable"));
    assert_eq!(classroom.points, 0.0);
    let statuses = column(&classroom.result, "status");
    assert!(statuses.iter().all(|status| *status == "fail"));

    let vpl = vpl(&workspace, &args);
    assert!(vpl.comments.concat().contains("unused_variable"));
    assert_eq!(vpl.grade, Some(0.0));
}

/// The report as its reader sees it.
fn readable(workspace: &Workspace, format: &str, args: &[&str]) -> String {
    match format {
        "github" => github(workspace, args).result.to_string(),
        _ => render(workspace, format, args),
    }
}

#[test]
fn a_hidden_rule_shows_only_its_outcome() {
    let workspace = thirds();
    workspace.script("echoes", "read a b; echo $a; echo $a >&2");
    for format in FORMATS {
        let report = readable(&workspace, format, &["ex", "echoes"]);
        assert!(report.contains("Its cases are hidden"), "{report}");
        assert!(!report.contains("3133") && !report.contains("unseen"));
    }
}

#[test]
#[ignore = "slow"]
fn notes_reach_the_student() {
    let workspace = Workspace::new();
    workspace.write("caliz.c", caliz_with(&[("Desea", "Quiere")]));
    for format in FORMATS {
        let report = readable(&workspace, format, &["caliz", "caliz.c"]);
        assert!(report.contains("does not change the score"), "{report}");
    }
}

#[test]
fn nothing_that_a_student_prints_or_names_is_obeyed() {
    const ORDERS: &str = "\n--|>\nGrade :=>>100\r::error::a\n  ::notice::b\u{2028}::error::c\
                          \u{85}##[error]d\n-Title (-5)\n]]><script>\x1B[2J\u{FFFF}\n";
    let workspace = Workspace::with_sum();
    workspace.script("prints", &format!("printf %s '{ORDERS}' | tee /dev/stderr"));
    workspace.write(format!("names/{ORDERS}.txt"), "");
    workspace.write(format!("breaks/{ORDERS}.c"), format!("#error x{ORDERS}"));
    for submission in ["prints", "names", "breaks"] {
        let args = ["ex", submission];
        let output = render(&workspace, "vpl", &args);
        let Vpl { grade, comments } = Vpl::parse(&output);
        assert_eq!((grade, output.matches(":=>>").count()), (Some(0.0), 1));
        assert_eq!(comments.len(), output.lines().count() - 3, "{output}");
        let quotes = Vec::from_iter(comments.iter().filter(|line| line.contains("Title")));
        assert!(!quotes.is_empty() && quotes.iter().all(|line| line.starts_with('>')));

        let log = github(&workspace, &args).log;
        let mut lines = log.split(['\n', '\r', '\u{85}', '\u{2028}']);
        assert!(!lines.any(|line| line.trim_start().starts_with("::")));
        assert!(log.contains("::error::a") && !log.contains("##["), "{log}");

        let xml = render(&workspace, "junit", &args);
        assert!(!xml.contains("<script") && !xml.contains(['\x1B', '\u{FFFF}']));
        assert!(xml.contains("]]&gt;&lt;script&gt;"), "{xml}");
        assert_eq!(junit(&workspace, &args).failures, 1);
    }
}

#[test]
#[ignore = "slow"]
fn a_long_report_keeps_its_grade_within_what_the_platform_carries() {
    let workspace = Workspace::new();
    for rule in 0..1000 {
        workspace.write(format!("ex/{rule}.in"), format!("{rule}\n"));
        workspace.write(format!("ex/{rule}.out"), "");
        if rule >= 100 {
            let name = format!("{}{rule}", "ñ".repeat(90));
            workspace.write(format!("ex/{rule}.after/{name}"), "");
        }
    }
    workspace.script("silent", "");
    let args = ["ex", "silent"];
    let encoded = render(&workspace, "github", &args);
    assert!(encoded.len() < 128 * 1024 - 100, "{}", encoded.len());
    let classroom = Classroom::parse(&encoded);
    assert_eq!(classroom.points, 10.0);
    assert!(classroom.log.ends_with("[…]\n"), "{}", classroom.log);
    let output = render(&workspace, "vpl", &args);
    assert!(output.len() < 32 * 1024);
    assert!(output.ends_with("[…]\n--|>\nGrade :=>>10\n"));
}

#[test]
fn a_fault_of_the_grader_writes_no_result() {
    let workspace = thirds();
    workspace.write("ex/orphan.in", "");
    for format in FORMATS {
        let mut check = workspace.cotejo(&["check", "--format", format, "ex", "right"]);
        check.assert().code(2).stdout("");
    }
}
