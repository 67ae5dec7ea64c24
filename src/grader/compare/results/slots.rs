//! Finds where a program puts each of the reference's values.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::echoes::are_equal;
use super::habits::Habits;
use super::holds::{Holds, Slot};
use super::labels::{Link, check_labels, steps};
use super::reference::Results;
use super::script::FEW;
use super::shape::MOST;
use super::value::{Likeness, Strictness, Value};

/// So many values from each end of a slot's list, in each case, are enough to pair it.
const SAMPLED: usize = 32;

/// The share of values that a program which truncates does not reach.
const NEARLY_ALL: f64 = 0.85;
/// The share that is enough for a program which sometimes rounds away from zero, and so does not truncate. An average of
/// four marks lies half-way in a quarter of the cases.
const MOST_VALUES: f64 = 0.7;

/// Linked slots and roles form *lists*. In each case, a list must have the same values in the output as in the golden.
#[derive(Default)]
pub struct Lists {
    pub links: Vec<Link>,
    /// The number of the list of each role, and of each linked slot.
    pub of_role: HashMap<u64, usize>,
    pub of_slot: HashMap<u64, usize>,
    /// The slots that hold no result and cannot be mistaken for one, by their labels.
    pub steps: HashSet<u64>,
    /// Each shape, with each role that has one and the same value wherever the program prints that shape.
    pub in_words: HashSet<(u64, u64)>,
    /// How many of the sampled values agree.
    pub agreement: usize,
}

/// A role and a slot that may belong together.
struct Candidate {
    role: u64,
    slot: u64,
    /// On how many values they agree, and how many each has.
    hits: usize,
    of_role: usize,
    of_slot: usize,
    /// In how many cases they have the same values in the same order. That tells a list from the same one reversed.
    in_order: usize,
    is_dress: bool,
    /// The percentage of their words that they share.
    nearness: usize,
    /// The same words stand just before both.
    has_its_label: bool,
}

/// By case, the sampled values of a slot that no link has taken yet.
type Free<'a> = BTreeMap<usize, Vec<&'a Value>>;

fn sampled(slot: &Slot) -> Free<'_> {
    let mut free = Free::new();
    for (&case, list) in &slot.lists {
        let (start, rest) = list.split_at(list.len().min(SAMPLED));
        free.insert(
            case,
            start
                .iter()
                .chain(&rest[rest.len().saturating_sub(SAMPLED)..])
                .collect(),
        );
    }
    free
}

fn size(free: &Free) -> usize {
    free.values().map(Vec::len).sum()
}

/// Takes the values on which a role and a slot agree out of both, and counts them.
fn take(wanted: &mut Free, found: &mut Free, agree: impl Fn(&Value, &Value) -> bool) -> usize {
    let mut count = 0;
    for (case, found) in found {
        let Some(wanted) = wanted.get_mut(case) else {
            continue;
        };
        found.retain(|value| {
            let at = wanted.iter().position(|expected| agree(expected, value));
            count += usize::from(at.is_some());
            at.map(|at| wanted.remove(at)).is_none()
        });
    }
    count
}

/// Works out [`Candidate::in_order`].
fn in_order(wanted: &Free, found: &Free, agree: impl Fn(&Value, &Value) -> bool) -> usize {
    let are_alike = |(case, wanted): &(&usize, &Vec<&Value>)| {
        (found.get(case)).is_some_and(|found| {
            wanted
                .iter()
                .zip(found)
                .all(|(one, other)| agree(one, other))
        })
    };
    wanted.iter().filter(are_alike).count()
}

/// Whether `slot` only holds one of the `given` numbers, ahead of the values that it speaks of. The 4 of
/// `Múltiplos de 4: 8 12` is not the item that the list lacks.
fn is_a_caption(slot: &Slot, given: &[f64]) -> bool {
    let after = &slot.labels[1];
    slot.is_given(given)
        && (after.has_mark(":") || (slot.neighbours[1].is_some() && !after.is_empty()))
}

