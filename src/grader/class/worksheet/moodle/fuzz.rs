//! What must hold of the worksheet, on any bytes.

use super::Worksheet;

/// With no edits a sheet keeps its bytes. With every grade set, it has the same people and those grades.
pub fn worksheet(bytes: &[u8]) {
    let Ok(sheet) = Worksheet::parse(bytes) else {
        return;
    };
    assert_eq!(sheet.source.edited(Vec::new()), bytes);
    let grade = format!("7{}50", sheet.decimal_mark);
    let rows = sheet.participants.iter().map(|one| &one.row);
    let edits = rows.flat_map(|row| row.set(vec![(sheet.columns.grade, grade.clone())]));
    let filled = Worksheet::parse(&sheet.source.edited(edits.collect())).unwrap();
    assert_eq!(filled.participants.len(), sheet.participants.len());
    for (before, after) in sheet.participants.iter().zip(&filled.participants) {
        assert_eq!((before.id, before.maximum), (after.id, after.maximum));
        assert_eq!(after.row.value(Some(filled.columns.grade)), grade);
    }
}

#[test]
fn a_name_keeps_its_bytes_when_the_only_legacy_ones_were_in_the_grade() {
    let with_grade = |grade: &[u8]| {
        [
            b"Identifier,Full name,Grade,Maximum Grade\nP 1,\xCD\xBD,",
            grade,
            b",1\n",
        ]
        .concat()
    };
    let sheet = Worksheet::parse(&with_grade(b"\xED")).unwrap();
    let edits = sheet.participants[0].row.set(vec![(2, "1".into())]);
    assert_eq!(sheet.source.edited(edits), with_grade(b"1"));
    worksheet(&with_grade(b"\xED"));
}
