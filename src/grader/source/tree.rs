//! Parses a source, and goes over the nodes of its tree.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// The parser reports its progress every hundred steps, and is stopped after so many reports. An ordinary source of a
/// thousand lines takes some three hundred. Counting steps, and not time, gives one result on every machine.
const MOST_REPORTS: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grammar {
    C,
    Cpp,
    Java,
    Python,
    Rust,
    Pseint,
}

impl Grammar {
    /// Returns `None` for PSeInt, which has its own parser, and for a source that is too large. A source with mistakes
    /// still has a tree.
    pub(super) fn parse(self, source: &str) -> Option<Tree> {
        let language = match self {
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::Pseint => return None,
        };
        let (mut parser, mut reports) = (Parser::new(), 0);
        parser.set_language(&language.into()).ok()?;
        let mut progress = |_: &ParseState| {
            reports += 1;
            if reports > MOST_REPORTS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(
            &mut |at, _| source.as_bytes().get(at..).unwrap_or_default(),
            None,
            Some(options),
        )
    }
}

/// A node, with its place in its parent.
#[derive(Clone, Copy)]
pub struct Visit<'t> {
    pub node: Node<'t>,
    pub parent: Node<'t>,
    /// What the node is to its parent, such as `condition`. It is empty if the grammar does not say.
    pub role: &'static str,
}

/// Calls `visit` for `root` and each node in it, in the order of the text. It is given what it returned for the node's
/// parent, and returns `None` to leave the node's children out. No recursion is used, since a source may nest very deeply.
pub fn walk<'t, C: Clone>(
    root: Node<'t>,
    context: C,
    mut visit: impl FnMut(Visit<'t>, C) -> Option<C>,
) {
    let at = |node, parent, role| Visit { node, parent, role };
    let mut pending = vec![(at(root, root, ""), context)];
    let mut cursor = root.walk();
    while let Some((next, context)) = pending.pop() {
        let Some(context) = visit(next, context) else {
            continue;
        };
        let start = pending.len();
        cursor.reset(next.node);
        let mut has_child = cursor.goto_first_child();
        while has_child {
            let role = cursor.field_name().unwrap_or_default();
            pending.push((at(cursor.node(), next.node, role), context.clone()));
            has_child = cursor.goto_next_sibling();
        }
        pending[start..].reverse();
    }
}

pub fn text<'s>(node: Node, source: &'s str) -> &'s str {
    source.get(node.byte_range()).unwrap_or_default()
}

pub fn line(node: Node) -> usize {
    node.start_position().row + 1
}

/// The first child that has one of these field names.
pub fn field<'t>(node: Node<'t>, names: &[&str]) -> Option<Node<'t>> {
    names.iter().find_map(|name| node.child_by_field_name(name))
}

/// The children that are more than punctuation or comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.is_extra())
        .collect()
}

/// The name inside a declaration, and the declarator that makes it a function's, if there is one. In C the name of
/// `int *v[3]` lies inside an array inside a pointer.
pub fn declared_name(mut node: Node<'_>) -> (Node<'_>, Option<Node<'_>>) {
    let mut function = None;
    while !node.kind().ends_with("identifier") {
        if node.kind() == "function_declarator" {
            function = Some(node);
        }
        let last = || {
            parts(node).pop().filter(|_| {
                matches!(
                    node.kind(),
                    "reference_declarator" | "parenthesized_declarator" | "spread_parameter"
                )
            })
        };
        match field(node, &["declarator", "name", "pattern", "left"]).or_else(last) {
            Some(inner) => node = inner,
            None => break,
        }
    }
    (node, function)
}
