//! Canvas's gradebook export. Its layout here is the one that `lib/gradebook_exporter.rb` writes, in Canvas's source.

use crate::class::classroom::{NO_NEGATIVES, RIGHT};
use crate::support::workspace::Workspace;

const EXPORT: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Suma (31),Resta (2) (32),Current Score (2026),Final Score
,,,,,,Manual Posting,,,
    Points Possible,,,,,,10.00,\"1,000.00\",(read only),(read only)
\"Ruiz, Ana\",101,a1,ana,A,\"=1\",3.00,5.00,80.00,80.00
\"Peña, Bea\",102,a2,bea,A,,,,,0.00
\"Sol, Cai\",103,a3,cai,A,,EX,N/A,,0.00
\"Mar, Dan\",104,a4,dan,A,,9.00,,90.00,90.00
";

fn class() -> Workspace {
    let class = Workspace::new();
    class
        .with_signs("ex")
        .write("subs/ruizana_101_9001_suma.sh", RIGHT)
        .write("subs/peñabea_LATE_102_9002_suma.sh", NO_NEGATIVES)
        .write("subs/solcai_103_9003_suma.sh", RIGHT)
        .write("subs/pazeva_105_9005_suma.sh", RIGHT)
        .write("out/adjustments.csv", "student,score\npeñabea,+12.5\n")
        .write("canvas.csv", EXPORT);
    class
}

#[test]
fn one_column_is_filled_in_and_every_other_byte_stays() {
    let class = class();
    let expected = EXPORT
        .replace("3.00,5", "10.00,5")
        .replace("bea,A,,", "bea,A,,6.25");
    for column in ["suma", "31", "Suma (31)"] {
        class
            .class(&["--worksheet", "canvas.csv", "--column", column])
            .warns("with no submission from Canvas, and left as they were:\n  | Mar, Dan (104)")
            .warns("(N/A), and left as they were:\n  | Sol, Cai (103)")
            .warns("not in the gradebook:\n  | pazeva");
        assert_eq!(class.read("out/worksheet.csv"), expected);
    }
    class.class(&["--worksheet", "canvas.csv", "--column", "Resta (2)"]);
    assert!(
        class
            .read("out/worksheet.csv")
            .contains(",3.00,1000.00,80.00")
    );
}

#[test]
fn an_export_with_one_assignment_needs_no_column_and_keeps_its_own_marks() {
    let class = class();
    let export = "\u{FEFF}LastName;FirstName;ID;SIS Login ID;Section;Suma (31)\r\n    Points Possible;;;;;10,00\r\nPeña;Bea;102.0;bea;A;";
    let ran = class
        .write("canvas.csv", export)
        .class(&["--worksheet", "canvas.csv"]);
    assert_eq!(class.read("out/worksheet.csv"), format!("{export}6,25"));
    assert!(!ran.stderr.contains("Canvas imports only"));
    class.write("canvas.csv", export.replace(';', "\t"));
    class
        .class(&["--worksheet", "canvas.csv"])
        .warns("Canvas imports only UTF-8 with commas or semicolons");
}

#[test]
fn a_column_that_is_in_doubt_is_refused_with_those_to_choose_from() {
    let class = class();
    let run = |more: &[&str]| {
        class.run(
            &[
                &["ex", "subs", "-o", "out", "--worksheet", "canvas.csv"],
                more,
            ]
            .concat(),
        )
    };
    run(&[]).fails(
        "several assignments; give one of these to --column:\n  | Suma (31)\n  | Resta (2) (32)\n",
    );
    run(&["--column", "2026"]).fails("no assignment is called \"2026\"");
    class.write("canvas.csv", EXPORT.replace("10.00", "0.00"));
    run(&["--column", "31"]).fails("line 3: \"Suma (31)\" is out of \"0.00\" points");
    class.write(
        "canvas.csv",
        "Identifier,Grade,Maximum Grade\nParticipant 1,,10\n",
    );
    run(&["--column", "31"]).fails("it is Moodle's");
    assert_eq!(class.names("out"), ["adjustments.csv"]);
}
