//! Checks the words around a program's values against those around the reference's.

use std::collections::HashSet;

use super::habits::{Habits, Holds};
use super::reference::{MOST, Results};
use super::value::{Likeness, Spelling};
use super::words::Words;

/// Shorter words, such as articles, say nothing of what a label names.
const SHORTEST: usize = 3;
/// By how many letters two labels must lean to each other's results to be taken for exchanged.
const CLEARLY: isize = 4;

/// A slot of the program that holds values of a role.
pub struct Link {
    pub slot: u64,
    pub role: u64,
    /// What its label says of that.
    pub label: Likeness,
    pub spelling: Spelling,
}

/// Marks the links whose label names another result, or has nothing to do with its own.
pub fn check_labels(links: &mut [Link], results: &Results, own: &Habits) {
    let slots = Vec::from_iter(links.iter().map(|link| link.slot));
    let labels = Vec::from_iter(links.iter().map(|link| {
        (
            own.labels(link.slot, &slots),
            results.habits.labels(link.role, &results.roles),
        )
    }));
    // A label may stand before its value or after it. The way that says most is taken, for each of the two programs.
    let clearest = |leaning: &dyn Fn(usize, usize) -> isize| {
        let ways = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(said, meant)| leaning(said, meant));
        ways.into_iter()
            .max_by_key(|&leaning| (leaning.abs(), leaning))
            .unwrap_or(0)
    };
    for (one, (said, meant)) in labels.iter().enumerate() {
        let mut label = Likeness::Same;
        for (other, (other_said, rival)) in labels.iter().enumerate() {
            // Where nothing longer tells two labels apart, as with `x` and `y`, each letter weighs more.
            let is_terse =
                |way: usize| (1..SHORTEST).contains(&meant[way].longest_apart(&rival[way]));
            let leaning = |said: &Words, way: usize| {
                if is_terse(way) {
                    said.leaning(&meant[way], &rival[way], 1) * CLEARLY / 2
                } else {
                    said.leaning(&meant[way], &rival[way], SHORTEST)
                }
            };
            let leans = |a: usize, b: usize| leaning(&said[a], b);
            let both_lean = |a: usize, b: usize| leans(a, b) - leaning(&other_said[a], b);
            let (same_role, same_slot) = (
                links[one].role == links[other].role,
                links[one].slot == links[other].slot,
            );
            let is_unrelated = || {
                let (words, main): (&Words, &Words) = (
                    &own.shapes[&own.slots[&slots[one]].shape].words,
                    &own.shapes[&own.slots[&slots[other]].shape].words,
                );
                own.slots[&slots[one]].holds != Holds::Result
                    && !words.is_empty()
                    && !main.is_empty()
                    && !meant[0].is_empty()
                    && words
                        .longest_shared(main)
                        .max(words.longest_shared(&meant[0]))
                        < SHORTEST
            };
            // `Low: 9` and `High: 2`, for `Max` and `Min`, may well be exchanged.
            let are_unknown = || {
                let differ = |one: &[Words; 2], other: &[Words; 2]| {
                    (0..2).all(|way| one[way].longest_apart(&other[way]) > 0)
                };
                let is_a_sum = own.shapes[&own.slots[&slots[one]].shape]
                    .words
                    .has_mark("=");
                differ(said, other_said)
                    && differ(meant, rival)
                    && !is_a_sum
                    && results.habits.slots[&links[one].role].holds != Holds::Echo
                    && !(0..2).any(|way| {
                        said[way].hints_at(&meant[way], &rival[way])
                            || other_said[way].hints_at(&rival[way], &meant[way])
                    })
                    && clearest(&leans) == 0
                    && clearest(&both_lean) == 0
            };
            if !same_role && !same_slot && clearest(&both_lean) <= -CLEARLY {
                label = Likeness::Different;
                break;
            } else if (!same_role && !same_slot && are_unknown())
                || (same_slot && clearest(&leans) <= -CLEARLY)
                || (same_role && other < one && is_unrelated())
            {
                label = Likeness::Doubtful;
            }
        }
        if label == Likeness::Same && has_a_decoy(&links[one], &slots, results, own) {
            label = Likeness::Doubtful;
        }
        links[one].label = label;
    }
}

/// The words of the reference's label for `link` that stand before the slot `other`, and those before the link's own.
fn naming(other: u64, link: &Link, results: &Results, own: &Habits) -> [Words; 2] {
    let [meant, _] = results.habits.labels(link.role, &results.roles);
    [other, link.slot]
        .map(|slot| meant.found_in(&own.labels(slot, &[other, link.slot])[0], SHORTEST))
}

/// Whether a tally has the label of the value that `link` holds: `Suma: 3.5` and `Promedio: 7`, where only the average is
/// asked for. `linked` are all the slots that hold results.
fn has_a_decoy(link: &Link, linked: &[u64], results: &Results, own: &Habits) -> bool {
    let right = &own.slots[&link.slot];
    own.slots.iter().any(|(&id, other)| {
        let is_a_total =
            other.is_tally && other.holds == Holds::Result && !own.asks(&own.shapes[&other.shape]);
        // Within one clause, only a parallel wording shows that the words before a number are its label.
        let is_labelled = other.shape != right.shape || other.lead == right.lead;
        is_a_total && is_labelled && !linked.contains(&id) && {
            let [decoy, right] = naming(id, link, results, own);
            right.are_fewer_than(&decoy)
        }
    })
}

/// The slots that may hold a step on the way to the results, as `Área: 4` does before `Doble del área: 8`.
/// Each has a label. Each result's label has every word of the reference's that the step's has, and more.
pub fn steps(links: &[Link], results: &Results, own: &Habits) -> HashSet<u64> {
    let is_a_step = |id: u64| {
        !own.shapes[&own.slots[&id].shape].words.is_empty()
            && links.iter().all(|link| {
                let [step, right] = naming(id, link, results, own);
                step.are_fewer_than(&right)
            })
    };
    own.slots
        .keys()
        .copied()
        .take(MOST)
        .filter(|&id| own.slots[&id].holds == Holds::Result && is_a_step(id))
        .collect()
}
