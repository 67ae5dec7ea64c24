//! Makes the outline of a source from its tree. The five grammars name their nodes much alike, so one walk serves all.

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use super::outline::{Body, CallSite, Outline};
use super::tree::{Visit, field, line, parts, text, walk};
use super::{Construct, Grammar, imports, pseint, state};

const FUNCTIONS: [&str; 4] = [
    "function_definition",
    "function_item",
    "method_declaration",
    "constructor_declaration",
];
const OWNERS: [&str; 10] = [
    "class_definition",
    "class_declaration",
    "enum_declaration",
    "record_declaration",
    "interface_declaration",
    "class_specifier",
    "struct_specifier",
    "namespace_definition",
    "impl_item",
    "mod_item",
];
const CALLS: [&str; 6] = [
    "call",
    "call_expression",
    "method_invocation",
    "macro_invocation",
    "object_creation_expression",
    "new_expression",
];
/// The parents of a name that is being declared, where the name's own field does not say so.
const DECLARING: [&str; 7] = [
    "parameters",
    "lambda_parameters",
    "typed_parameter",
    "pattern_list",
    "tuple_pattern",
    "as_pattern_target",
    "inferred_parameters",
];
/// Types and functions that make a list.
const LISTS: [&str; 7] = [
    "vector",
    "ArrayList",
    "LinkedList",
    "Vec",
    "vec",
    "list",
    "deque",
];
/// Functions that make or fill what is probably a list.
const LIKELY_LISTS: [&str; 5] = ["split", "append", "malloc", "calloc", "collect"];

/// Where a node is.
#[derive(Clone, Copy, Default)]
pub struct Within<'t> {
    pub function: Option<usize>,
    /// The innermost class, and the index of its full name.
    pub owner: Option<(Node<'t>, usize)>,
    /// A `break` here leaves a `switch`, and no loop.
    is_in_switch: bool,
    /// The declaration around it is of characters, so that an array of them is a text.
    declares_text: bool,
}

pub struct Walker<'s> {
    pub source: &'s str,
    pub outline: Outline,
    pub owners: Vec<String>,
    /// By the index of a function: the names that it declares, and those that Python's `global` takes back.
    declared: HashMap<usize, (HashSet<&'s str>, HashSet<&'s str>)>,
}

impl Grammar {
    /// Returns `None` if the source is too large, or is PSeInt that does not parse.
    pub fn outline(self, source: &str) -> Option<Outline> {
        if self == Self::Pseint {
            return pseint::outline(source);
        }
        let tree = self.parse(source)?;

        let mut walker = Walker {
            source,
            outline: Outline::default(),
            owners: Vec::new(),
            declared: HashMap::new(),
        };
        walk(tree.root_node(), Within::default(), |visit, within| {
            walker.visit(visit, within)
        });
        for (function, (own, global)) in walker.declared {
            let names = &mut walker.outline.functions[function].body.names;
            names.retain(|name| !own.contains(name.as_str()) || global.contains(name.as_str()));
        }
        Some(walker.outline)
    }
}

