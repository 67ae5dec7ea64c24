//! Learns how to cut one program's outputs into clauses and values.

use std::collections::{HashMap, HashSet};

use super::output::{Item, Output, value_of};
use super::value::Value;
use crate::grader::compare::number::Commas;
use crate::grader::compare::tokens::{Token, tokens};
use crate::grader::digest::hash;

/// Fewer cases than this do not show what varies.
pub const FEW: usize = 5;

/// What is typed into a program.
#[derive(Clone, Default)]
pub struct Script {
    pub values: Vec<Value>,
    /// The words that an output may hold as values.
    pub words: HashSet<String>,
    pub lines: usize,
}

/// What it takes to cut one program's outputs, as learned from all of them.
#[derive(Default)]
pub struct Style {
    commas: Commas,
    /// Pairs of neighbouring tokens that are printed even when the script lacks their word.
    fixed_pairs: HashSet<(u64, u64)>,
    /// If the program makes up words, such as a name backwards: those that are too common to be made up.
    common_words: Option<HashSet<String>>,
    /// Hashes of the prompts that a result may follow on the same line.
    prompts: HashSet<u64>,
    /// Slots that hold an echo right beside another value. Each of their values gets a slot of its own.
    mixed: HashSet<u64>,
}

/// The slots that always hold the same few values, of which some repeat one of the script's and some do not: `Hay 2 7 en…`.
fn mixed_slots(outputs: &[(&Script, Output)]) -> HashSet<u64> {
    // For each place in a slot, a bit for each of the script's first values that it has always been.
    let mut echoes = HashMap::<u64, Vec<u64>>::new();
    for (script, output) in outputs {
        for run in output.items.chunk_by(Item::is_beside) {
            let own = echoes
                .entry(run[0].slot)
                .or_insert(vec![u64::MAX; run.len()]);
            if own.len() != run.len() || run.len() > 4 {
                own.clear();
            }
            for (bits, item) in own.iter_mut().zip(run) {
                *bits &= (0..64)
                    .zip(&script.values)
                    .map(|(at, typed)| u64::from(*typed == item.value) << at)
                    .sum::<u64>();
            }
        }
    }
    echoes.retain(|_, places| {
        outputs.len() >= FEW && places.contains(&0) && places.iter().any(|&bits| bits != 0)
    });
    echoes.into_keys().collect()
}

impl Script {
    pub fn new(text: &[u8]) -> Self {
        let tokens = tokens(text, Commas::of(text));
        Self {
            values: tokens
                .iter()
                .filter_map(|token| value_of(token, text))
                .collect(),
            words: tokens
                .iter()
                .filter_map(Token::word)
                .map(String::from)
                .collect(),
            lines: text.trim_ascii_end().split(|&byte| byte == b'\n').count(),
        }
    }
}

/// Whether `tokens` end as `5 cm2` or `5 cm^2` does.
fn is_power_of_a_unit(tokens: &[Token], text: &[u8]) -> bool {
    let (before, power) = match tokens {
        [before @ .., mark, power] if mark.is_mark_in("^") => (before, power),
        [before @ .., power]
            if before
                .last()
                .is_some_and(|unit| unit.place.end == power.place.start) =>
        {
            (before, power)
        }
        _ => return false,
    };
    let is_unit = |word: &str| word.len() <= 2 && word != "x";
    matches!(before, [.., amount, unit] if amount.number().is_some() && unit.word().is_some_and(is_unit))
        && matches!(&text[power.place.clone()], b"2" | b"3")
}

/// The token at `at` with each of its neighbours.
fn pairs(tokens: &[Token], at: usize) -> [(u64, u64); 2] {
    let own = tokens[at].key();
    let before = if tokens[at].opens_line {
        1
    } else {
        tokens[at - 1].key()
    };
    let after = tokens
        .get(at + 1)
        .filter(|next| !next.opens_line)
        .map_or(1, Token::key);
    [(before, own), (own, after)]
}

impl Style {
    /// Learns from a program's outputs which words are fixed text and which are values. `makes_up_words` says whether the
    /// reference prints computed words, such as a name backwards; with `None` that is inferred. `prompts` are known already.
    pub fn learn(
        texts: &[(&Script, &[u8])],
        commas: Commas,
        makes_up_words: Option<bool>,
        prompts: &[&[u8]],
    ) -> Self {
        let mut style = Self {
            commas,
            ..Self::default()
        };
        let mut outputs_with = HashMap::<String, HashSet<usize>>::new();
        for (case, (script, text)) in texts.iter().enumerate() {
            let tokens = tokens(text, commas);
            for (at, token) in tokens.iter().enumerate() {
                if let Some(word) = token.word().filter(|&word| !script.words.contains(word)) {
                    style.fixed_pairs.extend(pairs(&tokens, at));
                    outputs_with.entry(word.into()).or_default().insert(case);
                }
            }
        }
        let unique = outputs_with
            .values()
            .filter(|cases| cases.len() == 1)
            .flatten();
        let with_own_word = HashSet::<&usize>::from_iter(unique).len();
        if makes_up_words.unwrap_or(with_own_word >= 8.max(texts.len() / 3)) {
            outputs_with.retain(|_, cases| cases.len() > 2.max(texts.len() / 20));
            style.common_words = Some(outputs_with.into_keys().collect());
        }
        for prompt in prompts {
            let prompt = style.cut(&Script::default(), prompt);
            let heads = prompt
                .clauses
                .iter()
                .map(|clause| prompt.heads(clause.tokens.clone()).last());
            style.prompts.extend(Vec::from_iter(heads.flatten()));
        }
        let outputs = Vec::from_iter(
            texts
                .iter()
                .map(|(script, text)| (*script, style.cut(script, text))),
        );
        style.prompts.extend(
            outputs
                .iter()
                .flat_map(|(_, output)| output.prompts_before_lists()),
        );
        style.mixed = mixed_slots(&outputs);
        style
    }

    pub fn makes_up_words(&self) -> bool {
        self.common_words.is_some()
    }

    pub fn cut(&self, script: &Script, text: &[u8]) -> Output {
        let tokens = tokens(text, self.commas);
        let is_value = |(at, token): (usize, &Token)| match token.word() {
            Some(word)
                if self
                    .common_words
                    .as_ref()
                    .is_some_and(|common| !common.contains(word)) =>
            {
                true
            }
            Some(word) => {
                script.words.contains(word)
                    && !pairs(&tokens, at)
                        .iter()
                        .all(|pair| self.fixed_pairs.contains(pair))
            }
            None => token.number().is_some() && !is_power_of_a_unit(&tokens[..=at], text),
        };
        let is_value = tokens.iter().enumerate().map(is_value).collect();
        let mut output = Output {
            tokens,
            is_value,
            clauses: Vec::new(),
            items: Vec::new(),
        };
        let mut start = 0;
        while start < output.tokens.len() {
            let (end, is_prompt) = output.end_of_clause(start, &self.prompts);
            output.add_clause(start..end, is_prompt, text);
            start = end;
        }
        for run in output
            .items
            .chunk_by_mut(Item::is_beside)
            .filter(|run| self.mixed.contains(&run[0].slot))
        {
            (0..)
                .zip(run)
                .for_each(|(place, item): (u64, _)| item.slot = hash((item.slot, place)));
        }
        output
    }
}
