//! Cuts a Python file at its headings into programs that run by themselves. Each keeps its lines' numbers.

use std::collections::HashSet;
use std::ops::Range;

use super::borrowing::File;
use super::headings::headings;
use super::python::{Kind, Statement, calls, code_of, needs, statements};
use super::seam::seam;
use super::section::Section;

/// A file with more lines, or a longer one, is no first-year sheet, and is not cut.
const MOST_LINES: usize = 3000;
const LONGEST_LINE: usize = 2000;

pub struct Piece {
    /// The number in its heading. Code before the first heading has none, nor has that under a mere comment.
    pub number: Option<u32>,
    /// The indices of its own lines in the file.
    pub lines: Range<usize>,
    /// The program, or `None` if all its code is commented out.
    pub source: Option<String>,
    pub extent: Extent,
}

/// How much of the code under one heading a piece has.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// All of it, which may run on into an exercise with no heading. Its two halves are then pieces too.
    Joined,
    Half,
}

/// The pieces of `source`, or none if it is one program.
pub fn cut(source: &str) -> Vec<Piece> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter(source.split('\n'));
    if lines.len() > MOST_LINES || lines.iter().any(|line| line.len() > LONGEST_LINE) {
        return Vec::new();
    }
    let code = code_of(&source);
    let fresh = fresh_starts(&lines, &code);
    let mut lists = Vec::<Vec<(Option<u32>, usize)>>::new();
    for list in headings(&lines, &code) {
        // A few numbers among many unnumbered exercises are those of some menu.
        if 2 * list.len() >= fresh.len() {
            lists.push(
                list.iter()
                    .map(|own| (Some(own.number), own.line))
                    .collect(),
            );
        }
    }
    lists.push(fresh.into_iter().map(|line| (None, line)).collect());
    let sections_at = |starts: Vec<_>| -> Vec<_> {
        let bounds = [vec![(None, 0)], starts, vec![(None, lines.len())]].concat();
        let between = |two: &[(_, usize)]| Section::new(two[0].0, two[0].1..two[1].1, &code);
        bounds.windows(2).map(between).collect()
    };
    let mut cuts = lists.into_iter().map(sections_at);
    let Some(mut sections) = cuts.find(|sections| are_exercises(sections, &lines)) else {
        return Vec::new();
    };
    keep_apart(&mut sections);
    let (file, mut pieces) = (File::new(&sections), Vec::new());
    for (at, section) in sections.iter().enumerate() {
        let Some(mut whole) = piece(&file, section, Extent::Whole, &lines) else {
            continue;
        };
        if let Some(start) = seam(&sections, at, &lines) {
            let split = split(&sections, at, start, &code);
            let file = File::new(&split);
            for half in &split[at..at + 2] {
                pieces.extend(piece(&file, half, Extent::Half, &lines));
            }
            whole.extent = Extent::Joined;
        }
        pieces.push(whole);
    }
    pieces
}

/// The `sections`, with the one `at` in two. Its second half starts at the line `start`, and has no number.
fn split(sections: &[Section], at: usize, start: usize, code: &[String]) -> Vec<Section> {
    let whole = &sections[at];
    let halves = [
        Section::new(whole.number, whole.lines.start..start, code),
        Section::new(None, start..whole.lines.end, code),
    ];
    let mut split = sections.to_vec();
    split.splice(at..=at, halves);
    keep_apart(&mut split);
    split
}

/// The piece that a `section` of `file` makes, if it may be an exercise.
fn piece(file: &File, section: &Section, extent: Extent, lines: &[&str]) -> Option<Piece> {
    let is_piece = match section.number {
        Some(_) => section.has_code() || section.mentions_print(lines),
        None => calls(&section.statements, "input") && section.entry().is_none(),
    };
    is_piece.then(|| Piece {
        number: section.number,
        lines: section.lines.clone(),
        source: section.has_code().then(|| file.program(section, lines)),
        extent,
    })
}

/// Where the exercises of a file with no numbered headings may start: at each comment that follows some printing, if the
/// statements after it ask for input before they print again.
fn fresh_starts(lines: &[&str], code: &[String]) -> Vec<usize> {
    let (mut starts, mut pending, mut has_printed, mut done) = (Vec::new(), None, true, 0);
    for statement in statements(code, 0..code.len(), 0) {
        let has_comment = lines[done..statement.lines.start]
            .iter()
            .any(|line| line.trim_start().starts_with('#'));
        if has_printed && (has_comment || statement.kind == Kind::Text) {
            pending = pending.or(Some(done));
        }
        if statement.uses.contains("input")
            && let Some(start) = pending.take()
        {
            starts.push(start);
            has_printed = false;
        }
        if statement.uses.contains("print") {
            (has_printed, pending) = (true, None);
        }
        done = statement.lines.end;
    }
    starts
}

