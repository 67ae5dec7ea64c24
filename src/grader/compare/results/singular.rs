//! Finds the sentences that are another one in the singular, as `Tiene 1 cifra` is `Tiene 3 cifras`. They are read as that one.

use std::collections::{BTreeMap, HashMap};

use super::output::{Item, Output};
use super::rows::WIDEST;
use super::script::Script;
use super::shape::MOST;
use crate::grader::compare::tokens::Token;

/// A shape, and the slot of each of its values in turn.
pub struct Plural {
    pub shape: u64,
    pub slots: Vec<u64>,
}

/// What all the clauses of a shape show of one of its values.
#[derive(Clone, Copy, Default)]
struct Seen {
    is_ever_one: bool,
    varies: bool,
}

/// The first clause of a shape, and what all its clauses show.
struct Example<'a> {
    fixed: Vec<&'a Token>,
    items: &'a [Item],
    seen: Vec<Seen>,
    /// Some clause has a value that its script lacks. Otherwise the choice of the singular may be the whole exercise.
    works_out: bool,
}

/// Whether the two are equal, or words that differ in their ending, as `vez` and `veces` do.
fn are_forms((singular, plural): (&&Token, &&Token)) -> bool {
    let root = |word: &str| String::from_iter(word.chars().take((word.chars().count() - 1).max(2)));
    match (singular.word(), plural.word()) {
        (Some(singular), Some(plural)) => plural.starts_with(&root(singular)),
        _ => singular.key() == plural.key(),
    }
}

impl Example<'_> {
    fn is_the_singular_of(&self, plural: &Self) -> bool {
        let is_its_one = |(own, other): (&Seen, &Seen)| {
            own.is_ever_one && !own.varies && !other.is_ever_one && other.varies
        };
        plural.works_out
            && (self.fixed.len(), self.items.len()) == (plural.fixed.len(), plural.items.len())
            && self.seen.iter().zip(&plural.seen).any(is_its_one)
            && self.fixed.iter().zip(&plural.fixed).all(are_forms)
    }
}

/// The plural of each shape that has one. In some place the singular always has 1, and the plural has various other values.
pub fn plurals(outputs: &[(&Script, Output)]) -> HashMap<u64, Plural> {
    let mut examples = BTreeMap::<u64, Example>::new();
    for (script, output) in outputs {
        let clauses = output.items.chunk_by(Item::shares_a_clause);
        for items in clauses.filter(|items| items.len() <= WIDEST) {
            let clause = &output.clauses[items[0].clause];
            let example = examples.entry(clause.shape).or_insert_with(|| Example {
                fixed: output.fixed(clause.tokens.clone()).collect(),
                items,
                seen: vec![Seen::default(); items.len()],
                works_out: false,
            });
            if items.len() != example.items.len() {
                example.seen.clear();
            }
            let is_typed = |item: &Item| {
                script
                    .values
                    .iter()
                    .take(MOST)
                    .any(|typed| *typed == item.value)
            };
            example.works_out = example.works_out || !items.iter().all(is_typed);
            for (seen, (item, first)) in
                example.seen.iter_mut().zip(items.iter().zip(example.items))
            {
                seen.is_ever_one |= item.value.number() == Some(1.0);
                seen.varies |= item.value != first.value;
            }
        }
    }
    let all = || examples.iter().take(MOST);
    let plural_of = |own: &Example| {
        // `1 hora y 1 minuto` is read as the sentence that has both in the plural.
        let plurals = all().filter(|(_, other)| own.is_the_singular_of(other));
        let (&shape, plural) = plurals
            .min_by_key(|(_, other)| other.seen.iter().filter(|seen| seen.is_ever_one).count())?;
        let slots = plural.items.iter().map(|item| item.slot).collect();
        Some(Plural { shape, slots })
    };
    all()
        .filter_map(|(&shape, own)| Some((shape, plural_of(own)?)))
        .collect()
}
