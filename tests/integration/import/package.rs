//! Contest packages, graded where they lie.

use crate::import::{has_all, shell, verdicts};
use crate::support::workspace::Workspace;

pub const NEW: &str = "problem_format_version: 2025-09\n";
/// It accepts an output that is its first flag.
const VALIDATOR: &str = "import sys\nsys.exit(42 if input() == sys.argv[4] else 43)\n";

/// Each case has an empty script and this golden.
pub fn package(problem: &str, cases: &[&str], golden: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("ex/problem.yaml", problem);
    for case in cases {
        workspace.write(format!("ex/data/{case}.in"), "");
        workspace.write(format!("ex/data/{case}.ans"), golden);
    }
    workspace
}

#[test]
fn the_default_validator_takes_its_flags() {
    for (flags, printed, passes) in [
        ("", r"\nsI\t 200.0", true),
        ("", "Si 200", false),
        ("case_sensitive", "si 200.0", false),
        ("space_change_sensitive", r"si 200.0\n", true),
        ("space_change_sensitive", "si 200.0", false),
        ("float_relative_tolerance 1e-2", "si 2.01e2", true),
        ("float_absolute_tolerance 1e-2", "si 201", false),
        ("float_tolerance 1e-2", "si 200,0", false),
    ] {
        let workspace = package(
            &format!("validator_flags: {flags}"),
            &["secret/a"],
            "Si 200.0\n",
        );
        let checked = shell(&workspace, &format!("printf '{printed}'"));
        let score = if passes { 100.0 } else { 0.0 };
        assert_eq!(checked.report["score"], score, "{flags}: {printed}");
        assert_eq!(checked.stderr, "");
    }
}

#[test]
fn a_group_and_a_case_have_their_own_flags_arguments_and_files() {
    let cases = ["invalid_output/x", "sample/a", "secret/g/a", "secret/g/b"];
    let workspace = package(NEW, &cases, "A\n");
    workspace
        .write("ex/data/sample/a.out", "shown")
        .write(
            "ex/data/secret/g/test_group.yaml",
            "output_validator_args: [case_sensitive]",
        )
        .write(
            "ex/data/secret/g/b.yaml",
            "output_validator_args: [float_tolerance, 1e-6]\nargs: [f]",
        )
        .write("ex/data/secret/g/b.files/f", "a");
    assert_eq!(verdicts(&shell(&workspace, "echo a")), [true, false, true]);
    assert_eq!(verdicts(&shell(&workspace, "cat $1")), [false, false, true]);
}

#[test]
#[ignore = "slow"]
fn its_own_validator_decides_in_both_versions() {
    for (problem, folder) in [
        ("validation: custom", "output_validators/v"),
        ("validation: custom interactive", "output_validators"),
        (NEW, "output_validator"),
        (&format!("{NEW}type: [interactive]"), "output_validator/v"),
    ] {
        let workspace = package(problem, &["secret/a"], "1");
        workspace
            .write("ex/data/testdata.yaml", "output_validator_flags: yes")
            .write(format!("ex/{folder}/v.py"), VALIDATOR);
        shell(&workspace, "echo yes").is("passed");
        shell(&workspace, "echo 1").is("wrong-answer");
    }
}

#[test]
fn a_class_is_graded_again_when_the_flags_change() {
    let workspace = package("", &["secret/a"], "1");
    workspace
        .write("ex/output_validators/v.py", VALIDATOR)
        .script("class/ana/a.sh", "echo a")
        .script("class/bea/b.sh", "echo b");
    for (flag, best) in [("a", "ana"), ("b", "bea")] {
        let problem = format!("validation: custom\nvalidator_flags: {flag}");
        workspace.write("ex/problem.yaml", problem);
        workspace
            .cotejo(&["class", "ex", "class", "--out", "out"])
            .output()
            .unwrap();
        let grades = workspace.read("out/grades.csv");
        let full = Vec::from_iter(grades.lines().filter(|row| row.contains(",100")));
        assert!(full.len() == 1 && full[0].starts_with(best), "{grades}");
    }
}

