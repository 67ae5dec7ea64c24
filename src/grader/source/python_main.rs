//! Finds the main program of a Python file, which is its top-level statements but for what the functions need.
//!
//! They need definitions, imports, and the statements that give a value to a global variable that they use, unless that
//! value comes from input.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::Outline;
use super::tree::{field, parts, text, walk};

/// Names by which a statement reaches outside the program.
const INPUT_AND_OUTPUT: [&str; 10] = [
    "input", "print", "stdin", "stdout", "argv", "open", "exit", "quit", "sleep", "system",
];
/// How long a chain of calls is followed to one of those.
const LONGEST_CHAIN: usize = 10;

#[derive(Default)]
struct Statement<'s> {
    place: Range<usize>,
    assigns: HashSet<&'s str>,
    /// The names whose methods it calls for their effect, as in `squares.append(4)`.
    changes: HashSet<&'s str>,
    mentions: HashSet<&'s str>,
    /// It defines or imports something, or sets how deep recursion may go.
    is_definition: bool,
    /// It gives a second name to something, as in `raiz = math.sqrt`.
    is_alias: bool,
    /// It sets an attribute, as in `fib.memo = {}`, and so leaves the name before the dot as it is.
    sets_an_attribute: bool,
}

impl<'s> Statement<'s> {
    fn read(node: Node, source: &'s str) -> Self {
        let assignment = node.named_child(0).filter(|own| own.kind() == "assignment");
        let [target, value] = ["left", "right"].map(|side| {
            let part = assignment.and_then(|own| field(own, &[side]));
            part.map_or("", |part| part.kind())
        });
        let defines =
            |node: Node| node.kind().ends_with("_definition") || node.kind().contains("import_");
        // `try: import numpy`
        let tries_to_import = node.kind() == "try_statement"
            && field(node, &["body"]).is_some_and(|body| parts(body).into_iter().all(defines));
        let mut statement = Self {
            place: node.byte_range(),
            is_definition: defines(node)
                || tries_to_import
                || value == "lambda"
                || text(node, source).starts_with("sys.setrecursionlimit("),
            is_alias: matches!(value, "identifier" | "attribute"),
            sets_an_attribute: target == "attribute",
            ..Self::default()
        };
        walk(node, false, |visit, is_target| {
            let is_target = match (visit.role, visit.parent.kind()) {
                ("left", "assignment" | "augmented_assignment" | "for_statement")
                | (_, "as_pattern_target") => true,
                ("subscript", _) => false,
                _ => is_target,
            };
            match visit.node.kind() {
                "identifier" if is_target => _ = statement.assigns.insert(text(visit.node, source)),
                "identifier" => _ = statement.mentions.insert(text(visit.node, source)),
                "call" if visit.parent.kind() == "expression_statement" => {
                    statement.changes.extend(
                        text(visit.node, source)
                            .split_once('.')
                            .map(|(name, _)| name.split('[').next().unwrap_or(name)),
                    );
                }
                _ => {}
            }
            Some(is_target)
        });
        statement
    }
}

/// The places of the statements that make up the main program.
pub fn places(
    root: Node,
    source: &str,
    outline: &Outline,
    used_elsewhere: &HashSet<String>,
) -> Vec<Range<usize>> {
    let mut statements: Vec<_> = parts(root)
        .into_iter()
        .map(|node| Statement::read(node, source))
        .collect();
    let variables: HashSet<&str> = statements
        .iter()
        .filter(|own| !own.is_definition)
        .flat_map(|own| own.assigns.clone())
        .collect();
    for statement in &mut statements {
        statement
            .assigns
            .extend(statement.changes.intersection(&variables));
    }
    let own: HashSet<&str> = outline
        .functions
        .iter()
        .map(|function| function.name.as_str())
        .collect();
    let bodies = || outline.functions.iter().map(|function| &function.body);
    let called: HashSet<&str> = bodies()
        .flat_map(|body| &body.calls)
        .filter(|call| call.qualifier.is_none())
        .map(|call| call.name.as_str())
        .collect();
    let mut needed: HashSet<&str> = bodies()
        .flat_map(|body| &body.names)
        .chain(used_elsewhere)
        .map(String::as_str)
        .collect();
    let mut places = Vec::new();
    for (statement, can_run) in statements
        .iter()
        .zip(can_run(&statements, outline, &own))
        .rev()
    {
        // `area = area(r)` and `max = mayor(v)` would take the place of a function.
        let is_needed = |name: &&str| {
            let hides_a_function =
                own.contains(name) || (called.contains(name) && !statement.is_alias);
            needed.contains(name) && (statement.sets_an_attribute || !hides_a_function)
        };
        if statement.is_definition {
            // A class's own variables may be worked out from constants.
            if source[statement.place.clone()].starts_with("class") {
                needed.extend(
                    statement
                        .mentions
                        .iter()
                        .filter(|name| outline.top.names.contains(**name)),
                );
            }
        } else if can_run && statement.assigns.iter().any(is_needed) {
            needed.extend(&statement.mentions);
        } else {
            places.push(statement.place.clone());
        }
    }
    places
}

/// For each statement, whether it does no input or output, and uses no value that came from any.
fn can_run(statements: &[Statement], outline: &Outline, own: &HashSet<&str>) -> Vec<bool> {
    let mut unavailable = HashSet::from(INPUT_AND_OUTPUT);
    for _ in 0..LONGEST_CHAIN {
        for function in &outline.functions {
            if function
                .body
                .calls
                .iter()
                .any(|call| unavailable.contains(call.name.as_str()))
            {
                unavailable.insert(&function.name);
            }
        }
    }
    let mut can_run = Vec::new();
    for statement in statements {
        let is_free = statement.mentions.is_disjoint(&unavailable);
        for name in statement
            .assigns
            .difference(own)
            .filter(|_| !statement.is_definition)
        {
            if is_free {
                unavailable.remove(name)
            } else {
                unavailable.insert(name)
            };
        }
        can_run.push(is_free);
    }
    can_run
}
