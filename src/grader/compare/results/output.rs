//! One output as clauses and values.

use std::collections::HashSet;
use std::ops::Range;

use super::value::Value;
use super::words::Words;
use crate::grader::compare::tokens::{Kind, Token};
use crate::grader::digest::hash;

/// A program may wait after one of these.
const PROMPT_MARKS: &str = ":?>=";

/// These only part or enclose the items of a list.
const SEPARATORS: &str = ",;|-.[](){}'\"";

const BRACKETS: &str = "[](){}'\"";

/// So many marks may stand between a label and its value.
const LOOKAHEAD: usize = 32;

pub struct Output {
    pub tokens: Vec<Token>,
    pub is_value: Vec<bool>,
    /// How many printed lists each token is inside.
    pub depths: Vec<usize>,
    pub clauses: Vec<Clause>,
    pub items: Vec<Item>,
}

/// The text up to the end of a line, a sentence or a prompt.
pub struct Clause {
    pub shape: u64,
    pub tokens: Range<usize>,
    pub place: Range<usize>,
    /// A program could be waiting at its end.
    pub may_ask: bool,
    pub has_words: bool,
}

/// Shapes that each say only a part of a result, as `Es positivo` and `Es par` do of `Es positivo y par`.
#[derive(Clone)]
pub struct Parts {
    pub shapes: HashSet<u64>,
    /// How many parts the program says for one of the reference's sentences.
    pub per_sentence: usize,
}

/// A value, and where it stands.
pub struct Item {
    pub value: Value,
    pub decimals: usize,
    /// How far a drawn line is indented, unless it follows a prompt.
    pub indent: Option<usize>,
    pub slot: u64,
    pub clause: usize,
    pub token: usize,
    pub place: Range<usize>,
}

impl Item {
    pub fn shares_a_clause(&self, next: &Self) -> bool {
        self.clause == next.clause
    }

    pub fn is_beside(&self, next: &Self) -> bool {
        (self.clause, self.slot) == (next.clause, next.slot)
    }
}

pub fn value_of(token: &Token, text: &[u8]) -> Option<Value> {
    match &token.kind {
        Kind::Number(number) => Some(Value::Number(number.value)),
        Kind::Word(word) => Some(Value::Word(text[token.place.clone()].into(), word.clone())),
        Kind::Mark(_) => None,
    }
}

impl Output {
    /// The words and marks among `tokens` that are not values.
    pub fn fixed(&self, tokens: Range<usize>) -> impl Iterator<Item = &Token> {
        tokens
            .filter(|&at| !self.is_value[at])
            .map(|at| &self.tokens[at])
    }

    /// A hash of the first token, of the first two, and so on. All values are alike in it.
    pub fn heads(&self, tokens: Range<usize>) -> impl Iterator<Item = u64> {
        tokens.scan(0, |head, at| {
            *head = hash((
                *head,
                if self.is_value[at] {
                    0
                } else {
                    self.tokens[at].key()
                },
            ));
            Some(*head)
        })
    }

    /// The tokens from `start` to the end of their line.
    fn rest_of_line(&self, start: usize) -> impl Iterator<Item = usize> {
        (start..self.tokens.len()).take_while(move |&at| at == start || !self.tokens[at].opens_line)
    }

    /// Whether the line from `start` on has values, and nothing else but separators.
    fn has_only_values(&self, start: usize) -> bool {
        let is_bare = |at: usize| self.is_value[at] || self.tokens[at].is_mark_in(SEPARATORS);
        self.rest_of_line(start).all(is_bare)
            && self.rest_of_line(start).any(|at| self.is_value[at])
    }

