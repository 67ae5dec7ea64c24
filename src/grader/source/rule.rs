//! A rule on the source: what a program must use, and what it must not.

use std::collections::BTreeSet;

use super::Construct;
use super::outline::{CallSite, Import, segments};
use super::program::{Program, SourceFile, Unit};

const NAMES: [(&str, Construct); 10] = [
    ("recursion", Construct::Recursion),
    ("loop", Construct::Loop),
    ("for", Construct::For),
    ("while", Construct::While),
    ("do-while", Construct::DoWhile),
    ("break", Construct::Break),
    ("goto", Construct::Goto),
    ("array", Construct::Array),
    ("global", Construct::Global),
    ("function", Construct::Function),
];

/// An item of `require` or `forbid`.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum Word {
    Uses(Construct),
    Call(String),
    Import(String),
}

#[derive(Clone, Default)]
pub struct SourceRule {
    /// The rule is only on this function and what it calls.
    pub function: Option<String>,
    pub require: Vec<Word>,
    pub forbid: Vec<Word>,
}

/// How a program breaks a rule.
#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    /// The program has no function of the name that the rule is on.
    NoFunction,
    Lacks(Word),
    /// The program has what is forbidden, in this file and on this line.
    Has(Word, String, usize),
}

/// A place where a program may have what a word names.
struct Sighting<'a> {
    file: &'a SourceFile,
    line: usize,
    is_certain: bool,
}

impl TryFrom<String> for Word {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let named = word
            .split_once(':')
            .filter(|(_, name)| !segments(name).is_empty());
        match (named, NAMES.iter().find(|(name, _)| *name == word)) {
            (Some(("call", name)), _) => Ok(Self::Call(name.trim().into())),
            (Some(("import", name)), _) => Ok(Self::Import(name.trim().into())),
            (_, Some(&(_, construct))) => Ok(Self::Uses(construct)),
            _ => Err(format!(
                "unknown word {word:?}; expected {}, call:NAME or import:NAME",
                NAMES.map(|(name, _)| name).join(", ")
            )),
        }
    }
}

impl Word {
    /// Whether the program in `files` certainly has what this word names, in its main program or the functions that are `called`.
    pub fn is_in(&self, files: &[SourceFile], called: &BTreeSet<String>) -> bool {
        let rule = SourceRule {
            forbid: vec![self.clone()],
            ..SourceRule::default()
        };
        matches!(rule.breaches(files, called)[..], [Breach::Has(..)])
    }
}

impl SourceRule {
    /// How the program in `files` breaks this rule. Only code that may run counts: the main program, the functions that
    /// the exercise `calls`, and what those call.
    pub fn breaches(&self, files: &[SourceFile], calls: &BTreeSet<String>) -> Vec<Breach> {
        let program = Program::new(files);
        // The outline of PSeInt has its names in lower case.
        let named = |name: &String| match program.named(name) {
            [] if files.iter().any(|file| file.outline.ignores_case) => {
                program.named(&name.to_lowercase()).to_vec()
            }
            found => found.to_vec(),
        };

        let starts: Vec<_> = match &self.function {
            Some(name) => named(name),
            None => program
                .starts()
                .chain(calls.iter().flat_map(named))
                .collect(),
        };
        if starts.is_empty() {
            return vec![Breach::NoFunction];
        }
        let mut units = program.reached_from(starts.iter().copied());
        units.retain(|&at| !program.units[at].file.is_support);
        // A main program that is set aside need not even compile, so its mistakes excuse nothing.
        let is_built =
            |unit: &Unit| calls.is_empty() || unit.function.is_some_and(|own| !own.is_main());
        let has_gaps = units
            .iter()
            .map(|&at| program.units[at])
            .any(|unit| unit.body.has_gaps && is_built(&unit));
        // The functions that the exercise asks for are no sign of a `function` of the student's own.
        let asked: Vec<_> = calls.iter().chain(&self.function).flat_map(named).collect();
        let sightings = |word: &Word| {
            let mut units = units.clone();
            units.retain(|at| *word != Word::Uses(Construct::Function) || !asked.contains(at));
            self.sightings(word, &program, &units)
        };
        let mut breaches = Vec::new();
        for word in &self.require {
            // What is required may be in the text that was not understood.
            if !has_gaps && sightings(word).is_empty() {
                breaches.push(Breach::Lacks(word.clone()));
            }
        }
        for word in &self.forbid {
            let certain = sightings(word).into_iter().filter(|seen| seen.is_certain);
            let first = certain.min_by_key(|seen| (&seen.file.name, seen.line));
            breaches.extend(
                first.map(|seen| Breach::Has(word.clone(), seen.file.name.clone(), seen.line)),
            );
        }
        breaches
    }

