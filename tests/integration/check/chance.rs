//! A program that is graded takes its chance from its case.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::support::fixtures;
use crate::support::workspace::Workspace;

/// An exercise of sixteen cases that all want heads: a `1`.
fn heads() -> Workspace {
    let workspace = Workspace::new();
    for case in 0..16 {
        workspace.write(format!("ex/g/{case}.in"), format!("{case}\n"));
        workspace.write(format!("ex/g/{case}.out"), "1\n");
    }
    workspace
}

#[track_caller]
fn shows_both_sides_and_always_alike(workspace: &Workspace, submission: &[&str]) {
    let check = |jobs| workspace.check(&[&["ex", jobs], submission].concat());
    let first = check("--jobs=1");
    let outcomes = first.is("wrong-answer").case_outcomes();
    assert!(outcomes.contains(&"passed"), "{submission:?}");
    assert_eq!(first.report, check("--jobs=2").report, "{submission:?}");
}

/// Builds a program that prints the coin of the way that its argument names.
fn tosser(workspace: &Workspace, compiler: &str, name: &str, start: &str, ways: &[&str]) {
    let ways = ways.iter().enumerate();
    let ways = ways.map(|(number, way)| format!("if (atoi(words[1]) == {number}) {{ {way}; }}\n"));
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\n{start}\n\
         int main(int count, char **words) {{ long coin = 0;\n{}printf(\"%ld\\n\", coin & 1); }}",
        String::from_iter(ways)
    );
    let mut build = Command::new(compiler);
    build.arg(workspace.write(name, source).path(name));
    assert!(
        build
            .arg("-o")
            .arg(workspace.path("toss"))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_seed_from_the_clock_is_decided_by_the_case_in_c() {
    let ways = [
        "srand(time(NULL)); coin = rand()",
        "srand(time(NULL) ^ getpid()); coin = rand()",
        "srand(getpid()); coin = rand()",
        "srand48(time(NULL)); coin = lrand48()",
        "struct timeval t; gettimeofday(&t, NULL); srandom(t.tv_usec); coin = random()",
        "coin = time(NULL)",
    ];
    let workspace = heads();
    tosser(&workspace, "gcc", "toss.c", "#include <sys/time.h>", &ways);
    for way in 0..ways.len() {
        shows_both_sides_and_always_alike(&workspace, &["--", "./toss", &way.to_string()]);
    }
}

#[test]
#[ignore = "slow"]
fn so_is_that_of_an_engine_in_cpp() {
    let ways = [
        "coin = mt19937(time(nullptr))()",
        "coin = default_random_engine(chrono::system_clock::now().time_since_epoch().count())()",
        "coin = mt19937(chrono::steady_clock::now().time_since_epoch().count())()",
        "coin = mt19937(random_device{}())()",
    ];
    let workspace = heads();
    let start = "#include <chrono>\n#include <random>\nusing namespace std;";
    tosser(&workspace, "g++", "toss.cpp", start, &ways);
    for way in 0..ways.len() {
        shows_both_sides_and_always_alike(&workspace, &["--", "./toss", &way.to_string()]);
    }
}

#[test]
#[ignore = "slow"]
fn so_is_pythons_own_seed_and_one_under_an_exercises_own_build() {
    let workspace = heads();
    workspace.write("coin.py", "import random\nprint(random.randint(0, 1))");
    shows_both_sides_and_always_alike(&workspace, &["coin.py"]);
    let settings = "source = 'a.c'\nbuild = ['gcc', '-O2', 'a.c', '-o', 'a']\nrun = ['./a']";
    workspace.write("ex/exercise.toml", settings);
    workspace.write(
        "a.c",
        clocked("srand(time(0)); printf(\"%d\\n\", rand() % 2);"),
    );
    shows_both_sides_and_always_alike(&workspace, &["a.c"]);
}

fn clocked(body: &str) -> String {
    format!(
        "#include <time.h>\n#include <semaphore.h>\n{}",
        crate::check::c_main(body)
    )
}

#[test]
#[ignore = "slow"]
fn a_fixed_seed_the_date_and_the_passing_of_time_stay_what_they_are() {
    let workspace = Workspace::with_sum();
    let fixed = "time_t start = time(0); srand(42); printf(\"%d %.10s %.4s\\n\", rand(), ctime(&start), ctime(&start) + 20);
        sleep(1); puts(time(0) > start ? \"later\" : \"stuck\");";
    let waits = "sem_t s; struct timespec t; sem_init(&s, 0, 0); clock_gettime(CLOCK_REALTIME, &t);
        t.tv_sec++; sem_timedwait(&s, &t); puts(time(0) >= t.tv_sec - 1 && time(0) < t.tv_sec + 600 ? \"woke\" : \"early\");";
    for body in [fixed, waits] {
        workspace.write("a.c", clocked(body));
        let bare = || {
            let mut shell = Command::new("sh");
            shell.args(["-c", "gcc a.c && TZ=UTC ./a.out"]);
            shell.current_dir(workspace.root()).output().unwrap().stdout
        };
        let before = bare();
        let checked = workspace.write("ex/a.out", &before).check(&["ex", "a.c"]);
        // Midnight may have come between the two.
        if checked.code != Some(0) && bare() == before {
            checked.is("passed");
        }
    }
}

#[test]
fn a_reference_has_the_real_clock() {
    let workspace = Workspace::with_sum();
    let body =
        "struct timespec t; clock_gettime(CLOCK_REALTIME, &t); printf(\"%ld\\n\", t.tv_nsec);";
    workspace.write("a.c", clocked(body));
    let mut gcc = Command::new("gcc");
    assert!(
        gcc.arg("a.c")
            .current_dir(workspace.root())
            .status()
            .unwrap()
            .success()
    );
    let recorded = workspace
        .cotejo(&["record", "ex", "--", "./a.out"])
        .assert();
    recorded.code(2);
    assert_eq!(workspace.read("ex/a.out"), "7\n");
}

#[test]
#[ignore = "slow"]
fn a_game_that_tosses_a_coin_gets_one_report_and_its_bug_cannot_hide_behind_it() {
    let workspace = Workspace::new();
    for (name, outcome) in [
        ("treinta.c", "passed"),
        ("wrong/always-announces-player-1.c", "wrong-answer"),
        ("wrong/coin-of-0-or-1.c", "wrong-answer"),
        ("wrong/rival-starts-with-a-point.c", "wrong-answer"),
    ] {
        let source = fixtures().join("solutions/treinta").join(name);
        let check = || workspace.check(&["treinta", source.to_str().unwrap()]);
        let first = check();
        for _ in 0..2 {
            assert_eq!(check().is(outcome).report, first.report, "{name}");
        }
    }
}