#[test]
fn an_exercise_toml_goes_over_the_package() {
    let cases = ["sample/a", "secret/g/a", "secret/h/a"];
    let workspace = package("limits: {time_limit: 1}", &cases, "A\n");
    workspace
        .write(
            "ex/exercise.toml",
            "[[group]]\nname = 'data/secret/g'\nweight = 3",
        )
        .write(
            "ex/data/secret/h/testdata.yaml",
            "output_validator_flags: case_sensitive",
        );
    assert_eq!(shell(&workspace, "echo a").report["score"], 75.0);
    workspace.write("ex/exercise.toml", "compare = 'exact'");
    assert_eq!(verdicts(&shell(&workspace, "echo a")), [false; 3]);
}

#[test]
fn a_problem_yaml_that_cannot_be_honoured_gives_no_grade() {
    for (problem, cause) in [
        ("source: a\nname: Tema 1: media", "line 2"),
        ("limits:\n\ttime_limit: 1", "line 2"),
        (
            "name: a\nvalidator_flag: case_sensitive",
            "`validator_flag`",
        ),
        ("limits: {timelimit: 1}", "`timelimit`"),
        ("validator_flags: loose", "loose is no flag"),
        ("validation: custom", "has 0"),
        ("validation: custom score", "validation: score"),
        ("type: multi-pass", "multi-pass"),
        ("type: scorring", "scorring"),
        ("problem_format_version: 2031-01", "2031-01"),
        ("grading: {objective: min}", "objective: min"),
        ("limits: {code: 1}", "limits: code"),
        ("limits: {time_multiplier: 3}", "time_multiplier"),
        ("languages: [haskell]", "haskell"),
        ("allow_file_writing: false", "allow_file_writing"),
        ("constants: {n: [1]}", "constants: n"),
    ] {
        let checked = shell(&package(problem, &["secret/a"], "1\n"), "echo 1");
        checked.is_refused(cause);
        has_all(&checked.stderr, &["problem.yaml"]);
    }
}

#[test]
fn a_file_of_a_package_that_cannot_be_honoured_gives_no_grade() {
    for (file, text, cause) in [
        (
            "data/secret/testdata.yaml",
            "output_validator_flag: a",
            "`output_validator_flag`",
        ),
        (
            "data/secret/testdata.yaml",
            "output_validator_flags: loose",
            "testdata.yaml: loose",
        ),
        (
            "data/secret/test_group.yaml",
            "static_validation_score: 1",
            "static_validation_score",
        ),
        (
            "data/secret/test_group.yaml",
            "max_score: 1",
            "needs `type: scoring`",
        ),
        (
            "data/secret/testdata.yml",
            "",
            "name it data/secret/testdata.yaml",
        ),
        ("data/secret/a.yml", "", "name it data/secret/a.yaml"),
        (
            "data/secret/testgroup.yaml",
            "",
            "testgroup.yaml would be ignored",
        ),
        ("include/cpp/a.h", "", "include/ is not supported"),
        ("output_validators/v.py", VALIDATOR, "validation: custom"),
    ] {
        let workspace = package("", &["secret/a"], "1\n");
        workspace.write(format!("ex/{file}"), text);
        shell(&workspace, "echo 1").is_refused(cause);
    }
}

#[test]
fn a_problem_yaml_that_would_not_be_read_gives_no_grade() {
    for (file, case, cause) in [
        ("problem.yml", "data/secret/a", "name it problem.yaml"),
        ("Problem.yaml.txt", "data/secret/a", "name it problem.yaml"),
        ("problem.yaml", "tests/a", "cases in data/sample"),
        ("p/problem.yaml", "p/data/secret/a", "at its top"),
        ("data/testdata.yaml", "data/secret/a", "at its top"),
    ] {
        let workspace = Workspace::new();
        workspace
            .write(format!("ex/{file}"), "")
            .write(format!("ex/{case}.in"), "")
            .write(format!("ex/{case}.ans"), "1\n");
        let checked = shell(&workspace, "echo 1");
        checked.is_refused(cause);
        has_all(&checked.stderr, &[file]);
    }
}