    fn sightings<'a>(
        &self,
        word: &Word,
        program: &Program<'a>,
        units: &BTreeSet<usize>,
    ) -> Vec<Sighting<'a>> {
        if *word == Word::Uses(Construct::Recursion) {
            let seen = |may_guess: bool| {
                let (at, line) = program.recursion(units, may_guess)?;
                Some(Sighting {
                    file: program.units[at].file,
                    line,
                    is_certain: !may_guess,
                })
            };
            return seen(false).or_else(|| seen(true)).into_iter().collect();
        }
        let mut sightings = Vec::new();
        for &at in units {
            let unit = program.units[at];
            for (line, is_certain) in self.lines_in(unit, word, program) {
                sightings.push(Sighting {
                    file: unit.file,
                    line,
                    is_certain,
                });
            }
        }
        sightings
    }

    /// The lines on which `unit` may have what `word` names, and of each whether that is certain.
    fn lines_in(&self, unit: Unit, word: &Word, program: &Program) -> Vec<(usize, bool)> {
        let (outline, mut lines) = (&unit.file.outline, Vec::new());
        // An import or a global variable is its file's. A rule on one function counts it only if that uses its name.
        let is_its = |name: Option<&String>| match (&self.function, name) {
            (None, _) => unit.function.is_none(),
            (Some(_), Some(name)) => unit.body.names.contains(name),
            (Some(_), None) => true,
        };
        let path_of = |name: &str| {
            segments(&if outline.ignores_case {
                name.to_lowercase()
            } else {
                name.into()
            })
        };
        match word {
            Word::Uses(Construct::Function) => {
                lines.extend(
                    unit.function
                        .filter(|own| !own.is_main())
                        .map(|own| (own.line, true)),
                );
            }
            Word::Uses(construct) => {
                let uses = unit
                    .body
                    .uses
                    .iter()
                    .filter(|own| construct.covers(own.construct));
                lines.extend(uses.map(|own| (own.line, own.is_certain)));
                if *construct == Construct::Global {
                    let globals = outline.globals.iter().filter(|own| is_its(Some(&own.name)));
                    lines.extend(globals.map(|own| (own.line, own.is_certain)));
                }
            }
            Word::Call(name) => {
                let path = path_of(name);
                for call in &unit.body.calls {
                    if full_names(call, &outline.imports)
                        .iter()
                        .any(|own| own.ends_with(&path))
                    {
                        // To write one's own `max` is how a ban on the library's is kept.
                        lines.push((call.line, program.callees(unit, call).is_empty()));
                    }
                }
            }
            Word::Import(name) => {
                let path = path_of(name);
                let holds = |own: &[String]| own.windows(path.len()).any(|part| part == path);
                let imports = outline
                    .imports
                    .iter()
                    .filter(|own| holds(&own.path) && is_its(own.name.as_ref()));
                lines.extend(
                    imports.map(|own| (own.line, self.function.is_none() || own.name.is_some())),
                );
                // `java.util.Arrays` may be used through `import java.util.*`, or with no import.
                let uses = |call: &&CallSite| {
                    path.len() > 2
                        && full_names(call, &outline.imports)
                            .iter()
                            .any(|own| holds(own))
                };
                lines.extend(
                    unit.body
                        .calls
                        .iter()
                        .filter(uses)
                        .map(|call| (call.line, true)),
                );
            }
        }
        lines
    }
}

/// The names that `call` may have in full: `math.sqrt` for `raiz(2)` after `from math import sqrt as raiz`.
fn full_names(call: &CallSite, imports: &[Import]) -> Vec<Vec<String>> {
    let written = segments(&format!(
        "{}.{}",
        call.qualifier.as_deref().unwrap_or_default(),
        call.name
    ));
    let Some((first, rest)) = written.split_first() else {
        return Vec::new();
    };
    if let Some(import) = imports
        .iter()
        .find(|own| own.name.as_ref() == Some(first) && own.path.first() != Some(first))
    {
        return vec![[&import.path, rest].concat()];
    }
    let wildcards = imports.iter().filter(|own| own.name.is_none()).take(50);
    wildcards
        .map(|own| [&own.path[..], &written].concat())
        .chain([written.clone()])
        .collect()
}
