//! `adjustments.csv`, from the file to every report.

use crate::class::classroom::{NO_NEGATIVES, RIGHT, SUBTRACTS, moodle};
use crate::support::workspace::Workspace;

const FILE: &str = "out/adjustments.csv";
const ARGS: [&str; 4] = ["ex", "subs", "--out", "out"];

/// Ana gets 100, and the other two 50 for one mistake.
fn three() -> Workspace {
    let class = Workspace::new();
    class
        .with_signs("ex")
        .write("subs/Ana", RIGHT)
        .write("subs/Bea Peña", NO_NEGATIVES)
        .write("subs/Cai", NO_NEGATIVES);
    class
}

#[test]
fn an_adjustment_reaches_every_report_but_the_results() {
    let class = Workspace::new();
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 7,Bea Gil,,10.00,\n";
    let file = "student,score,comment\nBea Gil,+20,\"=Casi <b>bien</b>\n\x1B[2JSigue\"\n";
    class
        .with_signs("ex")
        .write(format!("subs/{}/suma", moodle("Bea Gil", 7)), NO_NEGATIVES)
        .write("moodle.csv", sheet)
        .write(FILE, file);
    class
        .class(&["--worksheet", "moodle.csv"])
        .says("adjustments.csv applies to 1 student");
    assert_eq!(class.scores(), "70");
    let feedback = class.read("out/feedback/Bea Gil_7.txt");
    let note = "\n\nTu docente ajustó la nota. La corrección automática daba 50.\n\
                Comentario de tu docente:\n  │ =Casi <b>bien</b>\n  │ ␛[2JSigue\n\n✗ negativos";
    assert!(
        feedback.contains("Nota: 70 de 100.\n") && feedback.contains(note),
        "{feedback}"
    );
    let (filled, page) = (
        class.read("out/worksheet.csv"),
        class.read("out/index.html"),
    );
    assert!(filled.contains(",7.00,10.00,") && filled.contains("=Casi &lt;b&gt;bien"));
    assert!(page.contains("+20 · =Casi &lt;b&gt;bien") && page.contains("<td>70<abbr"));
    assert!(!page.contains("<form"));
    assert!(
        class
            .read("out/results/Bea Gil_7.json")
            .contains("\"score\": 50.0,")
    );
    assert_eq!(class.read(FILE), file);
}

