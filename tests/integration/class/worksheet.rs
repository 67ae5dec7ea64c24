//! Moodle's grading worksheet comes back with only its grades and comments changed.

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::class::classroom::{RIGHT, Ran, moodle, rows};
use crate::support::workspace::Workspace;

/// In each sheet, `{old|new}` is a cell before and after; `…` stands for a comment.
const ENGLISH: &str = "\u{FEFF}Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Last modified (grade)\",\"Feedback comments\"\n\
    \"Participant 11\",\"Ana Ruiz\",\"Submitted for grading\",{|100.00},100.00,-,{|…}\n\
    \"Participant 1\",\"Eva \"\"Evi\"\" Paz\",\"No submission\",7.50,100.00,\"Monday, 2 March 2026\",\"Ask\nher\"\n\
    \"Participant 12\",\"Iñaki Sanz\",\"Submitted for grading\",{3.00|33.33},100.00,-,{\"old, \"\"text\"\"\nhere\"|…}\n";
const SPANISH: &str = "\u{FEFF}Identificador,\"Nombre completo\",Calificación,\"Calificación máxima\",\"Última modificación (calificación)\",\"Comentarios de retroalimentación\"\n\
    Participante11,\"Ana Ruiz\",{|\"10,00\"},\"10,00\",-,{|…}\n\
    Participante12,\"Iñaki Sanz\",{|\"3,33\"},\"10,00\",-,{|…}\n";
const SAVED_AGAIN: &str = "Identificador;Nombre completo;Calificación;Calificación Máxima;Comentarios de retroalimentación;Estado\r\n\
    Participante11;Ana Ruiz;{|10,00};10;{|…};Enviado, a tiempo\r\n\
    Participante12;Iñaki Sanz;{|3,33};10;{|…};Enviado\r\n\
    ;;;;;\r\n";

/// Ana keeps three rules of three, and Iñaki one.
fn class() -> Workspace {
    let class = Workspace::with_sum();
    for name in ["b", "c"] {
        class
            .write(format!("ex/{name}.in"), "1 1\n")
            .write(format!("ex/{name}.out"), "2\n");
    }
    let inaki = "#!/bin/sh\nread a b; [ $a = 3 ] && echo 7 || echo '=1+1\";<b>'\n";
    class
        .write(format!("subs/{}/sum", moodle("Ana Ruiz", 11)), RIGHT)
        .write(format!("subs/{}/sum", moodle("Iñaki Sanz", 12)), inaki);
    class
}

fn fill(class: &Workspace, sheet: impl AsRef<[u8]>) -> Ran {
    class.write("sheet.csv", sheet);
    class.run(&["ex", "subs", "--out", "out", "--worksheet", "sheet.csv"])
}

#[track_caller]
fn check(class: &Workspace, sheet: &str, encode: fn(&str) -> Vec<u8>) -> Ran {
    let change = regex::Regex::new(r"\{([^|]*)\|([^}]*)\}").unwrap();
    let ran = fill(class, encode(&change.replace_all(sheet, "$1"))).ok();
    let filled = std::fs::read(class.path("out/worksheet.csv")).unwrap();
    let encoding = match (Encoding::for_bom(&filled), std::str::from_utf8(&filled)) {
        (Some((encoding, _)), _) => encoding,
        (None, Ok(_)) => encoding_rs::UTF_8,
        (None, Err(_)) => WINDOWS_1252,
    };
    let text = encoding.decode_without_bom_handling(&filled).0;
    assert_eq!(encode(&text), filled, "the encoding changed");
    let comment = regex::Regex::new("\"<pre>[^\"]*</pre>\"").unwrap();
    assert_eq!(
        comment.replace_all(&text, "…"),
        change.replace_all(sheet, "$2")
    );
    ran
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

#[test]
fn as_downloaded_or_saved_again_in_either_language() {
    let class = class();
    for sheet in [ENGLISH, SPANISH, SAVED_AGAIN] {
        let bare = sheet.trim_start_matches('\u{FEFF}');
        check(&class, sheet, utf8);
        check(&class, bare.trim_end(), utf8);
        check(
            &class,
            &bare.replace("\r\n", "\n").replace('\n', "\r"),
            utf8,
        );
        check(&class, bare, |text| WINDOWS_1252.encode(text).0.into());
    }
    check(&class, &format!("sep=;\r\n{SAVED_AGAIN}"), utf8);
    let tabs = format!("\u{FEFF}{SAVED_AGAIN}")
        .replace(';', "\t")
        .replace(",00}", ".00}")
        .replace(",33", ".33");
    check(&class, &tabs, |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    });
}

