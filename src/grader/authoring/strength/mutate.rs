//! Every small change to a source that a student might make: to an operator, a constant, a condition, a
//! statement or a variable. It knows tokens and no grammar, so some of the changes do not build.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::tokens::{Code, Kind};
use super::variables::Variables;
use crate::grader::pattern::Form;

/// Each token of a family is replaced by each of the others.
const FAMILIES: [&[&str]; 5] = [
    &["<", "<=", ">", ">=", "==", "!="],
    ARITHMETIC,
    &["++", "--"],
    &["break", "continue"],
    &["min", "max"],
];
const ARITHMETIC: &[&str] = &["+", "-", "*", "/", "%"];
const SLIPS: [(&str, &str); 7] = [
    ("+=", "="),
    ("+=", "-="),
    ("-=", "+="),
    ("*=", "+="),
    ("/=", "%="),
    ("while", "if"),
    ("abs", ""),
];
const ASSIGNMENTS: [&str; 7] = ["=", "+=", "-=", "*=", "/=", "%=", "//="];
/// A variable or a letter is replaced by this many others of the source.
const PEERS: usize = 2;

/// One mutation: a range of bytes in the source, and the text that replaces it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub place: Range<usize>,
    pub text: String,
}

/// Every mutation of `code`, in the order of the source.
pub fn edits(code: &Code) -> Vec<Edit> {
    let mutator = Mutator::new(code);
    let at_token = |at| {
        let words = [
            mutator.operators(at),
            mutator.constants(at),
            mutator.variables.peers(at, PEERS),
        ]
        .concat();
        let words = words.into_iter().map(move |word| (at..at + 1, word));
        words
            .chain(mutator.conditions(at))
            .chain(mutator.deletion(at))
    };
    let in_bytes = |(tokens, text): (Range<usize>, String)| {
        Some(Edit {
            place: mutator.place(tokens)?,
            text,
        })
    };
    let mut seen = HashSet::new();
    let is_new =
        |edit: &Edit| code.source[edit.place.clone()] != edit.text && seen.insert(edit.clone());
    (0..code.tokens.len())
        .flat_map(at_token)
        .filter_map(in_bytes)
        .filter(is_new)
        .collect()
}

struct Mutator<'a> {
    code: &'a Code<'a>,
    /// The `<` and `>` around the parameters of a type.
    angles: HashSet<usize>,
    variables: Variables<'a>,
    letters: BTreeSet<&'a str>,
}

impl<'a> Mutator<'a> {
    fn new(code: &'a Code<'a>) -> Self {
        let angles =
            HashSet::from_iter((0..code.tokens.len()).flat_map(|at| angles_from(code, at)));
        let letters = code
            .tokens
            .iter()
            .filter(|token| letter(token.unquoted()).is_some());
        Self {
            code,
            variables: Variables::of(code, &angles),
            angles,
            letters: letters.map(|token| token.text).collect(),
        }
    }

    fn place(&self, tokens: Range<usize>) -> Option<Range<usize>> {
        let tokens = self.code.tokens.get(tokens)?;
        Some(tokens.first()?.place.start..tokens.iter().map(|token| token.place.end).max()?)
    }

    fn operators(&self, at: usize) -> Vec<String> {
        let (code, syntax, token) = (self.code, self.code.syntax, self.code.text(at));
        let follows_a_value = code.is_name(at.wrapping_sub(1))
            || matches!(code.before(at), ")" | "]")
            || code.tokens[..at]
                .last()
                .is_some_and(|last| matches!(last.kind, Kind::Number | Kind::Quoted));
        if ARITHMETIC.contains(&token) && !follows_a_value {
            return Vec::from_iter((token == "-").then(String::new));
        }
        if self.angles.contains(&at) || self.variables.has(token) {
            return Vec::new();
        }
        let logic = [syntax.and, syntax.or];
        let families = FAMILIES
            .iter()
            .chain(syntax.families)
            .copied()
            .chain([&logic[..]]);
        let kin = families.filter(|family| family.contains(&token)).flatten();
        let is_negation = token == syntax.not.trim() && !follows_a_value;
        let slips = SLIPS
            .iter()
            .chain(syntax.slips)
            .filter(|(old, _)| *old == token);
        let slips = slips.map(|(_, new)| new).chain(is_negation.then_some(&""));
        let others = kin.chain(slips).filter(|&&new| new != token);
        others.map(|&new| new.into()).collect()
    }

