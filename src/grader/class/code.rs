//! A student's source, as the page shows it beside their failure.

use std::collections::BTreeSet;

use crate::grader::compare::is_binary;
use crate::grader::disk::read_start;
use crate::grader::model::Report;
use crate::grader::submission::gather::{Entry, is_header};
use crate::grader::text::{self, plain};
use crate::pseint;

/// The most that is shown of one exercise of one student.
const MOST_FILES: usize = 8;
const MOST_BYTES: u64 = 32 << 10;
const TAB: usize = 4;

pub struct ShownFile {
    pub name: String,
    /// The source's lines, escaped for display and with spaces for tabs.
    pub lines: Vec<String>,
    /// The lines that a compiler or an interpreter complains of, counted from 1.
    pub blamed: BTreeSet<usize>,
    pub is_cut: bool,
}

/// The code among `entries`, the graded file first. `built_as` is the name that it is given for its build.
pub fn read(entries: &[Entry], report: &Report, built_as: Option<&str>) -> Vec<ShownFile> {
    let is_main = |entry: &Entry| report.graded == Some(entry.shown());
    let mut entries: Vec<_> = entries.iter().collect();
    entries.sort_by_key(|entry| !is_main(entry));
    let feedback = report.rules.iter().map(|rule| &rule.feedback);
    let said = report.obstacle.iter().chain(feedback).chain(&report.notes);
    let said = Vec::from_iter(said.map(String::as_str)).join("\n");
    let mut left = MOST_BYTES;
    let source = |entry: &Entry| {
        let mut bytes = read_start(&entry.path, left).ok().filter(|_| left > 0)?;
        let is_code =
            entry.language().is_some() || is_header(&entry.name) || bytes.starts_with(b"#!");
        // The graded file may be in a language that the exercise defines.
        if !is_code && (!is_main(entry) || is_binary(&bytes)) {
            return None;
        }
        left -= bytes.len() as u64;
        let is_cut = (bytes.len() as u64) < entry.size;
        if is_cut {
            // Half a character would make all the rest pass for another encoding.
            bytes.truncate(memchr::memrchr(b'\n', &bytes).unwrap_or(bytes.len()));
        }
        let own = entry.name.file_name()?.to_str();
        let names = own.into_iter().chain(built_as.filter(|_| is_main(entry)));
        // A program in PSeInt is one file, which its errors do not name.
        let nameless = is_main(entry).then(|| format!("{} ", pseint::signs::ERROR));
        let pointers = names.flat_map(pointers).chain(nameless);
        let text = text::read(&bytes);
        Some(ShownFile {
            name: plain::text(&entry.shown()),
            lines: text.lines().map(drawn).collect(),
            blamed: pointers.flat_map(|own| blamed(&said, &own)).collect(),
            is_cut,
        })
    };
    let sources = entries.into_iter().filter_map(source);
    sources.take(MOST_FILES).collect()
}

fn drawn(line: &str) -> String {
    let mut parts = line.split('\t');
    let mut drawn = plain::text(parts.next().unwrap_or_default());
    let mut width = drawn.chars().count();
    for part in parts {
        let part = " ".repeat(TAB - width % TAB) + &plain::text(part);
        width += part.chars().count();
        drawn += &part;
    }
    drawn
}

/// What comes before the number of a line of the file `name`: `suma.c:7`, or `"suma.py", line 7`.
fn pointers(name: &str) -> [String; 2] {
    [format!("{name}:"), format!("{name}\", line ")]
}

/// The numbers that follow `pointer` in `text`, but for those of a compiler's notes.
fn blamed(text: &str, pointer: &str) -> Vec<usize> {
    let of_line = |line: &str| {
        let (before, after) = line.split_once(pointer)?;
        let digits = after.split(|c: char| !c.is_ascii_digit()).next()?;
        let is_whole_name = before.is_empty() || before.ends_with([' ', '/', '"', '(']);
        let is_complaint = is_whole_name && !after.contains(": note: ");
        digits.parse().ok().filter(|_| is_complaint)
    };
    text.lines().filter_map(of_line).collect()
}

#[test]
fn a_line_is_blamed_as_each_compiler_names_it() {
    let said = "  │ ./a.c: In function ‘main’:\n  │ ./a.c:3:5: error: no\n  │ ./a.c:1:1: note: here\n\
                │ ./suma.c:4:1: error: no\n  │   File \"./a.c\", line 12\n │ at A.main(a.c:8)\n --> a.c:9:2";
    let lines = pointers("a.c").map(|pointer| blamed(said, &pointer));
    assert_eq!(lines.concat(), [3, 8, 9, 12]);
    assert_eq!(drawn("\tif\t(\x1B)"), "    if  (␛)");
}
