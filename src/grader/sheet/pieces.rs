//! Cuts a Python file at its headings into programs that run by themselves. Each keeps its lines' numbers.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::headings::headings;
use super::python::{Kind, Statement, code_of, statements};

/// A file with more lines, or a longer one, is no first-year sheet, and is not cut.
const MOST_LINES: usize = 3000;
const LONGEST_LINE: usize = 2000;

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

/// The pieces of `source`, or none if it is one program.
pub fn cut(source: &str) -> Vec<Piece> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Vec::from_iter(source.split('\n'));
    if lines.len() > MOST_LINES || lines.iter().any(|line| line.len() > LONGEST_LINE) {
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
    if !are_exercises(&sections, &lines) {
        return Vec::new();
    }
    keep_apart(&mut sections);
    let file = File::new(&sections);
    let harmless = file.harmless();
    let piece = |section: &Section| {
        let is_piece = match section.number {
            Some(_) => section.has_code() || section.mentions_print(&lines),
            None => section.reads() && section.entry().is_none(),
        };
        let source = section
            .has_code()
            .then(|| file.program(section, &harmless, &lines));
        is_piece.then(|| Piece {
            number: section.number,
            lines: section.lines.clone(),
            source,
        })
    };
    sections.iter().filter_map(piece).collect()
}

/// Tells exercises from the numbered steps of one program. Most steps print nothing, or work on what was read before them all.
fn are_exercises(sections: &[Section], lines: &[&str]) -> bool {
    let written = Vec::from_iter(
        sections[1..]
            .iter()
            .filter(|section| section.mentions_print(lines) || !section.statements.is_empty()),
    );
    let printing = written
        .iter()
        .filter(|section| section.mentions_print(lines))
        .count();
    let shares_its_input = sections[0].reads() && !written.iter().any(|section| section.reads());
    // A file that prints nothing is no program as a whole, and its student is best told that of each piece.
    let is_mute = written.len() >= 2 && !lines.iter().any(|line| line.contains("print"));
    is_mute || (printing >= 2 && 3 * printing >= 2 * written.len() && !shares_its_input)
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

    /// Whether it has more than imports and a printed heading.
    fn has_code(&self) -> bool {
        let is_heading = |own: &Statement| {
            own.kind == Kind::Other && own.lines.start == self.lines.start && self.number.is_some()
        };
        self.statements
            .iter()
            .any(|own| own.kind != Kind::Import && !is_heading(own))
    }

    fn reads(&self) -> bool {
        self.statements.iter().any(|own| own.uses.contains("input"))
    }

    /// Whether it prints below its heading, if only in code that is commented out.
    fn mentions_print(&self, lines: &[&str]) -> bool {
        lines[self.lines.clone()]
            .iter()
            .skip(1)
            .any(|line| line.contains("print"))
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

/// All the statements of a file, in order, each with its section's margin.
struct File<'a> {
    statements: Vec<(&'a Statement, usize)>,
    /// By a name, the statements that bind it.
    binding: HashMap<&'a str, Vec<usize>>,
}

impl<'a> File<'a> {
    fn new(sections: &'a [Section]) -> Self {
        let statements = Vec::from_iter(
            sections
                .iter()
                .flat_map(|section| section.statements.iter().map(|own| (own, section.margin))),
        );
        let mut binding = HashMap::<_, Vec<_>>::new();
        for (at, (statement, _)) in statements.iter().enumerate() {
            statement
                .binds
                .iter()
                .for_each(|name| binding.entry(name.as_str()).or_default().push(at));
        }
        Self {
            statements,
            binding,
        }
    }

    /// The statements that give `name` its meaning for the statement `user`: the latest before it, and every import.
    /// A function may also use one that is defined further down.
    fn sources(&self, name: &str, user: usize) -> Vec<usize> {
        let (all, kind) = (
            self.binding.get(name).map_or(&[][..], Vec::as_slice),
            |at: usize| self.statements[at].0.kind,
        );
        let (before, after) = all.split_at(all.partition_point(|&at| at < user));
        let below = after.iter().find(|&&at| {
            at != user && matches!(kind(user), Kind::Definition(_)) && kind(at) != Kind::Assignment
        });
        let imports = before
            .iter()
            .filter(|&&at| kind(at) == Kind::Import)
            .take(8);
        before
            .last()
            .or(below)
            .into_iter()
            .chain(imports)
            .copied()
            .collect()
    }

    /// For each statement, whether another exercise may run it: it declares something, or works out a constant from constants.
    fn harmless(&self) -> Vec<bool> {
        let mut harmless = Vec::<bool>::new();
        for (at, (statement, _)) in self.statements.iter().enumerate() {
            let is_constant = |source: usize| {
                harmless[source] && !matches!(self.statements[source].0.kind, Kind::Definition(_))
            };
            let is_pure = |name: &String| {
                name != "input"
                    && name != "print"
                    && self.sources(name, at).into_iter().all(is_constant)
            };
            harmless.push(match statement.kind {
                Kind::Import | Kind::Definition(_) => true,
                Kind::Assignment => statement.uses.iter().all(is_pure),
                Kind::Text | Kind::Other => false,
            });
        }
        harmless
    }

    /// The `lines` of `section`, with the imports, functions and constants that it uses from elsewhere. All others are blank.
    fn program(&self, section: &Section, harmless: &[bool], lines: &[&str]) -> String {
        // An import of `*` may give any name.
        let is_given = |own: &Statement| {
            section.lines.contains(&own.lines.start)
                || (own.kind == Kind::Import
                    && own.lines.start < section.lines.start
                    && lines[own.lines.start].contains("import *"))
        };
        let mut pending = Vec::from_iter(
            (0..self.statements.len()).filter(|&at| is_given(self.statements[at].0)),
        );
        let (mut taken, mut kept) = (
            HashSet::<usize>::from_iter(pending.clone()),
            vec![""; lines.len()],
        );
        while let Some(user) = pending.pop() {
            let (statement, margin) = self.statements[user];
            let sources = statement
                .uses
                .iter()
                .flat_map(|name| self.sources(name, user));
            pending.extend(sources.filter(|&at| harmless[at] && taken.insert(at)));
            for at in statement.lines.clone() {
                let indent = lines[at].len() - lines[at].trim_start_matches([' ', '\t']).len();
                kept[at] = &lines[at][indent.min(margin)..];
            }
        }
        let call = section.entry().map(|name| format!("{name}()\n"));
        kept.join("\n") + "\n" + &call.unwrap_or_default()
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
