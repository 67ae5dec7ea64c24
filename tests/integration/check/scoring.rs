//! Outcomes, scores, skipping, and what the built-in exercises leave unscored.

use crate::support::workspace::{Workspace, caliz_with};

/// Each case's script is a shell command, and its golden is `7`.
fn exercise(cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (name, command) in cases {
        workspace
            .write(format!("ex/{name}.in"), command)
            .write(format!("ex/{name}.out"), "7\n");
    }
    workspace
}

#[test]
fn the_score_is_the_weighted_share_of_rules_kept() {
    let workspace = exercise(&[
        ("a/1", "echo 7"),
        ("a/deep/2", "echo 7"),
        ("b/1", "echo 7"),
        ("b/2", "echo 8"),
        ("c/1", "echo 7."),
        ("loose", "exit 1"),
    ]);
    workspace.write("ex/exercise.toml", "[[group]]\nname = 'a'\nweight = 5");
    assert_eq!(
        workspace
            .check(&["ex", "--", "sh"])
            .is("wrong-answer")
            .report["score"],
        72.5
    );
    workspace.write("ex/exercise.toml", "wording_credit = 50");
    assert_eq!(workspace.check(&["ex", "--", "sh"]).report["score"], 50.0);
    assert_eq!(
        workspace
            .check(&["ex", "--case=c/1", "--", "sh"])
            .is("wording")
            .report["score"],
        50.0
    );
}

#[test]
#[ignore = "slow"]
fn skipping_goes_by_the_cases_contents_whatever_the_jobs() {
    let hang = "sleep 60";
    let one_rule = exercise(&[
        ("a/1", "echo 7"),
        ("a/2", "echo 8 # the largest"),
        ("a/3", hang),
        ("b/1", "echo 7"),
    ]);
    let everything = exercise(&[
        ("1", hang),
        ("2", hang),
        ("3", hang),
        ("4", "echo 8 # a larger one"),
        ("5", "echo 7 # a larger one"),
    ]);
    for jobs in ["--jobs=1", "--jobs=8"] {
        let args = ["ex", jobs, "--wall-seconds=1", "--", "sh"];
        let checked = one_rule.check(&args);
        assert_eq!(
            checked.is("time-limit").case_outcomes(),
            ["passed", "skipped", "time-limit", "passed"]
        );
        assert_eq!(checked.report["score"], 50.0);
        let checked = everything.check(&args);
        assert_eq!(
            checked
                .is("time-limit")
                .says("no se probaron los demás")
                .case_outcomes()[3..],
            ["skipped"; 2]
        );
    }
}

#[test]
#[ignore = "slow"]
fn a_deadline_leaves_no_grade_for_a_slip_of_wording_and_a_true_note_for_an_endless_program() {
    let sloppy = exercise(&[("a", "echo 7."), ("b", "sleep 60; echo 7.")]);
    sloppy
        .check(&["ex", "--wall-seconds=50", "--deadline=1", "--", "sh"])
        .is_refused("deadline");

    let endless = exercise(&[("a", "yes"), ("b", "sleep 60")]);
    let limits = ["--output-mib=0.01", "--wall-seconds=50", "--deadline=4"];
    let text = endless.feedback(&[&["ex"], &limits[..], &["--", "sh"]].concat());
    assert!(
        text.contains("(output-limit). Nota: 0") && text.contains("Aviso:\n  Se acabó el tiempo"),
        "{text}"
    );
}

#[test]
#[ignore = "slow"]
fn reworded_questions_are_a_note_unless_strict_and_no_questions_are_wording() {
    let workspace = Workspace::new();
    workspace.write(
        "a.c",
        caliz_with(&[("otro alumno?", "otro alumno?\u{200B}")]),
    );
    workspace
        .check(&["caliz", "a.c"])
        .is("passed")
        .says("U+200B");
    workspace
        .check(&["caliz", "a.c", "--strict"])
        .is("wording")
        .says("U+200B");

    let silent = [
        ("printf(\"%s\", prompt);", ""),
        ("printf(\"La ", "fprintf(stdin, \"La "),
        ("printf(\"El alumno", "fprintf(stdin, \""),
    ];
    let checked = workspace
        .write("a.c", caliz_with(&silent))
        .check(&["caliz", "a.c"]);
    assert_eq!(
        checked.is("wording").says("no pregunta nada").report["score"],
        80.0
    );
}

#[test]
#[ignore = "slow"]
fn probes_give_advice_and_change_no_grade() {
    let workspace = Workspace::new();
    let differs_when_optimised =
        "#ifdef __OPTIMIZE__\n#define MINIMUM_AGE 18\n#else\n#define MINIMUM_AGE 17\n#endif";
    workspace.write(
        "a.c",
        caliz_with(&[
            ("int entered = 0;", "unsigned short entered = 0;"),
            ("#define MINIMUM_AGE 17", differs_when_optimised),
        ]),
    );
    let checked = workspace.check(&["caliz", "a.c", "--probes", "--lang=en"]);
    checked
        .is("passed")
        .says("70,000 students")
        .says("letters where a number goes")
        .says("-O2");
    assert!(
        !checked.feedback().contains("leading zeros") && !checked.feedback().contains("ends early")
    );
    assert_eq!(
        workspace.check(&["caliz", "a.c"]).is("passed").feedback(),
        ""
    );
}

#[test]
#[ignore = "slow"]
fn a_long_list_earns_more_time() {
    let workspace = Workspace::new();
    let slow_at_the_end = [
        (
            "#include <stdlib.h>",
            "#include <stdlib.h>\n#include <unistd.h>",
        ),
        ("    return 0;\n}", "    sleep(1);\n    return 0;\n}"),
    ];
    workspace.write("a.c", caliz_with(&slow_at_the_end));
    let check = |case| workspace.check(&["caliz", "a.c", "--wall-seconds=0.6", "--case", case]);
    check("gana-el-300-de-300").is("passed");
    check("un-alumno").is("time-limit");
}
