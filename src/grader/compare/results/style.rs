//! Learns how to cut one program's outputs into clauses and values.

use std::collections::{HashMap, HashSet};

use super::output::{Item, Output, Parts};
use super::script::{FEW, Script};
use super::singular::{self, Plural};
use super::{brackets, opening, rows};
use crate::grader::compare::number::Commas;
use crate::grader::compare::tokens::{Token, tokens};
use crate::grader::digest::hash;

/// The key of a word, and the side and key of its neighbour.
type Pair = (u64, Side, u64);

#[derive(PartialEq, Eq, Hash)]
enum Side {
    Before,
    After,
}

/// What it takes to cut one program's outputs, as learned from all of them.
#[derive(Default)]
pub struct Style {
    pub commas: Commas,
    /// There are cases enough to tell a letter of the script from a word such as `a` or `y`.
    reads_letters: bool,
    /// The neighbours with which each word is printed even when the script lacks it.
    fixed_pairs: HashSet<Pair>,
    /// If the program makes up words, such as a name backwards: those that are too common to be made up.
    common_words: Option<HashSet<String>>,
    /// The reference prints a list of words, so the words of any list are values.
    lists_words: bool,
    /// Hashes of the prompts that a result may follow on the same line.
    prompts: HashSet<u64>,
    /// The first prompt, if a word of the script follows it with no space.
    glued_prompt: Vec<u8>,
    /// The slots that have dress right beside a result, with the places of that dress. Each gets a slot of its own.
    mixed: HashMap<u64, Vec<bool>>,
    /// By the shape of each sentence in the singular, the one that it is read as.
    plurals: HashMap<u64, Plural>,
    pub parts: Option<Parts>,
}

