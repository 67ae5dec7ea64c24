//! Reads Moodle's offline grading worksheet, in English or Spanish, as downloaded or saved again.

use anyhow::{Context, Result, ensure};

use super::table::{Row, SavedTable};
use crate::grader::class::moodle;
use crate::grader::class::roster::folded;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// A spreadsheet may put a title or `sep=;` above the header.
const ROWS_BEFORE_HEADER: usize = 10;

/// A column's title in English and in Spanish.
type Title = [&'static str; 2];
const IDENTIFIER: Title = ["Identifier", "Identificador"];
const NAME: Title = ["Full name", "Nombre completo"];
const GROUP: Title = ["Group", "Grupo"];
const GRADE: Title = ["Grade", "Calificación"];
const MAXIMUM: Title = ["Maximum Grade", "Calificación máxima"];
const COMMENTS: Title = ["Feedback comments", "Comentarios de retroalimentación"];

pub struct Worksheet {
    pub(super) source: SavedTable,
    pub(super) delimiter: char,
    pub(super) decimal_mark: &'static str,
    pub(super) columns: Columns,
    pub(super) participants: Vec<Participant>,
}

pub(super) struct Columns {
    pub identifier: usize,
    pub name: Option<usize>,
    pub group: Option<usize>,
    pub grade: usize,
    pub comments: Option<usize>,
    maximum: usize,
    count: usize,
}

pub(super) struct Participant {
    pub row: Row,
    pub id: u64,
    pub maximum: f64,
}

impl Worksheet {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let source = SavedTable::decode(bytes)?;
        let find_header = |delimiter| {
            let mut rows = source.rows(delimiter);
            let mut first = rows.by_ref().take(ROWS_BEFORE_HEADER + 1).flatten();
            let header =
                first.find(|row| row.cells.len() > 1 && find(row, IDENTIFIER).is_some())?;
            Some((delimiter, header, rows))
        };
        let found = DELIMITERS.into_iter().find_map(find_header);
        let (delimiter, header, rows) = found.with_context(|| missing(IDENTIFIER))?;
        let columns = Columns::of(&header)?;
        let mut participants = Vec::new();
        for row in rows {
            let row = row?;
            let line = row.line;
            participants.extend(
                columns
                    .participant(row)
                    .with_context(|| format!("line {line}"))?,
            );
        }
        ensure!(!participants.is_empty(), "it lists no participants");
        Ok(Self {
            decimal_mark: decimal_mark(&participants, &columns, delimiter),
            source,
            delimiter,
            columns,
            participants,
        })
    }
}

impl Columns {
    fn of(header: &Row) -> Result<Self> {
        let required = |title| find(header, title).with_context(|| missing(title));
        Ok(Self {
            identifier: required(IDENTIFIER)?,
            name: find(header, NAME),
            group: find(header, GROUP),
            grade: required(GRADE)?,
            comments: find(header, COMMENTS),
            maximum: required(MAXIMUM)
                .context("only an assignment graded in points can be filled in")?,
            count: header.cells.len(),
        })
    }

    /// Reads the student in a row, or `None` for a row that is nobody's: a blank one, a note or a total.
    fn participant(&self, row: Row) -> Result<Option<Participant>> {
        let Some(id) = moodle::participant(row.value(self.identifier)) else {
            return Ok(None);
        };
        let (cells, count) = (row.cells.len(), self.count);
        ensure!(
            (count..cells).all(|column| row.value(column).is_empty()),
            "it has {cells} cells, and the header has {count}"
        );
        let written = row.value(self.maximum);
        let maximum = written.replace(',', ".").parse().ok();
        let maximum = maximum.filter(|maximum: &f64| maximum.is_finite() && *maximum > 0.0);
        let maximum = maximum
            .with_context(|| format!("the maximum grade {written:?} is not a number above 0"))?;
        Ok(Some(Participant { row, id, maximum }))
    }
}

/// Moodle too takes the last column with a title.
fn find(header: &Row, title: Title) -> Option<usize> {
    let wanted = title.map(folded);
    let is_wanted = |&column: &usize| wanted.contains(&folded(header.value(column)));
    (0..header.cells.len()).rfind(is_wanted)
}

fn missing([english, spanish]: Title) -> String {
    format!(
        "it has no column \"{english}\" or \"{spanish}\"; \
         download the grading worksheet from Moodle, in English or Spanish"
    )
}

/// The one in its numbers. With none there, a spreadsheet splits at `;` where the mark is a comma.
fn decimal_mark(participants: &[Participant], columns: &Columns, delimiter: char) -> &'static str {
    let column = |column| participants.iter().map(move |one| one.row.value(column));
    let mut numbers = column(columns.maximum).chain(column(columns.grade));
    let used = numbers.find_map(|number| [",", "."].into_iter().find(|mark| number.contains(mark)));
    used.unwrap_or(if delimiter == ';' { "," } else { "." })
}
