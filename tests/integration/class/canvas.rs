//! Canvas's "Download submissions".

use crate::class::classroom::{RIGHT, WRONG};
use crate::class::layout::students;
use crate::support::workspace::{Workspace, zip};

#[test]
#[ignore = "slow"]
fn all_of_a_students_files_are_one_submission_zipped_or_not() {
    let zipped = zip(&[("tp/sum", RIGHT)]);
    let files: [(&str, &[u8]); 8] = [
        ("ruizana_11_901_sum.py", b"import calc\nprint(calc.N)"),
        ("ruizana_11_902_calc.py", b"N = 7"),
        ("ruizana_11_903_informe.pdf", b"%PDF"),
        ("ruizana_LATE_12_904_sum", WRONG.as_bytes()),
        ("peñaluis_13_905_ruizana_11_1_tp.zip", &zipped),
        ("soloeva_14_text.html", b"<p>7</p>"),
        ("anon_Xk3p9_906_sum", RIGHT.as_bytes()),
        ("notas.csv", b""),
    ];
    for place in ["subs", "subs/submissions.zip", "subs/", "subs/submissions/"] {
        let class = Workspace::with_sum();
        if place.ends_with('/') {
            for (name, bytes) in files {
                class.write(format!("{place}{name}"), bytes);
            }
        } else {
            class.write(place, zip(&files));
        }
        class.class(&[]).warns("notas.csv (it is no program)");
        let expected = [
            "anon (Xk3p9): passed",
            "peñaluis: passed",
            "ruizana (11): passed",
            "ruizana (12): wrong-answer",
            "soloeva: bad-submission",
        ];
        assert_eq!(class.outcomes(), expected, "{place}");
        assert!(class.read("out/feedback/ruizana_11.txt").contains("sum.py"));
        let page = class.read("out/index.html");
        assert!(page.contains("ruizana (12)</a> <small class=\"late\">"));
    }
}

#[test]
fn names_that_only_look_like_canvass_stay_a_student_each() {
    for names in [
        &["tp_1_40123_ana", "tp_1_40456_luis"][..],
        &["ana_1_2_suma", "eva", "luis"],
    ] {
        let class = Workspace::with_sum();
        for name in names {
            class.write(format!("subs/{name}"), RIGHT);
        }
        class.class(&[]);
        let expected = Vec::from_iter(names.iter().map(|name| format!("{name}: passed")));
        assert_eq!(class.outcomes(), expected);
    }
}

#[test]
fn files_that_came_late_join_those_that_came_in_time() {
    let class = Workspace::with_sum();
    class
        .write("subs/ana_1_7_calc.py", "N = 7")
        .write("subs/luis_2_8_sum", RIGHT);
    class
        .write("subs/ana_LATE_1_9_sum.py", "import calc\nprint(calc.N)")
        .class(&[])
        .ok();
    assert_eq!(class.outcomes(), ["ana: passed", "luis: passed"]);
}

const MAIN_IN_C: &str =
    "#include <stdio.h>\n#include \"util.h\"\nint main(void) { printf(\"%d\\n\", N); }";
const MAIN_IN_PYTHON: &str = "import util\nprint(util.N)";

#[test]
fn a_second_upload_passes_under_the_names_that_canvas_gave_its_files() {
    let uuid = "0f8fad5b-d9cb-469f-a165-70867728950e";
    let files = [
        ("ana_11_901_main-1.py", MAIN_IN_PYTHON),
        ("ana_11_902_util-1.py", "N = 7"),
        ("bea_12_903_main-1.c", MAIN_IN_C),
        ("bea_12_904_util-1.h", "#define N 7"),
        ("cai_13_905_ex-2.py", "print(7)"),
        ("cai_13_906_prueba-1.py", "print(0)"),
        ("dan_14_907_suma.py", MAIN_IN_PYTHON),
        (&format!("dan_14_908_util (1)-{uuid}.py"), "N = 7"),
    ];
    students(
        &files,
        &["ana: passed", "bea: passed", "cai: passed", "dan: passed"],
    );
}

