//! A CSV file whose cells can be replaced while every other byte stays as it is.

use std::ops::Range;

use anyhow::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::console::text::{Decoded, decode_file};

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
}

pub struct Cell {
    pub value: String,
    pub is_quoted: bool,
    /// The cell's bytes in the file, quotes included.
    pub span: Range<usize>,
}

impl SavedTable {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let Decoded {
            text,
            encoding,
            is_damaged,
        } = decode_file(bytes);
        ensure!(
            !text.contains('\0'),
            "it is not a text file; save it as CSV (UTF-8)"
        );
        ensure!(!is_damaged, "it is not valid {}", encoding.name());
        let text = text.into();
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
    pub fn header(&self, is_header: impl Fn(&Row) -> bool) -> Option<(Row, Rows<'_>)> {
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
        match self.encoding {
            utf16 if utf16 == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            utf16 if utf16 == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => other.encode(&text).0.into(),
        }
    }

    fn rows(&self, delimiter: char) -> Rows<'_> {
        let after_marks = self.text.trim_start_matches('\u{FEFF}');
        Rows {
            // Ctrl-Z ends a DOS text file.
            text: self.text.trim_end_matches('\x1A'),
            delimiter,
            at: self.text.len() - after_marks.len(),
            line: 1,
        }
    }
}

pub struct Rows<'a> {
    text: &'a str,
    pub delimiter: char,
    at: usize,
    line: usize,
}

impl Iterator for Rows<'_> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        let end = self.text.len();
        (self.at < end).then(|| self.row().inspect_err(|_| self.at = end))
    }
}

impl Rows<'_> {
    fn row(&mut self) -> Result<Row> {
        let (start, line) = (self.at, self.line);
        let mut cells = vec![self.cell()?];
        while self.skip(self.delimiter) {
            cells.push(self.cell()?);
        }
        self.skip('\r');
        self.skip('\n');
        let read = &self.text[start..self.at];
        self.line += read.matches('\n').count().max(1);
        let span = start..self.at;
        Ok(Row { line, cells, span })
    }

    fn cell(&mut self) -> Result<Cell> {
        let start = self.at;
        while self.skip(' ') {}
        let is_quoted = self.skip('"');
        let mut value = if is_quoted {
            self.quoted()?
        } else {
            String::new()
        };
        let rest = &self.text[self.at..];
        let length = rest
            .find([self.delimiter, '\r', '\n'])
            .unwrap_or(rest.len());
        value += &rest[..length];
        self.at += length;
        Ok(Cell {
            value,
            is_quoted,
            span: start..self.at,
        })
    }

    /// Reads a quoted cell, from after its opening quote to after its closing one.
    fn quoted(&mut self) -> Result<String> {
        let mut value = String::new();
        loop {
            let Some((piece, _)) = self.text[self.at..].split_once('"') else {
                bail!("line {}: a quote is opened and never closed", self.line);
            };
            value += piece;
            self.at += piece.len() + 1;
            if !self.skip('"') {
                return Ok(value);
            }
            value.push('"');
        }
    }

    fn skip(&mut self, wanted: char) -> bool {
        let is_next = self.text[self.at..].starts_with(wanted);
        self.at += if is_next { wanted.len_utf8() } else { 0 };
        is_next
    }
}

impl Row {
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
    pub fn set(
        &self,
        mut values: Vec<(usize, String)>,
        delimiter: char,
    ) -> Vec<(Range<usize>, String)> {
        values.sort();
        let end = self.cells.last().map_or(0, |cell| cell.span.end);
        let mut last_column = self.cells.len() - 1;
        let written = |value: &str, was_quoted| cell(value, delimiter, was_quoted);
        let edit = |(column, value): (usize, String)| match self.cells.get(column) {
            Some(cell) => (cell.span.clone(), written(&value, cell.is_quoted)),
            None => {
                let gap = column - std::mem::replace(&mut last_column, column);
                (
                    end..end,
                    delimiter.to_string().repeat(gap) + &written(&value, false),
                )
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
