//! Who is in the class: the ways of handing it in, and the names that students have.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use crate::class::classroom::{RIGHT, RIGHT_IN_C, WRONG, moodle};
use crate::support::workspace::{Workspace, zip};

#[test]
fn an_entry_is_a_folder_a_zip_a_file_or_a_link_and_clutter_is_none() {
    let class = Workspace::with_sum();
    class
        .write("subs/Zoe/deep/sum", RIGHT)
        .write("subs/ana.c", RIGHT_IN_C)
        .write("subs/Álvaro.zip", zip(&[("sum", WRONG)]))
        .write("subs/eva.zip", "not a zip")
        .write("subs/luis.lopez", RIGHT)
        .write("subs/.DS_Store", "")
        .write("subs/Thumbs.db", "")
        .write("subs/__MACOSX/._ana.c", "");
    std::fs::create_dir(class.path("subs/nadie")).unwrap();
    symlink("Zoe", class.path("subs/olga")).unwrap();
    class.class(&[]);
    let expected = [
        "Álvaro: wrong-answer",
        "ana: passed",
        "eva: bad-submission",
        "luis.lopez: passed",
        "nadie: bad-submission",
        "olga: passed",
        "Zoe: passed",
    ];
    assert_eq!(class.outcomes(), expected);
}

#[test]
fn every_layout_of_moodles_gives_the_same_files() {
    let main = "#include \"sum.h\"\nint main(void) { puts(SUM); }\n";
    let files = [
        (moodle("Ana Ruiz", 1), "main.c", main),
        (
            moodle("Ana Ruiz", 1),
            "sum.h",
            "#include <stdio.h>\n#define SUM \"7\"\n",
        ),
        (moodle("Iñaki O'Neil", 2), "mi_suma", WRONG),
        (
            "Eva_3_assignsubmission_onlinetext".into(),
            "onlinetext.html",
            "7",
        ),
        (
            "Iñaki O'Neil_2_assignsubmission_onlinetext".into(),
            "onlinetext.html",
            "hola",
        ),
    ];
    let mut outputs = HashSet::new();
    for (wrapper, joint) in [
        ("", "/"),
        ("", "_/"),
        ("", "_"),
        ("curso/", "/"),
        ("curso/", "_"),
    ] {
        let named = |(owner, name, text): &(String, &str, &'static str)| {
            (format!("{wrapper}{owner}{joint}{name}"), *text)
        };
        let mut files = Vec::from_iter(files.iter().map(named));
        files.push((format!("__MACOSX/._{}", files[0].0), ""));
        let class = Workspace::with_sum();
        class.write("subs.zip", zip(&files));
        for (name, text) in &files {
            class.write(format!("subs/{name}"), text);
        }
        class.run(&["ex", "subs.zip", "--out", "out"]).ok();
        let expected = [
            "Ana Ruiz: passed",
            "Eva: bad-submission",
            "Iñaki O'Neil: wrong-answer",
        ];
        assert_eq!(class.outcomes(), expected, "{wrapper} {joint}");
        outputs.insert(class.files("out"));
        class.class(&[]).graded(0);
        outputs.insert(class.files("out"));
    }
    assert_eq!(outputs.len(), 1);
}

#[test]
fn a_zip_of_a_plain_folder_is_a_class_too() {
    for (files, expected) in [
        (
            &[("todo/ana/sum", RIGHT), ("todo/luis.sh", WRONG)][..],
            &["ana: passed", "luis: wrong-answer"][..],
        ),
        (
            &[("ana\\sum", RIGHT), ("./luis/sum", WRONG)],
            &["ana: passed", "luis: wrong-answer"],
        ),
        (&[("ana/sum", RIGHT)], &["ana: passed"]),
    ] {
        let class = Workspace::with_sum();
        class.write("subs", zip(files)).class(&[]);
        assert_eq!(class.outcomes(), expected);
    }
}

#[test]
fn a_bad_entry_in_the_zip_is_only_its_students_fault() {
    let file = |name, id, file: &str| format!("{}/{file}", moodle(name, id));
    let mut files = vec![
        (file("Damaged", 1, "sum"), WRONG),
        (file("Escapes", 2, "../../planted"), RIGHT),
        (file("Fine", 3, "sum"), RIGHT),
        (file("Long", 4, &"x".repeat(300)), RIGHT),
        ("../planted".into(), RIGHT),
    ];
    files.extend((0..10_001).map(|number| (file("Many", 5, &number.to_string()), "")));
    let mut bytes = zip(&files);
    let first_data = 30 + files[0].0.len();
    bytes[first_data + 4] ^= 0xFF;
    let class = Workspace::with_sum();
    class
        .write("subs", bytes)
        .class(&[])
        .warns("../planted is left out");
    let expected = [
        "Damaged: bad-submission",
        "Escapes: bad-submission",
        "Fine: passed",
        "Long: bad-submission",
        "Many: bad-submission",
    ];
    assert_eq!(class.outcomes(), expected);
    assert!(
        class
            .read("out/feedback/Many_5.txt")
            .contains("10000 archivos")
    );
}

