//! Gives a section the imports, functions and constants that it uses from the rest of its file.

use std::collections::{HashMap, HashSet};

use super::python::{Kind, Statement, indent};
use super::section::Section;

/// All the statements of a file, in order, each with its section's margin.
#[derive(Default)]
pub struct File<'a> {
    statements: Vec<(&'a Statement, usize)>,
    /// By a name, the statements that bind it.
    binding: HashMap<&'a str, Vec<usize>>,
    /// For each statement, whether another exercise may run it.
    harmless: Vec<bool>,
}

impl<'a> File<'a> {
    pub fn new(sections: &'a [Section]) -> Self {
        let mut file = Self::default();
        for section in sections {
            for statement in &section.statements {
                let at = file.statements.len();
                file.statements.push((statement, section.margin));
                file.harmless.push(file.is_harmless(at));
                for name in &statement.binds {
                    file.binding.entry(name).or_default().push(at);
                }
            }
        }
        file
    }

    /// The statements that give `name` its meaning for the statement `user`: the latest before it, and every import.
    /// A function may also use one that is defined further down.
    fn sources(&self, name: &str, user: usize) -> Vec<usize> {
        let all = self.binding.get(name).map_or(&[][..], Vec::as_slice);
        let kind = |at: usize| self.statements[at].0.kind;
        let (before, after) = all.split_at(all.partition_point(|&at| at < user));
        let below = after.iter().find(|&&at| {
            at != user && matches!(kind(user), Kind::Definition(_)) && kind(at) != Kind::Assignment
        });
        let imports = before.iter().filter(|&&at| kind(at) == Kind::Import);
        let latest = before.last().or(below);
        latest.into_iter().chain(imports.take(8)).copied().collect()
    }

    /// Whether the statement `at` only declares something, or works out a constant from the constants before it.
    fn is_harmless(&self, at: usize) -> bool {
        let is_constant = |source: usize| {
            self.harmless[source] && !matches!(self.statements[source].0.kind, Kind::Definition(_))
        };
        let is_pure = |name: &String| {
            name != "input"
                && name != "print"
                && self.sources(name, at).into_iter().all(is_constant)
        };
        match self.statements[at].0.kind {
            Kind::Import | Kind::Definition(_) => true,
            Kind::Assignment => self.statements[at].0.uses.iter().all(is_pure),
            Kind::Text | Kind::Other => false,
        }
    }

    /// The `lines` of `section`, with the imports, functions and constants that it uses from elsewhere. All others are blank.
    pub fn program(&self, section: &Section, lines: &[&str]) -> String {
        // An import of `*` may give any name.
        let is_given = |own: &Statement| {
            section.lines.contains(&own.lines.start)
                || (own.kind == Kind::Import
                    && own.lines.start < section.lines.start
                    && lines[own.lines.start].contains("import *"))
        };
        let given = (0..self.statements.len()).filter(|&at| is_given(self.statements[at].0));
        let mut pending: Vec<_> = given.collect();
        let mut taken: HashSet<_> = pending.iter().copied().collect();
        let mut kept = vec![""; lines.len()];
        while let Some(user) = pending.pop() {
            let (statement, margin) = self.statements[user];
            for name in &statement.uses {
                let sources = self.sources(name, user).into_iter();
                pending.extend(sources.filter(|&at| self.harmless[at] && taken.insert(at)));
            }
            for at in statement.lines.clone() {
                kept[at] = &lines[at][indent(lines[at]).min(margin)..];
            }
        }
        let call = section.entry().map(|name| format!("{name}()\n"));
        kept.join("\n") + "\n" + &call.unwrap_or_default()
    }
}
