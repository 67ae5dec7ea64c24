//! The tokens of a source, which are the leaves of its tree.

use std::ops::Range;

use super::Grammar;
use super::tree::{Visit, text, walk};

const QUOTED: [&str; 8] = [
    "string",
    "string_literal",
    "raw_string_literal",
    "char_literal",
    "character_literal",
    "text_block",
    "system_lib_string",
    "lifetime",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    Word,
    Number,
    /// A string or a character. The code between the braces of a Python f-string follows it, as more tokens.
    Quoted,
    Sign,
    Comment,
}

impl Grammar {
    /// The place and the kind of each token. There are none if the source is too large to parse.
    pub fn tokens(self, source: &str) -> Vec<(Range<usize>, TokenKind)> {
        let mut tokens = Vec::new();
        if self == Self::Pseint {
            let places = crate::pseint::token_places(source).into_iter();
            tokens.extend(places.map(|place| (place.clone(), kind_of(&source[place]))));
        } else {
            self.add_tokens(source, 0, &mut tokens);
        }
        tokens
    }

    /// The stretches of a source that lie between its comments and its strings.
    pub fn code(self, source: &str) -> Vec<&str> {
        let (mut stretches, mut done) = (Vec::new(), 0);
        for (place, kind) in self.tokens(source) {
            if matches!(kind, TokenKind::Quoted | TokenKind::Comment) && place.start >= done {
                stretches.push(&source[done..place.start]);
                done = place.end;
            }
        }
        stretches.push(&source[done..]);
        stretches
    }

    /// Whether the source has `main(`. That holds even if mistakes keep it from being a whole function.
    pub fn has_main(self, source: &str) -> bool {
        if !source.contains("main") {
            return false;
        }
        let mut tokens = self.tokens(source);
        tokens.retain(|(_, kind)| *kind != TokenKind::Comment);
        let is = |at: usize, wanted: &str| source.get(tokens[at].0.clone()) == Some(wanted);
        tokens.is_empty() || (1..tokens.len()).any(|at| is(at - 1, "main") && is(at, "("))
    }

    /// `source` starts at `offset` in its file.
    fn add_tokens(self, source: &str, offset: usize, tokens: &mut Vec<(Range<usize>, TokenKind)>) {
        let Some(tree) = self.parse(source) else {
            return;
        };
        walk(
            tree.root_node(),
            false,
            |Visit { node, .. }, is_in_string| {
                let (kind, written) = (node.kind(), text(node, source));
                let (start, end) = (offset + node.start_byte(), offset + node.end_byte());
                match kind {
                    "interpolation" => return Some(false),
                    _ if is_in_string || written.trim().is_empty() => {}
                    "format_specifier" | "type_conversion" => {}
                    _ if kind.ends_with("comment") => tokens.push((start..end, TokenKind::Comment)),
                    _ if node.is_named() && QUOTED.contains(&kind) => {
                        tokens.push((start..end, TokenKind::Quoted));
                        return Some(true);
                    }
                    // The tree has the body of a `#define` as one leaf.
                    "preproc_arg" if offset == 0 => self.add_tokens(written, start, tokens),
                    // C's grammar takes the sign for part of a number.
                    "number_literal" if written.starts_with(['-', '+']) => {
                        tokens.extend([
                            (start..start + 1, TokenKind::Sign),
                            (start + 1..end, TokenKind::Number),
                        ]);
                    }
                    _ if node.child_count() == 0 => tokens.push((start..end, kind_of(written))),
                    _ => return Some(false),
                }
                None
            },
        );
    }
}

fn kind_of(token: &str) -> TokenKind {
    match token.trim_start_matches('.').chars().next() {
        Some('"' | '\'') => TokenKind::Quoted,
        Some('0'..='9') => TokenKind::Number,
        Some(first) if first.is_alphabetic() || first == '_' => TokenKind::Word,
        _ => TokenKind::Sign,
    }
}
