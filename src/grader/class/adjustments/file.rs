//! The text of `adjustments.csv`: its rows as a spreadsheet saves them, and edits that leave all other cells alone.

use anyhow::{Context, Result, ensure};

use super::mark::Mark;
use crate::grader::class::roster::folded;
use crate::grader::class::table::{Row, SavedTable, cell, guarded, unguarded};

/// Each column's title, and the same in Spanish. The constants below are places in this list.
const TITLES: [[&str; 2]; 6] = [
    ["student", "estudiante"],
    ["exercise", "ejercicio"],
    ["score", "nota"],
    ["comment", "comentario"],
    ["file", "archivo"],
    ["mistake", "error"],
];
const STUDENT: usize = 0;
const EXERCISE: usize = 1;
const SCORE: usize = 2;
const COMMENT: usize = 3;
const FILE: usize = 4;
const MISTAKE: usize = 5;

pub struct File {
    source: SavedTable,
    header: Row,
    /// Where each of the `TITLES` is, if the file has it.
    columns: [Option<usize>; TITLES.len()],
    pub entries: Vec<Entry>,
}

/// A row that is not blank.
pub struct Entry {
    pub student: String,
    pub exercise: String,
    pub mark: Mark,
    pub row: Row,
}

/// Puts `mark` in the place of some entries, which are given by their indices. An empty mark takes them back.
pub struct Edit<'a> {
    pub entries: Vec<usize>,
    pub student: String,
    pub exercise: &'a str,
    pub mark: &'a Mark,
}

impl File {
    /// A file with no text in it, as when there is none yet, has all the columns and no rows.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut source = SavedTable::decode(bytes)?.in_unicode();
        if source.text.trim_start_matches('\u{FEFF}').trim().is_empty() {
            source.text = format!("\u{FEFF}{}\r\n", TITLES.map(|[title, _]| title).join(","));
        }
        let (header, rows) = source
            .header(|row| places(row, STUDENT).next().is_some())
            .context(
                "it has no header; its first line should be: student,exercise,score,comment,file",
            )?;
        let columns = std::array::from_fn(|title| places(&header, title).next());
        let line = header.line;
        ensure!(
            columns[SCORE..=FILE].iter().any(Option::is_some),
            "line {line}: it needs a column \"score\", \"comment\" or \"file\""
        );
        for (title, [name, _]) in TITLES.iter().enumerate() {
            let count = places(&header, title).count();
            ensure!(count < 2, "line {line}: it has {count} columns {name:?}");
        }
        let mut entries = Vec::new();
        for row in rows {
            let row = row?;
            let line = row.line;
            let entry = row
                .ensure_within(&header)
                .and_then(|()| Entry::of(row, &columns));
            entries.extend(entry.with_context(|| format!("line {line}"))?);
        }
        Ok(Self {
            source,
            header,
            columns,
            entries,
        })
    }

    /// The titles of the columns that have something in them, and mean nothing to Cotejo.
    pub fn unread_titles(&self) -> Vec<&str> {
        let is_used = |&column: &usize| {
            self.entries
                .iter()
                .any(|entry| !entry.row.value(column).is_empty())
        };
        let unread = self.other_columns().filter(is_used);
        unread.map(|column| self.header.value(column)).collect()
    }

    fn other_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.header.cells.len()).filter(|&column| !self.columns.contains(&Some(column)))
    }

    /// The bytes of the file after `edits`. It gains any column that it lacked.
    pub fn edited(&self, edits: &[Edit]) -> Vec<u8> {
        let (mut width, mut new_titles) = (self.header.cells.len(), Vec::new());
        let columns: [usize; TITLES.len()] = std::array::from_fn(|title| {
            self.columns[title].unwrap_or_else(|| {
                new_titles.push((width, TITLES[title][0].into()));
                width += 1;
                width - 1
            })
        });
        let mut spans = self.header.set(new_titles);
        let (mut new_rows, nothing) = (String::new(), Mark::default());
        let text = self.source.text.trim_end_matches('\x1A');
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        for edit in edits {
            let cells = |mark: &Mark| -> Vec<(usize, String)> {
                let score = mark.score_text();
                let texts = [
                    &edit.student,
                    edit.exercise,
                    &score,
                    &mark.comment,
                    &mark.file,
                    &mark.mistake,
                ];
                columns.into_iter().zip(texts.map(guarded)).collect()
            };
            if edit.entries.is_empty() && !edit.mark.is_empty() {
                let mut row = vec![String::new(); width];
                for (column, value) in cells(edit.mark) {
                    row[column] = cell(&value, self.header.delimiter, false);
                }
                new_rows += &(row.join(&self.header.delimiter.to_string()) + line_end);
            }
            for (number, &entry) in edit.entries.iter().enumerate() {
                let row = &self.entries[entry].row;
                let has_notes = self
                    .other_columns()
                    .any(|column| !row.value(column).is_empty());
                if number == 0 && !edit.mark.is_empty() {
                    spans.extend(row.set(cells(edit.mark)));
                } else if has_notes {
                    spans.extend(row.set(cells(&nothing)));
                } else {
                    spans.push((row.span.clone(), String::new()));
                }
            }
        }
        if !new_rows.is_empty() && !text.ends_with(['\r', '\n']) {
            new_rows.insert_str(0, line_end);
        }
        spans.push((text.len()..text.len(), new_rows));
        self.source.edited(spans)
    }
}

impl Entry {
    fn of(row: Row, columns: &[Option<usize>]) -> Result<Option<Self>> {
        let value = |title: usize| unguarded(row.value(columns[title]));
        let mut mark = Mark::new(value(SCORE), value(COMMENT), value(FILE))?;
        mark.mistake = value(MISTAKE).into();
        let (student, exercise) = (value(STUDENT).to_owned(), value(EXERCISE).to_owned());
        let is_blank = student.is_empty() && mark.is_empty();
        Ok((!is_blank).then_some(Self {
            student,
            exercise,
            mark,
            row,
        }))
    }
}

/// The columns of `header` that have one of the `TITLES`.
fn places(header: &Row, title: usize) -> impl Iterator<Item = usize> {
    let has_title = move |&column: &usize| TITLES[title].contains(&&*folded(header.value(column)));
    (0..header.cells.len()).filter(has_title)
}

/// The bytes are a file, and after a NUL a comment. A row that is added reads back as it was, and changes no other.
#[cfg(any(test, fuzzing))]
pub fn fuzz(bytes: &[u8]) {
    let (bytes, comment) = bytes.split_at(memchr::memrchr(0, bytes).unwrap_or(bytes.len()));
    let Ok(before) = File::parse(bytes) else {
        return;
    };
    let mark = Mark::new("+5", &String::from_utf8_lossy(comment), "").unwrap();
    let edit = |entries| Edit {
        entries,
        student: "=Ana".into(),
        exercise: "",
        mark: &mark,
    };
    let marks = |file: &File| -> Vec<_> {
        let entries = file.entries.iter();
        entries
            .map(|entry| (entry.student.clone(), entry.mark.clone()))
            .collect()
    };
    let added = vec![("=Ana".to_owned(), mark.clone())];
    let after = File::parse(&before.edited(&[edit(Vec::new())])).unwrap();
    assert_eq!(marks(&after), [marks(&before), added.clone()].concat());
    let replaced = File::parse(&after.edited(&[edit((0..after.entries.len()).collect())])).unwrap();
    assert_eq!(marks(&replaced)[..1], added);
}