    /// Where the clause that begins at `start` ends, and whether it is one of the known `prompts`.
    pub fn end_of_clause(&self, start: usize, prompts: &HashSet<u64>) -> (usize, bool) {
        let mut has_words = false;
        for (next, head) in (start + 1..).zip(self.heads(start..self.tokens.len())) {
            let last = &self.tokens[next - 1];
            has_words |= last.word().is_some() && !self.is_value[next - 1];
            if prompts.contains(&head) {
                return (next, true);
            }
            let Some(following) = self.tokens.get(next) else {
                break;
            };
            // In `n: 1: uno`, the second colon is that of a row, as in the `2: dos` below it.
            let numbers_a_row = matches!(&self.tokens[start..next], [.., prompt, number, colon]
                if prompt.is_mark_in(":?>") && number.number().is_some() && colon.is_mark_in(":"));
            let is_over = if following.opens_line {
                // A label may have its values on the next line.
                !(has_words && last.is_mark_in(":=") && self.has_only_values(next))
            } else if has_words
                && !numbers_a_row
                && last.is_mark_in(":?>=.!")
                && !following.is_mark_in(":?>=.!)")
            {
                match self
                    .rest_of_line(next)
                    .take(LOOKAHEAD)
                    .find(|&at| self.tokens[at].mark().is_none())
                {
                    Some(at) => !self.is_value[at],
                    None => self
                        .rest_of_line(next)
                        .any(|at| !self.tokens[at].is_mark_in(BRACKETS)),
                }
            } else {
                false
            };
            if is_over {
                return (next, false);
            }
        }
        (self.tokens.len(), false)
    }

    /// For each token, returns a hash of the distinct words and marks so far, and the key of the latest one. Values and
    /// separators are skipped and repeats count once, so a printed list ends with the same hash however many items it has.
    fn outline(&self, tokens: Range<usize>) -> Vec<(u64, u64)> {
        let (mut seen, mut so_far, mut last) = (HashSet::new(), 0, 0);
        // Only in an equation is a hyphen sure to be a minus.
        let has_equation = self.tokens[tokens.clone()]
            .iter()
            .any(|token| token.is_mark_in("="));
        let step = |at: usize| {
            let token = &self.tokens[at];
            if !self.is_value[at]
                && !(token.is_mark_in(SEPARATORS) && !(has_equation && token.is_mark_in("-")))
            {
                last = token.key();
                if seen.insert(last) {
                    so_far = hash((so_far, last));
                }
            }
            (so_far, last)
        };
        tokens.map(step).collect()
    }

    pub fn add_clause(&mut self, tokens: Range<usize>, is_prompt: bool, text: &[u8]) {
        let (own, outline) = (&self.tokens[tokens.clone()], self.outline(tokens.clone()));
        let place = own[0].place.start..own[own.len() - 1].place.end;
        let (clause, mut shape) = (self.clauses.len(), outline[own.len() - 1].0);
        // In `1x2=2 2x2=4`, only the sign after it tells an operand from the result before it.
        let has_equation = own.iter().any(|token| token.is_mark_in("="));
        let is_operand = |at: usize| matches!(&self.tokens[at + 1..tokens.end], [sign, next, ..] if next.number().is_some() && (sign.is_mark_in("+-*/×÷") || sign.word() == Some("x")));
        // The 4 of `n4 0.5` is no neighbour of the value after it.
        let ends_a_name = |at: usize| {
            matches!(&self.tokens[tokens.start..=at], [.., name, digit] if digit.number().is_some()
                && name.place.end == digit.place.start
                && name.word().is_some_and(|word| word.len() == 1 && word != "x"))
        };
        let is_drawing = own.iter().all(|token| token.mark().is_some());
        if is_drawing {
            shape = hash(std::collections::BTreeSet::from_iter(
                own.iter().map(Token::mark),
            ));
            let value = Value::Drawing(text[place.clone()].into());
            let mut lines = text[..place.start].rsplit(|&byte| byte == b'\n');
            let before = own[0].opens_line.then(|| lines.next()).flatten();
            self.items.push(Item {
                value,
                indent: before.map(<[u8]>::len),
                decimals: 0,
                slot: shape,
                clause,
                token: tokens.start,
                place: place.clone(),
            });
        }
        let mut position = (0, 0);
        for (at, own) in tokens.clone().zip(outline) {
            // Marks inside a printed list move no place, or a dictionary's first key would differ from those after a colon.
            if self.depths[at] == 0 || (!self.is_value[at] && self.tokens[at].word().is_some()) {
                position = own;
            }
            if !self.is_value[at] {
                continue;
            }
            let token = &self.tokens[at];
            self.items.extend(value_of(token, text).map(|value| Item {
                value,
                indent: None,
                decimals: token.number().map_or(0, |number| number.decimals),
                slot: hash((
                    shape,
                    position,
                    token.word().is_some(),
                    has_equation && is_operand(at),
                    ends_a_name(at),
                )),
                clause,
                token: at,
                place: token.place.clone(),
            }));
        }
        let may_ask = is_prompt || (!is_drawing && own[own.len() - 1].is_mark_in(PROMPT_MARKS));
        let has_words = self
            .fixed(tokens.clone())
            .any(|token| token.word().is_some());
        self.clauses.push(Clause {
            has_words,
            shape,
            tokens,
            place,
            may_ask,
        });
    }

