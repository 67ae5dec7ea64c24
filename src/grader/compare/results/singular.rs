//! Finds the sentences that are another one in the singular, as `Tiene 1 cifra` is `Tiene 3 cifras`. They are read as that one.

use std::collections::{BTreeMap, HashMap};

use super::output::{Item, Output};
use super::reference::MOST;
use super::rows::WIDEST;
use super::script::Script;
use crate::grader::compare::tokens::Token;

/// Two forms of a word start with so many equal letters, as `vez` and `veces` do.
const ROOT: usize = 2;

/// A shape, and the slot of each of its values in turn.
pub struct Plural {
    pub shape: u64,
    pub slots: Vec<u64>,
}

/// The first clause of a shape, and what all its clauses show.
struct Example<'a> {
    fixed: Vec<&'a Token>,
    items: &'a [Item],
    /// For each of its values, whether it is ever 1, and whether it is ever another than here.
    seen: Vec<(bool, bool)>,
}

impl Example<'_> {
    fn is_the_singular_of(&self, plural: &Self) -> bool {
        let are_forms = |(one, other): (&&Token, &&Token)| {
            let root = |token: &Token| Some(String::from_iter(token.word()?.chars().take(ROOT)));
            (root(one), one.mark()) == (root(other), other.mark())
        };
        let mut places = self.seen.iter().zip(&plural.seen);
        (self.fixed.len(), self.items.len()) == (plural.fixed.len(), plural.items.len())
            && self.fixed.iter().zip(&plural.fixed).all(are_forms)
            && places.any(|(&own, &other)| own == (true, false) && other == (false, true))
    }
}

/// The plural of each shape that has one. In some place the singular always has 1, and the plural has various other values.
pub fn plurals(outputs: &[(&Script, Output)]) -> HashMap<u64, Plural> {
    let mut examples = BTreeMap::<u64, Example>::new();
    for (_, output) in outputs {
        for items in output.items.chunk_by(|one, next| one.clause == next.clause) {
            let clause = &output.clauses[items[0].clause];
            let example = examples.entry(clause.shape).or_insert_with(|| Example {
                fixed: output.fixed(clause.tokens.clone()).collect(),
                items,
                seen: vec![(false, false); items.len().min(WIDEST)],
            });
            if items.len() != example.items.len() {
                example.seen.clear();
            }
            for ((is_one, varies), (item, first)) in
                example.seen.iter_mut().zip(items.iter().zip(example.items))
            {
                *is_one |= item.value.number() == Some(1.0);
                *varies |= item.value != first.value;
            }
        }
    }
    let all = || examples.iter().take(MOST);
    let plural_of = |own: &Example| {
        // `1 hora y 1 minuto` is read as the sentence that has both in the plural.
        let plurals = all().filter(|(_, other)| own.is_the_singular_of(other));
        let (&shape, plural) = plurals
            .min_by_key(|(_, other)| other.seen.iter().filter(|(is_one, _)| *is_one).count())?;
        let slots = plural.items.iter().map(|item| item.slot).collect();
        Some(Plural { shape, slots })
    };
    all()
        .filter_map(|(&shape, own)| Some((shape, plural_of(own)?)))
        .collect()
}