impl Link {
    fn new(
        role: u64,
        slot: u64,
        results: &Results,
        reference: &Habits,
        own: &Habits,
        strictness: Strictness,
    ) -> Self {
        let (golden, mut spelling) = (
            results.habits.slots[&role].spelling,
            own.slots[&slot].spelling,
        );
        let (mut wanted, mut found) =
            (sampled(&reference.slots[&role]), sampled(&own.slots[&slot]));
        let count = size(&wanted).min(size(&found));
        let same = take(&mut wanted, &mut found, |expected, found| {
            strictness.likeness((expected, golden), (found, spelling)) == Likeness::Same
        });
        let magnitude = |values: &[&Value]| Some(values.first()?.number()?.abs());
        let rounds_up = wanted.iter().any(|(case, left)| {
            let own = found.get(case).and_then(|own| magnitude(own));
            magnitude(left).is_some_and(|expected| own > Some(expected))
        });
        let enough = if rounds_up { MOST_VALUES } else { NEARLY_ALL };
        spelling.rounds_alike = same as f64 >= enough * count as f64;
        Self {
            slot,
            role,
            label: Likeness::Same,
            spelling,
        }
    }
}

impl Lists {
    /// `reference` are the reference's habits in the cases of `own`.
    pub fn learn(
        results: &Results,
        reference: &Habits,
        own: &Habits,
        strictness: Strictness,
    ) -> Self {
        let roles = results
            .roles
            .iter()
            .filter_map(|id| Some((*id, sampled(reference.slots.get(id)?))));
        let mut wanted = BTreeMap::from_iter(roles);
        let mut found =
            BTreeMap::from_iter(own.slots.iter().map(|(&id, slot)| (id, sampled(slot))));
        let agree = |role: u64, slot: u64, least: Likeness| {
            let (golden, own) = (
                results.habits.slots[&role].spelling,
                own.slots[&slot].spelling,
            );
            move |expected: &Value, found: &Value| {
                strictness.likeness((expected, golden), (found, own)) >= least
            }
        };
        let words =
            |habits: &Habits, slot: u64| habits.shapes[&habits.slots[&slot].shape].words.clone();
        let nearness =
            |role: u64, slot: u64| words(&results.habits, role).nearness(&words(own, slot));
        let mut candidates = Vec::new();
        for (&role, values) in &wanted {
            for (&slot, others) in found
                .iter()
                .filter(|(_, others)| values.keys().any(|case| others.contains_key(case)))
            {
                let hits = take(
                    &mut values.clone(),
                    &mut others.clone(),
                    agree(role, slot, Likeness::Doubtful),
                );
                candidates.push(Candidate {
                    role,
                    slot,
                    hits,
                    of_role: size(values),
                    of_slot: size(others),
                    in_order: in_order(values, others, agree(role, slot, Likeness::Doubtful)),
                    is_dress: own.slots[&slot].holds != Holds::Result,
                    nearness: (nearness(role, slot) * 100.0) as usize,
                    has_its_label: results.habits.slots[&role].labels[0]
                        == own.slots[&slot].labels[0],
                });
            }
        }
        candidates.sort_by_key(|one| {
            (
                Reverse(one.hits),
                one.of_slot,
                Reverse(one.in_order),
                one.is_dress,
                Reverse((one.nearness, one.has_its_label)),
                // The answer is what a program says last.
                Reverse(own.shapes[&own.slots[&one.slot].shape].example),
            )
        });
        let mut hits_of = HashMap::<u64, usize>::new();
        for one in &candidates {
            *hits_of.entry(one.slot).or_default() += one.hits;
        }
        let is_all_results = |id: u64| {
            let (slot, shape) = (&own.slots[&id], &own.shapes[&own.slots[&id].shape]);
            let is_one_a_line = shape.words.is_empty()
                && size(&sampled(slot)) == shape.counts.values().sum::<usize>();
            (is_one_a_line || !shape.repeats()) && hits_of[&id] >= size(&sampled(slot))
        };
        let (mut links, mut agreement) = (Vec::<Link>::new(), 0);
        for &Candidate {
            role,
            slot,
            hits: most,
            of_role,
            of_slot,
            is_dress,
            ..
        } in &candidates
        {
            // Numbers that never vary are linked only if most of them are a role's. With few cases no number varies, and
            // a slot such as `(650, 625)` may hold several roles.
            let needed = if is_dress && !(own.cases < FEW && is_all_results(slot)) {
                of_slot
            } else {
                of_slot.min(of_role)
            };
            if is_a_caption(&own.slots[&slot], &results.given)
                || 2 * most <= needed
                || links.len() == 2 * MOST
            {
                continue;
            }
            let (mut values, mut others) = (wanted[&role].clone(), found[&slot].clone());
            let mut hits = take(&mut values, &mut others, agree(role, slot, Likeness::Same));
            // A value that is only near may be another slot's, so those count only where the equal ones are too few.
            if 2 * hits <= needed {
                hits += take(
                    &mut values,
                    &mut others,
                    agree(role, slot, Likeness::Doubtful),
                );
            }
            if 2 * hits > needed {
                agreement += hits;
                wanted.insert(role, values);
                found.insert(slot, others);
                links.push(Link::new(role, slot, results, reference, own, strictness));
            }
        }
        // A result that is mostly wrong is in the likeliest slots that are left, so that it can be named.
        candidates.sort_by_key(|one| (one.is_dress, Reverse((one.nearness, one.has_its_label))));
        let count = |slot: u64| size(&sampled(&own.slots[&slot]));
        for one in candidates {
            let slot = &own.slots[&one.slot];
            let is_likely = !one.is_dress
                || one.nearness >= 50
                || (own.cases < FEW && one.hits == one.of_role)
                || (one.hits > 0 && one.nearness > 0 && slot.neighbours[1].is_none());
            if !is_likely
                || own.shapes[&slot.shape].may_ask
                || links.iter().any(|link| link.slot == one.slot)
            {
                continue;
            }
            let linked = links.iter().filter(|link| link.role == one.role);
            let placed: usize = linked.map(|link| count(link.slot)).sum();
            if placed == 0 || (!one.is_dress && placed + one.of_slot == one.of_role) {
                links.push(Link::new(
                    one.role, one.slot, results, reference, own, strictness,
                ));
            }
        }
        let mut working = HashSet::new();
        if !strictness.only_numbers {
            check_labels(&mut links, results, own);
            working = steps(&links, results, own);
        }
        Self {
            agreement,
            steps: working,
            in_words: in_words(results, reference, own),
            ..Self::of(links, results, strictness)
        }
    }