#[test]
fn a_second_upload_passes_among_several_exercises_and_by_itself() {
    let class = Workspace::with_sum();
    class
        .copy(class.path("ex"), "otro")
        .write("subs/ana_11_901_ex-1.py", MAIN_IN_PYTHON)
        .write("subs/ana_11_902_util-1.py", "N = 7")
        .write("subs/ana_11_903_otro-1.c", MAIN_IN_C)
        .write("subs/ana_11_904_util-2.h", "#define N 7")
        .write("subs/bea_12_905_ex.py", "print(7)");
    class.run(&["ex", "otro", "subs", "--out=out"]).ok();
    assert_eq!(class.outcomes(), ["ana: 100", "bea: 50"]);

    class
        .write("sub/main-1.c", MAIN_IN_C)
        .write("sub/util-1.h", "#define N 7");
    let checked = class.check(&["ex", "sub"]);
    assert_eq!(checked.is("passed").report["graded"], "main-1.c");
}

#[test]
fn a_name_that_the_student_chose_is_not_taken_for_a_second_upload() {
    let includes_both = MAIN_IN_C.replace(
        "#include \"util.h\"",
        "#include \"util-1.h\"\n#if 0\n#include \"util.h\"\n#endif",
    );
    let files = [
        ("ana_11_901_main.c", MAIN_IN_C),
        ("ana_11_902_util.h", "#define N 7"),
        ("ana_11_903_util-1.h", "#define N 0"),
        ("bea_12_904_main.c", &includes_both),
        ("bea_12_905_util-1.h", "#define N 7"),
        ("cai_13_906_math-1.py", "import math\nprint(math.isqrt(49))"),
    ];
    students(&files, &["ana: passed", "bea: passed", "cai: passed"]);
}

#[test]
fn the_files_of_a_group_whose_name_ends_in_a_number_are_that_groups() {
    let files = [
        ("grupo_1_5011_901_main.py", MAIN_IN_PYTHON),
        ("grupo_1_5011_902_util.py", "N = 7"),
        ("grupo_2_5012_903_sum", WRONG),
        ("grupo_3_LATE_5013_904_sum", RIGHT),
        ("grupo_4_5014_text.html", "7"),
        ("grupo_2026_5015_905_main.py", MAIN_IN_PYTHON),
        ("grupo_2026_5015_906_util.py", "N = 7"),
        // These students' own file names start with a number.
        ("ana_16_907_01_sum", RIGHT),
        ("bea_5017_908_40123456_sum", RIGHT),
        ("cai_18_909_2026_main.py", "print(7)"),
        ("cai_18_910_2026_informe.pdf", ""),
    ];
    let rows = [
        "ana: passed",
        "bea: passed",
        "cai: passed",
        "grupo_1: passed",
        "grupo_2: wrong-answer",
        "grupo_2026: passed",
        "grupo_3: passed",
        "grupo_4: bad-submission",
    ];
    students(&files, &rows);
}

#[test]
fn the_files_that_wsl_adds_to_a_download_are_no_students() {
    for names in [["ana", "luis"], ["ana_11_901_sum", "luis_12_902_sum"]] {
        for stream in [":Zone.Identifier", "\u{F03A}Zone.Identifier"] {
            let mut files = Vec::new();
            for name in names {
                files.push((name.to_owned(), RIGHT));
                files.push((format!("{name}{stream}"), "[ZoneTransfer]\r\nZoneId=3\r\n"));
            }
            assert_eq!(
                students(&files, &["ana: passed", "luis: passed"]).stderr,
                ""
            );
        }
    }
}

#[test]
fn a_second_upload_gets_the_names_that_the_exercise_asks_for() {
    let seven = "int seven(void) { return 7; }";
    let main =
        "#include <stdio.h>\nint seven(void);\nint main(void) { printf(\"%d\\n\", seven()); }";
    let class = Workspace::with_sum();
    let commands = "build = ['gcc', 'main.c', 'util.c', '-o', 'p']\nrun = ['./p']";
    class
        .write("ex/exercise.toml", commands)
        .write("one/main-1.c", main)
        .write("one/util-1.c", seven);
    class.check(&["ex", "one"]).is("passed");

    class
        .write("ex/exercise.toml", "support = ['main.c']")
        .write("ex/main.c", MAIN_IN_C)
        .write("two/main-1.c", MAIN_IN_C)
        .write("two/util-1.c", seven)
        .write("two/util-1.h", "int seven(void);\n#define N seven()");
    class.check(&["ex", "two"]).is("passed");
}

#[test]
fn a_file_that_looks_like_a_second_upload_hides_no_module_of_pythons() {
    for other in [
        "print('práctica')",
        "import calendar\nprint(calendar.SUNDAY)",
    ] {
        let workspace = Workspace::with_sum();
        workspace
            .write("s/main.py", "import calendar\nprint(calendar.SUNDAY + 1)")
            .write("s/calendar-1.py", other);
        workspace.check(&["ex", "s"]).is("passed");
    }
}
