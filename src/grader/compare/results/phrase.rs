//! Shares out the words of a clause among its results. A label may stand before its value or after it, even in one clause:
//! `Tiene 2 pares y 1 impares, que suman 9`.

use std::ops::Range;

use super::output::{Item, Output};
use super::words::Words;
use crate::grader::compare::tokens::Token;

/// No more parts of a clause are kept.
const LONGEST: usize = 256;

/// A clause, in which the values that stand side by side in a slot count as one.
pub struct Phrase(Vec<Part>);

struct Part {
    /// The numbers of its tokens in the output.
    place: Range<usize>,
    /// The first of those.
    token: Token,
    /// Its slot, if it is a value.
    slot: Option<u64>,
}

impl Phrase {
    pub fn of(output: &Output, clause: usize) -> Self {
        let part = |place: Range<usize>, slot| Part {
            token: output.tokens[place.start].clone(),
            place,
            slot,
        };
        let fixed = |tokens: Range<usize>| tokens.take(LONGEST).map(|at| part(at..at + 1, None));
        let Range { mut start, end } = output.clauses[clause].tokens;
        let mut parts = Vec::new();
        for run in output.items_of(clause).chunk_by(Item::is_beside) {
            let place = run[0].token..run[run.len() - 1].token + 1;
            parts.extend(fixed(start..place.start));
            start = place.end;
            parts.push(part(place, Some(run[0].slot)));
            if parts.len() > LONGEST {
                return Self(parts);
            }
        }
        parts.extend(fixed(start..end));
        Self(parts)
    }

    /// The words that may name the value in `slot`, among the slots that hold results.
    pub fn label(&self, slot: u64, is_result: impl Fn(u64) -> bool) -> Words {
        let fixed = self
            .stretch(slot, is_result)
            .iter()
            .filter(|part| part.slot.is_none());
        Words::of(fixed.map(|part| &part.token))
    }

    /// The numbers of the tokens of that label, with its value.
    pub fn tokens(&self, slot: u64, is_result: impl Fn(u64) -> bool) -> Range<usize> {
        let stretch = self.stretch(slot, is_result);
        stretch[0].place.start..stretch[stretch.len() - 1].place.end
    }

    fn stretch(&self, slot: u64, is_result: impl Fn(u64) -> bool) -> &[Part] {
        let parts = &self.0;
        let Some(own) = parts.iter().position(|part| part.slot == Some(slot)) else {
            return parts;
        };
        let is_other = |&at: &usize| {
            parts[at]
                .slot
                .is_some_and(|other| other != slot && is_result(other))
        };
        let start = (0..own)
            .rfind(is_other)
            .map_or(0, |other| self.borders(other, own)[1]);
        let end = (own..parts.len())
            .find(is_other)
            .map_or(parts.len(), |other| self.borders(own, other)[0]);
        &parts[start..end]
    }

    /// For two results in a row, where the label of the `first` ends and where that of the `second` starts.
    /// Both have the words that may be either's.
    fn borders(&self, first: usize, second: usize) -> [usize; 2] {
        let (parts, start) = (&self.0, first + 1);
        let is_a_word = |part: &Part| part.slot.is_none() && part.token.word().is_some();
        let up_to_a_value = (start..second).take_while(|&at| parts[at].slot.is_none());
        if let Some(comma) = up_to_a_value
            .clone()
            .find(|&at| parts[at].token.is_mark_in(",;|"))
        {
            return [comma, comma + 1];
        }
        if parts[second - 1].token.is_mark_in(":=") {
            // In `48 horas = 2880 minutos`, the word before the sign is a unit.
            let ends_in_a_word = parts
                .iter()
                .rev()
                .take_while(|part| part.slot.is_none())
                .any(is_a_word);
            return [if ends_in_a_word { second } else { start }, start];
        }
        // A word of one letter may join two phrases, as `y` does. Of several, any may be a unit or an article instead.
        let is_a_letter =
            |&at: &usize| (parts[at].token.word()).is_some_and(|word| word.chars().count() == 1);
        let joints: Vec<_> = up_to_a_value.filter(is_a_letter).collect();
        // A word right after a value is its unit, unless it is the only one.
        let unit = start + usize::from(second > start + 1);
        match (joints.first(), joints.last()) {
            (Some(&earliest), Some(&latest)) => [latest.max(unit), earliest + 1],
            _ if !parts[second..].iter().any(is_a_word) => [unit, unit],
            _ if !parts[..first].iter().any(is_a_word) => [second, second],
            _ => [second, unit],
        }
    }
}
