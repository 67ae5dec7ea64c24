//! When a stored result is reused, and when it is not.

use std::fs;

use crate::class::classroom::{RIGHT, RIGHT_IN_C, Ran, WRONG, moodle};
use crate::support::workspace::{Workspace, zip};

fn graded_pair() -> Workspace {
    let class = Workspace::with_sum();
    class
        .write("subs/ana/sum", RIGHT)
        .write("subs/luis/sum", WRONG);
    class.class(&[]).graded(2);
    class
}

#[test]
fn dates_places_clutter_and_jobs_change_nothing() {
    let first = graded_pair();
    let second = Workspace::with_sum();
    second
        .write("other/ana/sum", RIGHT)
        .write("other/ana/.DS_Store", "")
        .write("other/luis.zip", zip(&[("sum", WRONG)]));
    for (name, bytes) in first.files("out/results") {
        second.write(second.path("out/results").join(name), bytes);
    }
    second
        .run(&["./ex/", "other", "--out", "out", "--jobs", "3"])
        .ok()
        .graded(0);
    assert_eq!(second.files("out"), first.files("out"));
}

#[test]
fn a_late_or_changed_delivery_costs_one_grading() {
    let class = graded_pair();
    class.write("subs/eva/sum", RIGHT).class(&[]).graded(1);
    let path = class.path("subs/luis/sum");
    let date = path.metadata().unwrap().modified().unwrap();
    class.write(&path, WRONG.replace("12", " 7"));
    fs::File::open(path).unwrap().set_modified(date).unwrap();
    class.class(&[]).graded(1);
    assert_eq!(
        class.outcomes(),
        ["ana: passed", "eva: passed", "luis: passed"]
    );
}

#[test]
fn a_changed_exercise_or_option_grades_everyone_again() {
    let class = graded_pair();
    class.write("ex/a.out", "12\n").class(&[]).graded(2);
    assert_eq!(class.outcomes(), ["ana: wrong-answer", "luis: passed"]);
    class
        .write("ex/exercise.toml", "format = 1\n")
        .class(&[])
        .graded(2);
    for option in ["--lang=en", "--compare=spacing", "--cpu-seconds=3"] {
        class.class(&[option]).graded(2);
        class.class(&[option]).graded(0);
    }
}

#[test]
fn a_changed_compiler_grades_again_those_who_use_it() {
    let class = graded_pair();
    let fussy = format!("#ifdef NEWER\n#error\n#endif\n{RIGHT_IN_C}");
    class.write("subs/eva.c", fussy);
    let path = format!(
        "{}:{}",
        class.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let run = || {
        Ran::of(
            class
                .cotejo(&["class", "ex", "subs", "--out", "out"])
                .env("PATH", &path),
        )
        .ok()
    };
    run().graded(1);
    run().graded(0);
    class.open_up();
    class.script("bin/gcc", "PATH=/usr/bin:/bin exec gcc -DNEWER \"$@\"");
    run().graded(1);
    assert_eq!(class.outcomes()[1], "eva: build-failed");
}

#[test]
fn a_damaged_or_foreign_result_is_made_again() {
    let class = graded_pair();
    let (before, own) = (class.files("out"), class.read("out/results/luis.json"));
    for damaged in [
        "",
        "{}",
        &own[..own.len() / 2],
        &own.replace("\"format\": 1", "\"format\": 2"),
        &class.read("out/results/ana.json"),
    ] {
        class
            .write("out/results/luis.json", damaged)
            .class(&[])
            .graded(1);
        // A damaged result is kept, since it may be an edited one.
        let _ = fs::remove_dir_all(class.path("out/kept"));
        assert_eq!(class.files("out"), before);
    }
}

#[test]
fn a_student_who_is_gone_leaves_no_trace_but_the_teachers_files_stay() {
    let class = graded_pair();
    class
        .write("out/results/mine.json", "{}")
        .write("out/feedback/mine.txt", "");
    fs::remove_dir_all(class.path("subs/luis")).unwrap();
    class.class(&[]).graded(0);
    assert_eq!(class.outcomes(), ["ana: passed"]);
    assert!(!class.read("out/index.html").contains("luis"));
    assert_eq!(class.names("out/results"), ["ana.json", "mine.json"]);
    assert_eq!(class.names("out/feedback"), ["ana.txt", "mine.txt"]);
}

#[test]
fn a_namesakes_arrival_renames_without_grading_again() {
    let class = Workspace::with_sum();
    for id in [1, 2] {
        class.write(format!("subs/{}/sum", moodle("Ana", id)), RIGHT);
        class.class(&[]).graded(1);
    }
    class.run(&["ex", "subs", "--out", "fresh"]).ok();
    assert_eq!(class.files("out"), class.files("fresh"));
}

#[test]
fn a_shard_with_nobody_in_it_succeeds_and_removes_nothing() {
    let class = graded_pair();
    let before = class.files("out");
    class.class(&["--shard", "3/3"]).graded(0);
    assert_eq!(class.files("out"), before);
}

#[test]
fn a_file_that_no_run_wrote_is_never_written_over() {
    let class = Workspace::with_sum();
    let sheet = "Identifier,Grade,Maximum Grade\nParticipant 1,,10\n";
    class.write("subs/ana", RIGHT).write("sheet.csv", sheet);
    let refuses = |out: &str, name: &str| {
        class.write(format!("{out}/{name}"), "mine");
        let before = class.files(out);
        class
            .run(&["ex", "subs", "--out", out, "--worksheet=sheet.csv"])
            .fails(&format!("would write over {out}/{name}"));
        assert_eq!(class.files(out), before);
    };
    refuses("a", "index.html");
    refuses("b", "grades.csv");
    refuses("c", "worksheet.csv");
    refuses("d", "feedback/ana.txt");
    refuses("e", "results/ana.json");

    class
        .write("out/notes.txt", "")
        .write("out/worksheet.csv", sheet);
    class.class(&["--worksheet=out/worksheet.csv"]);

    class.run(&["ex", "subs", "--out=f", "--shard=1/1"]).ok();
    refuses("f", "index.html");
}

#[test]
fn it_says_how_many_results_are_made_again_and_why() {
    let class = graded_pair();
    let again = |args: &[&str], why: &str| drop(class.class(args).says(why));
    assert!(!class.class(&[]).stdout.contains("because"));
    fs::remove_file(class.path("out/results/ana.json")).unwrap();
    again(&[], "Graded 1 because there was no result");
    class.write("out/results/ana.json", "{");
    again(&[], "Graded 1 because the result was damaged");
    class.write("subs/luis/sum", RIGHT);
    again(
        &[],
        "Graded 1 because the submission or its compiler changed",
    );
    class.write("ex/a.out", "8\n");
    again(&[], "Graded 2 because the exercise changed");
    again(&["--lang=en"], "Graded 2 because the options changed");
    let stored = class.read("out/results/ana.json");
    let key = &stored.split_once("\"key\": \"").unwrap().1[..64];
    class.write("out/results/ana.json", stored.replace(key, &"0".repeat(64)));
    again(&["--lang=en"], "Graded 1 because another build of cotejo");
}
