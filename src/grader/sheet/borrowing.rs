//! Gives a section the imports, functions and constants that it uses from the rest of its file.

use std::collections::{HashMap, HashSet};

use super::python::{Kind, Statement, indent};
use super::section::Section;

/// All the statements of a file, in order, each with its section's margin.
pub struct File<'a> {
    statements: Vec<(&'a Statement, usize)>,
    /// By a name, the statements that bind it.
    binding: HashMap<&'a str, Vec<usize>>,
}

impl<'a> File<'a> {
    pub fn new(sections: &'a [Section]) -> Self {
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
    pub fn harmless(&self) -> Vec<bool> {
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
    pub fn program(&self, section: &Section, harmless: &[bool], lines: &[&str]) -> String {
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
                kept[at] = &lines[at][indent(lines[at]).min(margin)..];
            }
        }
        let call = section.entry().map(|name| format!("{name}()\n"));
        kept.join("\n") + "\n" + &call.unwrap_or_default()
    }
}