    /// Makes one clause of the `parts` that follow one another.
    pub fn join(&mut self, parts: &Parts, text: &[u8]) {
        let clauses = std::mem::take(&mut self.clauses);
        self.items.clear();
        let is_a_part = |clause: &Clause| parts.shapes.contains(&clause.shape);
        let runs = clauses.chunk_by(|one, next| is_a_part(one) && is_a_part(next));
        for run in runs.flat_map(|run| run.chunks(parts.per_sentence)) {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            self.add_clause(first.tokens.start..last.tokens.end, last.may_ask, text);
        }
    }

    /// The hashes of the texts that the first row of a list follows on its line, as in `n: 1⏎2⏎3`.
    pub fn prompts_before_lists(&self) -> Vec<u64> {
        let number = |at: usize| Some(self.tokens.get(at)?.number()?.value.approximate());
        let is_in_step =
            |at: usize| Some(number(at + 1)? - number(at)? == number(at + 2)? - number(at + 1)?);
        let prompt = |pair: &[Clause]| {
            let Range { start, end } = pair[0].tokens;
            let is_first_of_a_row = |&at: &usize| {
                let follows_a_prompt = self.tokens[at - 1].is_mark_in(PROMPT_MARKS)
                    || self.fixed(at..end).next().is_some()
                    || (at + 1 == end && is_in_step(at) == Some(true));
                follows_a_prompt
                    && self.is_value[at]
                    && self.outline(at..end)[end - at - 1].0 == pair[1].shape
            };

            let next = pair[1].tokens.start;
            let is_row = self.tokens[next].opens_line && self.is_value[next];
            let is_a_word = |&at: &usize| !self.is_value[at] && self.tokens[at].word().is_some();
            let first_word = (start..end).take_while(|_| is_row).find(is_a_word)?;
            let at = (first_word + 1..end.min(start + 64)).find(is_first_of_a_row)?;
            self.heads(start..at).last()
        };
        self.clauses.windows(2).filter_map(prompt).collect()
    }

    /// The tokens of a clause that are worth quoting: not the first prompt, where a sentence follows it as in `n: 7 es impar`.
    pub fn quotable(&self, clause: usize) -> Range<usize> {
        let Range { start, end } = self.clauses[clause].tokens;
        let after_prompt = (start + 1..end).find(|&at| self.tokens[at - 1].is_mark_in(":?>"));
        let is_sentence =
            |&at: &usize| start == 0 && self.fixed(at..end).filter_map(Token::word).count() > 1;
        after_prompt.filter(is_sentence).unwrap_or(start)..end
    }

    pub fn count_of(&self, shape: u64) -> usize {
        let clauses = self.clauses.iter();
        clauses.filter(|clause| clause.shape == shape).count()
    }

    pub fn words_of(&self, clause: usize) -> Words {
        Words::of(self.fixed(self.quotable(clause)))
    }

    pub fn items_of(&self, clause: usize) -> &[Item] {
        &self.items[self.items.partition_point(|item| item.clause < clause)
            ..self.items.partition_point(|item| item.clause <= clause)]
    }

    pub fn place_of(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].place.start..self.tokens[tokens.end - 1].place.end
    }

    /// The text of these `tokens` with `…` for their values, which is the same in every case.
    pub fn template(&self, tokens: Range<usize>, text: &[u8]) -> String {
        let place = self.place_of(tokens.clone());
        let (mut said, mut done) = (Vec::new(), place.start);
        for token in tokens
            .clone()
            .filter(|&at| self.is_value[at])
            .map(|at| &self.tokens[at])
        {
            let between = &text[std::mem::replace(&mut done, token.place.end)..token.place.start];
            if said.is_empty() || !between.iter().all(|byte| b" ,'\t".contains(byte)) {
                said.extend(between.iter().chain("…".as_bytes()));
            }
        }
        said.extend(&text[done..place.end]);
        Vec::from_iter(String::from_utf8_lossy(&said).split_whitespace()).join(" ")
    }
}
