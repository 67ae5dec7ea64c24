//! Reads what a source declares: its functions with their parameters, its global variables and its names for types.

use tree_sitter::Node;

use super::outline::{Body, Function, Global};
use super::tree::{Visit, declared_name, field, line, parts};
use super::walk::{Walker, Within};

impl Walker<'_> {
    /// Notes a global variable, a `typedef` or a package.
    pub(super) fn declaration(&mut self, visit: Visit, within: Within) {
        let Visit { node, parent, role } = visit;
        if within.function.is_some() {
            return;
        }
        let is_marked = |word: &str| {
            let type_before = self.source.get(parent.start_byte()..node.start_byte());
            let words = type_before.unwrap_or_default().split_whitespace();
            words.take(5).any(|own| own == word)
        };
        let is_certain = match (parent.kind(), role) {
            ("declaration", "declarator")
                if !["const", "constexpr", "extern"].into_iter().any(is_marked) =>
            {
                true
            }
            ("static_item", "name") if is_marked("mut") => true,
            // Courses teach `static Scanner` as the way to read, and not as a global variable.
            ("field_declaration", "declarator") if is_marked("static") && !is_marked("final") => {
                !is_marked("Scanner")
            }
            ("type_definition", "declarator") => {
                let base = field(parent, &["type"]).map_or("", |base| self.text(base));
                let (name, rest) = self.without_name(node);
                self.outline.aliases.insert(name, format!("{base} {rest}"));
                return;
            }
            ("alias_declaration", "name") => {
                let meant = field(parent, &["type"]).map_or("", |meant| self.text(meant));
                self.outline
                    .aliases
                    .insert(self.text(node).into(), meant.into());
                return;
            }
            ("package_declaration", _) => {
                self.outline.package = Some(self.text(node).into());
                return;
            }
            _ => return,
        };
        if let (name, None) = declared_name(node) {
            self.outline.globals.push(Global {
                name: self.text(name).into(),
                line: line(node),
                is_certain,
            });
        }
    }

    /// The name that `node` declares, and the rest of its text.
    fn without_name(&self, node: Node) -> (String, String) {
        let (name, _) = declared_name(node);
        if !name.kind().ends_with("identifier") {
            return (String::new(), self.text(node).into());
        }
        let end =
            field(node, &["default_value"]).map_or(node.end_byte(), |value| value.start_byte());
        let (before, after) = (
            &self.source[node.start_byte()..name.start_byte()],
            &self.source[name.end_byte()..end.max(name.end_byte())],
        );
        let rest = format!("{before} {after}");
        (
            self.text(name).into(),
            rest.trim_matches(|c: char| c.is_whitespace() || ":=".contains(c))
                .into(),
        )
    }

    pub(super) fn function(&self, node: Node, within: Within) -> Option<Function> {
        let definition = field(node, &["right"]).unwrap_or(node);
        let (name, declarator) = declared_name(node);
        let body = field(definition, &["body"])
            .map_or(node.end_byte()..node.end_byte(), |body| body.byte_range());
        let parameters =
            field(declarator.unwrap_or(definition), &["parameters"]).map_or(Vec::new(), parts);
        let before_name = self.source.get(node.start_byte()..name.start_byte())?;
        let before_name = before_name.trim_end();
        let returns =
            field(node, &["return_type", "type"]).map_or("", |returns| self.text(returns));
        let stars = &before_name[before_name.trim_end_matches('*').len()..];
        let header: Vec<_> = self
            .source
            .get(node.start_byte()..body.start)?
            .split_whitespace()
            .take(60)
            .collect();
        // C++ may define a method outside its class, as `Pila::apilar`.
        let (scope, name) = self
            .text(name)
            .rsplit_once("::")
            .unwrap_or(("", self.text(name)));
        let owner = within.owner.map(|(_, name)| self.owners[name].clone());
        Some(Function {
            name: name.into(),
            owner: owner.or((!scope.is_empty()).then(|| scope.into())),
            header: header.join(" ").trim_end_matches(':').into(),
            defaults: (parameters.iter())
                .filter(|own| own.kind() == "optional_parameter_declaration")
                .count(),
            parameters: parameters
                .into_iter()
                .filter(|own| self.text(*own) != "void")
                .map(|own| self.without_name(own))
                .collect(),
            returns: format!("{returns}{stars}"),
            is_static: before_name.split_whitespace().any(|word| word == "static"),
            returns_a_value: definition.kind() == "lambda",
            is_nested: within.function.is_some(),
            line: line(declared_name(node).0),
            place: node.byte_range(),
            body_place: body,
            end_of_owner: within
                .owner
                .map(|(class, _)| class.end_byte().saturating_sub(1)),
            body: Body::default(),
        })
    }
}
