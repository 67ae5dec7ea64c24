//! What `generate` writes, and what it leaves alone.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

#[test]
fn the_cases_are_plain_fixtures_of_the_pattern_with_its_bounds_and_ties_smallest_first() {
    let workspace = largest("cases = 40\ndraws = 400");
    has(&generate(&workspace), &["kept 40 in casos/"]);
    let cases = cases(&workspace, "ex/casos");
    assert!(cases.len() == 40 && cases.is_sorted_by_key(|(script, _)| script.len()));
    let scripts = Vec::from_iter(cases.iter().map(|(script, _)| numbers(script)));
    for (script, (_, golden)) in scripts.iter().zip(&cases) {
        assert!(script.len() == 3 && script.iter().all(|value| value.abs() <= 999));
        assert_eq!(*golden, format!("{}\n", script.iter().max().unwrap()));
    }
    for (place, bound) in (0..3).flat_map(|place| [(place, -999), (place, 999)]) {
        assert!(scripts.iter().any(|script| script[place] == bound));
    }
    assert!(scripts.iter().any(|v| v[0] == v[1] && v[1] > v[2]));
    assert!(scripts.iter().any(|v| v.iter().all(|&value| value < 0)));
}

#[test]
#[ignore = "slow"]
fn the_same_exercise_gives_the_same_files_whatever_the_jobs_or_the_editor() {
    let files = |keys: &str, pattern: &[u8], jobs: &str| {
        let workspace = largest(&format!("cases = 10\ndraws = 120\n{keys}"));
        workspace.write("ex/casos.gen", pattern);
        said(&workspace, &["generate", "ex", "--jobs", jobs], 0);
        contents(&workspace, "ex/casos")
    };
    let notepad = format!("\u{FEFF}{THREE_NUMBERS}").replace('\n', "\r\n");
    let notepad = Vec::from_iter(notepad.encode_utf16().flat_map(u16::to_le_bytes));
    let clean = files("", THREE_NUMBERS.as_bytes(), "1");
    assert_eq!(files("", &notepad, "3"), clean);
    assert_ne!(files("seed = 2", THREE_NUMBERS.as_bytes(), "1"), clean);
}

#[test]
#[ignore = "slow"]
fn only_what_it_wrote_is_replaced() {
    let workspace = largest("cases = 5\ndraws = 30");
    generate(&workspace);
    has(&generate(&workspace), &["(no change)"]);
    let theirs = [
        ("002.in", "1 2 3\n"),
        ("002.out", "3\n"),
        ("mio.in", "4 5 6\n"),
        ("mio.out", "6\n"),
        ("notas.md", "ojo"),
    ];
    for (name, text) in theirs {
        workspace.write(format!("ex/casos/{name}"), text);
    }
    workspace.write("ex/casos.gen", "{7..9} 0 0");
    has(
        &generate(&workspace),
        &["edited by hand, and are left as they are: 1."],
    );
    for (name, text) in theirs {
        assert_eq!(workspace.read(format!("ex/casos/{name}")), text);
    }
    let mut scripts = Vec::from_iter(cases(&workspace, "ex/casos").into_iter().map(|case| case.0));
    scripts.sort();
    assert_eq!(scripts.concat(), "1 2 3\n4 5 6\n7 0 0\n8 0 0\n9 0 0\n");
}

#[test]
fn an_interruption_leaves_the_earlier_cases_whole() {
    let workspace = largest("cases = 5\ndraws = 30");
    generate(&workspace);
    let before = contents(&workspace, "ex/casos");
    let started = workspace.path("started");
    workspace.script(
        "ex/r.sh",
        &format!(": > '{}'; sleep 0.2; echo 1", started.display()),
    );
    for signal in [Signal::INT, Signal::KILL] {
        let mut cotejo = Command::new(crate::support::binary("cotejo"));
        cotejo
            .args(["generate", "ex", "--no-confine"])
            .current_dir(workspace.root());
        let mut child = cotejo
            .env("TMPDIR", workspace.root())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while fs::remove_file(&started).is_err() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(contents(&workspace, "ex/casos"), before);
    }
}

#[test]
fn a_mistake_in_a_pattern_names_its_place_and_nothing_is_written() {
    for (pattern, cause) in [
        ("1\n2 {9..1}", "line 2, column 3"),
        ("{repeat 99999}{repeat 99999}x{end}{end}", "4 MiB"),
    ] {
        let workspace = exercise("r.sh", "exit 0", pattern, "");
        has(
            &said(&workspace, &["generate", "ex"], 2),
            &["casos.gen", cause],
        );
        assert!(!workspace.path("ex/casos").exists());
    }
}

#[test]
#[ignore = "slow"]
fn with_no_pattern_it_drafts_one_from_the_typed_cases_and_stops() {
    let asking = "printf 'Edad: '; read e; printf 'Socio? '; read s; echo $e $s";
    for (reference, file, draft) in [
        (asking, "ex/generados.ask", "Edad: {7..40}\nSocio? {S|N}\n"),
        ("cat", "ex/generados.gen", "{7..40}\n{S|N}\n"),
    ] {
        let workspace = exercise("r.sh", reference, "", "cases = 4\ndraws = 20");
        fs::remove_file(workspace.path("ex/casos.gen")).unwrap();
        workspace
            .write("ex/a.in", "7\nS\n")
            .write("ex/b.in", "40\nN\n");
        said(&workspace, &["record", "ex"], 0);
        has(&said(&workspace, &["generate", "ex"], 2), &["correct it"]);
        assert!(workspace.read(file).ends_with(draft) && !workspace.path("ex/generados").exists());
        generate(&workspace);
        assert_eq!(cases(&workspace, "ex/generados").len(), 4);
    }
}

#[test]
fn a_question_that_no_line_matches_is_shown() {
    let workspace = exercise(
        "r.sh",
        "printf 'Edad: '; read e; printf 'Peso: '; read p",
        "",
        "",
    );
    fs::remove_file(workspace.path("ex/casos.gen")).unwrap();
    workspace.write("ex/casos.ask", "Edad {1..9}");
    has(
        &said(&workspace, &["generate", "ex"], 2),
        &["casos.ask", "no line matches", "Peso:"],
    );
}

#[test]
#[ignore = "slow"]
fn what_a_mask_covers_may_vary_and_a_stale_golden_gives_no_grade() {
    let workspace = exercise(
        "r.sh",
        "read n; echo $n; date +%s%N",
        "{1..9}\n",
        "cases = 3\ndraws = 9",
    );
    workspace.write(
        "ex/exercise.toml",
        format!(
            "masks = ['\\d{{10,}}']\n{}",
            workspace.read("ex/exercise.toml")
        ),
    );
    generate(&workspace);
    workspace.script("ex/r.sh", "read n; echo $((n + 1))");
    let checked = workspace.check(&["ex", "ex/r.sh"]);
    checked.is_refused("cotejo record");
}

#[test]
#[ignore = "slow"]
fn record_keeps_a_copy_of_a_generated_golden_only_if_it_was_edited() {
    let workspace = exercise("r.sh", "cat", "{1..9}\n", "cases = 2\ndraws = 9");
    generate(&workspace);
    workspace.write("ex/casos/001.out", "mine\n");
    generate(&workspace);
    workspace.script("ex/r.sh", "echo 0");
    has(
        &said(&workspace, &["record", "ex"], 0),
        &["kept as casos/001.out.bak"],
    );
    assert_eq!(workspace.read("ex/casos/001.out.bak"), "mine\n");
    assert!(!workspace.path("ex/casos/002.out.bak").exists());
}
