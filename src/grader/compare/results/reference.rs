//! The reference's results, as all its goldens show them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::habits::{Habits, are_in_step};
use super::holds::{Holds, Slot};
use super::output::Output;
use super::script::{FEW, Script};
use super::shape::{Counts, MOST, Shape};
use super::style::Style;
use super::words::Words;
use crate::grader::compare::number::Commas;

/// A text that a program prints as often as the reference prints a prompt is taken for a prompt too. So many are compared.
const PROMPTS: usize = 8;

/// One golden, with what was typed for it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sample {
    pub script: Vec<u8>,
    pub golden: Vec<u8>,
    /// The texts that its `.questions` file names.
    pub prompts: Vec<Vec<u8>>,
}

pub struct Results {
    pub style: Style,
    pub habits: Habits,
    /// The slots that hold results.
    pub roles: Vec<u64>,
    /// The numbers that the statement gives.
    pub given: Vec<f64>,
    pub sentences: Vec<Sentence>,
    /// The prompts that are not printed equally often in all cases, from the commonest down.
    repeated_prompts: Vec<u64>,
    /// The commonest of those, if how often it is printed is all that varies.
    pub turn: Option<u64>,
}

/// Shapes that are always said together, and so say one thing.
#[derive(Default)]
pub struct Sentence {
    pub shapes: Vec<u64>,
    pub words: Words,
    pub counts: Counts,
    pub may_ask: bool,
    pub is_constant: bool,
    /// It is said just when one of the values is printed, and so may be no more than that value's heading.
    pub goes_with_a_value: bool,
    /// It is said once for each answer, give or take a fixed number, as a complaint before asking again is.
    pub follows_the_script: bool,
}

/// Groups `shapes` into sentences. Those that never vary stay apart, since their counts say nothing of them.
pub fn sentences<'a>(
    habits: &Habits,
    shapes: impl Iterator<Item = (&'a u64, &'a Shape)>,
) -> Vec<Sentence> {
    let mut by_counts = BTreeMap::<_, Sentence>::new();
    for (&id, shape) in shapes {
        let is_constant = habits.is_constant(shape);
        let sentence = by_counts
            .entry((&shape.counts, is_constant.then_some(id)))
            .or_insert_with(|| Sentence {
                counts: shape.counts.clone(),
                may_ask: true,
                is_constant,
                follows_the_script: shape.follows_the_script,
                ..Sentence::default()
            });
        // The first shape stands for them all, and a label is a poor one to show.
        let place = if shape.may_ask {
            sentence.shapes.len()
        } else {
            0
        };
        sentence.shapes.insert(place, id);
        sentence.words.add(&shape.words);
        sentence.may_ask &= shape.may_ask;
    }
    by_counts.into_values().collect()
}

impl Results {
    pub fn of(samples: &[Sample], given: &[f64]) -> Self {
        let scripts = Vec::from_iter(samples.iter().map(|sample| Script::new(&sample.script)));
        let texts = Vec::from_iter(
            scripts
                .iter()
                .zip(samples)
                .map(|(script, sample)| (script, &sample.golden[..])),
        );
        let all = Vec::from_iter(texts.iter().map(|(_, golden)| *golden)).join(&b'\n');
        let prompts = samples
            .iter()
            .flat_map(|sample| sample.prompts.iter().map(Vec::as_slice));
        let prompts = Vec::from_iter(HashSet::<&[u8]>::from_iter(prompts));
        let style = Style::learn(&texts, Commas::of(&all), None, &prompts);
        let outputs = Vec::from_iter(
            texts
                .iter()
                .map(|(script, golden)| style.cut(script, golden)),
        );
        let habits = Habits::of(&Vec::from_iter(scripts.iter().zip(&outputs)));
        let mut results = Self {
            style,
            habits,
            roles: Vec::new(),
            given: given.into(),
            sentences: Vec::new(),
            repeated_prompts: Vec::new(),
            turn: None,
        };
        if !results.are_too_many() {
            results.choose();
            let worked_out = results.roles_besides(given);
            if !worked_out.is_empty() {
                results.roles = worked_out;
            }
        }
        results
    }

    /// The roles that hold anything but one of the `given` numbers.
    pub fn roles_besides(&self, given: &[f64]) -> Vec<u64> {
        let is_given = |role: &u64| self.habits.slots[role].is_given(given);
        self.roles
            .iter()
            .copied()
            .filter(|role| !is_given(role))
            .collect()
    }

    /// Whether the goldens are too varied to be read, as those of a program that prints an essay are.
    pub fn are_too_many(&self) -> bool {
        self.habits.shapes.len().max(self.habits.slots.len()) > MOST
    }