#[test]
fn namesakes_are_told_apart() {
    let class = Workspace::with_sum();
    class
        .write(format!("subs/{}/sum", moodle("Ana", 1)), RIGHT)
        .write(format!("subs/{}/sum", moodle("Ana", 2)), WRONG)
        .write("subs/luis/sum", RIGHT)
        .write("subs/luis.sh", WRONG)
        .class(&[]);
    let expected = [
        "Ana (1): passed",
        "Ana (2): wrong-answer",
        "luis: passed",
        "luis.sh: wrong-answer",
    ];
    assert_eq!(class.outcomes(), expected);
    assert_eq!(class.names("out/feedback").len(), 4);
}

#[test]
fn any_name_gets_a_row_and_files_of_its_own_and_stays_text() {
    let long = "ñ".repeat(120);
    let names: [&[u8]; 14] = [
        b"=1+1",
        b" @SUM(A1)",
        b"-rf",
        b"+34",
        b"a;=1,\"b\"",
        b"<script>alert(1)<\\script>",
        b"two\nlines\x1B[2J",
        b"Mu\xF1oz",
        "Muñoz".as_bytes(),
        "Mun\u{303}oz".as_bytes(),
        b"eva",
        b"EVA",
        &[long.as_bytes(), b"a"].concat(),
        &[long.as_bytes(), b"b"].concat(),
    ];
    let class = Workspace::with_sum();
    for name in names {
        class.write(
            class.path("subs").join(OsStr::from_bytes(name)).join("sum"),
            RIGHT,
        );
    }
    class.class(&[]);
    let shown = Vec::from_iter(class.grades().into_iter().map(|row| row[0].clone()));
    assert_eq!(shown.len(), names.len());
    for name in [
        "'=1+1",
        "' @SUM(A1)",
        "'-rf",
        "'+34",
        "a;=1,\"b\"",
        "two⏎lines␛[2J",
        "Muñoz",
    ] {
        assert!(shown.contains(&name.into()), "no {name} in {shown:?}");
    }
    // The one script is the page's own.
    assert_eq!(class.read("out/index.html").matches("<script").count(), 1);
    for folder in ["out/feedback", "out/results"] {
        let files: HashSet<_> = class
            .names(folder)
            .iter()
            .map(|name| name.to_lowercase())
            .collect();
        assert_eq!(files.len(), names.len());
        assert!(
            files
                .iter()
                .all(|name| name.len() < 140 && !name.starts_with(['-', '.', ' ']))
        );
    }
    class.class(&[]).graded(0);
}

#[test]
fn the_teachers_own_files_among_the_submissions_are_no_students() {
    let class = Workspace::with_sum();
    class.write("ana/sum", RIGHT);
    for graded in [1, 0] {
        class.run(&["ex", ".", "--out", "out"]).ok().graded(graded);
        assert_eq!(class.outcomes(), ["ana: passed"]);
    }
    let sheet = "Identifier,Grade,Maximum Grade\nParticipant 1,,10\n";
    class.write("mine/sheet.csv", sheet);
    let ran = class.run(&["ex", ".", "--out=out", "--worksheet=mine/sheet.csv"]);
    ran.ok().warns("./mine is not graded, since it holds");
    assert_eq!(class.outcomes(), ["ana: passed"]);
}

#[test]
fn a_request_that_cannot_work_is_refused() {
    let class = Workspace::with_sum();
    class
        .write("subs/ana/sum", RIGHT)
        .write("empty/.DS_Store", "")
        .write("notes.txt", "hola")
        .write("old/results/ana/sum", RIGHT);
    for (args, cause) in [
        (
            "ex missing --out out",
            "cannot read the submissions in missing",
        ),
        ("ex empty --out out", "empty holds no submissions"),
        ("ex notes.txt --out out", "no folder, nor a usable zip"),
        ("ex subs --out subs", "would write over subs"),
        ("ex old/results --out old", "would write over old/results"),
        ("ex subs --out notes.txt", "cannot make notes.txt"),
        ("empty subs --out out", "it has no cases"),
        ("ex subs --out out --shard 0/2", "K from 1 to N"),
        ("ex subs --out out --shard 3/2", "K from 1 to N"),
        ("ex subs --out out --shard 2", "K from 1 to N"),
    ] {
        class.run(&Vec::from_iter(args.split(' '))).fails(cause);
    }
    class
        .write("ex/subs/eva/mine.in", "")
        .write("ex/subs/eva/mine.out", "");
    class
        .run(&["ex", "ex/subs", "--out", "out"])
        .fails("would count as a case");
    assert!(class.files("out").is_empty());
}
