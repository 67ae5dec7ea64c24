//! Sets a student's main program aside, so that a driver can call the functions. Every other line keeps its number.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::tree::{parts, text, walk};
use super::{Grammar, Outline};

/// Names by which a Python statement reaches outside the program.
const INPUT_AND_OUTPUT: [&str; 10] = [
    "input", "print", "stdin", "stdout", "argv", "open", "exit", "quit", "sleep", "system",
];

impl Grammar {
    /// `source` without its main program. `used_elsewhere` are the names that the program's other files mention.
    pub fn without_main(self, source: &str, used_elsewhere: &HashSet<String>) -> String {
        if self == Self::Pseint {
            return without_pseint_main(source);
        }
        let (Some(tree), Some(outline)) = (self.parse(source), self.outline(source)) else {
            return source.into();
        };
        if self == Self::Python {
            return replaced(
                source,
                python_main(tree.root_node(), source, &outline, used_elsewhere),
            );
        }
        let mains = outline.functions.iter().filter(|own| own.is_main());
        let is_called = outline
            .functions
            .iter()
            .any(|own| !own.is_main() && own.body.calls.iter().any(|call| call.name == "main"));
        // A menu may start again by calling `main`, which must then stay, empty and under another name.
        let mut edits: Vec<_> = mains
            .map(|main| match (is_called, self) {
                (false, _) => (main.place.clone(), ""),
                (true, Self::Rust) => (main.body_place.clone(), "{ unreachable!() }"),
                (true, _) => (main.body_place.clone(), "{}"),
            })
            .collect();
        walk(tree.root_node(), (), |visit, ()| {
            if is_called && visit.node.kind() == "identifier" && text(visit.node, source) == "main"
            {
                edits.push((visit.node.byte_range(), "students_main"));
            }
            Some(())
        });
        replaced(source, edits)
    }
}

/// `source` with a text, and the same newlines, in each of these places. A place inside another is left out.
fn replaced(source: &str, mut edits: Vec<(Range<usize>, &str)>) -> String {
    edits.sort_by_key(|(place, _)| place.start);
    let (mut result, mut done) = (String::new(), 0);
    for (place, new) in edits {
        if place.start >= done {
            result.extend([&source[done..place.start], new]);
            result.extend(source[place.clone()].matches('\n'));
            done = place.end;
        }
    }
    result + &source[done..]
}

fn without_pseint_main(source: &str) -> String {
    let (mut kept, mut is_in_main) = (String::new(), false);
    for line in source.lines() {
        let lower = line.to_lowercase();
        let words: Vec<_> = lower
            .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '/')
            .filter(|word| !word.is_empty())
            .collect();
        is_in_main |= matches!(words[..], ["algoritmo" | "proceso", ..]);
        kept.extend([if is_in_main { "" } else { line }, "\n"]);
        is_in_main &= !matches!(
            words[..],
            ["finalgoritmo" | "finproceso", ..] | ["fin", "algoritmo" | "proceso", ..]
        );
    }
    kept + "Algoritmo cotejo_driver\nFinAlgoritmo\n"
}

/// A statement at the top of a Python file.
#[derive(Default)]
struct Statement<'s> {
    place: Range<usize>,
    assigns: HashSet<&'s str>,
    mentions: HashSet<&'s str>,
    is_definition: bool,
    /// It has an import or a `lambda`, or sets how deep recursion may go, and so prepares the functions.
    prepares: bool,
}

impl<'s> Statement<'s> {
    fn read(node: Node, source: &'s str) -> Self {
        let kind = node.kind();
        let is_definition = kind.ends_with("_definition")
            || kind.ends_with("import_statement")
            || kind == "import_from_statement";
        let mut statement = Self {
            place: node.byte_range(),
            is_definition,
            ..Self::default()
        };
        walk(node, false, |visit, is_target| {
            let (kind, name) = (visit.node.kind(), text(visit.node, source));
            let is_target = match (visit.field, visit.parent.kind()) {
                ("left", "assignment" | "augmented_assignment" | "for_statement")
                | (_, "as_pattern_target") => true,
                ("subscript", _) => false,
                _ => is_target,
            };
            statement.prepares |=
                kind.starts_with("import_") || kind == "lambda" || name == "setrecursionlimit";
            if kind == "identifier" {
                if is_target {
                    &mut statement.assigns
                } else {
                    &mut statement.mentions
                }
                .insert(name);
            }
            Some(is_target)
        });
        statement
    }
}

/// Python's main program is its top-level statements. Of those, only what the functions need stays: definitions, imports,
/// and what gives a value to a global variable that a function uses, unless that value comes from the main program.
fn python_main(
    root: Node,
    source: &str,
    outline: &Outline,
    used_elsewhere: &HashSet<String>,
) -> Vec<(Range<usize>, &'static str)> {
    let statements: Vec<_> = parts(root)
        .into_iter()
        .map(|node| Statement::read(node, source))
        .collect();
    let own: HashSet<&str> = outline
        .functions
        .iter()
        .map(|function| function.name.as_str())
        .collect();
    let mut unavailable = HashSet::from(INPUT_AND_OUTPUT);
    // Each round finds the callers of the round before. Deeper chains of calls are not written in a first course.
    for _ in 0..10 {
        for function in &outline.functions {
            let mut called = function.body.calls.iter().map(|call| call.name.as_str());
            if called.any(|name| unavailable.contains(name)) {
                unavailable.insert(&function.name);
            }
        }
    }
    let mut can_run = Vec::new();
    for statement in &statements {
        can_run.push(statement.is_definition || statement.mentions.is_disjoint(&unavailable));
        if can_run.last() == Some(&false) {
            unavailable.extend(statement.assigns.difference(&own));
        } else if statement.mentions.is_disjoint(&statement.assigns) && !statement.is_definition {
            statement
                .assigns
                .iter()
                .for_each(|name| _ = unavailable.remove(name));
        }
    }
    let in_functions = outline
        .functions
        .iter()
        .flat_map(|function| &function.body.names);
    let mut needed: HashSet<&str> = in_functions
        .chain(used_elsewhere)
        .map(String::as_str)
        .collect();
    // `area = area(r)` must not replace the function.
    needed.retain(|name| !own.contains(name));
    let variables: HashSet<_> = statements
        .iter()
        .filter(|own| !own.is_definition)
        .flat_map(|own| &own.assigns)
        .collect();
    let mut edits = Vec::new();
    for (statement, can_run) in statements.iter().zip(can_run).rev() {
        let calls_own = !statement.mentions.is_disjoint(&own);
        // Such as `squares.append(n * n)`.
        let fills_a_global = !calls_own
            && statement
                .mentions
                .iter()
                .any(|name| needed.contains(name) && variables.contains(name));
        let is_needed =
            statement.prepares || fills_a_global || !statement.assigns.is_disjoint(&needed);
        if statement.is_definition {
            // A class's own variables may be worked out from constants.
            if source[statement.place.clone()].starts_with("class") {
                needed.extend(
                    statement
                        .mentions
                        .difference(&own)
                        .filter(|name| outline.top.names.contains(**name)),
                );
            }
        } else if can_run && is_needed {
            needed.extend(statement.mentions.difference(&own));
        } else {
            edits.push((statement.place.clone(), "pass"));
        }
    }
    edits
}