/// Tells exercises from the numbered steps of one program. Most steps print nothing, or work on what was read before them all.
fn are_exercises(sections: &[Section], lines: &[&str]) -> bool {
    let (mut written, mut printing) = (0, 0);
    for section in &sections[1..] {
        let prints = section.mentions_print(lines);
        printing += usize::from(prints);
        written += usize::from(prints || !section.statements.is_empty());
    }
    // A file that prints nothing is no program as a whole, and its student is best told that of each piece.
    let is_mute = written >= 2 && !lines.iter().any(|line| line.contains("print"));
    is_mute || (printing >= 2 && 3 * printing >= 2 * written && !shares_its_input(sections))
}

/// Whether just one section reads, and for the others: it is above the first heading, or each later one goes on with earlier variables.
fn shares_its_input(sections: &[Section]) -> bool {
    let is_definition = |own: &&Statement| matches!(own.kind, Kind::Definition(_));
    let statements = sections.iter().flat_map(|section| &section.statements);
    let readers = readers(statements.filter(is_definition).collect());
    let reads = |&(at, section): &(usize, &Section)| {
        // A function above the first heading reads only for the sections that call it.
        let mut own = (section.statements.iter()).filter(|own| at > 0 || !is_definition(own));
        own.any(|own| own.uses.iter().any(|name| readers.contains(&**name)))
    };
    match Vec::from_iter(sections.iter().enumerate().filter(reads))[..] {
        [(0, _)] => true,
        [(at, _)] => {
            let mut later = (at + 1..sections.len()).filter(|&own| sections[own].has_code());
            let rests_on_earlier = |own: usize| {
                let earlier = sections[1..own]
                    .iter()
                    .flat_map(|section| &section.statements);
                let assignments = earlier.filter(|own| own.kind == Kind::Assignment);
                (assignments.flat_map(|own| &own.binds))
                    .any(|name| needs(&sections[own].statements, name))
            };
            later.clone().next().is_some() && later.all(rests_on_earlier)
        }
        _ => false,
    }
}

/// `input`, and the names of the `definitions` that call it, directly or through one another.
fn readers(mut definitions: Vec<&Statement>) -> HashSet<&str> {
    let (mut readers, mut pending) = (HashSet::new(), vec!["input"]);
    while let Some(name) = pending.pop() {
        readers.insert(name);
        let callers = definitions.extract_if(.., |own| own.uses.contains(name));
        pending.extend(callers.flat_map(|own| &own.binds).map(String::as_str));
    }
    readers
}

/// Drops whatever would run another section's exercise, such as the calls or the menu at the end of the file.
fn keep_apart(sections: &mut [Section]) {
    let numbered = sections.iter().filter(|section| section.number.is_some());
    let entries = HashSet::<String>::from_iter(numbered.filter_map(Section::entry).cloned());
    for section in sections {
        let mut foreign = entries.clone();
        for name in section.statements.iter().flat_map(|own| &own.binds) {
            foreign.remove(name);
        }
        let count = section.statements.len();
        section.statements.retain(|own| {
            let is_kept = own.uses.is_disjoint(&foreign);
            if !is_kept {
                foreign.extend(own.binds.iter().cloned());
            }
            is_kept
        });
        // What is left of such a menu would only ask for its choice.
        let last_function = section
            .statements
            .iter()
            .rposition(|own| own.kind == Kind::Definition(true));
        if let Some(last) = last_function.filter(|_| section.statements.len() < count) {
            section.statements.truncate(last + 1);
        }
    }
}

/// Every line of a piece is blank, or the end of the file's line of that number, but for a last call.
#[cfg(any(test, fuzzing))]
pub fn fuzz(bytes: &[u8]) {
    let source = String::from_utf8_lossy(bytes).replace('\r', "");
    for piece in cut(&source) {
        let own = piece
            .source
            .iter()
            .flat_map(|source| source.split('\n'))
            .take(piece.lines.end);
        assert!(
            own.zip(source.split('\n'))
                .all(|(own, line)| line.ends_with(own))
        );
    }
}
