//! The statements under one heading of a Python file.

use std::ops::Range;

use super::python::{Kind, Statement, indent, statements};

/// The statements under one heading.
#[derive(Clone)]
pub struct Section {
    pub number: Option<u32>,
    pub lines: Range<usize>,
    /// How far all its code is indented, as inside a `main`.
    pub margin: usize,
    pub statements: Vec<Statement>,
}

impl Section {
    pub fn new(number: Option<u32>, lines: Range<usize>, code: &[String]) -> Self {
        let shown = code[lines.clone()]
            .iter()
            .filter(|line| !line.trim().is_empty() && !line.starts_with('\\'));
        let margin = shown.map(|line| indent(line)).next().unwrap_or(0);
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
    pub fn has_code(&self) -> bool {
        let is_heading = |own: &Statement| {
            own.kind == Kind::Other && own.lines.start == self.lines.start && self.number.is_some()
        };
        self.statements
            .iter()
            .any(|own| own.kind != Kind::Import && !is_heading(own))
    }

    /// Whether it prints below its heading, if only in code that is commented out.
    pub fn mentions_print(&self, lines: &[&str]) -> bool {
        lines[self.lines.clone()]
            .iter()
            .skip(usize::from(self.number.is_some()))
            .any(|line| line.contains("print"))
    }

    /// The function that does the exercise, if the section only defines it: the last that takes nothing and that no other calls.
    pub fn entry(&self) -> Option<&String> {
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
