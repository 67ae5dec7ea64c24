//! A CSV file whose cells can be replaced while every other byte stays as it is.

use std::ops::Range;

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8};
use regex::regex;

use crate::console::text::decode_file;
use crate::grader::text::encoded;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// A spreadsheet may put a title or `sep=;` above the header.
const ROWS_BEFORE_HEADER: usize = 10;
/// A spreadsheet takes a cell that starts with one of these for a formula.
pub const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// A file's text, with any byte-order mark still in it.
pub struct SavedTable {
    pub text: String,
    encoding: &'static Encoding,
}

pub struct Row {
    /// The line of the file at which the row starts, from 1.
    pub line: usize,
    /// Never empty.
    pub cells: Vec<Cell>,
    /// The row's bytes in the file, line end included.
    pub span: Range<usize>,
    pub delimiter: char,
}

pub struct Cell {
    pub value: String,
    pub is_quoted: bool,
    /// The cell's bytes in the file, quotes included.
    pub span: Range<usize>,
}

impl SavedTable {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let file = decode_file(bytes);
        let (text, encoding) = (file.text.into_owned(), file.encoding);
        ensure!(
            !text.contains('\0'),
            "it is not a text file; save it as CSV (UTF-8)"
        );
        ensure!(!file.is_damaged, "it is not valid {}", encoding.name());
        Ok(Self { text, encoding })
    }

    /// Makes a file in a legacy encoding UTF-8, so that it can hold any character. Excel needs the mark to read that.
    pub fn in_unicode(mut self) -> Self {
        if self.encoding.is_single_byte() || self.text.is_ascii() && self.encoding == UTF_8 {
            self.text.insert(0, '\u{FEFF}');
            self.encoding = UTF_8;
        }
        self
    }

    /// Finds the delimiter with which one of the first rows `is_header`. Returns that row, and those after it.
    pub fn header(
        &self,
        is_header: impl Fn(&Row) -> bool,
    ) -> Option<(Row, impl Iterator<Item = Result<Row>>)> {
        let found = DELIMITERS.into_iter().filter_map(|delimiter| {
            let mut rows = self.rows(delimiter);
            let mut first = rows.by_ref().take(ROWS_BEFORE_HEADER + 1).flatten();
            let header = first.find(|row| row.cells.len() > 1 && is_header(row))?;
            Some((header, rows))
        });
        // Split at the wrong delimiter, a later row may pass for the header.
        found.min_by_key(|(header, _)| header.line)
    }

    pub fn is_utf8(&self) -> bool {
        self.encoding == UTF_8
    }

    /// The file with each span replaced. Spans may not overlap.
    ///
    /// A character that Windows-1252 lacks becomes an HTML reference.
    pub fn edited(&self, mut edits: Vec<(Range<usize>, String)>) -> Vec<u8> {
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut done) = (String::new(), 0);
        for (span, new) in edits {
            text.extend([&self.text[done..span.start], &new]);
            done = span.end;
        }
        text += &self.text[done..];
        encoded(&text, self.encoding)
    }

    /// The rows of the file, up to the first that cannot be read.
    fn rows(&self, delimiter: char) -> impl Iterator<Item = Result<Row>> {
        let start = self.text.len() - self.text.trim_start_matches('\u{FEFF}').len();
        // Ctrl-Z ends a DOS text file.
        let text = self.text.trim_end_matches('\x1A');
        let read = move |at, line| (at < text.len()).then(|| Row::read(text, at, line, delimiter));
        std::iter::successors(read(start, 1), move |last| {
            let Row { span, line, .. } = last.as_ref().ok()?;
            read(
                span.end,
                line + text[span.clone()].matches('\n').count().max(1),
            )
        })
    }
}

impl Row {
    /// Reads the row that begins at the offset `start` of `text`, which is on this `line`.
    fn read(text: &str, start: usize, line: usize, delimiter: char) -> Result<Self> {
        let (mut cells, mut at) = (Vec::new(), start);
        loop {
            let opening = regex!(r#"^ *"(?:[^"]|"")*"?"#).find(&text[at..]);
            let quoted = opening.map_or("", |found| found.as_str());
            ensure!(
                quoted.matches('"').count() % 2 == 0,
                "line {line}: a quote is opened and never closed"
            );
            let inside = quoted
                .split_once('"')
                .and_then(|(_, rest)| rest.strip_suffix('"'));
            let mut rest = text[at + quoted.len()..].split([delimiter, '\r', '\n']);
            let bare = rest.next().unwrap_or_default();
            let end = at + quoted.len() + bare.len();
            cells.push(Cell {
                value: inside.unwrap_or_default().replace("\"\"", "\"") + bare,
                is_quoted: inside.is_some(),
                span: at..end,
            });
            at = text
                .len()
                .min(end + 1 + usize::from(text[end..].starts_with("\r\n")));
            if !text[end..].starts_with(delimiter) {
                return Ok(Self {
                    line,
                    cells,
                    span: start..at,
                    delimiter,
                });
            }
        }
    }

    /// The text of a cell. It is empty if the row ends before that column, or there is no such column.
    pub fn value(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column.into().and_then(|column| self.cells.get(column));
        cell.map_or("", |cell| cell.value.trim())
    }

    /// Fails if the row has text beyond the last column of `header`, as when a comma in a cell is not quoted.
    pub fn ensure_within(&self, header: &Row) -> Result<()> {
        let (cells, count) = (self.cells.len(), header.cells.len());
        ensure!(
            (count..cells).all(|column| self.value(column).is_empty()),
            "it has {cells} cells, and the header has {count}"
        );
        Ok(())
    }

    /// The edits that put values in these columns. A spreadsheet may have cut the row short of them.
    pub fn set(&self, mut values: Vec<(usize, String)>) -> Vec<(Range<usize>, String)> {
        values.sort();
        let end = self.cells.last().map_or(0, |cell| cell.span.end);
        let mut last_column = self.cells.len() - 1;
        let edit = |(column, value): (usize, String)| match self.cells.get(column) {
            Some(old) => (
                old.span.clone(),
                cell(&value, self.delimiter, old.is_quoted),
            ),
            None => {
                let gap = column - std::mem::replace(&mut last_column, column);
                let gap = self.delimiter.to_string().repeat(gap);
                (end..end, gap + &cell(&value, self.delimiter, false))
            }
        };
        values.into_iter().map(edit).collect()
    }
}

/// A value as it is written in a file.
pub fn cell(value: &str, delimiter: char, is_quoted: bool) -> String {
    if is_quoted
        || value.contains([delimiter, ' ', '"', '\r', '\n'])
        || splits_into_a_formula(value)
    {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.into()
    }
}

/// Puts a `'` before a text that a spreadsheet would take for a formula.
pub fn guarded(text: &str) -> String {
    let guard = if is_formula(text) { "'" } else { "" };
    format!("{guard}{text}")
}

/// Undoes [`guarded`].
pub fn unguarded(text: &str) -> &str {
    let rest = text.strip_prefix('\'').filter(|rest| is_formula(rest));
    rest.unwrap_or(text)
}

fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    text.starts_with(FORMULA_SIGNS)
}

/// Whether a spreadsheet that splits at another delimiter would find a formula in `value`.
fn splits_into_a_formula(value: &str) -> bool {
    value.split(DELIMITERS).skip(1).any(is_formula)
}
