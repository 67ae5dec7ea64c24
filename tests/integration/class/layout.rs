//! Which entries are the students, in a zip and in its unzipped folder alike.

use crate::class::classroom::{RIGHT, RIGHT_IN_C, Ran, WRONG, moodle};
use crate::support::workspace::{Workspace, zip};

/// Grades these files both zipped and unzipped, and holds the two to the same reports and warnings.
#[track_caller]
pub fn students(files: &[(impl AsRef<str>, impl AsRef<[u8]>)], expected: &[&str]) -> Ran {
    let class = Workspace::with_sum();
    class.write("subs.zip", zip(files));
    for (name, bytes) in files {
        class.write(format!("subs/{}", name.as_ref()), bytes);
    }
    let zipped = class.run(&["ex", "subs.zip", "--out", "out"]).ok();
    assert_eq!(class.outcomes(), expected, "{}", zipped.stderr);
    let reports = class.files("out");
    let unzipped = class.class(&[]).graded(0);
    assert_eq!(class.files("out"), reports);
    assert_eq!(unzipped.stderr, zipped.stderr);
    unzipped
}

const PAIR: [&str; 2] = ["ana: passed", "luis: wrong-answer"];

fn download(wrapper: &str) -> Vec<(String, Vec<u8>)> {
    let file = |name, id, text: &str| (format!("{wrapper}{}/sum", moodle(name, id)), text.into());
    vec![file("ana", 1, RIGHT), file("luis", 2, WRONG)]
}

#[test]
#[ignore = "slow"]
fn what_only_wraps_the_class_is_looked_into() {
    students(&[("a/b/ana/sum", RIGHT), ("a/b/luis/sum", WRONG)], &PAIR)
        .warns("b is taken for the class");
    let loose = [("todo/ana.c", RIGHT_IN_C), ("todo/luis.py", "print(1)")];
    students(&loose, &PAIR);
    students(&download("a/b/"), &PAIR);
    students(
        &[("clase.zip", zip(&[("ana", RIGHT), ("luis", WRONG)]))],
        &PAIR,
    );
    students(&[("moodle.zip", zip(&download("")[..1]))], &PAIR[..1]);
    let with_a_sheet = [("a/moodle.zip", zip(&download(""))), ("notas.csv", vec![])];
    students(&with_a_sheet, &PAIR).warns("not graded:\n  | notas.csv");
}

#[test]
#[ignore = "slow"]
fn a_lone_folder_with_one_program_is_one_student() {
    let main = "#include \"calc.h\"\nint main(void) { show(); }\n";
    let calc = "#include <stdio.h>\nvoid show(void) { puts(\"7\"); }\n";
    let header = "void show(void);\n";
    for files in [
        &[
            ("ana/main.c", main),
            ("ana/calc.c", calc),
            ("ana/calc.h", header),
        ][..],
        &[
            ("ana/suma.c", main),
            ("ana/calc.c", calc),
            ("ana/calc.h", header),
        ],
        &[("ana/src/suma.c", RIGHT_IN_C), ("ana/datos/uno.txt", "3 4")],
        &[("ana/suma.c", RIGHT_IN_C), ("ana/a.out", "\x7FELF")],
        &[("ana/suma.py", "import calc"), ("ana/calc.py", "print(7)")],
    ] {
        students(files, &PAIR[..1]).warns("ana is taken for one student's work");
    }
    students(&[("ana/tarea/sum", RIGHT)], &PAIR[..1]);
    students(&[("ana.zip", zip(&[("sum", RIGHT)]))], &PAIR[..1]);
}

#[test]
fn a_document_beside_a_students_program_is_listed_as_no_student() {
    let files = [
        ("ana.c", RIGHT_IN_C),
        ("Ana.PDF", "%PDF"),
        ("luis/sum", WRONG),
        ("luis.docx", ""),
        ("zoe.pdf", "%PDF"),
    ];
    students(&files, &[PAIR[0], PAIR[1], "zoe: bad-submission"]).warns(
        "no student, and not graded:\n  | Ana.PDF (it is no program)\n  | luis.docx (it is no",
    );
}

#[test]
fn earlier_reports_and_a_copy_of_the_download_are_listed_as_no_students() {
    let earlier = Workspace::with_sum();
    earlier.write("subs/eva", RIGHT).class(&[]);
    let mut files = download("");
    for (name, bytes) in earlier.files("out") {
        files.push((format!("notas/{}", name.display()), bytes));
    }
    files.push(("moodle.zip".into(), zip(&download(""))));
    files.push(("hoja.csv".into(), vec![]));
    students(&files, &PAIR)
        .warns("| hoja.csv (it is no program)")
        .warns("| moodle.zip (it holds a class of its own)")
        .warns("| notas (it holds the reports of a run)");
}

#[test]
fn two_downloads_are_no_class_and_earlier_results_stay() {
    let class = Workspace::with_sum();
    class.write("subs/uno.zip", zip(&download(""))).class(&[]);
    let before = class.files("out");
    class.write("subs/dos.zip", zip(&download("")));
    let ran = class.run(&["ex", "subs", "--out", "out"]);
    ran.warns("dos.zip (it holds a class of its own)")
        .fails("holds no submissions");
    assert_eq!(class.files("out"), before);
}

#[test]
#[ignore = "slow"]
fn what_tools_leave_in_a_submission_costs_nothing_in_a_zip_either() {
    let tools = (0..10_001).map(|number| (format!("ana/.venv/{number}"), ""));
    let programs = [("ana/sum".into(), RIGHT), ("luis".into(), WRONG)];
    students(&Vec::from_iter(tools.chain(programs)), &PAIR);
}
