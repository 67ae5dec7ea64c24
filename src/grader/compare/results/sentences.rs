//! Finds which of a program's sentences stands for each of the reference's.

use std::collections::{HashMap, HashSet};

use super::habits::Habits;
use super::holds::{Holds, Slot};
use super::output::Parts;
use super::reference::{Results, Sentence, sentences};
use super::script::FEW;
use super::sentence_words::{check_words, is_a_complaint};
use super::shape::{Counts, MOST, count_in};
use super::value::Likeness;
use super::words::Words;

/// A sentence of the program that is said for one of the reference's.
pub struct Meaning {
    /// The shape that stands for the program's sentence.
    pub shape: u64,
    /// The number of the reference's sentence.
    pub sentence: usize,
    /// What their words say of that.
    pub words: Likeness,
}

#[derive(Default)]
pub struct Meanings {
    pub all: Vec<Meaning>,
    /// All the shapes of the sentences that have a meaning.
    pub telling: HashSet<u64>,
    /// Those, and the shapes that need none.
    pub explained: HashSet<u64>,
    /// The slot that answers the reference's yes-or-no question with a count, if the program says none of its sentences.
    pub count: Option<u64>,
    /// How many times a sentence of the reference is missing or to spare, in all the cases.
    pub misfit: usize,
    /// The shapes that are worth joining for a second reading. There are none unless there is some `misfit`, and the
    /// program says about two sentences or more for each of the reference's.
    pub parts: Option<Parts>,
}

fn total(counts: &Counts) -> usize {
    counts.values().sum()
}

fn shared(one: &Counts, other: &Counts) -> usize {
    one.iter()
        .map(|(case, &count)| other.get(case).map_or(0, |&own| own.min(count)))
        .sum()
}

impl Meanings {
    /// `reference` are the reference's habits in the cases of `own`.
    pub fn learn(results: &Results, reference: &Habits, own: &Habits) -> Self {
        let counts = |shape: &u64| {
            reference
                .shapes
                .get(shape)
                .map(|shape| shape.counts.clone())
                .unwrap_or_default()
        };
        let wanted = Vec::from_iter(
            results
                .sentences
                .iter()
                .map(|sentence| counts(&sentence.shapes[0])),
        );
        let said = sentences(own, own.shapes.iter());
        let is_dress = |sentence: &Sentence| {
            sentence.is_constant || sentence.shapes.iter().all(|id| own.asks(&own.shapes[id]))
        };
        let candidates = candidates(&results.sentences, &wanted, &said, own.cases, is_dress);
        let pairs = pair(candidates, &results.sentences, &wanted, &said);
        let meaning = |&(one, sentence): &(usize, usize)| Meaning {
            shape: said[one].shapes[0],
            sentence,
            words: match check_words((one, sentence), &pairs, results, &said) {
                Likeness::Doubtful if is_a_complaint(&said[one].words, results, own) => {
                    Likeness::Same
                }
                words => words,
            },
        };
        // What the reference tells in each case, but for the values.
        let of_roles = Vec::from_iter(
            results
                .roles
                .iter()
                .map(|role| counts(&results.habits.slots[role].shape)),
        );
        let told = Vec::from_iter((0..own.cases).map(|case| {
            Vec::from_iter(
                wanted
                    .iter()
                    .chain(&of_roles)
                    .map(|counts| counts.get(&case)),
            )
        }));
        let goes_with_the_results = |sentence: &Sentence| {
            let mut seen = HashMap::new();
            (0..own.cases).all(|case| {
                *seen
                    .entry(&told[case])
                    .or_insert(sentence.counts.get(&case))
                    == sentence.counts.get(&case)
            })
        };
        let is_explained = |(number, sentence): &(usize, &Sentence)| {
            sentence.may_ask
                || sentence.follows_the_script
                || sentence.counts.len() == own.cases
                || is_dress(sentence)
                || pairs.iter().any(|(one, _)| one == number)
                || goes_with_the_results(sentence)
        };
        let misfit = misfit(&pairs, &wanted, &said, own.cases);
        let verdicts = said.iter().filter(|one| !is_dress(one) && !one.may_ask);
        let spoken: usize = verdicts.clone().map(|one| total(&one.counts)).sum();
        let ratio = (spoken as f64 / wanted.iter().map(total).sum::<usize>().max(1) as f64).round();
        Self {
            count: pairs
                .is_empty()
                .then(|| answering_count(&wanted, own))
                .flatten(),
            misfit,
            parts: (misfit > 0 && ratio > 1.0).then(|| Parts {
                shapes: verdicts.flat_map(|one| one.shapes.clone()).collect(),
                per_sentence: ratio as usize,
            }),
            all: pairs.iter().map(meaning).collect(),
            telling: pairs
                .iter()
                .flat_map(|&(one, _)| said[one].shapes.clone())
                .collect(),
            explained: said
                .iter()
                .enumerate()
                .filter(is_explained)
                .flat_map(|(_, sentence)| sentence.shapes.clone())
                .collect(),
        }
    }
}

/// Works out [`Meanings::count`]. The reference says one of two sentences, as often as `wanted`, and the count is 0 just for one.
fn answering_count(wanted: &[Counts], own: &Habits) -> Option<u64> {
    let answers = |slot: &Slot| {
        let count = |case: usize| slot.lists.get(&case)?[0].number();
        let is_for_zero = |said: &Counts| {
            (0..own.cases).all(|case| (count(case) == Some(0.0)) == said.contains_key(&case))
        };
        slot.holds == Holds::Result
            && !slot.is_a_list()
            && (0..own.cases)
                .all(|case| count(case).is_some_and(|count| count >= 0.0 && count.fract() == 0.0))
            && (0..own.cases).any(|case| count(case) > Some(1.0))
            && wanted.iter().any(is_for_zero)
    };
    let mut slots = own
        .slots
        .iter()
        .filter(|_| wanted.len() == 2 && own.cases >= FEW);
    slots.find(|(_, slot)| answers(slot)).map(|(&id, _)| id)
}

