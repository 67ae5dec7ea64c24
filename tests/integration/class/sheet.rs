//! Several exercises in one delivery.

use crate::class::classroom::{Ran, moodle, rows};
use crate::support::workspace::{Workspace, zip};

/// A program for exercise `n`, whose golden is `n`.
pub fn printing(n: usize) -> String {
    format!("#!/bin/sh\necho {n}\n")
}

/// The exercises `ej1` and on, each with the files that the manual's glob finds.
pub fn sheet(exercises: usize) -> Workspace {
    let class = Workspace::new();
    for n in 1..=exercises {
        class
            .write(
                format!("ej{n}/exercise.toml"),
                format!("match = ['ej*{n}.*', 'ej{n}']\n"),
            )
            .write(format!("ej{n}/a.in"), "")
            .write(format!("ej{n}/a.out"), format!("{n}\n"));
    }
    class
}

fn grade(class: &Workspace, args: &[&str]) -> Ran {
    class.run(&[&["ej1", "ej2", "subs", "--out", "out"], args].concat())
}

#[test]
fn there_is_one_of_each_report_and_a_column_for_each_exercise() {
    let (class, ana, luis) = (sheet(2), moodle("Ana", 1), moodle("Luis", 2));
    let own = zip(&[
        ("tp/EJERCICIO 1.SH", printing(1)),
        ("tp/ej2/x", printing(2)),
    ]);
    class
        .write(format!("subs/{ana}/tp.zip"), own)
        .write(format!("subs/{luis}/ej1.sh"), printing(1))
        .write(format!("subs/{luis}/ej2.sh"), printing(3))
        .write("ej2/exercise.toml", "weight = 3")
        .write(
            "sheet.csv",
            "Identifier,Grade,Maximum Grade,Feedback comments\nParticipant 2,,10,\n",
        );
    let ran = grade(&class, &["--worksheet=sheet.csv", "--lang=en"]).ok();
    insta::assert_snapshot!(ran.stdout, @r"
    2 students, 2 exercises: 4 graded, 0 unchanged
    ej1: mean 100, 2 passed
    ej2: mean 50, 1 passed, 1 wrong-answer
    See out/index.html, out/grades.csv, out/feedback, out/worksheet.csv
    ");
    let grades = "\u{FEFF}student,score,ej1,ej2\r\nAna,100,100,100\r\nLuis,25,100,0\r\n";
    assert_eq!(class.read("out/grades.csv"), grades);
    assert_eq!(class.names("out/feedback"), ["Ana_1.txt", "Luis_2.txt"]);
    assert_eq!(class.names("out/results")[3], "ej2/Luis_2.json");
    let feedback = class.read("out/feedback/Luis_2.txt");
    let scores = "Score: 25 out of 100.\n  ej1: 100 (all correct), weight 1\n  ej2: 0 (wrong answer), weight 3\n";
    assert!(feedback.starts_with(scores), "{feedback}");
    let alone = class.feedback(&["ej2", &format!("subs/{luis}/ej2.sh"), "--lang=en"]);
    assert!(feedback.ends_with(&alone), "{feedback}");
    let row = &rows(&class.read("out/worksheet.csv"), b',')[1];
    assert!(
        row[1] == "2.50" && row[3].starts_with("<pre>Score: 25"),
        "{row:?}"
    );
}

#[test]
fn a_missing_or_doubtful_file_is_said_to_the_student_and_the_teacher() {
    let class = sheet(2);
    class
        .write("ej2/exercise.toml", "match = ['ej*2.*', '*2y1.sh']")
        .write("ej1/exercise.toml", "match = ['ej*1.*', 'e*2y1.s*']")
        .write("subs/ana/ej1.sh", printing(1))
        .write("subs/ana/dos.sh", printing(7))
        .write("subs/bea/ej1.sh", printing(1))
        .write("subs/bea/ej_1.sh", printing(0))
        .write("subs/bea/ej2.sh", printing(2))
        .write("subs/bea/ej2 (1).sh", printing(2))
        .write("subs/cai/ej2y1.sh", printing(2));
    for graded in [6, 0] {
        grade(&class, &[])
            .ok()
            .graded(graded)
            .warns("ej2: no file for 1 student: ana (has dos.sh)")
            .warns(
                "ej1: the file is in doubt for 2 students: bea (ej1.sh, ej_1.sh); cai (ej2y1.sh is",
            )
            .warns("ej2: the file is in doubt for 1 student: cai");
    }
    assert_eq!(class.grades()[0], ["ana", "50", "100", "0"]);
    for (student, words) in [
        ("ana", "ej2: 0 (falta el archivo)"),
        ("ana", "un archivo llamado ej2."),
        ("ana", "a ningún ejercicio: dos.sh"),
        ("bea", "también tiene: ej_1.sh"),
        ("cai", "ej2y1.sh podría ser de más de un ejercicio"),
    ] {
        let feedback = class.read(format!("out/feedback/{student}.txt"));
        assert!(feedback.contains(words), "{feedback}");
    }
}

#[test]
#[ignore = "slow"]
fn an_exercise_gets_the_files_that_its_own_use_and_no_others() {
    let class = sheet(2);
    let main = |n| {
        format!(
            "#include <stdio.h>\n#include \"Util.h\"\nint main(void) {{ printf(\"%d\\n\", same({n})); }}"
        )
    };
    class
        .write("subs/ana/ej1.c", main(1))
        .write("subs/ana/ej2.c", main(2) + "// como en ej1.c")
        .write("subs/ana/util.h", "int same(int n);")
        .write(
            "subs/ana/cuerpo.c",
            "#include \"util.h\"\nint same(int n) { return n; }",
        )
        .write("subs/ana/apuntes.c", "esto no compila")
        .write(
            "subs/bea/ej1.py",
            "import util\nN = util.N\nif __name__ == '__main__': print(N)",
        )
        .write("subs/bea/ej2.py", "from ej1 import N\nprint(N + 1)")
        .write("subs/bea/util.py", "N = 1")
        .write("subs/bea/prueba.py", "print(0)");
    grade(&class, &[])
        .ok()
        .warns("matched to no exercise: bea (prueba.py)\n");
    assert_eq!(class.outcomes(), ["ana: 100", "bea: 100"]);
    class.write("subs/bea/prueba.py", "print(9)");
    grade(&class, &[]).graded(0);
    class.write("subs/bea/ej2.py", "print(2)");
    grade(&class, &[]).says("Graded 1 (ej2) because the submission");
    class.write("subs/bea/util.py", "N = 0");
    grade(&class, &[]).says("Graded 1 (ej1) because the submission");
}

#[test]
fn a_student_who_is_gone_leaves_no_trace_and_an_added_exercise_costs_only_itself() {
    let class = sheet(3);
    for (student, n) in [("ana", 1), ("ana", 2), ("ana", 3), ("luis", 1)] {
        class.write(format!("subs/{student}/ej{n}.sh"), printing(n));
    }
    grade(&class, &[]).ok().graded(4);
    std::fs::remove_dir_all(class.path("subs/luis")).unwrap();
    class.write("subs/eva.zip", "broken");
    let all = ["ej1", "ej2", "ej3", "subs", "--out", "out"];
    class.run(&all).ok().says("4 graded, 2 unchanged");
    assert_eq!(class.outcomes(), ["ana: 100", "eva: 0"]);
    assert!(!class.names("out").iter().any(|name| name.contains("luis")));
}

#[test]
fn the_machines_fault_in_one_exercise_leaves_the_score_empty_and_keeps_the_others() {
    let class = sheet(2);
    class
        .write(
            "ej2/exercise.toml",
            "build = ['no-such-compiler']\nrun = ['./a']",
        )
        .write("subs/ana/ej1.sh", printing(1))
        .write("subs/ana/ej2.c", "int main(void) {}");
    grade(&class, &[]).fails("ana (ej2): cannot find no-such-compiler");
    assert_eq!(class.grades(), [["ana", "", "100", ""]]);
    assert_eq!(
        class.names("out"),
        [
            ".cotejo.history",
            ".cotejo.manifest",
            "grades.csv",
            "index.html",
            "results/ej1/ana.json"
        ]
    );
}

#[test]
fn each_exercise_gets_its_own_advice() {
    let class = sheet(2);
    class
        .write("subs/ana/ej1.sh", printing(1))
        .write("subs/ana/ej2.sh", "#!/bin/sh\necho '2 '");
    let said = grade(&class, &[]).says("1 student, 2 exercises").stdout;
    let (first, second) = said.split_once("ej2: mean").unwrap();
    assert!(!first.contains("would raise"), "{said}");
    assert!(
        second.contains("1 student (1 would reach 100) with compare"),
        "{said}"
    );
}

#[test]
fn match_also_picks_the_file_of_a_single_exercise() {
    let class = sheet(2);
    class
        .write("subs/ana_1_7_ej1-1.sh", printing(1))
        .write("subs/ana_1_8_ej2-1.sh", printing(2))
        .write("subs/luis_2_9_ej2.sh", printing(2));
    class.run(&["ej1", "subs", "--out", "out"]).ok();
    assert_eq!(class.outcomes()[1], "luis: bad-submission");
    grade(&class, &[]).ok();
    assert_eq!(class.outcomes(), ["ana: 100", "luis: 50"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_cannot_read_another_exercises_goldens() {
    let class = sheet(2);
    class.open_up();
    let golden = class.path("ej2/a.out");
    let copier = format!("#!/bin/sh\ncat {} >/dev/null && echo 1", golden.display());
    class.write("subs/ana/ej1.sh", copier);
    for (flag, score) in [("--no-confine", "100"), ("--require-confinement", "0")] {
        grade(&class, &[flag]).ok();
        assert_eq!(class.grades()[0][2], score);
    }
}

#[test]
fn a_sheet_that_makes_no_sense_is_refused() {
    let class = sheet(2);
    class.write("subs/ana/ej1.sh", printing(1));
    class
        .run(&["ej1", "./ej1", "subs", "--out", "out"])
        .fails("two exercises are called ej1");
    class.write("ej1/exercise.toml", "weight = 0");
    for (settings, cause) in [
        ("weight = 0", "every exercise has weight 0"),
        ("weight = -1", "weight must be from 0"),
        ("weight = nan", "weight must be from 0"),
        ("match = []", "match is empty"),
        ("match = ['ej[2']", "exercise.toml: match \"ej[2\""),
    ] {
        class.write("ej2/exercise.toml", settings);
        grade(&class, &[]).fails(cause);
    }
    class.write("out/grades.csv", "\u{FEFF}student,score,mine\r\n");
    grade(&class, &[]).fails("would write over out/grades.csv");
}

#[test]
fn options_may_come_between_the_exercises_and_the_submissions() {
    let class = sheet(2);
    class.write("subs/ana/ej1.sh", printing(1));
    class.run(&["ej1", "--out", "out", "subs"]).ok().graded(1);
    let apart = ["ej1", "--strict", "ej2", "--out", "out", "subs"];
    class.run(&apart).ok().graded(2);
    class
        .run(&["subs", "--out", "out"])
        .fails("give an exercise, and then the submissions");
}

#[test]
fn an_archive_is_known_by_its_name_and_a_damaged_one_costs_only_its_exercise() {
    let (class, own) = (sheet(2), zip(&[("main", printing(1))]));
    class
        .write("subs/ana/ej1.zip", &own)
        .write("subs/luis/ej1.zip", &own)
        .write("subs/luis/ej2.zip", &own[..20]);
    grade(&class, &[]).ok();
    assert!(
        class
            .read("out/grades.csv")
            .ends_with("ana,50,100,0\r\nluis,50,100,0\r\n")
    );
}

#[test]
fn a_source_that_the_exercises_share_tells_none_of_them() {
    let class = sheet(2);
    for n in [1, 2] {
        class.write(format!("ej{n}/exercise.toml"), "source = 'main.py'");
        class.write(format!("subs/ana/ej{n}/main.py"), format!("print({n})"));
    }
    grade(class.write("subs/luis/x", ""), &[]).ok();
    assert!(class.read("out/grades.csv").contains("ana,100,100,100"));
}
