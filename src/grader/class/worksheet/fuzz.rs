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
    let edits =
        rows.flat_map(|row| row.set(vec![(sheet.columns.grade, grade.clone())], sheet.delimiter));
    let filled = Worksheet::parse(&sheet.source.edited(edits.collect())).unwrap();
    assert_eq!(filled.participants.len(), sheet.participants.len());
    for (before, after) in sheet.participants.iter().zip(&filled.participants) {
        assert_eq!(sheet.describe(before), filled.describe(after));
        assert_eq!(after.row.value(Some(filled.columns.grade)), grade);
    }
}
