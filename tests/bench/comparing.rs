//! `cotejo check` under each comparison, on an output of 200 kB and one of 2 MB.
//!
//! `KILOBYTES=20` sets the smaller size.

mod measure;

use std::fs;
use std::path::Path;
use std::process::Command;

use measure::{TEN_TIMES, Target, dist, race, report, succeed, write};

/// A line of the output, from its number.
type Line = fn(usize) -> String;

const FREE: &str = "questions = 'free'";
const OWN_PROMPTS: Line = |n| format!("¿Dato {n}? Total de ana: {n}.50\n");
const MORE_DECIMALS: Line = |n| format!("Dato: Total de ana: {n}.504\n");

/// What is measured, its keys, the output, and whether that passes.
#[rustfmt::skip]
const COMPARISONS: [(&str, &[&str], Line, bool); 14] = [
    ("results", &["compare = 'results'"], |n| format!("¿Dato? Ana tiene {n},5\n"), true),
    ("results, wrong", &["compare = 'results'"], |n| format!("{n} {n} "), false),
    ("tokens", &["compare = 'tokens'"], |n| format!("dato:  total de ANA: {n}.50 "), true),
    ("numbers", &["compare = 'numbers'"], |n| format!("Con {n} sale {n}.5\n"), true),
    ("numbers, all candidates", &["compare = 'numbers'"], |n| format!("{n} "), false),
    ("{word}", &["compare = 'phrases'", "phrases = ['de {word} {n}']"], OWN_PROMPTS, true),
    ("tolerance", &["tolerance = 0.01"], MORE_DECIMALS, true),
    ("another spelling", &[], |n| format!("Dato: Total de ana: {n}.5\n"), false),
    ("any order", &["any_order = true"], |n| golden(n ^ 1), true),
    ("any order, tolerance", &["any_order = true", "tolerance = 0.01"], |n| MORE_DECIMALS(n ^ 1), true),
    ("free questions", &[FREE], OWN_PROMPTS, true),
    ("free questions, one line", &[FREE, "compare = 'tokens'"], |n| OWN_PROMPTS(n).replace('\n', " "), true),
    ("free questions, any order", &[FREE, "any_order = true"], |n| OWN_PROMPTS(n ^ 1), true),
    ("free questions, wrong", &[FREE], |n| format!("¿Dato {n}? Total de eva: {n}.50\n"), false),
];

fn golden(number: usize) -> String {
    format!("Dato: Total de ana: {number}.50\n")
}

/// The time that reading adds to a hundred cases of a small C program, beside the time that they take without it.
fn reading_beside_running() {
    let folder = tempfile::tempdir().unwrap();
    let source = |text: &str| {
        format!(
            "#include <stdio.h>\nint main(void) {{ int a, b; scanf(\"%d %d\", &a, &b); printf(\"{text}\", a + b, a > b ? \"mayor\" : \"menor\"); }}"
        )
    };
    fs::write(
        folder.path().join("r.c"),
        source("Dos números: Suma: %d\\nEl primero es %s\\n"),
    )
    .unwrap();
    fs::write(
        folder.path().join("own.c"),
        source("Dame a y b\\nSuman %d, y a es %s.\\n"),
    )
    .unwrap();
    let run = |program: &Path, args: &[&str]| {
        succeed(Command::new(program).args(args).current_dir(folder.path()))
    };
    run(
        &dist("cotejo"),
        &[
            "new",
            "ex",
            "--reference",
            "r.c",
            "--input",
            "{1..99} {1..99}",
        ],
    );
    let [reading, running] = race(
        15,
        [
            &mut || run(&dist("cotejo"), &["check", "ex", "own.c"]),
            &mut || {
                run(
                    &dist("cotejo"),
                    &["check", "ex", "r.c", "--compare", "exact"],
                )
            },
        ],
    );
    report(
        "reading / grading without it",
        reading - running,
        running,
        Target::AtMost(0.1),
    );
}

/// A hundred cases of twenty lines each, which is a usual exercise at its wordiest, and the same with two hundred lines.
fn reading_ten_times_a_usual_size() {
    let [usual, large] = [20, 200].map(|lines| {
        let folder = tempfile::tempdir().unwrap();
        write(
            folder.path().join("ex/exercise.toml"),
            "compare = 'results'",
        );
        for case in 0..100 {
            let text = |line: Line| {
                (case..case + lines)
                    .map(|n| line(n * n))
                    .collect::<String>()
            };
            let path = |suffix| folder.path().join(format!("ex/{case}.{suffix}"));
            write(path("in"), text(|n| format!("{n}\n")));
            write(path("out"), text(golden));
        }
        folder
    });
    let check = |folder: &Path| {
        let mut cotejo = Command::new(dist("cotejo"));
        succeed(cotejo.current_dir(folder).args([
            "check",
            "ex",
            "--",
            "sed",
            "s/.*/¿Dato? Ana tiene &,5/",
        ]));
    };
    let [once, ten_times] = race(
        9,
        [&mut || check(usual.path()), &mut || check(large.path())],
    );
    report(
        "results in 100 cases: ten times a usual size",
        ten_times,
        once,
        TEN_TIMES,
    );
}

fn main() {
    reading_beside_running();
    reading_ten_times_a_usual_size();
    let kilobytes = std::env::var("KILOBYTES").map_or(200, |size| size.parse().unwrap());
    for (what, keys, line, passes) in COMPARISONS {
        let [small, large] = [kilobytes, kilobytes * 10].map(|kilobytes: usize| {
            let folder = tempfile::tempdir().unwrap();
            let text = |line: Line| String::from_iter((0..kilobytes * 34).map(line));
            fs::create_dir(folder.path().join("ex")).unwrap();
            for (name, text) in [
                ("ex/exercise.toml", keys.join("\n")),
                ("ex/a.in", text(|n| format!("{n}\n"))),
                ("ex/a.out", text(golden)),
                (
                    "ex/a.questions",
                    text(|n| format!("{} \"Dato: \"\n", n + 1)),
                ),
                ("output", text(line)),
            ] {
                fs::write(folder.path().join(name), text).unwrap();
            }
            folder
        });
        let [once, ten_times] = race(
            3,
            [&mut || check(small.path(), passes), &mut || {
                check(large.path(), passes)
            }],
        );
        report(
            &format!("{what}: ten times the size"),
            ten_times,
            once,
            TEN_TIMES,
        );
    }
}

fn check(folder: &Path, passes: bool) {
    let mut cotejo = Command::new(dist("cotejo"));
    cotejo.args(["check", "ex", "--", "cat", "output"]);
    let output = cotejo.current_dir(folder).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert_eq!(output.status.code(), Some(i32::from(!passes)), "{said}");
}
