//! Cuts a Python file at its headings into programs that run by themselves. Each keeps its lines' numbers.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::headings::headings;
use super::python::{Kind, Statement, code_of, statements};

/// A longer file is no first-year sheet, and is not cut.
const MOST_LINES: usize = 10_000;

pub struct Piece {
    /// The number in its heading. Code before the first heading has none.
    pub number: Option<u32>,
    /// The indices of its own lines in the file.
    pub lines: Range<usize>,
    /// The program, or `None` if all its code is commented out.
    pub source: Option<String>,
}

/// The statements under one heading.
struct Section {
    number: Option<u32>,
    lines: Range<usize>,
    /// How far all its code is indented, as inside a `main`.
    margin: usize,
    statements: Vec<Statement>,
}

/// The pieces of `source`, or none if it is one program. Numbered steps are no exercises: most of them print nothing.
pub fn cut(source: &str) -> Vec<Piece> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter(source.split('\n'));
    if lines.len() > MOST_LINES {
        return Vec::new();
    }
    let code = code_of(&source);
    let headings = headings(&lines, &code);
    let starts = [(None, 0)].into_iter().chain(
        headings
            .iter()
            .map(|heading| (Some(heading.number), heading.line)),
    );
    let ends = headings
        .iter()
        .map(|heading| heading.line)
        .chain([lines.len()]);
    let mut sections = Vec::from_iter(
        starts
            .zip(ends)
            .map(|((number, start), end)| Section::new(number, start..end, &code)),
    );
    let prints = |section: &Section| {
        lines[section.lines.clone()]
            .iter()
            .skip(usize::from(section.number.is_some()))
            .any(|line| line.contains("print"))
    };
    let written = Vec::from_iter(
        sections[1..]
            .iter()
            .filter(|section| prints(section) || !section.statements.is_empty()),
    );
    let printing = written.iter().filter(|section| prints(section)).count();
    if printing < 2 || 3 * printing < 2 * written.len() {
        return Vec::new();
    }
    keep_apart(&mut sections);
    let piece = |(place, section): (usize, &Section)| {
        let has_code = section.statements.iter().any(|own| {
            own.lines.start > section.lines.start
                && matches!(own.kind, Kind::Other | Kind::Assignment)
                || matches!(own.kind, Kind::Definition(_))
        });
        let source = has_code.then(|| program(&sections[..place], section, &lines));
        let is_piece = if section.number.is_some() {
            has_code || prints(section)
        } else {
            has_code
                && section.entry().is_none()
                && section
                    .statements
                    .iter()
                    .any(|own| own.uses.contains("input"))
        };
        is_piece.then(|| Piece {
            number: section.number,
            lines: section.lines.clone(),
            source,
        })
    };
    sections.iter().enumerate().filter_map(piece).collect()
}

impl Section {
    fn new(number: Option<u32>, lines: Range<usize>, code: &[String]) -> Self {
        let shown = code[lines.clone()]
            .iter()
            .filter(|line| !line.trim().is_empty() && !line.starts_with('\\'));
        let margin = shown
            .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
            .next()
            .unwrap_or(0);
        // What is indented less lies outside the block that the heading is in.
        let is_outside = |&at: &usize| {
            !code[at].starts_with('\\')
                && !code[at]
                    .bytes()
                    .take(margin)
                    .all(|byte| byte.is_ascii_whitespace())
        };
        let end = lines.clone().find(is_outside).unwrap_or(lines.end);
        let mut statements = statements(code, lines.start..end, margin);
        statements.retain(|statement| {
            statement.kind != Kind::Text && !code[statement.lines.start].starts_with('\\')
        });
        Self {
            number,
            lines,
            margin,
            statements,
        }
    }

    /// The function that does the exercise, if the section only defines it: the last that takes nothing and that no other calls.
    fn entry(&self) -> Option<&String> {
        let acts = |own: &Statement| {
            own.kind == Kind::Other && own.lines.start > self.lines.start
                || own.kind == Kind::Assignment && own.uses.contains("input")
        };
        let is_called = |name: &String| {
            self.statements
                .iter()
                .any(|other| other.uses.contains(name) && !other.binds.contains(name))
        };
        let functions = self
            .statements
            .iter()
            .filter(|own| own.kind == Kind::Definition(true));
        functions
            .flat_map(|own| &own.binds)
            .filter(|name| !is_called(name))
            .last()
            .filter(|_| !self.statements.iter().any(acts))
    }
}

/// Drops whatever would run another section's exercise, such as the calls or the menu at the end of the file.
fn keep_apart(sections: &mut [Section]) {
    let numbered = sections.iter().filter(|section| section.number.is_some());
    let entries = HashSet::<String>::from_iter(numbered.filter_map(Section::entry).cloned());
    for section in sections {
        let mut foreign = entries.clone();
        foreign.retain(|name| {
            section
                .statements
                .iter()
                .all(|own| !own.binds.contains(name))
        });
        section.statements.retain(|own| {
            let is_kept = own.uses.is_disjoint(&foreign);
            if !is_kept {
                foreign.extend(own.binds.iter().cloned());
            }
            is_kept
        });
    }
}

/// The lines of `section`, with the imports, functions and constants that it uses from the `earlier` ones. All others are blank.
fn program(earlier: &[Section], section: &Section, lines: &[&str]) -> String {
    let before = Vec::from_iter(
        earlier
            .iter()
            .flat_map(|section| section.statements.iter().map(|own| (own, section.margin))),
    );
    let defined = HashSet::<&String>::from_iter(
        before
            .iter()
            .filter(|(own, _)| matches!(own.kind, Kind::Definition(_)))
            .flat_map(|(own, _)| &own.binds),
    );
    let is_harmless = |own: &Statement| {
        own.kind != Kind::Assignment
            || own
                .uses
                .iter()
                .all(|name| name != "input" && name != "print" && !defined.contains(name))
    };
    let (mut bound, mut wanted) = (HashSet::new(), BTreeSet::new());
    for own in &section.statements {
        wanted.extend(own.uses.iter().filter(|&name| {
            !bound.contains(name) && (own.kind == Kind::Assignment || !own.binds.contains(name))
        }));
        bound.extend(&own.binds);
    }
    // An import of `*` may give any name.
    let gives_all = |at: &usize| {
        before[*at].0.kind == Kind::Import && lines[before[*at].0.lines.start].contains("import *")
    };
    let (mut taken, mut asked) = (
        BTreeSet::from_iter((0..before.len()).filter(gives_all)),
        HashSet::new(),
    );
    while let Some(name) = wanted.pop_first() {
        let latest = before.iter().rposition(|(own, _)| own.binds.contains(name));
        if let Some(at) = latest.filter(|&at| asked.insert(name) && is_harmless(before[at].0)) {
            taken.insert(at);
            wanted.extend(&before[at].0.uses);
        }
    }
    let mut kept = vec![""; section.lines.end];
    let own = section.statements.iter().map(|own| (own, section.margin));
    for (statement, margin) in taken.iter().map(|&at| before[at]).chain(own) {
        for at in statement.lines.clone() {
            let indent = lines[at].len() - lines[at].trim_start_matches([' ', '\t']).len();
            kept[at] = &lines[at][indent.min(margin)..];
        }
    }
    let call = section.entry().map(|name| format!("{name}()\n"));
    kept.join("\n") + "\n" + &call.unwrap_or_default()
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