    fn constants(&self, at: usize) -> Vec<String> {
        let token = &self.code.tokens[at];
        if let Some((number, suffix)) = token.number() {
            let form = Form::plain(number.places);
            let spell = |units: i128| match units < 0 {
                true => format!("({}{suffix})", form.spell(units)),
                false => format!("{}{suffix}", form.spell(units)),
            };
            // Without its point, a division may become one of integers.
            let whole = (number.places > 0).then(|| number.at(0).to_string());
            return [number.units - 1, number.units + 1, 0]
                .map(spell)
                .into_iter()
                .chain(whole)
                .collect();
        }
        let Some(letter) = letter(token.unquoted()) else {
            return Vec::new();
        };
        let other_case = if letter.is_ascii_alphabetic() {
            letter ^ 0x20
        } else {
            letter
        };
        let near = [letter - 1, letter + 1, other_case]
            .into_iter()
            .filter(|near| near.is_ascii_graphic() && !br#"'"\"#.contains(near));
        let quote = &token.text[..1];
        let used = self
            .letters
            .iter()
            .filter(|used| used.starts_with(quote) && **used != token.text)
            .take(PEERS);
        near.map(|near| format!("{quote}{}{quote}", char::from(near)))
            .chain(used.map(|&used| used.into()))
            .collect()
    }

    /// A whole condition, or an operand of a conjunction, becomes true, false or its opposite.
    fn conditions(&self, at: usize) -> Vec<(Range<usize>, String)> {
        let (code, syntax) = (self.code, self.code.syntax);
        let end = syntax.after_condition.unwrap_or(";");
        let spans = match code.text(at) {
            "if" | "while" | "elif" if code.text(at + 1) == "let" => Vec::new(),
            "if" | "while" | "elif" => vec![code.onwards(
                at + 1 + usize::from(syntax.after_condition.is_none()),
                &[end, "else"],
            )],
            word if word == syntax.and || word == syntax.or => {
                let stops = [
                    syntax.and, syntax.or, end, "=", "?", ":", ",", "return", "if", "elif",
                    "while", "else",
                ];
                vec![code.backwards(at, &stops), code.onwards(at + 1, &stops)]
            }
            _ => Vec::new(),
        };
        let edits = |span: Range<usize>| {
            let opposite = format!(
                "{}({})",
                syntax.not,
                &code.source[self.place(span.clone())?]
            );
            let texts = [syntax.truths[0].into(), syntax.truths[1].into(), opposite];
            Some(texts.map(|text| (span.clone(), text)))
        };
        spans.into_iter().filter_map(edits).flatten().collect()
    }

    /// An assignment, a call or a jump is left out.
    fn deletion(&self, at: usize) -> Option<(Range<usize>, String)> {
        let (code, token) = (self.code, self.code.text(at));
        let opens = match code.syntax.empty_line {
            Some(_) => {
                code.tokens[at].opens_line && !matches!(code.before(at), "(" | "[" | "{" | ",")
            }
            None => matches!(code.before(at), ";" | "{" | "}" | ")" | ":" | "else"),
        };
        let next = code.text(at + 1);
        let acts = ASSIGNMENTS.contains(&next)
            || matches!(
                next,
                "++" | "--" | "(" | "[" | "." | "->" | "!" | "<<" | ">>"
            );
        let is_statement = code.syntax.commands.contains(&token) || (code.is_name(at) && acts);
        let tokens = (opens && is_statement).then(|| code.onwards(at, &["{"]))?;
        (code.text(tokens.end) != "{")
            .then(|| (tokens, code.syntax.empty_line.unwrap_or("").into()))
    }
}

fn letter(quoted: Option<&str>) -> Option<u8> {
    match quoted?.as_bytes() {
        &[letter @ b' '..=b'~'] => Some(letter),
        _ => None,
    }
}

/// The angle brackets of a type such as `map<int, vector<int>>`, if the first is at `start`.
fn angles_from(code: &Code, start: usize) -> Vec<usize> {
    let (mut depth, mut angles) = (0, Vec::new());
    for at in (start..code.tokens.len()).take_while(|_| code.text(start) == "<") {
        match code.text(at) {
            "<" => depth += 1,
            ">" => depth -= 1,
            ">>" => depth -= 2,
            "," | "::" | "&" | "[" | "]" => continue,
            lifetime if lifetime.starts_with('\'') && !lifetime.ends_with('\'') => continue,
            word if code.is_name(at) || code.is_type(word) => continue,
            _ => break,
        }
        angles.push(at);
        if depth <= 0 {
            return angles;
        }
    }
    Vec::new()
}
