//! Just enough of Python's syntax to move whole statements. A mistake in one line does not affect how the next is read.
//! That is why this uses no syntax tree, in which a bracket that one exercise leaves open would swallow those below it.

use std::collections::HashSet;
use std::ops::Range;

use regex::regex;

/// A statement that is inside no other, with all the lines of its block.
#[derive(Clone)]
pub struct Statement {
    pub lines: Range<usize>,
    pub kind: Kind,
    /// The names that it gives a value to, and all the others in it.
    pub binds: HashSet<String>,
    pub uses: HashSet<String>,
    /// The names that a `for` in it gives a value to, unless it also loops over them, as in `for n in range(n)`.
    loop_variables: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Import,
    /// A function or a class, and whether it is a function that takes no arguments.
    Definition(bool),
    Assignment,
    /// A string by itself, which students use as a comment.
    Text,
    Other,
}

/// The lines of `source` without comments, and with `"` for each line of a string. An f-string keeps what is in its braces.
/// A line that a string runs into starts with `\`.
pub fn code_of(source: &str) -> Vec<String> {
    let skipped = regex!(
        r#"#.*|(?:\b[rRfFbB]{1,2})?(?:(?s:""".*?"""|'''.*?''')|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#
    );
    let any_field = regex!(r"\{[^{}]*\}");
    let code = skipped.replace_all(source, |found: &regex::Captures| {
        let text = &found[0];
        let is_formatted = text
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .any(|letter| "fF".contains(letter));
        let line = |line: &str| {
            String::from('"')
                + &String::from_iter(
                    any_field
                        .find_iter(line)
                        .filter(|_| is_formatted)
                        .map(|field| field.as_str()),
                )
        };
        if text.starts_with('#') {
            String::new()
        } else {
            Vec::from_iter(text.split('\n').map(line)).join("\n\\")
        }
    });
    code.split('\n').map(String::from).collect()
}

/// Whether `code`, as [`code_of`] gives it, had nothing but strings and comments.
pub fn is_text(code: &str) -> bool {
    code.chars()
        .all(|mark| mark.is_whitespace() || "\"\\".contains(mark))
}

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The statements among these `lines` of `code`, whose outermost ones are indented by `margin`.
pub fn statements(code: &[String], lines: Range<usize>, margin: usize) -> Vec<Statement> {
    let goes_on = regex!(r"^(?:[\s\\)\]}]|(?:else|elif|except|finally)\b)");
    let (mut blocks, mut depth, mut is_open) = (Vec::<Range<usize>>::new(), 0, false);
    for at in lines.filter(|&at| !code[at].trim().is_empty()) {
        let line = code[at]
            .get(margin..)
            .filter(|_| !code[at].starts_with('\\'))
            .unwrap_or(&code[at]);
        match blocks.last_mut() {
            Some(last) if depth > 0 || is_open || goes_on.is_match(line) => last.end = at + 1,
            _ => blocks.push(at..at + 1),
        }
        depth = (depth + line.matches(['(', '[', '{']).count())
            .saturating_sub(line.matches([')', ']', '}']).count());
        is_open = line.starts_with('@') || line.trim_end().ends_with('\\');
    }
    blocks
        .into_iter()
        .map(|lines| Statement::new(code[lines.clone()].join("\n").trim(), lines))
        .collect()
}

pub fn calls(statements: &[Statement], function: &str) -> bool {
    statements.iter().any(|own| own.uses.contains(function))
}

/// Whether `statements` use `name` outside their functions, before giving it a value.
pub fn needs(statements: &[Statement], name: &str) -> bool {
    let mut acts = (statements.iter()).filter(|own| !matches!(own.kind, Kind::Definition(_)));
    let first = acts.find(|own| own.uses.contains(name) || own.binds.contains(name));
    first.is_some_and(|own| own.uses.contains(name) && !own.loop_variables.contains(name))
}

impl Statement {
    fn new(code: &str, lines: Range<usize>) -> Self {
        let any_name = regex!(r"\.?[^\W\d]\w*");
        let definition = regex!(r"^(?:@.*\s+)*(def|class)\s+(\w+)\s*(\(\s*\))?");
        let assignment = regex!(r"^(\w+(?:\s*,\s*\w+)*)\s*(?::[ \w\[\],]+)?=((?s)[^=].*)");
        let change = regex!(r"^(\w+)\s*(?:\[.*\]\s*=[^=]|[-+*/]+=|\.(?:append|extend)\()");
        let any_loop = regex!(r"\bfor\b(.+?)\bin\b([^:\n]*)");
        let names = |text: &str| -> HashSet<String> {
            any_name
                .find_iter(text)
                .map(|name| name.as_str().to_owned())
                .filter(|name| !name.starts_with('.'))
                .collect()
        };
        let loops = any_loop.captures_iter(code);
        let loop_variables = loops.flat_map(|parts| &names(&parts[1]) - &names(&parts[2]));
        let (kind, binds, uses) = if code.starts_with("import ") || code.starts_with("from ") {
            (Kind::Import, code, "")
        } else if let Some(parts) = definition.captures(code) {
            (
                Kind::Definition(&parts[1] == "def" && parts.get(3).is_some()),
                parts.get(2).map_or("", |name| name.as_str()),
                code,
            )
        } else if is_text(code) {
            (Kind::Text, "", "")
        } else if let Some((_, [targets, value])) = assignment
            .captures(code)
            .map(|parts| parts.extract())
            .filter(|(_, [targets, _])| !matches!(*targets, "else" | "try"))
        {
            (Kind::Assignment, targets, value)
        } else if let Some((_, [target])) = change.captures(code).map(|parts| parts.extract()) {
            (Kind::Assignment, target, code)
        } else {
            (Kind::Other, "", code)
        };
        Self {
            lines,
            kind,
            binds: names(binds),
            uses: names(uses),
            loop_variables: loop_variables.collect(),
        }
    }
}
