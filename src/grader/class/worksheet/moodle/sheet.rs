//! Reads Moodle's offline grading worksheet, in English or Spanish, as downloaded or saved again.

use anyhow::{Context, Result, ensure};

use crate::grader::class::moodle;
use crate::grader::class::roster::folded;
use crate::grader::class::table::{Row, SavedTable};
use crate::grader::class::worksheet::filled::decimal_mark;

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
    pub(super) decimal_mark: &'static str,
    pub columns: Columns,
    pub(super) participants: Vec<Participant>,
}

pub struct Columns {
    pub identifier: usize,
    pub name: Option<usize>,
    pub group: Option<usize>,
    pub grade: usize,
    pub comments: Option<usize>,
    maximum: usize,
}

pub(super) struct Participant {
    pub row: Row,
    pub id: u64,
    pub maximum: f64,
}

impl Worksheet {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let source = SavedTable::decode(bytes)?;
        let found = source.header(|row| find(row, IDENTIFIER).is_some());
        let (header, rows) =
            found.with_context(|| missing(IDENTIFIER) + ", or export the gradebook from Canvas")?;
        let columns = Columns::of(&header)?;
        let mut participants = Vec::new();
        for row in rows {
            let row = row?;
            let line = row.line;
            let participant = columns.participant(row, &header);
            participants.extend(participant.with_context(|| format!("line {line}"))?);
        }
        ensure!(!participants.is_empty(), "it lists no participants");
        let column = |column| participants.iter().map(move |one| one.row.value(column));
        let numbers = column(columns.maximum).chain(column(columns.grade));
        Ok(Self {
            decimal_mark: decimal_mark(numbers, header.delimiter),
            source,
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
        })
    }

    /// Reads the student in a row, or `None` for a row that is nobody's: a blank one, a note or a total.
    fn participant(&self, row: Row, header: &Row) -> Result<Option<Participant>> {
        let Some(id) = moodle::participant(row.value(self.identifier)) else {
            return Ok(None);
        };
        row.ensure_within(header)?;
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