    /// Takes what varies for the results. If nothing does, it takes the values that are there, or else the text.
    fn choose(&mut self) {
        let habits = &self.habits;
        let (is_few, shape_of) = (habits.cases < FEW, |slot: &Slot| {
            &habits.shapes[&slot.shape]
        });
        let is_told = |slot: &Slot| !shape_of(slot).may_ask && !shape_of(slot).is_opening;
        let slots = |test: &dyn Fn(&Slot) -> bool| {
            Vec::from_iter(
                habits
                    .slots
                    .iter()
                    .filter(|(_, slot)| test(slot))
                    .map(|(&id, _)| id),
            )
        };
        let worked_out = |slot: &Slot| {
            slot.holds == Holds::Result
                || (is_few && slot.holds == Holds::Constant && is_told(slot) && !slot.heads_rows)
        };
        let with_results =
            HashSet::<u64>::from_iter(slots(&worked_out).iter().map(|id| habits.slots[id].shape));
        let stands_alone = |slot: &Slot| is_told(slot) && !with_results.contains(&slot.shape);
        self.roles = slots(&|slot| match slot.holds {
            Holds::Counter => stands_alone(slot) && !habits.asks(shape_of(slot)),
            Holds::Echo => {
                is_few
                    && slot.neighbours[1].is_none()
                    && stands_alone(slot)
                    && slot.labels[1].is_empty()
            }
            _ => worked_out(slot),
        });
        self.sentences =
            self.said(|shape| !habits.asks(shape) && (is_few || !habits.is_constant(shape)));
        let mut prompts: Vec<_> = (habits.shapes.iter())
            .filter(|(_, shape)| {
                (shape.may_ask || habits.asks(shape)) && !habits.is_constant(shape)
            })
            .collect();
        prompts.sort_by_key(|(_, shape)| Reverse(shape.counts.values().sum::<usize>()));
        self.repeated_prompts = prompts.iter().map(|&(&id, _)| id).take(PROMPTS).collect();
        for sentence in &mut self.sentences {
            let mut asked = prompts.iter().filter(|(_, shape)| habits.asks(shape));
            sentence.follows_the_script |=
                asked.any(|(_, shape)| are_in_step(&sentence.counts, &shape.counts, habits.cases));
        }
        if !self.has_varying() {
            let echoes = slots(&|slot| is_told(slot) && slot.holds != Holds::Constant);
            if echoes.is_empty() && !is_few {
                self.turn = self.repeated_prompts.first().copied();
            }
            // Beside an echo that varies, a number that never does is only wording.
            let is_wording = |slot: &Slot| {
                slot.holds == Holds::Constant && !slot.is_a_list() && !is_few && !echoes.is_empty()
            };
            self.roles = slots(&|slot| is_told(slot) && !is_wording(slot));
            self.sentences = match self.roles.is_empty() {
                true if self.sentences.is_empty() => self.said(|shape| !shape.may_ask),
                true => std::mem::take(&mut self.sentences),
                false => Vec::new(),
            };
        }
    }

    /// The sentences among the shapes that pass `test`, without those that tell nothing more than the other results.
    fn said(&self, test: impl Fn(&Shape) -> bool) -> Vec<Sentence> {
        let habits = &self.habits;
        let with_roles =
            HashSet::<u64>::from_iter(self.roles.iter().map(|role| habits.slots[role].shape));
        let mut all = sentences(
            habits,
            habits
                .shapes
                .iter()
                .filter(|(id, shape)| test(shape) && !with_roles.contains(id)),
        );
        let of_roles = Vec::from_iter(with_roles.iter().map(|shape| &habits.shapes[shape].counts));
        for sentence in &mut all {
            sentence.goes_with_a_value =
                !sentence.is_constant && of_roles.contains(&&sentence.counts);
        }
        // Such a sentence is a value's heading, unless it has words and another is said in its place in other cases.
        let is_worded =
            |own: &Sentence| own.goes_with_a_value && !own.may_ask && !own.words.is_empty();
        let worded = all.iter().filter(|own| is_worded(own));
        let cases: Vec<_> = worded.clone().flat_map(|own| own.counts.keys()).collect();
        let are_rivals =
            worded.count() > 1 && cases.iter().collect::<HashSet<_>>().len() == cases.len();
        all.retain(|own| !own.goes_with_a_value || (are_rivals && is_worded(own)));
        let is_implied = |sentence: &Sentence| {
            let others = all
                .iter()
                .map(|other| &other.counts)
                .filter(|&counts| *counts != sentence.counts);
            let is_part = |part: &&Counts| {
                part.iter()
                    .all(|(case, count)| sentence.counts.get(case) >= Some(count))
            };
            let mut sum = Counts::new();
            for (&case, count) in others
                .chain(of_roles.iter().copied())
                .filter(is_part)
                .flatten()
            {
                *sum.entry(case).or_default() += count;
            }
            !sentence.is_constant && !sentence.goes_with_a_value && sum == sentence.counts
        };
        let mut is_kept =
            Vec::from_iter(all.iter().map(|sentence| !is_implied(sentence))).into_iter();
        let mut kept = Vec::from_iter(all.into_iter().filter(|_| is_kept.next() == Some(true)));
        // Prompts tell something only by the choice among them, as the hints of a guessing game do.
        if kept.iter().filter(|sentence| sentence.may_ask).count() == 1 {
            kept.retain(|sentence| !sentence.may_ask);
        }
        kept
    }

    /// Whether there is any result besides text that never varies.
    pub fn has_varying(&self) -> bool {
        !self.roles.is_empty() || self.sentences.iter().any(|sentence| !sentence.is_constant)
    }

    /// Whether clauses of this shape hold a result.
    pub fn tells(&self, shape: u64) -> bool {
        self.roles
            .iter()
            .any(|role| self.habits.slots[role].shape == shape)
            || self
                .sentences
                .iter()
                .any(|sentence| sentence.shapes.contains(&shape))
    }

    /// The script, with the words that the reference makes from it in `golden`, and the counts of its prompts there.
    pub fn extended(&self, mut script: Script, golden: &Output) -> Script {
        let prompts = self.repeated_prompts.iter();
        script
            .answers
            .extend(prompts.map(|&shape| golden.count_of(shape)));
        let made = golden
            .items
            .iter()
            .filter_map(|item| golden.tokens[item.token].word());
        script.words.extend(made.map(String::from));
        script
    }
}