/// Works out [`Meanings::misfit`]. Each of the `pairs` has the number of a `said` sentence, and of the counts `wanted` for it.
fn misfit(pairs: &[(usize, usize)], wanted: &[Counts], said: &[Sentence], cases: usize) -> usize {
    let mut misfit = 0;
    for (number, wanted) in wanted.iter().enumerate() {
        let own: Vec<_> = pairs.iter().filter(|pair| pair.1 == number).collect();
        for case in 0..cases {
            let found = own.iter().map(|pair| count_in(&said[pair.0].counts, case));
            misfit += count_in(wanted, case).abs_diff(found.sum());
        }
    }
    misfit
}

/// Whether two sentences are said together in fewer of the `cases` than chance would have it.
fn avoid_each_other(one: &Counts, other: &Counts, cases: usize) -> bool {
    let together = one.keys().filter(|case| other.contains_key(case)).count();
    together * cases < one.len() * other.len()
}

/// The number of the one sentence of `meant` whose words are nearest to `words`, if there is no tie.
fn nearest(words: &Words, meant: &[Sentence]) -> Option<usize> {
    let all = Vec::from_iter(meant.iter().map(|one| words.nearness(&one.words)));
    let most = all.iter().copied().fold(0.0, f64::max);
    let mut best = (0..all.len()).filter(|&number| all[number] == most);
    best.next().filter(|_| best.next().is_none())
}

/// The numbers of each `said` sentence and each `meant` one that it may stand for, from the best agreement down.
/// `wanted` are the counts of the `meant` ones.
fn candidates(
    meant: &[Sentence],
    wanted: &[Counts],
    said: &[Sentence],
    cases: usize,
    is_dress: impl Fn(&Sentence) -> bool,
) -> Vec<(usize, usize)> {
    let nearest = Vec::from_iter(said.iter().map(|own| nearest(&own.words, meant)));
    let mut candidates = Vec::new();
    for (number, counts) in wanted.iter().enumerate() {
        for (one, own) in said.iter().enumerate() {
            let (hits, nearness) = (
                shared(counts, &own.counts),
                own.words.nearness(&meant[number].words),
            );
            // Where the counts do not vary, only the words can pair.
            let is_candidate = match (own.is_constant, meant[number].is_constant) {
                (_, true) => nearness > 0.0,
                (true, _) => {
                    nearness > 0.99
                        || (nearest[one] == Some(number)
                            && !own.may_ask
                            && meant[number].words.are_within(&own.words))
                }
                _ => !is_dress(own) || own.counts == *counts,
            };
            // Timing pairs two sentences only if they go together at least as often as chance would have it. Otherwise whatever
            // a faulty program says most would stand for the reference's commonest sentence.
            let is_likely =
                nearest[one] == Some(number) || !avoid_each_other(counts, &own.counts, cases);
            if hits > 0 && is_candidate && is_likely {
                let agreement = 2.0 * hits as f64 / (total(counts) + total(&own.counts)) as f64;
                candidates.push((
                    if agreement == 1.0 { 2.0 } else { agreement } + nearness,
                    one,
                    number,
                ));
            }
        }
    }
    candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
    Vec::from_iter(candidates.iter().map(|&(_, one, number)| (one, number)))
}

/// Takes each of the `candidates` that accounts for cases that no earlier one does.
fn pair(
    candidates: Vec<(usize, usize)>,
    meant: &[Sentence],
    wanted: &[Counts],
    said: &[Sentence],
) -> Vec<(usize, usize)> {
    let (mut left, mut pairs) = (wanted.to_vec(), Vec::<(usize, usize)>::new());
    for (one, number) in candidates {
        let (own, hits) = (&said[one], shared(&left[number], &said[one].counts));
        let (has_meaning, is_said) = (
            pairs.iter().any(|pair| pair.0 == one),
            pairs.iter().any(|pair| pair.1 == number),
        );
        let fits = match (has_meaning, is_said) {
            (false, false) => true,
            // A program may have several sentences for one result, such as an error for each cause.
            (false, true) => 2 * hits > total(&own.counts),
            (true, _) => {
                hits == total(&own.counts) && is_worded_so((one, number), &pairs, meant, said)
            }
        };
        if hits > 0 && pairs.len() < 2 * MOST && fits {
            for (case, count) in &own.counts {
                left[number]
                    .entry(*case)
                    .and_modify(|left| *left = left.saturating_sub(*count));
            }
            pairs.push((one, number));
        }
    }
    pairs
}

/// Whether the sentence `one` of `said` shares a word with the sentence `number` of `meant`, and leans to no rival.
fn is_worded_so(
    (one, number): (usize, usize),
    pairs: &[(usize, usize)],
    meant: &[Sentence],
    said: &[Sentence],
) -> bool {
    let (words, own) = (&said[one].words, &meant[number].words);
    let mut rivals = meant
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != number && !pairs.contains(&(one, other)));
    words.longest_shared(own) > 0
        && rivals.all(|(_, rival)| words.leaning(own, &rival.words, 1) >= 0)
}