/// The words that too many `outputs` have to be made up, or `None` if the program makes up no words. Where
/// `makes_up_words` does not say, it does if many outputs have a word that no other has.
fn common_words(
    outputs: &[(&Script, Vec<Token>)],
    makes_up_words: Option<bool>,
) -> Option<HashSet<String>> {
    let mut cases_with = HashMap::<&str, HashSet<usize>>::new();
    for (case, (script, tokens)) in outputs.iter().enumerate() {
        let words = tokens.iter().filter_map(Token::word);
        for word in words.filter(|&word| !script.words.contains(word)) {
            cases_with.entry(word).or_default().insert(case);
        }
    }
    let unique = cases_with.values().filter(|cases| cases.len() == 1);
    let with_own_word: HashSet<_> = unique.flatten().collect();
    if !makes_up_words.unwrap_or(with_own_word.len() >= 8.max(outputs.len() / 3)) {
        return None;
    }
    cases_with.retain(|_, cases| cases.len() > 2.max(outputs.len() / 20));
    Some(cases_with.into_keys().map(String::from).collect())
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

/// The token at `at` with the one before it, and with the one after it.
fn pairs(tokens: &[Token], at: usize) -> [Pair; 2] {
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
    [(own, Side::Before, before), (own, Side::After, after)]
}

impl Style {
    /// Learns from a program's outputs which words are fixed text and which are values. A student's program is read as
    /// making up or listing words only if the `reference` does. `prompts` are known already.
    pub fn learn(
        texts: &[(&Script, &[u8])],
        commas: Commas,
        reference: Option<&Self>,
        prompts: &[&[u8]],
    ) -> Self {
        let mut style = Self {
            commas,
            reads_letters: texts.len() >= FEW,
            ..Self::default()
        };
        let start = opening::shared_start(texts);
        if opening::is_glued(start, texts) {
            style.glued_prompt = start.into();
        }
        let tokens: Vec<_> = texts
            .iter()
            .map(|(script, text)| (*script, style.tokens(text)))
            .collect();
        style.common_words = common_words(&tokens, reference.map(Self::makes_up_words));
        style.lists_words = reference.map_or_else(
            || {
                tokens
                    .iter()
                    .any(|(_, tokens)| brackets::has_listed_words(tokens))
            },
            |reference| reference.lists_words,
        );
        for (script, tokens) in &tokens {
            for (at, token) in tokens.iter().enumerate() {
                if token
                    .word()
                    .is_some_and(|word| !style.may_take(script, word))
                {
                    style.fixed_pairs.extend(pairs(tokens, at));
                }
            }
        }
        // All are cut before any is known, so that their order changes nothing.
        let known = prompts
            .iter()
            .map(|prompt| style.cut(&Script::default(), prompt));
        style.prompts = known
            .flat_map(|prompt| {
                let heads = prompt
                    .clauses
                    .iter()
                    .map(|clause| prompt.heads(clause.tokens.clone()).last());
                heads.flatten().collect::<Vec<_>>()
            })
            .collect();
        let outputs = style.cut_all(tokens, texts);
        let before_lists = outputs
            .iter()
            .flat_map(|(_, output)| output.prompts_before_lists());
        let unmarked: Vec<_> = before_lists
            .chain(opening::prompts(&outputs, texts, start.len()))
            .collect();
        // A prompt changes the shape of what follows it, and so its slots.
        let outputs = if unmarked.is_empty() {
            outputs
        } else {
            style.prompts.extend(unmarked);
            let tokens = outputs
                .into_iter()
                .map(|(script, output)| (script, output.tokens));
            style.cut_all(tokens.collect(), texts)
        };
        style.plurals = singular::plurals(&outputs);
        style.mixed = rows::mixed_slots(&outputs, reference.is_none());
        style
    }

    /// Cuts each of the `texts`, given its `tokens`.
    fn cut_all<'a>(
        &self,
        tokens: Vec<(&'a Script, Vec<Token>)>,
        texts: &[(&Script, &[u8])],
    ) -> Vec<(&'a Script, Output)> {
        let both = tokens.into_iter().zip(texts);
        both.map(|((script, tokens), (_, text))| (script, self.cut_tokens(script, text, tokens)))
            .collect()
    }

    fn tokens(&self, text: &[u8]) -> Vec<Token> {
        let prompt = &self.glued_prompt;
        let Some(rest) = text
            .strip_prefix(&prompt[..])
            .filter(|_| !prompt.is_empty())
        else {
            return tokens(text, self.commas);
        };
        let mut all = tokens(&[prompt, &b" "[..], rest].concat(), self.commas);
        for Token { place, .. } in all.iter_mut().filter(|own| own.place.start > prompt.len()) {
            *place = place.start - 1..place.end - 1;
        }
        all
    }

    /// Whether the program may have taken `word` from `script`: whole, as one of its letters, or made up from those.
    fn may_take(&self, script: &Script, word: &str) -> bool {
        let may_be_spelt = self.makes_up_words() || word.chars().count() == 1;
        script.words.contains(word) || (self.reads_letters && may_be_spelt && script.spells(word))
    }

    fn makes_up_words(&self) -> bool {
        self.common_words.is_some()
    }

    pub fn cut(&self, script: &Script, text: &[u8]) -> Output {
        self.cut_tokens(script, text, self.tokens(text))
    }

    fn is_value(&self, tokens: &[Token], at: usize, script: &Script, text: &[u8]) -> bool {
        let Some(word) = tokens[at].word() else {
            return tokens[at].number().is_some() && !is_power_of_a_unit(&tokens[..=at], text);
        };
        let is_made_up = |word: &str| {
            self.common_words
                .as_ref()
                .is_some_and(|common| !common.contains(word))
        };
        if is_made_up(word) || !self.may_take(script, word) {
            return is_made_up(word);
        }
        let beside = [at.wrapping_sub(1), at + 1].map(|at| tokens.get(at).and_then(Token::word));
        let is_known = pairs(tokens, at).map(|pair| self.fixed_pairs.contains(&pair));
        // A neighbour that is a value differs from case to case, so the word on the other side decides: `revés es aloh`.
        let is_fixed_on = |side: usize| {
            let is_a_value =
                beside[side].is_some_and(|word| is_made_up(word) || self.may_take(script, word));
            is_known[side] || (is_a_value && is_known[1 - side] && beside[1 - side].is_some())
        };
        !(is_fixed_on(0) && is_fixed_on(1))
    }

    fn cut_tokens(&self, script: &Script, text: &[u8], tokens: Vec<Token>) -> Output {
        let depths = brackets::depths(&tokens);
        let is_listed = |at: usize| self.lists_words && brackets::is_an_item(&tokens, &depths, at);
        let is_value = (0..tokens.len())
            .map(|at| is_listed(at) || self.is_value(&tokens, at, script, text))
            .collect();
        let mut output = Output {
            depths,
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
        if let Some(parts) = &self.parts {
            output.join(parts, text);
        }
        for items in output.items.chunk_by_mut(Item::shares_a_clause) {
            let clause = &mut output.clauses[items[0].clause];
            if let Some(plural) = self.plurals.get(&clause.shape) {
                clause.shape = plural.shape;
                (items.iter_mut().zip(&plural.slots)).for_each(|(item, &slot)| item.slot = slot);
            }
        }
        for run in output.items.chunk_by_mut(Item::is_beside) {
            let dress = self.mixed.get(&run[0].slot).into_iter().flatten();
            for (place, (item, &is_dress)) in run.iter_mut().zip(dress).enumerate() {
                if is_dress {
                    item.slot = hash((item.slot, place));
                }
            }
        }
        output
    }
}
