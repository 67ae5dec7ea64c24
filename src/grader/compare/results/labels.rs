//! Checks the words around a program's values against those around the reference's.

use std::collections::HashSet;

use super::habits::Habits;
use super::holds::{Holds, Slot};
use super::reference::Results;
use super::shape::MOST;
use super::value::{Likeness, Spelling};
use super::words::{SHORTEST, Words};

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

/// The words around one link's value.
struct Label<'a> {
    said: Words,
    /// The reference's.
    meant: Words,
    /// All the words of the program's clause.
    clause: &'a Words,
    /// Whether the reference's are numbers, and whether they are a list. Results of two kinds cannot be exchanged.
    kind: (bool, bool),
    /// Either clause is a written sum, whose signs are its labels.
    is_a_sum: bool,
}

impl Label<'_> {
    /// Above 0 if this label names its own result, and below 0 if it names the `rival`'s.
    fn fit(&self, rival: &Self) -> isize {
        let (said, own, rival) = (&self.said, &self.meant, &rival.meant);
        let names = |one: &Words, other: &Words| {
            let telling = one.without([other]);
            !telling.is_empty() && telling.found_in(said, 1).are(&telling)
        };
        // `Suma de los divisores` names both `Suma` and `Divisores`.
        if names(own, rival) && names(rival, own) {
            return 0;
        }
        // Where nothing longer tells two labels apart, as with `x` and `y`, each letter weighs more.
        if (1..SHORTEST).contains(&own.longest_apart(rival)) {
            said.leaning(own, rival, 1) * CLEARLY / 2
        } else {
            said.leaning(own, rival, SHORTEST)
        }
    }

    /// Below 0 if the two labels would fit better exchanged.
    fn joint_fit(&self, rival: &Self) -> isize {
        self.fit(rival) + rival.fit(self)
    }

    /// Whether the two labels differ and no word shows which is which. `Low: 9` and `High: 2`, for `Max` and `Min`, may well be exchanged.
    fn may_be_exchanged_with(&self, rival: &Self) -> bool {
        let hints = |one: &Self, other: &Self| {
            one.said.hints_at(&one.meant, &other.meant)
                && !one.said.hints_at(&other.meant, &one.meant)
        };
        self.kind == rival.kind
            && !self.said.are(&rival.said)
            && !self.meant.are(&rival.meant)
            && !self.is_a_sum
            && !hints(self, rival)
            && !hints(rival, self)
            && self.joint_fit(rival) <= 0
    }

    /// Whether this clause shares no word with the reference's label, nor with the program's `usual` clause for that result.
    fn is_unrelated_to(&self, usual: &Self) -> bool {
        let is_apart =
            |other: &Words| !other.is_empty() && self.clause.longest_shared(other) < SHORTEST;
        !self.clause.is_empty() && is_apart(usual.clause) && is_apart(&self.meant)
    }
}

/// Marks the links whose label names another result, or has nothing to do with its own.
pub fn check_labels(links: &mut [Link], results: &Results, own: &Habits) {
    let slots: Vec<_> = links.iter().map(|link| link.slot).collect();
    let label_of = |link: &Link| {
        let (role, clause) = (
            &results.habits.slots[&link.role],
            &own.shapes[&own.slots[&link.slot].shape].words,
        );
        let mut values = role.lists.values().flatten();
        Label {
            said: own.label(link.slot, &slots),
            meant: results.habits.label(link.role, &results.roles),
            clause,
            kind: (
                values.any(|value| value.number().is_some()),
                role.is_a_list(),
            ),
            is_a_sum: [clause, &results.habits.shapes[&role.shape].words]
                .into_iter()
                .any(Words::make_a_sum),
        }
    };
    let labels: Vec<_> = links.iter().map(label_of).collect();
    for (at, label) in labels.iter().enumerate() {
        let link = &links[at];
        let is_echo = results.habits.slots[&link.role].holds == Holds::Echo;
        let is_worked_out = own.slots[&link.slot].holds == Holds::Result;
        let (mut is_wrong, mut is_doubtful) = (false, has_a_decoy(link, &slots, results, own));
        for (rival_at, rival) in labels.iter().enumerate() {
            if links[rival_at].slot == link.slot {
                is_doubtful |= label.fit(rival) <= -CLEARLY;
            } else if links[rival_at].role == link.role {
                is_doubtful |= rival_at < at && !is_worked_out && label.is_unrelated_to(rival);
            } else {
                is_wrong |= label.joint_fit(rival) <= -CLEARLY;
                is_doubtful |= !is_echo && label.may_be_exchanged_with(rival);
            }
        }
        if is_wrong {
            links[at].label = Likeness::Different;
        } else if is_doubtful {
            links[at].label = Likeness::Doubtful;
        }
    }
}

/// The words of the reference's label for `link` that the label of the slot `other` has, and those that the link's own has.
fn naming(other: u64, link: &Link, results: &Results, own: &Habits) -> [Words; 2] {
    let meant = results.habits.label(link.role, &results.roles);
    [other, link.slot].map(|slot| meant.found_in(&own.label(slot, &[other, link.slot]), SHORTEST))
}

/// Whether a tally has the label of the value that `link` holds: `Suma: 3.5` and `Promedio: 7`, where only the average is
/// asked for. `linked` are all the slots that hold results.
fn has_a_decoy(link: &Link, linked: &[u64], results: &Results, own: &Habits) -> bool {
    let right = &own.slots[&link.slot];
    let is_a_labelled_total = |(id, other): &(&u64, &Slot)| {
        let is_a_total = other.is_tally && !own.asks(&own.shapes[&other.shape]);
        // Within one clause, only a parallel wording shows that the words before a number are its label.
        is_a_total
            && !linked.contains(id)
            && (other.shape != right.shape || other.lead == right.lead)
    };
    own.slots
        .iter()
        .filter(is_a_labelled_total)
        .any(|(&id, _)| {
            let [decoy, right] = naming(id, link, results, own);
            right.are_fewer_than(&decoy)
        })
}

/// The slots that may hold a step on the way to the results, as `Área: 4` does before `Doble del área: 8`.
/// Each result's label has every word of the reference's that the step's has, and more.
pub fn steps(links: &[Link], results: &Results, own: &Habits) -> HashSet<u64> {
    let mut steps = HashSet::new();
    for (&id, slot) in own.slots.iter().take(MOST) {
        let mut namings = links.iter().map(|link| naming(id, link, results, own));
        if slot.holds == Holds::Result && namings.all(|[step, result]| step.are_fewer_than(&result))
        {
            steps.insert(id);
        }
    }
    steps
}