#[test]
fn quoting_short_rows_and_missing_columns() {
    let class = class();
    let quoted =
        "\"Grade\",\"Identifier\",\"Maximum grade\"\n{\"\"|\"2.50\"},\"Participant 12\",\"7.5\"\n";
    check(&class, quoted, utf8).warns("no column for feedback comments");
    let short = "Identifier,Maximum Grade,Grade,Status,Feedback comments\nParticipant 11,0.999{|,0.99,,…}\n";
    check(&class, short, utf8);
}

#[test]
fn the_comment_is_the_feedback_as_harmless_html() {
    let class = class();
    check(&class, SPANISH, utf8);
    let comment = rows(&class.read("out/worksheet.csv"), b',')
        .remove(2)
        .remove(5);
    let lines = comment
        .strip_prefix("<pre>")
        .unwrap()
        .strip_suffix("</pre>")
        .unwrap();
    let escaped = lines.replace("<br>", "\n");
    assert!(!escaped.contains(['<', '>']));
    let text = [("&lt;", "<"), ("&gt;", ">"), ("&#34;", "\"")]
        .iter()
        .fold(escaped, |text, (reference, plain)| {
            text.replace(reference, plain)
        });
    assert!(text.contains("=1+1\";<b>"));
    assert_eq!(text + "\n", class.read("out/feedback/Iñaki Sanz_12.txt"));
}

#[test]
fn filling_it_twice_changes_nothing_more() {
    let class = class();
    check(&class, ENGLISH, utf8);
    let once = class.read("out/worksheet.csv");
    class.class(&["--worksheet", "out/worksheet.csv"]);
    assert_eq!(class.read("out/worksheet.csv"), once);
    class
        .class(&[])
        .warns("worksheet.csv is from an earlier run");
}

#[test]
fn students_on_one_side_only_are_listed() {
    let class = class();
    class
        .write(format!("subs/{}/sum", moodle("Leo Gil", 111)), RIGHT)
        .write("subs/zoe", RIGHT);
    check(&class, ENGLISH, utf8)
        .warns("no submission, and left as they were:\n  | Eva \"Evi\" Paz (Participant 1)\n")
        .warns("not in the worksheet:\n  | Leo Gil\n  | zoe\n");
}

#[test]
fn two_submissions_for_one_row_fill_nothing() {
    let class = class();
    class.write(format!("subs/{}/sum", moodle("Ana R", 11)), RIGHT);
    let sheet = "Identifier,Grade,Maximum Grade\nParticipant 11,,10\n";
    check(&class, sheet, utf8).warns("more than one submission");
}

#[test]
fn a_groups_grade_goes_to_its_members_and_not_to_whoever_has_its_number() {
    let class = Workspace::with_sum();
    class.write(format!("subs/{}/sum", moodle("Equipo A", 3)), RIGHT);
    let sheet = "Identifier,Group,Grade,Maximum Grade\n\
                 Participant 1,Equipo: A,{|10.00},10\n\
                 Participant 2,Equipo: A,{|10.00},10\n\
                 Participant 3,Equipo: B,,10\n";
    check(&class, sheet, utf8);
}

#[test]
fn a_sheet_that_cannot_be_filled_is_refused_before_any_grading() {
    let class = class();
    let header = "Identifier,Grade,Maximum Grade\n";
    for (sheet, cause) in [
        ("", "no column \"Identifier\" or \"Identificador\""),
        ("PK\x03\x04\0\0", "save it as CSV"),
        ("Identifier,Maximum Grade\n", "no column \"Grade\""),
        ("Identifier,Grade,Scale\n", "graded in points"),
        (header, "lists no participants"),
        (
            &format!("{header}\nParticipant 11,\"7,10\n"),
            "line 3: a quote is opened",
        ),
        (
            &format!("{header}Participant 11,,diez\n"),
            "line 2: the maximum grade \"diez\"",
        ),
        (
            &format!("{header}Participant 11,7,5,10\n"),
            "line 2: it has 4 cells",
        ),
    ] {
        fill(&class, sheet)
            .warns("worksheet sheet.csv: ")
            .fails(cause);
        assert!(!class.path("out").exists());
    }
}
