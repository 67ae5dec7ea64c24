//! Makes the outline of a PSeInt source, from the tree of our own parser.

use super::Construct;
use super::outline::{Body, CallSite, Function, Outline};
use crate::pseint::tree::{Block, Expression, Node, Statement, Target, Tree};

/// Returns `None` if the source does not parse. Names are in lower case, since PSeInt ignores it.
pub fn outline(source: &str) -> Option<Outline> {
    let tree = crate::pseint::parse(source).ok()?;
    let mut outline = Outline {
        ignores_case: true,
        ..Outline::default()
    };
    for (number, routine) in tree.routines.iter().enumerate() {
        let mut walker = Walker {
            tree: &tree,
            body: Body::default(),
            line: 0,
        };
        walker.block(&routine.body);
        if number == tree.main {
            outline.top = walker.body;
            continue;
        }
        let (line, parameters) = (
            routine.line as usize,
            &routine.variables[..routine.parameters.len()],
        );
        outline.functions.push(Function {
            name: routine.name.to_lowercase(),
            header: source
                .lines()
                .nth(line - 1)
                .unwrap_or_default()
                .trim()
                .into(),
            parameters: parameters
                .iter()
                .map(|name| (name.clone(), String::new()))
                .collect(),
            line,
            returns_a_value: routine.result.is_some(),
            body: walker.body,
            ..Function::default()
        });
    }
    Some(outline)
}

/// The parser bounds how deep a tree is, so this may recurse.
struct Walker<'t> {
    tree: &'t Tree,
    body: Body,
    line: usize,
}

impl Walker<'_> {
    fn block(&mut self, block: &Block) {
        for (line, statement) in block {
            self.line = *line as usize;
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Dimension { arrays, .. } => {
                self.body.note(Construct::Array, self.line, true);
                arrays.iter().for_each(|array| self.target(array));
            }
            Statement::Assign(target, value) => {
                self.target(target);
                self.expressions([value]);
            }
            Statement::Read(targets) => targets.iter().for_each(|target| self.target(target)),
            Statement::Write { items, .. } => self.expressions(items),
            Statement::Call(routine, arguments) => {
                self.call(&self.tree.routines[*routine].name, arguments)
            }
            Statement::If(condition, then, otherwise) => {
                self.expressions([condition]);
                self.block(then);
                self.block(otherwise);
            }
            Statement::Switch(switch) => {
                self.expressions([&switch.selector]);
                for (_, labels, body) in &switch.branches {
                    self.expressions(labels);
                    self.block(body);
                }
                self.block(&switch.otherwise);
            }
            Statement::While(condition, body) => self.a_loop(Construct::While, [condition], body),
            Statement::Repeat(body, _, condition) => {
                self.a_loop(Construct::DoWhile, [condition], body)
            }
            Statement::For(count) => self.a_loop(
                Construct::For,
                [&count.start, &count.limit].into_iter().chain(&count.step),
                &count.body,
            ),
            Statement::ForEach { body, .. } => self.a_loop(Construct::For, [], body),
            Statement::Sleep(time) => self.expressions([time]),
            Statement::Declare(..) | Statement::Clear | Statement::AwaitKey => {}
        }
    }

    fn a_loop<'e>(
        &mut self,
        kind: Construct,
        header: impl IntoIterator<Item = &'e Expression>,
        body: &Block,
    ) {
        self.body.note(kind, self.line, true);
        self.expressions(header);
        self.block(body);
    }

    fn target(&mut self, target: &Target) {
        if !target.indices.is_empty() {
            self.body.note(Construct::Array, self.line, false);
        }
        self.expressions(&target.indices);
    }

    fn call(&mut self, name: &str, arguments: &[Expression]) {
        self.body.calls.push(CallSite {
            name: name.to_lowercase(),
            qualifier: None,
            arguments: Some(arguments.len()),
            line: self.line,
        });
        self.expressions(arguments);
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) {
        let mut pending: Vec<_> = expressions.into_iter().collect();
        while let Some(expression) = pending.pop() {
            match &*expression.node {
                Node::Constant(_) => {}
                Node::Variable(target) => self.target(target),
                Node::Call(routine, arguments) => {
                    self.call(&self.tree.routines[*routine].name, arguments)
                }
                Node::Builtin(builtin, arguments) => self.call(builtin.name, arguments),
                Node::Arithmetic(_, sides) | Node::Compare(_, sides) | Node::Logic(_, sides) => {
                    pending.extend(sides)
                }
                Node::Not(inner) => pending.push(inner),
            }
        }
    }
}
