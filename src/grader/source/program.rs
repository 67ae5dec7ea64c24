//! A whole program: the outlines of its files, and which function calls which.

use std::collections::{BTreeSet, HashMap};

use super::outline::{Body, CallSite, Function, Outline};
use crate::grader::text::words;

/// Methods that the language calls by itself, besides constructors, operators and Python's `__str__` and the like.
const IMPLICIT: [&str; 7] = [
    "toString",
    "equals",
    "hashCode",
    "compareTo",
    "compare",
    "run",
    "fmt",
];

pub struct SourceFile {
    /// The file's path, as the student knows it.
    pub name: String,
    pub outline: Outline,
    /// The file is the teacher's. What it calls is in use, and what it uses is nobody's fault.
    pub is_support: bool,
}

/// A function, or the code of a file that is in none.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub file: &'a SourceFile,
    pub function: Option<&'a Function>,
    pub body: &'a Body,
}

pub struct Program<'a> {
    pub units: Vec<Unit<'a>>,
    /// By a name, the indices of the functions that are called so, or that a class of that name calls by itself.
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Program<'a> {
    pub fn new(files: &'a [SourceFile]) -> Self {
        /// A name is followed to so many functions, so that a file of namesakes cannot make this slow.
        const MOST_NAMESAKES: usize = 50;
        let (mut units, mut by_name) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for file in files {
            units.push(Unit {
                file,
                function: None,
                body: &file.outline.top,
            });
            for function in &file.outline.functions {
                let name = function.name.as_str();
                let is_implicit = !name.starts_with(char::is_alphabetic)
                    || name.starts_with("operator")
                    || IMPLICIT.contains(&name);
                for name in class_of(function)
                    .filter(|_| is_implicit)
                    .into_iter()
                    .chain([name])
                {
                    let namesakes = by_name.entry(name).or_default();
                    if namesakes.len() < MOST_NAMESAKES {
                        namesakes.push(units.len());
                    }
                }
                units.push(Unit {
                    file,
                    function: Some(function),
                    body: &function.body,
                });
            }
        }
        Self { units, by_name }
    }

    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The units of the main program: `main`, and the code that is in no function.
    pub fn starts(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&at| self.units[at].function.is_none_or(Function::is_main))
    }

    /// The units that may run once those at `starts` do.
    pub fn reached_from(&self, starts: impl IntoIterator<Item = usize>) -> BTreeSet<usize> {
        let (mut pending, mut reached): (Vec<_>, _) =
            (starts.into_iter().collect(), BTreeSet::new());
        while let Some(at) = pending.pop() {
            if reached.insert(at) {
                let unit = self.units[at];
                pending.extend(unit.body.names.iter().flat_map(|name| self.named(name)));
                for call in &unit.body.calls {
                    pending.extend(self.callees(unit, call).iter().map(|&(to, _)| to));
                }
            }
        }
        reached
    }

    /// The program's own functions that `call` may be to, and of each whether that is certain.
    pub fn callees(&self, caller: Unit, call: &CallSite) -> Vec<(usize, bool)> {
        let qualifier = call.qualifier.as_deref();
        let mut imports = caller.file.outline.imports.iter();
        let import = imports.find(|own| own.name.is_some() && own.name == call.qualifier);
        // The module that the qualifier stands for, if it is one.
        let module = import.and_then(|own| own.path.last());
        let module = module.map(String::as_str).or(qualifier);
        let mut callees = Vec::new();
        for &at in self.named(&call.name) {
            let Some(function) = self.units[at].function else {
                continue;
            };
            let stem = || words(&self.units[at].file.name).nth_back(1);
            let is_a_sibling = caller
                .function
                .is_some_and(|own| own.owner == function.owner);
            let is_certain = match qualifier {
                // A method of Python or Rust is never called by its bare name.
                None if function
                    .parameters
                    .first()
                    .is_some_and(|(name, rest)| name == "self" || rest.ends_with("self"))
                    && function.name == call.name =>
                {
                    continue;
                }
                None => function.owner.is_none() || is_a_sibling,
                Some("self" | "this" | "Self" | "cls") => is_a_sibling,
                Some(_) if class_of(function) == qualifier || stem() == module => true,
                // A name with a capital is another class, as in `Objects.equals`. Any other may be an object of this one.
                Some(name)
                    if function.owner.is_some()
                        && (!name.starts_with(char::is_uppercase) || name.ends_with(')')) =>
                {
                    false
                }
                Some(_) => continue,
            };
            callees.push((at, is_certain));
        }
        // Overloads are told apart only by how many arguments they take.
        let takes = |&(at, _): &(usize, bool)| {
            self.units[at].function.map(|own| own.parameters.len()) == call.arguments
        };
        if callees.iter().any(takes) {
            callees.retain(takes);
        }
        if callees.iter().filter(|(_, is_certain)| *is_certain).count() > 1 {
            callees
                .iter_mut()
                .for_each(|(_, is_certain)| *is_certain = false);
        }
        callees
    }

    /// A unit among `units` that comes to call itself, with the line of its call. It goes only by the calls that are
    /// certain, unless it `may_guess`.
    pub fn recursion(&self, units: &BTreeSet<usize>, may_guess: bool) -> Option<(usize, usize)> {
        // The units that one calls, each with the line of the call.
        let edges_of = |at: usize| {
            let (unit, mut edges) = (self.units[at], Vec::new());
            for call in &unit.body.calls {
                let mut callees = self.callees(unit, call);
                callees.retain(|&(_, is_certain)| is_certain || may_guess);
                edges.extend(callees.iter().map(|&(to, _)| (to, call.line)));
            }
            edges
        };
        // A depth-first search. For each unit that was entered: whether it is still on the path.
        let mut is_on_path = HashMap::new();
        for &start in units {
            let mut path = vec![(start, edges_of(start))];
            is_on_path.entry(start).or_insert(true);
            while let Some((at, edges)) = path.last_mut() {
                let Some((to, line)) = edges.pop() else {
                    is_on_path.insert(*at, false);
                    path.pop();
                    continue;
                };
                match is_on_path.get(&to) {
                    Some(true) => return Some((*at, line)),
                    None if units.contains(&to) => {
                        is_on_path.insert(to, true);
                        path.push((to, edges_of(to)));
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

fn class_of(function: &Function) -> Option<&str> {
    function.owner.as_deref()?.rsplit('.').next()
}
