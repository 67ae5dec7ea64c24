//! What keeps the teacher's account or machine from grading a submission is no grade, and nothing is kept.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::class::classroom::{RIGHT, RIGHT_IN_C, Ran, moodle};
use crate::support::workspace::{Workspace, zip};
use crate::support::{PATIENCE, binary};

const NOBODY: u32 = 65_534;

/// Grades as a user whom permissions bind, which root is not.
fn grade_as_a_teacher(class: &Workspace) -> Ran {
    // The build folder may be out of another user's reach.
    if !class.path("cotejo").exists() {
        let mut copy = Command::new("cp");
        assert!(
            copy.arg(binary("cotejo"))
                .arg(class.root())
                .status()
                .unwrap()
                .success()
        );
    }
    let mut cotejo = Command::new(class.path("cotejo"));
    cotejo.args(["class", "ex", "subs", "--out", "out"]);
    cotejo.current_dir(class.root());
    if rustix::process::geteuid().is_root() {
        std::os::unix::fs::chown(class.root(), Some(NOBODY), None).unwrap();
        cotejo.uid(NOBODY).gid(NOBODY);
    }
    Ran::of(assert_cmd::Command::from_std(cotejo).timeout(PATIENCE))
}

#[track_caller]
fn assert_only_luis_has_a_grade(class: &Workspace) {
    assert_eq!(class.outcomes(), ["ana: ", "luis: passed"]);
    assert_eq!(class.names("out/results"), ["luis.json"]);
    assert_eq!(class.names("out/feedback"), ["luis.txt"]);
}

#[test]
fn a_file_that_the_teacher_may_not_read_is_no_grade_until_it_can_be_read() {
    let class = Workspace::with_sum();
    let file = format!("subs/{}_sum", moodle("ana", 1));
    class.write(&file, RIGHT).write("subs/luis", RIGHT);
    let allow = |mode| fs::set_permissions(class.path(&file), Permissions::from_mode(mode));
    grade_as_a_teacher(&class).ok().graded(2);
    allow(0o000).unwrap();
    grade_as_a_teacher(&class).fails(&format!("ana: cannot read {file}: Permission denied"));
    assert_only_luis_has_a_grade(&class);
    allow(0o644).unwrap();
    grade_as_a_teacher(&class).ok().graded(1);
}

#[test]
fn nor_is_a_folder_that_the_teacher_may_not_enter_or_list() {
    let class = Workspace::with_sum();
    class
        .write("subs/ana/src/sum", RIGHT)
        .write("subs/luis", RIGHT);
    grade_as_a_teacher(&class).ok().graded(2);
    for folder in ["subs/ana", "subs/ana/src"] {
        let allow = |mode| fs::set_permissions(class.path(folder), Permissions::from_mode(mode));
        for mode in [0o000, 0o444, 0o111] {
            allow(mode).unwrap();
            let ran = grade_as_a_teacher(&class);
            allow(0o755).unwrap();
            ran.warns("ana: ").fails("Permission denied");
            assert_only_luis_has_a_grade(&class);
        }
        grade_as_a_teacher(&class).ok().graded(1);
    }
}

#[test]
fn a_link_to_nothing_is_no_grade() {
    let class = Workspace::with_sum();
    class.write("subs/luis", RIGHT);
    symlink("unmounted/ana", class.path("subs/ana")).unwrap();
    let ran = class.run(&["ex", "subs", "--out", "out"]);
    ran.fails("ana: cannot read subs/ana");
    assert_only_luis_has_a_grade(&class);

    let zipped = std::io::Cursor::new(zip(&[("luis", RIGHT)]));
    let mut zipped = zip::ZipWriter::new_append(zipped).unwrap();
    let options = zip::write::SimpleFileOptions::default();
    zipped.add_symlink("ana", "unmounted/ana", options).unwrap();
    class.write("subs.zip", zipped.finish().unwrap().into_inner());
    let ran = class.run(&["ex", "subs.zip", "--out", "out"]);
    ran.fails("ana: the zip has only a link");
    assert_only_luis_has_a_grade(&class);
}

#[test]
#[cfg(target_os = "linux")]
fn no_room_to_unpack_a_submission_is_no_grade() {
    let class = Workspace::with_sum();
    let padding = "x".repeat(300_000);
    let files = [("ana/sum", RIGHT), ("ana/notes", &padding), ("luis", RIGHT)];
    class.write("subs", zip(&files));
    // A limit on file size fails a write half-way, as a full disk does.
    let script = "trap '' XFSZ; ulimit -S -f 200; exec \"$0\" class ex subs --out out";
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", script]).arg(binary("cotejo"));
    Ran::of(limited.current_dir(class.root()).timeout(PATIENCE)).fails("no grade for 1 student");
    assert_only_luis_has_a_grade(&class);
    class.class(&[]).graded(1);
}

#[test]
fn a_compiler_that_the_machine_kills_is_no_grade() {
    let class = Workspace::with_sum();
    class.open_up();
    let gcc = "if grep -qs puts *.c; then
        echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1; fi
        exec /usr/bin/gcc \"$@\"";
    class.script("sdk/bin/gcc", gcc);
    class
        .write("subs/ana.c", RIGHT_IN_C)
        .write("subs/luis", RIGHT);
    let path = format!("{}:/usr/bin:/bin", class.path("sdk/bin").display());
    let mut grading = class.cotejo(&["class", "ex", "subs", "--out", "out"]);
    Ran::of(grading.env("PATH", path)).fails("the machine stopped the build");
    assert_only_luis_has_a_grade(&class);
    class.class(&[]);
    assert_eq!(class.outcomes(), ["ana: passed", "luis: passed"]);
}

#[test]
fn a_deadline_that_comes_before_a_result_is_no_grade() {
    let class = Workspace::with_sum();
    class.write("subs/ana", "#!/bin/sh\nsleep 100; echo 7\n");
    let options = ["--out=out", "--deadline=0.5", "--wall-seconds=200"];
    let ran = class.run(&[&["ex", "subs"], &options[..]].concat());
    ran.fails("no grade for 1 student");
    assert_eq!(class.outcomes(), ["ana: "]);
    assert!(!class.path("out/results/ana.json").exists());
}