#[test]
fn constants_are_replaced_in_validators_and_groups_and_not_in_cases() {
    let problem = format!("{NEW}constants:\n  n: 7\n  word: {{value: si, long: sip}}");
    let workspace = package(&problem, &["secret/a"], "{{n}}");
    let validator = "import sys\nwanted = '{{n}} {{word.long}} {{other}} ' + sys.argv[4] + open(sys.argv[2]).read()\n\
                     sys.exit(42 if input() == wanted else 43)\n";
    workspace
        .write("ex/output_validator/v.py", validator)
        .write(
            "ex/data/secret/test_group.yaml",
            "output_validator_args: [{{word}}]",
        );
    shell(&workspace, "echo '7 sip {{other}} si{{n}}'").is("passed");
}

#[test]
#[ignore = "slow"]
fn a_validator_may_have_its_own_scripts_or_be_a_python_package() {
    let in_c = "#include <stdio.h>\nint main(void) { return getchar() == WANTED ? 42 : 43; }\n";
    let main = |import: &str| {
        format!("import sys\n{import}\nsys.exit(42 if input() == rule.WANTED else 43)\n")
    };
    let (relative, absolute) = (main("from . import rule"), main("import rule"));
    let forms: [&[(&str, &str)]; 6] = [
        &[
            ("build", "#!/bin/sh\ncc -DWANTED=55 -o run v.c"),
            ("v.c", in_c),
        ],
        &[
            ("build", "cc -DWANTED=55 -o v v.c"),
            ("run", "exec \"$(dirname \"$0\")/v\" \"$@\""),
            ("v.c", in_c),
        ],
        &[(
            "run",
            "read word; [ $word = 7 ] && [ -f $1 ] && exit 42; exit 43",
        )],
        &[
            ("__init__.py", ""),
            ("__main__.py", &relative),
            ("rule.py", "WANTED = '7'"),
        ],
        &[
            ("__init__.py", ""),
            ("__main__.py", &absolute),
            ("rule.py", "WANTED = '7'"),
        ],
        &[
            ("__init__.py", ""),
            ("main.py", &absolute),
            ("rule.py", "WANTED = '7'"),
        ],
    ];
    for files in forms {
        let workspace = package("validation: custom", &["secret/a"], "");
        for (name, text) in files {
            workspace.write(format!("ex/output_validators/v/{name}"), text);
        }
        shell(&workspace, "echo 7").is("passed");
        shell(&workspace, "echo 8").is("wrong-answer");
    }
}

#[test]
fn a_build_script_that_fails_gives_no_grade_and_its_cause() {
    for (script, cause) in [
        ("echo no compiler >&2; exit 3", "no compiler"),
        ("true", "no file called run"),
    ] {
        let workspace = package(NEW, &["secret/a"], "");
        workspace.write("ex/output_validator/build", script);
        shell(&workspace, "echo 7").is_refused(cause);
    }
}

#[test]
fn only_the_languages_of_the_problem_are_taken() {
    let workspace = package(
        &format!("{NEW}languages: [cpp, haskell]"),
        &["secret/a"],
        "1",
    );
    workspace.write("a.py", "print(1)");
    workspace.check(&["ex", "a.py"]).is("bad-submission");
    workspace.write("ex/problem.yaml", format!("{NEW}languages: [cpp, python3]"));
    workspace.check(&["ex", "a.py"]).is("passed");
}

#[test]
fn a_validator_has_the_memory_that_the_problem_asks_for() {
    let problem = format!("{NEW}limits: {{validation_memory: 600, validation_time: 60}}");
    let workspace = package(&problem, &["secret/a"], "");
    let validator = "import sys, time\ntable = b'x' * (300 << 20)\ntime.sleep(0.2)\nsys.exit(42)\n";
    workspace.write("ex/output_validator/v.py", validator);
    shell(&workspace, "true").is("passed");
}

#[test]
fn a_score_from_a_validator_gives_no_grade() {
    for file in ["score.txt", "score_multiplier.txt"] {
        let workspace = package(&format!("{NEW}type: scoring"), &["secret/a"], "");
        workspace.write(
            "ex/output_validator/run",
            format!("echo 0.5 > $3{file}; exit 42"),
        );
        shell(&workspace, "true").is_refused(file);
    }
}
