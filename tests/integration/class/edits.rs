//! Files under `--out` that the teacher has edited.

use std::fs;

use crate::class::classroom::{RIGHT, WRONG, moodle};
use crate::support::fixtures;
use crate::support::workspace::Workspace;

const WORKSHEET: &str = "--worksheet=sheet.csv";
const ANAS_FILES: [&str; 2] = ["feedback/ana_1.txt", "results/ana_1.json"];
const REPORTS: [&str; 3] = ["grades.csv", "index.html", "worksheet.csv"];

fn hand_in(class: &Workspace, name: &str, id: u32, program: &str) {
    class.write(format!("subs/{}/sum", moodle(name, id)), program);
}

fn graded_pair() -> Workspace {
    let class = Workspace::with_sum();
    let sheet = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,ana,,10\n";
    class.write("sheet.csv", sheet);
    hand_in(&class, "ana", 1, WRONG);
    hand_in(&class, "luis", 2, WRONG);
    class.class(&[WORKSHEET]);
    class
}

/// Changes a grade or adds a line, and returns the new contents.
fn edit(class: &Workspace, name: &str) -> String {
    let path = format!("out/{name}");
    let edited = if name.ends_with(".json") {
        class
            .read(&path)
            .replace("\"score\": 0.0", "\"score\": 5.0")
    } else {
        class.read(&path) + "Revisado.\n"
    };
    class.write(&path, &edited);
    edited
}

#[test]
#[ignore = "slow"]
fn a_file_that_the_teacher_changed_is_kept_under_another_name_and_that_is_said() {
    for name in REPORTS.iter().chain(&ANAS_FILES) {
        let class = graded_pair();
        let edited = edit(&class, name);
        hand_in(&class, "ana", 1, RIGHT);
        let said = format!("out/{name} is kept as out/kept/{name}");
        class.class(&[WORKSHEET]).warns(&said);
        assert_eq!(class.names("out/kept"), [*name]);
        assert_eq!(class.read(format!("out/kept/{name}")), edited);

        fs::remove_dir_all(class.path("out/kept")).unwrap();
        class.run(&["ex", "subs", "--out=fresh", WORKSHEET]).ok();
        assert_eq!(class.files("out"), class.files("fresh"));
    }
}

#[test]
fn a_second_edit_replaces_no_kept_file_and_later_runs_name_them_all() {
    let class = graded_pair();
    let first = edit(&class, "grades.csv");
    class.class(&[WORKSHEET]).graded(0);
    // A spreadsheet may save it with another delimiter, so that nothing in it is as it was.
    class.write("out/grades.csv", "student;score\nana;70\n");
    class.class(&[WORKSHEET]).warns("as out/kept/grades.2.csv");
    assert_eq!(class.read("out/kept/grades.csv"), first);
    assert_eq!(
        class.read("out/kept/grades.2.csv"),
        "student;score\nana;70\n"
    );
    let later = class.class(&[WORKSHEET]).warns("an earlier run kept");
    later.warns("| out/kept/grades.2.csv\n  | out/kept/grades.csv");
}

#[test]
fn a_worksheet_that_is_filled_in_where_it_lies_is_kept_as_it_was() {
    let class = graded_pair();
    let blank = class.read("sheet.csv");
    class.write("out/worksheet.csv", &blank);
    class.class(&["--worksheet=out/worksheet.csv"]);
    assert_eq!(class.read("out/kept/worksheet.csv"), blank);
}

#[test]
fn the_edited_files_of_a_student_who_is_gone_or_has_no_grade_are_kept() {
    for has_no_grade in [false, true] {
        let class = graded_pair();
        let edited = ANAS_FILES.map(|name| edit(&class, name));
        let delivery = class.path("subs").join(moodle("ana", 1));
        fs::remove_dir_all(&delivery).unwrap();
        if has_no_grade {
            std::os::unix::fs::symlink("nowhere", delivery).unwrap();
        }
        let ran = class.run(&["ex", "subs", "--out=out"]);
        let code = ran.warns("is kept as out/kept/feedback/ana_1.txt").code;
        assert_eq!(code, Some(if has_no_grade { 2 } else { 0 }));
        assert_eq!(
            ANAS_FILES.map(|name| class.read(format!("out/kept/{name}"))),
            edited
        );
        assert_eq!(class.names("out/feedback"), ["luis_2.txt"]);
        assert_eq!(class.names("out/results"), ["luis_2.json"]);
    }
}

#[test]
fn a_run_that_stops_at_any_report_does_not_take_its_own_files_for_the_teachers() {
    for name in REPORTS.iter().chain(&["feedback/luis_2.txt"]) {
        let class = graded_pair();
        let edited = edit(&class, "feedback/ana_1.txt");
        // A folder in a report's place fails its write, as a full disk would.
        let obstacle = class.path("out").join(name);
        fs::remove_file(&obstacle).unwrap();
        fs::create_dir(&obstacle).unwrap();
        hand_in(&class, "ana", 1, RIGHT);
        let stopped = class.run(&["ex", "subs", "--out=out", WORKSHEET]);
        stopped.fails("cannot write");

        // Every report now differs both from the first run's and from the stopped one's.
        fs::remove_dir(obstacle).unwrap();
        hand_in(&class, "eva", 3, RIGHT);
        let ran = class.class(&[WORKSHEET, "--lang=en"]);
        ran.warns("out/kept/feedback/ana_1.txt");
        assert_eq!(class.names("out/kept"), ["feedback/ana_1.txt"], "{name}");
        assert_eq!(class.read("out/kept/feedback/ana_1.txt"), edited);
    }
}

#[test]
fn results_from_another_machine_are_not_taken_for_the_teachers() {
    let (machine, class) = (graded_pair(), Workspace::with_sum());
    class.copy(machine.path("subs"), "subs");
    class.copy(machine.path("out/results"), "out/results");
    assert_eq!(class.class(&["--lang=en"]).graded(2).stderr, "");
    assert!(!class.path("out/kept").exists());
}

#[test]
#[ignore = "slow"]
fn a_file_of_an_earlier_release_is_kept_since_nothing_shows_whether_it_was_edited() {
    let class = Workspace::new();
    class.copy(fixtures().join("released/217d6a0"), "");
    let grades = class.read("notas/grades.csv").replace(",50,", ",70,");
    class.write("notas/grades.csv", &grades);
    class.write("notas/feedback/luis.txt", "Revisado.\n");
    let before = class.files("notas");
    let ran = class.run(&["suma", "entregas", "--out=notas"]).ok();
    ran.warns("notas/grades.csv is kept as notas/kept/grades.csv");
    assert_eq!(class.files("notas/kept"), before);

    class
        .run(&["suma", "entregas", "--out=notas", "--lang=en"])
        .ok();
    assert_eq!(class.files("notas/kept"), before);
}
