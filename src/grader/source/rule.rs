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
        // The places where the program may have what a word names: a file, a line, and whether that is certain.
        let sightings = |word: &Word| {
            let mut found = Vec::new();
            if *word == Word::Uses(Construct::Recursion) {
                for is_certain in [true, false] {
                    if let Some((at, line)) = program.recursion(&units, !is_certain) {
                        return vec![(&program.units[at].file.name, line, is_certain)];
                    }
                }
            }
            let is_about_functions = *word == Word::Uses(Construct::Function);
            for &at in &units {
                if !(is_about_functions && asked.contains(&at)) {
                    let unit = program.units[at];
                    let lines = self.lines_in(unit, word, &program).into_iter();
                    found.extend(
                        lines.map(|(line, is_certain)| (&unit.file.name, line, is_certain)),
                    );
                }
            }
            found
        };
        let mut breaches = Vec::new();
        for word in &self.require {
            // What is required may be in the text that was not understood.
            if !has_gaps && sightings(word).is_empty() {
                breaches.push(Breach::Lacks(word.clone()));
            }
        }
        for word in &self.forbid {
            let certain = sightings(word)
                .into_iter()
                .filter(|&(.., is_certain)| is_certain);
            if let Some((file, line, _)) = certain.min() {
                breaches.push(Breach::Has(word.clone(), file.clone(), line));
            }
        }
        breaches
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
            if outline.ignores_case {
                return segments(&name.to_lowercase());
            }
            segments(name)
        };
        // The calls that may have a full name which passes `test`.
        let calls_named = |test: &dyn Fn(&[String]) -> bool| {
            let names = |call| full_names(call, &outline.imports);
            let calls = unit.body.calls.iter();
            calls
                .filter(|call| names(call).iter().any(|own| test(own)))
                .collect::<Vec<_>>()
        };
        match word {
            Word::Uses(Construct::Function) => {
                let function = unit.function.filter(|own| !own.is_main());
                lines.extend(function.map(|own| (own.line, true)));
            }
            Word::Uses(construct) => {
                let uses = unit.body.uses.iter();
                let uses = uses.filter(|own| construct.covers(own.construct));
                lines.extend(uses.map(|own| (own.line, own.is_certain)));
                if *construct == Construct::Global {
                    let globals = outline.globals.iter().filter(|own| is_its(Some(&own.name)));
                    lines.extend(globals.map(|own| (own.line, own.is_certain)));
                }
            }
            Word::Call(name) => {
                let path = path_of(name);
                for call in calls_named(&|own| own.ends_with(&path)) {
                    // To write one's own `max` is how a ban on the library's is kept.
                    lines.push((call.line, program.callees(unit, call).is_empty()));
                }
            }
            Word::Import(name) => {
                let path = path_of(name);
                let holds = |own: &[String]| own.windows(path.len()).any(|part| part == path);
                for own in &outline.imports {
                    if holds(&own.path) && is_its(own.name.as_ref()) {
                        lines.push((own.line, self.function.is_none() || own.name.is_some()));
                    }
                }
                // `java.util.Arrays` may be used through `import java.util.*`, or with no import.
                if path.len() > 2 {
                    lines.extend(calls_named(&holds).iter().map(|call| (call.line, true)));
                }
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
