//! The downloads of course sites that keep each of a student's attempts.

use crate::class::classroom::{RIGHT, WRONG};
use crate::class::layout::students;
use crate::support::workspace::zip;

const VPL: [(&str, &str); 7] = [
    ("Ana Gil 31 a31/2026-03-01-23-59-00/p.py", "print(12)"),
    ("Ana Gil 31 a31/2026-03-02-10-00-00/p.py", "print(7)"),
    ("Ana Gil 31 a31/2026-03-02-10-00-00.ceg/execution.txt", ""),
    ("Luis Paz 32 l32/2026-03-02-10-00-00/ex.py", "print(7)"),
    ("Luis Paz 32 l32/2026-03-02-10-00-01/p.py", "print(12)"),
    ("Errors.txt", ""),
    ("Report.txt", "Number of users: 2"),
];
const VPL_ROWS: [&str; 2] = ["Ana Gil 31 a31: passed", "Luis Paz 32 l32: wrong-answer"];

#[test]
#[ignore = "slow"]
fn vpls_download_gives_a_row_for_each_student_with_the_latest_attempt() {
    students(&VPL, &VPL_ROWS).warns("Report.txt (it is no program)");
    students(&[("tarea.zip", zip(&VPL))], &VPL_ROWS);
    students(&[&VPL[..3], &VPL[5..]].concat(), &VPL_ROWS[..1]);
}

#[test]
fn vpls_zip_beside_its_unzipped_files_is_no_student() {
    let mut files = vec![("tarea.zip", zip(&VPL))];
    files.extend(VPL.map(|(name, text)| (name, text.into())));
    students(&files, &VPL_ROWS).warns("tarea.zip (it holds a class of its own)");
}

#[test]
fn blackboards_download_gives_a_row_for_each_student_with_the_latest_attempt() {
    let files = [
        ("TP_1_agil_attempt_2026-03-01-10-00-00_ex.py", "print(12)"),
        ("TP_1_agil_attempt_2026-03-02-09-00-00.txt", "Name: Ana Gil"),
        ("TP_1_agil_attempt_2026-03-02-09-00-00_calc.py", "N = 7"),
        (
            "TP_1_agil_attempt_2026-03-02-09-00-00_p.py",
            "import calc\nprint(calc.N)",
        ),
        ("TP_1_luis_paz_intento_2026-03-02-09-00-00_sum", WRONG),
    ];
    students(&files, &["agil: passed", "luis_paz: wrong-answer"]);
}

#[test]
fn brightspaces_download_gives_a_row_for_each_student_with_the_latest_attempt() {
    for separator in ["/", " - "] {
        let files = [
            ("31-7 - Ana Gil - Mar 2, 2026 1000 AM", WRONG),
            ("31-7 - Ana Gil - Mar 2, 2026 105 PM", RIGHT),
            ("32-7 - Ana Gil - Apr 1, 2026 900 AM", WRONG),
            ("32-7 - Ana Gil - Mar 30, 2026 900 AM", RIGHT),
        ];
        let mut files = files
            .map(|(start, text)| (format!("{start}{separator}sum"), text))
            .to_vec();
        files.push(("index.html".into(), ""));
        students(
            &files,
            &["Ana Gil (31-7): passed", "Ana Gil (32-7): wrong-answer"],
        );
    }
}

#[test]
fn a_students_own_dated_folders_are_no_attempts() {
    let files = [
        ("ana/2026-03-01/sum", RIGHT),
        ("ana/2026-03-02/notas.txt", ""),
        ("luis/sum", RIGHT),
        ("luis/2026-03-02-10-00-00/notas.txt", ""),
    ];
    students(&files, &["ana: passed", "luis: passed"]);
}
