//! Which names of a source are variables, and which of those could be mistaken for each other.

use std::collections::{HashMap, HashSet};

use super::tokens::Code;

pub struct Variables<'a> {
    code: &'a Code<'a>,
    by_name: HashMap<&'a str, Variable<'a>>,
}

struct Variable<'a> {
    first: usize,
    /// What kind of variable it is: its written type, and whether it is indexed, has members, or is a member.
    sort: (&'a str, [bool; 3]),
}

impl<'a> Variables<'a> {
    /// `angles` are the places of the brackets around the parameters of types.
    pub fn of(code: &'a Code<'a>, angles: &HashSet<usize>) -> Self {
        let (mut variables, mut others) = (HashMap::<_, Variable>::new(), HashSet::new());
        for at in (0..code.tokens.len()).filter(|&at| code.is_name(at)) {
            let (before, name, after) = (code.before(at), code.text(at), code.text(at + 1));
            let names_a_type = (code.is_name(at + 1) && !code.tokens[at + 1].opens_line)
                || (after == "<" && angles.contains(&(at + 1)));
            if names_a_type
                || matches!(after, "(" | "!" | "::")
                || before == "::"
                || name.starts_with(|c: char| c.is_uppercase() || c == '_')
            {
                others.insert(name);
            }
            let kind = match before {
                "," => variables
                    .get(code.before(at - 1))
                    .map_or("", |neighbour| neighbour.sort.0),
                _ if code.is_type(before) => before,
                _ => "",
            };
            let variable = variables.entry(name).or_insert(Variable {
                first: at,
                sort: (kind, [false; 3]),
            });
            let signs = [
                after == "[",
                matches!(after, "." | "->"),
                matches!(before, "." | "->"),
            ];
            variable.sort.1 = [0, 1, 2].map(|sign| variable.sort.1[sign] || signs[sign]);
        }
        variables.retain(|name, _| !others.contains(name));
        Self {
            code,
            by_name: variables,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// Up to `most` variables that could be mistaken for the one at token `at`: earlier ones of its kind, nearest first.
    pub fn peers(&self, at: usize, most: usize) -> Vec<String> {
        let code = self.code;
        let own = self.by_name.get(code.text(at));
        let Some(own) = own.filter(|own| own.first < at && !code.is_type(code.before(at))) else {
            return Vec::new();
        };
        let mut seen = HashSet::from([code.text(at)]);
        let is_peer = |name: &&'a str| {
            self.by_name
                .get(name)
                .is_some_and(|peer| peer.sort == own.sort)
                && seen.insert(name)
        };
        (0..at)
            .rev()
            .map(|at| code.text(at))
            .filter(is_peer)
            .take(most)
            .map(Into::into)
            .collect()
    }
}
