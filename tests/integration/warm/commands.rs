//! The solutions that the project keeps, and every command that has warm starts.

use std::fs;

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
use walkdir::WalkDir;

use crate::support::fixtures;
use crate::support::workspace::Workspace;
use crate::warm::{SYSTEM, TELL, both_ways, counting, warm_starts};

const NEXT: &str = "print(int(input()) + 1)\n";

/// Its stdout and its stderr.
fn run(files: &Workspace, words: &[&str]) -> (String, String) {
    let mut cotejo = files.cotejo(words);
    let output = cotejo.env("PATH", SYSTEM).env(TELL, "1").output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_ne!(output.status.code(), Some(2), "{stderr}");
    (stdout, stderr)
}

/// No other language has a server, so for the rest both ways are one.
#[test]
#[ignore = "slow"]
fn every_solution_in_python_or_java_has_one_result() {
    let mut started_warm = Vec::new();
    for exercise in ["caliz", "treinta"] {
        for file in WalkDir::new(fixtures().join("solutions").join(exercise)).sort_by_file_name() {
            let file = file.unwrap();
            let path = file.path().to_str().unwrap();
            if path.ends_with(".py") || path.ends_with(".java") {
                let words = [exercise, path, "--any-language"];
                let checked = both_ways(&Workspace::new(), &words, Some(SYSTEM));
                started_warm.extend(
                    (warm_starts(&checked.stderr) > 0).then(|| file.file_name().to_owned()),
                );
            }
        }
    }
    assert_eq!(
        started_warm,
        [
            "Caliz.java",
            "input-and-max.py",
            "Treinta.java",
            "dictionary.py"
        ]
    );
}

#[test]
fn cold_forces_no_regrade() {
    let files = counting();
    files.write("subs/ana/main.py", NEXT);
    let class = ["class", "ex", "subs", "--out=out", "--jobs=1"];
    let (stdout, stderr) = run(&files, &class);
    assert!(
        stdout.contains(": 1 graded,") && warm_starts(&stderr) == 3,
        "{stdout}{stderr}"
    );
    assert!(
        run(&files, &[&class[..], &["--cold"]].concat())
            .0
            .contains(": 0 graded,")
    );
}

#[test]
fn goldens_are_recorded_cold() {
    // On one core, one runner gets every case.
    let mut core = CpuSet::new();
    core.set(sched_getcpu());
    sched_setaffinity(None, &core).unwrap();
    let files = counting();
    files.write("main.py", NEXT);
    let (_, stderr) = run(
        &files,
        &["record", "--all", "ex", "--", "python3", "main.py"],
    );
    assert!(
        stderr.contains("0 warm starts") && warm_starts(&stderr) == 0,
        "{stderr}"
    );
}

#[test]
fn a_warm_output_goes_to_the_checker() {
    let files = counting();
    files.script(
        "ex/check.sh",
        r#"read got; [ "$got" = "$(cat "$2")" ] && exit 42; exit 43"#,
    );
    files.write("ex/exercise.toml", "checker = 'check.sh'\n");
    files.write("main.py", "n = int(input())\nprint(n + (n < 100000))");
    let checked = both_ways(&files, &["ex", "main.py"], Some(SYSTEM));
    assert_eq!(warm_starts(&checked.is("wrong-answer").stderr), 3);
}

#[test]
#[ignore = "slow"]
fn generating_measuring_and_shrinking_come_out_the_same() {
    let made = [&[][..], &["--cold"]].map(|flag| {
        let files = Workspace::new();
        let settings = "reference = 'r.py'\n[generate]\ndraws = 40\ncases = 10\n";
        files
            .write("ex/exercise.toml", settings)
            .write("ex/g.gen", "{0..999}\n");
        files.write("ex/r.py", "print(max(int(input()), 500))\n");
        files.write(
            "main.py",
            "n = int(input())\nprint(n if n > 640 else 500)\n",
        );
        let commands = [
            &["generate", "ex"][..],
            &["strength", "ex"],
            &["check", "ex", "main.py"],
        ];
        let said = commands.map(|words| {
            let (stdout, stderr) = run(&files, &[words, &["--jobs=1"], flag].concat());
            assert_eq!(
                warm_starts(&stderr) > 0,
                flag.is_empty(),
                "{words:?}: {stderr}"
            );
            // Each server first repeats a cold run, so the count of runs is higher.
            Vec::from_iter(
                stdout
                    .lines()
                    .filter(|line| !line.contains(" runs"))
                    .map(String::from),
            )
        });
        let written = WalkDir::new(files.path("ex/g"))
            .min_depth(1)
            .sort_by_file_name();
        let written = written.into_iter().map(Result::unwrap);
        let written =
            written.map(|file| (file.file_name().to_owned(), fs::read(file.path()).unwrap()));
        (said, Vec::from_iter(written))
    });
    assert_eq!(made[0], made[1]);
}