#[test]
fn it_is_read_as_a_spreadsheet_saves_it() {
    let class = three();
    let text = "Notas;\r\n Comentario;NOTA;Estudiante;\r\n;;;\r\n\"a;b, student, c\";72,5;bea  peña;\r\n;'+60;Cai;\r\n;−5;Ana\r\n;-5;Ana";
    let legacy = encoding_rs::WINDOWS_1252
        .encode(&text.replace('−', "–"))
        .0
        .to_vec();
    let wide = format!("\u{FEFF}{}", text.replace(';', "\t"));
    let wide = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), legacy, wide] {
        class.write(FILE, bytes).class(&[]);
        assert_eq!(class.scores(), "90 72.5 100");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_before_anyone_is_graded() {
    let class = three();
    for (rows, cause) in [
        (
            "Ana,,1\nBea Pina,,70",
            "line 3: no student is called \"Bea Pina\"; write the name as in grades.csv, such as \"Bea Peña\"",
        ),
        (",,70", "line 2: it names no student"),
        ("Ana,otro,70", "line 2: no exercise is called \"otro\""),
        ("Ana,,7/10", "line 2: the score \"7/10\" is neither"),
        ("Ana,,700", "line 2: the score \"700\" is more than 100"),
        ("Ana,,7,5", "line 2: it has 4 cells, and the header has 3"),
    ] {
        class.write(FILE, format!("student,exercise,score\n{rows}\n"));
        class.run(&ARGS).warns(FILE).fails(cause);
    }
    class
        .write(FILE, "Ana,70\n")
        .run(&ARGS)
        .fails("it has no header");
    assert_eq!(class.names("out"), ["adjustments.csv"]);
    let misspelt = "student,scor,comment\nAna,70,Bien\n";
    class
        .write(FILE, misspelt)
        .class(&[])
        .warns("these columns are not read: [\"scor\"]");
}

#[test]
fn a_mark_on_work_that_has_changed_still_counts_and_asks_for_another_look() {
    let class = three();
    class.class(&[]);
    // The row is typed from the last reports, and the new delivery comes before the next run.
    class
        .write(FILE, "student,score\nBea Peña,70\nCai,+5\n")
        .write("subs/Bea Peña", RIGHT);
    for _ in 0..2 {
        let ran = class
            .class(&[])
            .warns("line 2: Bea Peña: The delivery has changed");
        assert!(!ran.stderr.contains("Cai"));
        assert_eq!(class.scores(), "100 70 55");
    }
    assert!(class.read("out/index.html").contains("La entrega cambió"));
    class.write(FILE, "student,score\nBea Peña,95\nCai,+5\n");
    assert_eq!(class.class(&[]).stderr, "");
    class
        .write("ex/positivos/b.in", "1 1\n")
        .write("ex/positivos/b.out", "3\n");
    class
        .class(&[])
        .warns("line 3: Cai: The automatic score is no longer 50");
    class
        .write(FILE, "student,score\nAna,10\n")
        .class(&[])
        .warns("To add points, write '+10");
}

#[test]
fn a_mistakes_mark_goes_to_a_late_delivery_and_outlives_a_change_of_the_cases() {
    let class = three();
    class.write(
        FILE,
        "student,score,comment,mistake\nCai,80,El signo,x\nCai,-1,,\n",
    );
    class.write("subs/Dan", SUBTRACTS).class(&[]);
    assert_eq!(class.scores(), "100 80 79 50");
    class.write("subs/Eva", NO_NEGATIVES).class(&[]).graded(1);
    assert!(class.read("out/feedback/Eva.txt").contains("El signo"));
    class
        .write("ex/otros/a.in", "-9 1\n")
        .write("ex/otros/a.out", "-8\n");
    class
        .class(&[])
        .warns("The automatic score is no longer 50");
    assert_eq!(class.scores(), "100 80 79 33.33 80");
    // Eva mends it, and then so does the one whose row it is.
    class.write("subs/Eva", RIGHT).class(&[]);
    assert_eq!(class.scores(), "100 80 79 33.33 100");
    class
        .write("subs/Cai", RIGHT)
        .class(&[])
        .warns("The mistake that was marked is gone");
    assert_eq!(class.grades()[2][2], "99");
}

#[test]
fn in_a_sheet_a_row_is_on_one_exercise_or_on_the_whole_and_may_name_the_file() {
    let class = Workspace::new();
    class
        .with_signs("ex/ej1")
        .with_signs("ex/ej2")
        .write("subs/ana/ej1.sh", NO_NEGATIVES)
        .write("subs/ana/ej2.sh", SUBTRACTS)
        .write("subs/ana/otros/Final.sh", RIGHT);
    class.class(&[]);
    let header = "student,exercise,score,comment,file";
    class.write(
        FILE,
        format!("{header}\nana,ej1,80\nana,EJ2,,,final.sh\nana,,-10,Tarde\n"),
    );
    class.class(&[]).graded(1);
    assert_eq!(class.grades(), [["ana", "80", "80", "100"]]);
    let feedback = class.read("out/feedback/ana.txt");
    assert!(
        feedback.starts_with("Nota: 80 de 100.\n  ej1: 80 ("),
        "{feedback}"
    );
    assert!(feedback.contains("daba 90.\nComentario de tu docente:\n  │ Tarde\n"));
    class.class(&["--shard", "1/2"]).graded(0);
    class.write(FILE, format!("{header}\nana,ej2,,,fin.sh\n"));
    class
        .run(&ARGS)
        .fails("line 2: ana (ej2): The delivery has no one file called “fin.sh”");
    class.write(FILE, format!("{header}\nana,,,,final.sh\n"));
    class
        .run(&ARGS)
        .fails("line 2: a file or a mistake is of one exercise");
}

#[test]
fn with_one_exercise_a_row_may_choose_between_programs() {
    let class = three();
    class
        .write("subs/Dan/a.sh", RIGHT)
        .write("subs/Dan/b.sh", SUBTRACTS);
    for (file, score) in [("a.sh", "100"), ("b.sh", "50")] {
        class
            .write(FILE, format!("student,file\nDan,{file}\n"))
            .class(&[]);
        assert_eq!(class.grades()[3][2], score);
    }
}

#[test]
fn a_new_score_stands_in_where_the_machine_could_give_none_and_a_change_does_not() {
    let class = three();
    std::os::unix::fs::symlink("nowhere", class.path("subs/Dan")).unwrap();
    class.write(FILE, "student,score\nDan,60\n").class(&[]);
    assert_eq!(class.grades()[3], ["Dan", "", "60", "", "", ""]);
    assert_eq!(class.read("out/feedback/Dan.txt"), "Nota: 60 de 100.\n");
    class
        .write(FILE, "student,score\nDan,+60\n")
        .run(&ARGS)
        .fails("no grade for 1 student");
    assert!(!class.path("out/feedback/Dan.txt").exists());
}
