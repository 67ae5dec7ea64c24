//! `cotejo strength`.

use serde_json::Value;

use super::*;

/// Each prints whether its number is over 17, on its second line.
const ADULT: [(&str, &str); 5] = [
    (
        "r.c",
        "#include <stdio.h>\nint main(void) { int e; return scanf(\"%d\", &e), !puts(e > 17 ? \"mayor\" : \"menor\"); }",
    ),
    (
        "r.cpp",
        "#include <cstdio>\nint main() { int e; return scanf(\"%d\", &e), !puts(e > 17 ? \"mayor\" : \"menor\"); }",
    ),
    (
        "r.py",
        "# Edad\nprint('mayor' if int(input()) > 17 else 'menor')",
    ),
    (
        "r.rs",
        "fn main() { let e: u8 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\nprintln!(\"{}\", match e > 17 { true => \"mayor\", false => \"menor\" }); }",
    ),
    (
        "R.java",
        "class R { public static void main(String[] a) {\nSystem.out.println(new java.util.Scanner(System.in).nextInt() > 17 ? \"mayor\" : \"menor\"); } }",
    ),
];

/// With two typed cases, far from the border.
fn adult((name, source): (&str, &str)) -> Workspace {
    let workspace = exercise(name, source, "{15..19}", "draws = 30");
    workspace
        .write("ex/a.in", "5\n")
        .write("ex/a.out", "menor\n");
    workspace
        .write("ex/b.in", "40\n")
        .write("ex/b.out", "mayor\n");
    workspace
}

#[track_caller]
fn measured(workspace: &Workspace, code: i32) -> Value {
    serde_json::from_str(&said(workspace, &["strength", "ex", "--format=json"], code)).unwrap()
}

fn survivor<'a>(report: &'a Value, change: &str) -> &'a Value {
    let mut survivors = report["survivors"].as_array().unwrap().iter();
    survivors
        .find(|one| one["change"] == change)
        .unwrap_or_else(|| panic!("{report:#}"))
}

#[test]
#[ignore = "slow"]
fn in_each_language_a_survivor_comes_with_its_line_and_the_script_that_exposes_it() {
    for reference in ADULT {
        let report = measured(&adult(reference), 1);
        for (change, script) in [("`>` becomes `>=`", "17\n"), ("`17` becomes `18`", "18\n")] {
            let survivor = survivor(&report, change);
            assert_eq!(
                (&survivor["line"], &survivor["script"]),
                (&2.into(), &script.into())
            );
        }
        let count = |key: &str| report[key].as_u64().unwrap() as usize;
        let survivors = report["survivors"].as_array().unwrap().len();
        assert!(count("caught") >= 4 && count("caught") + survivors == count("mutants"));
    }
}

#[test]
#[ignore = "slow"]
fn generated_cases_leave_only_survivors_that_no_script_exposes() {
    let workspace = exercise(
        "r.c",
        &printing("m"),
        THREE_NUMBERS,
        "cases = 12\ndraws = 100",
    );
    generate(&workspace);
    let report = measured(&workspace, 0);
    assert!(survivor(&report, "`>` becomes `>=`")["script"].is_null());
}

#[test]
fn without_a_pattern_any_survivor_is_a_gap() {
    let workspace = adult(ADULT[0]);
    fs::remove_file(workspace.path("ex/casos.gen")).unwrap();
    has(
        &said(&workspace, &["strength", "ex"], 1),
        &["Not caught", "r.c:2: `>` becomes `>=`"],
    );
}

#[test]
fn a_reference_that_fails_its_own_case_measures_nothing() {
    let workspace = adult(ADULT[0]);
    workspace.write("ex/b.out", "menor\n");
    has(
        &said(&workspace, &["strength", "ex"], 2),
        &["the reference itself fails case b"],
    );
}
