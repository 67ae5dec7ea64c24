//! Canvas's gradebook export, in which one assignment's column is filled in.
//!
//! It has a row of titles, perhaps one that says `Manual Posting`, one of `Points Possible`, and then a row for each
//! student. Canvas's importer finds an assignment by the number that ends its title, and a student by their `ID`.

use anyhow::{Context, Result, bail, ensure};

use super::filled::{decimal_mark, points, warn};
use crate::grader::class::gradebook::Total;
use crate::grader::class::roster::folded;
use crate::grader::class::table::{Row, SavedTable};
use crate::grader::warnings::Warnings;

/// Canvas works these columns out. That of a grading period ends as an assignment's does: `Final Score (2026)`.
const TOTALS: [&str; 3] = ["current", "final", "override"];
const MEASURES: [&str; 3] = ["score", "points", "grade"];
/// What a cell says of a student who is excused, and of one who was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

pub struct Export {
    source: SavedTable,
    decimal_mark: &'static str,
    /// Whether Canvas's importer can read a file that is saved in this way.
    is_importable: bool,
    /// The column of the students' numbers. Their names are in those before it.
    id: usize,
    assignment: usize,
    maximum: f64,
    students: Vec<Row>,
}

impl Export {
    /// Returns `None` if the file is not from Canvas. `wanted` is the value of `--column`.
    pub fn parse(bytes: &[u8], wanted: Option<&str>) -> Result<Option<Self>> {
        let source = SavedTable::decode(bytes)?;
        let Some((header, rows)) = source.header(|row| id_column(row).is_some()) else {
            return Ok(None);
        };
        let (delimiter, id) = (header.delimiter, id_column(&header).unwrap_or_default());
        let (mut possible, mut students) = (None, Vec::new());
        for row in rows {
            let row = row?;
            let within = row.ensure_within(&header);
            within.with_context(|| format!("line {}", row.line))?;
            if (0..id).any(|column| folded(row.value(column)) == "points possible") {
                possible = Some(row);
            } else if !row.value(id).is_empty() {
                students.push(row);
            }
        }
        let possible = possible
            .context("it has no row \"Points Possible\"; export the gradebook from Canvas again")?;
        ensure!(!students.is_empty(), "it lists no students");
        let assignment = choose(&header, id, wanted)?;
        let written = possible.value(assignment);
        let maximum = number(written).filter(|&maximum| maximum > 0.0);
        let maximum = maximum.with_context(|| {
            let (line, title) = (possible.line, header.value(assignment));
            format!(
                "line {line}: {title:?} is out of {written:?} points, which is not a number above 0"
            )
        })?;
        let grades = students.iter().map(|row| row.value(assignment));
        let numbers = [written].into_iter().chain(grades);
        Ok(Some(Self {
            decimal_mark: decimal_mark(numbers, delimiter),
            is_importable: source.is_utf8()
                && [',', ';'].contains(&delimiter)
                && header.line == 1
                && ["Student", "LastName"].contains(&header.value(0)),
            source,
            id,
            assignment,
            maximum,
            students,
        }))
    }

    pub fn fill(&self, totals: &[Total], warnings: &Warnings) -> Vec<u8> {
        let mut edits = Vec::new();
        let [mut absent, mut several, mut exempt] = [const { Vec::new() }; 3];
        // A script that has read the file as numbers writes `101` as `101.0`.
        let is_of = |total: &Total, row: &Row| {
            total.student.canvas.as_deref() == Some(row.value(self.id).trim_end_matches(".0"))
        };
        for row in &self.students {
            let own: Vec<_> = totals.iter().filter(|total| is_of(total, row)).collect();
            let is_exempt = EXEMPT.contains(&&*row.value(self.assignment).to_uppercase());
            match own[..] {
                [] => absent.push(self.describe(row)),
                [_] if is_exempt => exempt.push(self.describe(row)),
                [total] => edits.extend(total.score().into_iter().flat_map(|score| {
                    let points = points(score, self.maximum, self.decimal_mark);
                    row.set(vec![(self.assignment, points)])
                })),
                _ => several.push(self.describe(row)),
            }
        }
        let is_unlisted = |total: &&Total| !self.students.iter().any(|row| is_of(total, row));
        let unlisted: Vec<_> = totals.iter().filter(is_unlisted).map(Total::name).collect();
        let left = [
            ("with no submission from Canvas", absent),
            ("with more than one submission", several),
            ("as excused (EX) or not assigned (N/A)", exempt),
        ];
        warn("gradebook", &left, &unlisted, warnings);
        if !self.is_importable {
            warnings.add(
                "Canvas imports only UTF-8 with commas or semicolons, and with its own titles on the first line; \
                 give --worksheet the gradebook as Canvas exported it",
            );
        }
        self.source.edited(edits)
    }

