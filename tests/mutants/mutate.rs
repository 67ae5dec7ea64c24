//! Makes every small change to a C source: to an operator, constant, condition, statement or variable.

use std::collections::BTreeSet;
use std::ops::Range;

use regex::Regex;

/// Each token in a family is replaced by each of the others.
const FAMILIES: [&[&str]; 7] = [
    &["<", "<=", ">", ">=", "==", "!="],
    &["&&", "||"],
    &["+", "-", "*", "/", "%"],
    &["++", "--"],
    &["=", "+=", "-="],
    &["true", "false"],
    &["break", "continue"],
];
const SLIPS: [(&str, &str); 4] = [("==", "="), ("!", ""), ("while", "if"), ("else", "")];
const TYPES: [&str; 5] = ["int", "short", "unsigned", "char", "bool"];

pub struct Mutant {
    /// The line, and the change.
    pub name: String,
    pub source: String,
}

/// These tokens become this text.
type Edit = (Range<usize>, String);

struct Code<'a> {
    tokens: Vec<&'a str>,
    places: Vec<Range<usize>>,
}

pub fn mutants(source: &str) -> Vec<Mutant> {
    let code = Code::read(source);
    let edits = (1..code.tokens.len() - 1).flat_map(|at| {
        let words = [code.operators(at), code.constants(at), code.variables(at)];
        let words = words.concat().into_iter().map(move |w| (at..at + 1, w));
        words.chain(code.conditions(at)).chain(code.deletion(at))
    });
    let apply = |(tokens, new): Edit| {
        let (start, end) = (
            code.places[tokens.start].start,
            code.places[tokens.end - 1].end,
        );
        let (before, after) = (&source[..start], &source[end..]);
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let old = code.tokens[tokens].join(" ");
        Mutant {
            name: format!("{line}:{column} `{old}` -> `{new}`"),
            source: format!("{before} {new} {after}"),
        }
    };
    let mut seen = BTreeSet::new();
    let is_new = |mutant: &Mutant| seen.insert(mutant.source.clone());
    edits.map(apply).filter(is_new).collect()
}

impl<'a> Code<'a> {
    fn read(source: &'a str) -> Self {
        let skipped = r"(?s:/\*.*?\*/)|//.*|#include.*";
        let token = r#""(?:\\.|[^"])*"|'(?:\\.|[^'])'|\w+|->|\+\+|--|&&|\|\||[-+<>=!]=|\S"#;
        let pattern = Regex::new(&format!("{skipped}|({token})")).unwrap();
        let found = pattern.captures_iter(source).filter_map(|all| all.get(1));
        let (tokens, places) = found.map(|token| (token.as_str(), token.range())).unzip();
        Self { tokens, places }
    }

    fn operators(&self, at: usize) -> Vec<String> {
        let token = self.tokens[at];
        let family = FAMILIES.iter().filter(|family| family.contains(&token));
        let slips = SLIPS.iter().filter(|(old, _)| *old == token);
        let all = family.copied().flatten().chain(slips.map(|(_, new)| new));
        others(token, all.map(|new| new.to_string()))
    }

    fn constants(&self, at: usize) -> Vec<String> {
        let token = self.tokens[at];
        if let Ok(number) = token.parse::<i32>() {
            let near = [number - 1, number + 1, 0, number * 2];
            return others(token, near.map(|new| new.to_string()));
        }
        let is_letter = |token: &&str| token.starts_with('\'') && token.len() == 3;
        if !is_letter(&token) {
            return Vec::new();
        }
        let letter = token.as_bytes()[1];
        let near = [letter - 1, letter + 1, letter.to_ascii_lowercase()];
        let near = near.map(|new| format!("'{}'", char::from(new)));
        let used = self.tokens.iter().copied().filter(is_letter);
        others(token, used.map(String::from).chain(near))
    }

    /// A use of a variable or field becomes another of its type, declared beside it.
    fn variables(&self, at: usize) -> Vec<String> {
        let declares = |at: &usize| {
            TYPES.contains(&self.tokens[at - 1]) && "=;,)".contains(self.tokens[at + 1])
        };
        let declarations = || (1..self.tokens.len() - 1).filter(declares);
        let own = declarations().rfind(|&d| d <= at && self.tokens[d] == self.tokens[at]);
        let Some(own) = own.filter(|&own| own != at) else {
            return Vec::new();
        };
        let kind = |at: usize| (self.tokens[at - 1], self.item(at));
        let peers = declarations().filter(|&peer| peer < at && kind(peer) == kind(own));
        others(self.tokens[at], peers.map(|peer| self.tokens[peer].into()))
    }

    /// A whole condition, or an operand of `&&` or `||`, becomes true, false or its opposite.
    fn conditions(&self, at: usize) -> Vec<Edit> {
        let spans = match self.tokens[at] {
            "if" | "while" => Vec::from_iter(Some(at + 2..self.reach(at + 2, 1, &[]))),
            "&&" | "||" => {
                let stops = ["&&", "||", "=", "?", ":", ",", ";", "return"];
                let start = self.reach(at - 1, -1, &stops) + 1;
                vec![start..at, at + 1..self.reach(at + 1, 1, &stops)]
            }
            _ => Vec::new(),
        };
        let edits = |span: Range<usize>| {
            let opposite = format!("!({})", self.tokens[span.clone()].join(" "));
            ["1".into(), "0".into(), opposite].map(|new| (span.clone(), new))
        };
        spans.into_iter().flat_map(edits).collect()
    }

    /// An assignment, a call or a `break` is left out.
    fn deletion(&self, at: usize) -> Option<Edit> {
        let [before, token, next] = [at - 1, at, at + 1].map(|at| self.tokens[at]);
        let opens = [";", "{", "}", ")", ":", "else"].contains(&before)
            && token.starts_with(|c: char| c.is_alphabetic() || c == '*')
            && !["if", "while", "for", "switch"].contains(&token);
        let acts = ["=", "+=", "-=", "++", "--", "(", "[", ".", "->", ";"].contains(&next);
        (opens && (acts || token == "*")).then(|| (at..self.reach(at, 1, &[";"]), String::new()))
    }

    /// Walks from `from`, by `step` of 1 or -1, to one of `stops` or to the enclosing parenthesis.
    fn reach(&self, from: usize, step: isize, stops: &[&str]) -> usize {
        let (mut at, mut depth) = (from, 0);
        loop {
            let token = self.tokens[at];
            depth += step * (isize::from(token == "(") - isize::from(token == ")"));
            if depth < 0 || (depth == 0 && stops.contains(&token)) {
                return at;
            }
            at = at.wrapping_add_signed(step);
        }
    }

    /// The number of the function or struct that a token is in.
    fn item(&self, at: usize) -> usize {
        let depths = self.tokens[..at].iter().scan(0, |depth, &token| {
            *depth += i32::from(token == "{") - i32::from(token == "}");
            Some((token, *depth))
        });
        depths.filter(|&step| step == ("}", 0)).count()
    }
}

fn others(token: &str, candidates: impl IntoIterator<Item = String>) -> Vec<String> {
    candidates.into_iter().filter(|new| new != token).collect()
}
