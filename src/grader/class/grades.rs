//! `grades.csv`: a row for each student, for a spreadsheet or a script.

use super::gradebook::Gradebook;
use super::student_result::StudentResult;
use super::table::guarded;

/// Without the mark at its start, Excel misreads accents.
pub const HEADER: &str = "\u{FEFF}student,outcome,score,build,logic,wording";
/// That of several exercises goes on with their names.
pub const SHEET_HEADER: &str = "\u{FEFF}student,score,";

pub fn render(book: &Gradebook) -> String {
    let rows = match book.only() {
        Some(column) => {
            let rows = column.standings.iter().map(row);
            [HEADER.into()].into_iter().chain(rows).collect()
        }
        None => sheet(book),
    };
    rows.join("\r\n") + "\r\n"
}

fn sheet(book: &Gradebook) -> Vec<String> {
    let names = Vec::from_iter(book.columns.iter().map(|column| text_cell(&column.name)));
    let mut rows = vec![SHEET_HEADER.to_owned() + &names.join(",")];
    for (place, total) in book.totals.iter().enumerate() {
        let scores = book.columns.iter().map(|own| own.standings[place].score());
        let scores = [total.score()].into_iter().chain(scores);
        let cells = scores.map(|score| score.map_or(",".into(), |score| format!(",{score}")));
        rows.push(text_cell(&total.name()) + &String::from_iter(cells));
    }
    rows
}

fn row(standing: &StudentResult) -> String {
    let name = text_cell(&standing.name());
    let score = standing
        .score()
        .map_or(String::new(), |own| own.to_string());
    let Some(grade) = standing.grade() else {
        return format!("{name},,{score},,,");
    };
    let verdict = |aspect| match aspect {
        Some(true) => "passed",
        Some(false) => "failed",
        None => "",
    };
    let aspects = [grade.build, grade.logic, grade.wording].map(verdict);
    let outcome = grade.outcome.code();
    format!("{name},{outcome},{score},{}", aspects.join(","))
}

/// `;` is quoted too, since in many countries a spreadsheet splits there.
fn text_cell(text: &str) -> String {
    let text = guarded(text);
    match text.contains([',', ';', '"']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}