impl<'s> Walker<'s> {
    pub fn text(&self, node: Node) -> &'s str {
        text(node, self.source)
    }

    fn body(&mut self, within: Within) -> &mut Body {
        match within.function {
            Some(function) => &mut self.outline.functions[function].body,
            None => &mut self.outline.top,
        }
    }

    fn visit<'t>(&mut self, visit: Visit<'t>, mut within: Within<'t>) -> Option<Within<'t>> {
        let (node, kind) = (visit.node, visit.node.kind());
        self.body(within).has_gaps |= node.is_error() || node.is_missing();
        if !node.is_named() {
            return None;
        }
        if let Some(imports) = imports::read(node, self.source) {
            self.outline.imports.extend(imports);
            return None;
        }
        // `#if 0` is how C programmers comment out code that has comments.
        let is_disabled = visit.parent.kind() == "preproc_if"
            && visit.role != "alternative"
            && field(visit.parent, &["condition"])
                .is_some_and(|condition| self.text(condition) == "0");
        if is_disabled {
            return None;
        }
        self.outline.has_lasting_variable |=
            state::makes_a_lasting_variable(visit, within.function.is_some());
        let is_named_lambda = kind == "assignment"
            && field(node, &["right"]).is_some_and(|value| value.kind() == "lambda");
        if FUNCTIONS.contains(&kind) || is_named_lambda {
            let function = self.function(node, within)?;
            self.outline.functions.push(function);
            within = Within {
                function: Some(self.outline.functions.len() - 1),
                owner: within.owner,
                ..Within::default()
            };
        } else if OWNERS.contains(&kind)
            && let Some(name) = field(node, &["name", "type"])
        {
            let outer = within.owner.map_or(String::new(), |(_, outer)| {
                format!("{}.", self.owners[outer])
            });
            self.owners
                .push((outer + self.text(name)).chars().take(500).collect());
            within.owner = Some((node, self.owners.len() - 1));
        } else if let ("return_statement" | "yield", Some(function)) = (kind, within.function) {
            self.outline.functions[function].returns_a_value |= node.named_child_count() > 0;
        } else if CALLS.contains(&kind) {
            self.call(node, within);
        } else if kind.ends_with("identifier") && node.child_count() == 0 {
            self.name(visit, within);
        }
        self.declaration(visit, within);
        if let Some(declared) = field(node, &["type"]) {
            within.declares_text = self.text(declared) == "char";
        }
        for (construct, is_certain) in self.constructs(visit, within) {
            self.body(within).note(construct, line(node), is_certain);
            within.is_in_switch &= !Construct::Loop.covers(construct);
        }
        within.is_in_switch |= kind.starts_with("switch_");
        Some(within)
    }

    /// What a node is, in the words of a rule, and whether that is certain.
    fn constructs(&self, visit: Visit, within: Within) -> Vec<(Construct, bool)> {
        use Construct::{Array, Break, DoWhile, For, Global, Goto, Loop, While};
        let Visit { node, parent, role } = visit;
        let is = |name, words: &[&str]| {
            field(node, &[name]).is_some_and(|part| words.contains(&self.text(part)))
        };
        vec![match node.kind() {
            "for_statement"
            | "enhanced_for_statement"
            | "for_range_loop"
            | "for_expression"
            | "for_in_clause" => (For, true),
            // Python and Rust have no do-while, and write it as an endless loop with a `break`.
            "while_statement" if is("condition", &["True"]) => {
                return vec![(While, true), (DoWhile, false)];
            }
            "loop_expression" => return vec![(Loop, true), (While, false), (DoWhile, false)],
            "while_statement" | "while_expression" => (While, true),
            "do_statement" => (DoWhile, true),
            "break_statement" | "break_expression" => {
                (Break, !within.is_in_switch || node.named_child_count() > 0)
            }
            "goto_statement" => (Goto, true),
            "global_statement" => (Global, true),
            // `answer in ["s", "n"]` keeps nothing in its list.
            "list" => (
                Array,
                parent.kind() != "comparison_operator"
                    && !(parent.kind().starts_with("for_") && role == "right"),
            ),
            "array_declarator"
                if within
                    .function
                    .is_some_and(|own| self.outline.functions[own].is_main())
                    && self.text(node).contains("argv") =>
            {
                return Vec::new();
            }
            "array_declarator" | "array_creation_expression" | "new_declarator" => {
                (Array, !within.declares_text)
            }
            "list_comprehension" | "array_initializer" | "array_expression" => (Array, true),
            "template_type" | "generic_type" => match node.named_child(0) {
                Some(name) if LISTS.contains(&self.text(name)) => (Array, true),
                _ => return Vec::new(),
            },
            "subscript"
            | "subscript_expression"
            | "array_access"
            | "index_expression"
            | "tuple" => (Array, false),
            _ => return Vec::new(),
        }]
    }

    fn name(&mut self, visit: Visit, within: Within) {
        let Visit { node, parent, role } = visit;
        let name = self.text(node);
        // The arguments of a Rust macro are only tokens, in which a call is a name and a bracket.
        if parent.kind() == "token_tree" && self.source[node.end_byte()..].starts_with('(') {
            let is_method = self.source[..node.start_byte()].ends_with('.');
            let call = CallSite {
                name: name.into(),
                qualifier: is_method.then(String::new),
                arguments: None,
                line: line(node),
            };
            self.body(within).calls.push(call);
        }
        let declares = match (role, parent.kind()) {
            ("declarator", "function_declarator") => return,
            ("attribute" | "field", _) => {
                self.body(within).members.insert(name.into());
                return;
            }
            ("declarator" | "pattern", _)
            | ("left", "assignment" | "for_statement" | "for_in_clause") => true,
            ("name", parent)
                if parent.contains("parameter")
                    || matches!(parent, "variable_declarator" | "enhanced_for_statement") =>
            {
                true
            }
            ("name", _) => return,
            (_, parent) => DECLARING.contains(&parent),
        };
        if let Some(function) = within.function {
            let (own, global) = self.declared.entry(function).or_default();
            if declares {
                own.insert(name);
            } else if parent.kind() == "global_statement" {
                global.insert(name);
            }
        }
        if !declares {
            self.body(within).names.insert(name.into());
        }
    }

    fn call(&mut self, node: Node, within: Within) {
        let Some(mut callee) = field(node, &["function", "name", "macro", "type"]) else {
            return;
        };
        let mut qualifier = field(node, &["object"]);
        while !CALLS.contains(&callee.kind())
            && let Some(inner) = field(callee, &["attribute", "field", "name", "function"])
        {
            qualifier =
                field(callee, &["object", "argument", "value", "scope", "path"]).or(qualifier);
            callee = inner;
        }
        // The callee may be a whole expression, whose start is enough to tell it from a plain name.
        let start = |node| {
            let start = self.text(node).split(['<', '(']).next().unwrap_or_default();
            start.chars().take(200).collect::<String>()
        };
        let brackets = |node| {
            if self.text(node).ends_with(')') {
                "()"
            } else {
                ""
            }
        };
        let call = CallSite {
            name: start(callee),
            qualifier: qualifier.map(|node| start(node) + brackets(node)),
            arguments: field(node, &["arguments"]).map(|list| parts(list).len()),
            line: line(node),
        };
        let (body, name) = (self.body(within), call.name.as_str());
        if LISTS.contains(&name) || LIKELY_LISTS.contains(&name) {
            let is_certain = LISTS.contains(&name) && call.qualifier.is_none();
            body.note(Construct::Array, call.line, is_certain);
        }
        body.calls.push(call);
    }
}