    fn describe(&self, row: &Row) -> String {
        let names: Vec<_> = (0..self.id).map(|column| row.value(column)).collect();
        format!(
            "{} ({})",
            names.join(", ").trim_start_matches(", "),
            row.value(self.id)
        )
    }
}

/// The column `ID`, if `row` has the titles of Canvas's export.
fn id_column(row: &Row) -> Option<usize> {
    let is = |column: usize, title: &str| folded(row.value(column)) == title;
    (1..row.cells.len()).find(|&column| {
        is(column, "id") && (is(column - 1, "student") || is(column - 1, "firstname"))
    })
}

/// The column of the assignment that is `wanted`, by its title or its number, or else of the only one.
fn choose(header: &Row, id: usize, wanted: Option<&str>) -> Result<usize> {
    let (mut all, mut fitting) = (Vec::new(), Vec::new());
    for column in id + 1..header.cells.len() {
        let whole = header.value(column);
        let Some((title, number)) = title_and_number(whole) else {
            continue;
        };
        all.push(whole);
        let names = [whole, title, number].map(folded);
        if wanted.is_none_or(|wanted| names.contains(&folded(wanted))) {
            fitting.push(column);
        }
    }
    let cause = match (&fitting[..], wanted) {
        (&[only], _) => return Ok(only),
        _ if all.is_empty() => bail!("it has no assignment's column, such as \"Tarea 1 (345)\""),
        ([], Some(wanted)) => format!("no assignment is called {wanted:?}"),
        (_, Some(wanted)) => format!("several assignments are called {wanted:?}"),
        (_, None) => "it has several assignments".into(),
    };
    bail!(
        "{cause}; give one of these to --column:\n{}",
        all.join("\n")
    )
}

/// Splits the title of an assignment's column, such as `Tarea 1 (345)`.
fn title_and_number(whole: &str) -> Option<(&str, &str)> {
    let (title, number) = whole.strip_suffix(')')?.rsplit_once('(')?;
    let lower = title.trim_end().to_lowercase();
    let ends_in = |total| {
        MEASURES
            .iter()
            .any(|measure| lower.ends_with(&format!("{total} {measure}")))
    };
    (number.parse::<u64>().is_ok() && !TOTALS.into_iter().any(ends_in)).then_some((title, number))
}

/// Reads `10,00` or `1,000.00` as Canvas does, for which the last mark is the decimal one.
fn number(text: &str) -> Option<f64> {
    let (whole, decimals) = text.rsplit_once([',', '.']).unwrap_or((text, "0"));
    let whole = whole.replace([',', '.', ' ', '\u{A0}', '\u{202F}'], "");
    let number: f64 = format!("{whole}.{decimals}").parse().ok()?;
    number.is_finite().then_some(number)
}

/// With no edits a gradebook keeps its bytes. With every grade set, it has the same students and those grades.
#[cfg(any(test, fuzzing))]
pub fn fuzz(bytes: &[u8]) {
    let Ok(Some(export)) = Export::parse(bytes, None) else {
        return;
    };
    assert_eq!(export.fill(&[], &Warnings::default()), bytes);
    let grade = points(75.0, 10.0, export.decimal_mark);
    let set = |row: &Row| row.set(vec![(export.assignment, grade.clone())]);
    let edited = export
        .source
        .edited(export.students.iter().flat_map(set).collect());
    let filled = Export::parse(&edited, None).unwrap().unwrap();
    assert_eq!(filled.students.len(), export.students.len());
    for row in &filled.students {
        assert_eq!(row.value(filled.assignment), grade);
    }
}