    fn of(links: Vec<Link>, results: &Results, strictness: Strictness) -> Self {
        let shape = |role: &u64| results.habits.slots[role].shape;
        let list = |(number, role): (usize, &u64)| match strictness {
            // One list keeps them all in the golden's order.
            Strictness {
                only_numbers: true, ..
            } => 0,
            // The values of a row move together.
            Strictness {
                any_order: true, ..
            } => results
                .roles
                .iter()
                .position(|other| shape(other) == shape(role))
                .unwrap_or(number),
            _ => number,
        };
        let mut of_role = HashMap::from_iter(
            results
                .roles
                .iter()
                .copied()
                .zip(results.roles.iter().enumerate().map(list)),
        );
        let mut first_role = HashMap::new();
        for link in &links {
            let (kept, merged) = (
                of_role[first_role.entry(link.slot).or_insert(link.role)],
                of_role[&link.role],
            );
            of_role
                .values_mut()
                .filter(|list| **list == merged)
                .for_each(|list| *list = kept);
        }
        let of_slot = links
            .iter()
            .map(|link| (link.slot, of_role[&link.role]))
            .collect();
        Self {
            links,
            of_role,
            of_slot,
            ..Self::default()
        }
    }
}

/// Works out [`Lists::in_words`]. Few cases would make any shape seem to have one value.
fn in_words(results: &Results, reference: &Habits, own: &Habits) -> HashSet<(u64, u64)> {
    let mut pairs = HashSet::new();
    if own.cases < FEW {
        return pairs;
    }
    for (&id, shape) in own.shapes.iter().take(MOST) {
        for role in &results.roles {
            let lists = reference.slots.get(role).map(|slot| &slot.lists);
            if are_equal(shape.counts.keys().map(|case| lists?.get(case))) {
                pairs.insert((id, *role));
            }
        }
    }
    pairs
}
