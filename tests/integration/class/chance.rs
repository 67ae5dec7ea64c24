//! A program that seeds its coin from the clock gets one report, whenever and wherever it is graded.

#![cfg(target_os = "linux")]

use crate::support::fixtures;
use crate::support::workspace::Workspace;

/// The last two are wrong under one toss only, and not the same one.
const PROGRAMS: [(&str, &str); 3] = [
    ("ana.c", "treinta.c"),
    ("bea.c", "wrong/coin-of-0-or-1.c"),
    ("cai.c", "wrong/rival-starts-with-a-point.c"),
];

/// A new class, graded with each of these options in turn.
fn graded(runs: &[&str]) -> Workspace {
    let class = Workspace::new();
    for (name, source) in PROGRAMS {
        let source = fixtures().join("solutions/treinta").join(source);
        class.copy(source, format!("subs/{name}"));
    }
    for option in runs {
        class.run(&["treinta", "subs", "--out=out", option]).ok();
    }
    class
}

#[test]
#[ignore = "slow"]
fn shards_give_the_reports_of_a_single_run() {
    let whole = graded(&["--jobs=2"]);
    let outcomes = ["ana: passed", "bea: wrong-answer", "cai: wrong-answer"];
    assert_eq!(whole.outcomes(), outcomes);
    let gathered = graded(&[]);
    for shard in ["--shard=2/2", "--shard=1/2"] {
        gathered.copy(graded(&[shard]).path("out/results"), "out/results");
    }
    let ran = gathered.run(&["treinta", "subs", "--out=out"]);
    ran.ok().graded(0);
    assert!(gathered.files("out") == whole.files("out"));
}

#[test]
#[ignore = "slow"]
fn twenty_gradings_give_one_report_each() {
    let first = graded(&["--jobs=1"]).files("out");
    for grading in 2..=20 {
        let again = graded(&[&format!("--jobs={}", grading % 3 + 1)]);
        assert!(again.files("out") == first, "grading {grading}");
    }
}
