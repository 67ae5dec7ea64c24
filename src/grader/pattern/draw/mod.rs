//! Makes up the choices of one script.
//!
//! Uniform draws miss bugs: they hold no tie, no bound and no long run of one answer. So each script
//! first gets a style of its own, and all its choices keep to that.

mod style;

use std::collections::HashMap;

use style::{Flavour, Size, Style};

use super::choice::{Choice, Chooser, Replay, Script, Slot, Step, Values};
use super::hints::Hints;
use super::notation::Piece;
use super::value::{Form, Span};
use super::vary::vary;
use crate::chance::Chance;

/// How far back a value looks for one to repeat.
const MEMORY: usize = 64;
const PROPOSALS: usize = 12;
/// The most answers that are added to an opening before the dialogue is steered to its end.
const SEQUEL: u32 = 12;

pub struct Drawer<'a> {
    chance: Chance,
    hints: &'a Hints,
    style: Style,
    /// How this script fills each hole: its flavour of values, and the weight of each alternative.
    habits: HashMap<usize, (Flavour, Vec<u32>)>,
    /// How many answers the dialogue has.
    answers: usize,
    /// The choices of a variation, or of an opening.
    original: Option<Replay>,
    /// The script draws each answer afresh, with no habit kept from the one before.
    is_restless: bool,
}

impl<'a> Drawer<'a> {
    /// Draw `number` of the series that `seed` names.
    pub fn new(seed: u64, number: usize, hints: &'a Hints, most_answers: usize) -> Self {
        // The odd constant keeps neighbouring seeds from sharing draws.
        let mut chance =
            Chance::from_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ number as u64);
        Self {
            hints,
            style: Style::new(&mut chance, number, most_answers),
            habits: HashMap::new(),
            answers: 0,
            original: None,
            is_restless: false,
            chance,
        }
    }

    /// Makes it draw a neighbour of one of `scripts`: the first of a few that looks `promising`, which costs
    /// no run to tell. What the neighbour leaves open is drawn as usual.
    pub fn varying(
        mut self,
        scripts: &[Script],
        most_answers: usize,
        promising: impl Fn(&Script) -> bool,
    ) -> Self {
        let mut neighbour = Script::default();
        for _ in 0..*self.chance.pick(&[1, 1, PROPOSALS, PROPOSALS]) {
            neighbour.steps = vary(scripts, self.hints, most_answers, &mut self.chance);
            if neighbour.steps.len() <= MEMORY && promising(&neighbour) {
                break;
            }
        }
        let choices = neighbour.choices();
        (self.original, self.style.length) = (Some(Replay::new(&choices)), Some(0));
        self
    }

    /// Makes it draw a dialogue that starts with `opening`, which holds that many `answers`, and goes on for a
    /// few more of any kind.
    pub fn continuing(mut self, opening: &[Choice], answers: usize) -> Self {
        self.style.loosen();
        self.style.length = Some(answers + self.chance.below(SEQUEL + 1) as usize);
        (self.original, self.is_restless) = (Some(Replay::new(opening)), true);
        self
    }

    fn happens(&mut self, percent: u32) -> bool {
        self.chance.below(100) < percent
    }

    fn fresh(&mut self, slot: &Slot, others: &[Step]) -> Option<Choice> {
        // A question that comes again at once may have refused what this script favours.
        let is_again = self.answers > 0
            && others
                .last()
                .is_some_and(|last| last.choice.site == slot.site);
        let (flavour, mut weights) = self.habit(slot);
        if is_again && self.happens(70) {
            weights = slot
                .spans
                .iter()
                .map(|span| natural_weight(*span))
                .collect();
        } else if !slot.is_count
            && self.happens(self.style.echo)
            && let Some(echo) = self.echo_of(slot, others)
        {
            return Some(echo);
        }
        let (alternative, span) = self.alternative(slot, &weights)?;
        let before =
            others.iter().rev().take(MEMORY).find(|step| {
                (step.choice.site, step.choice.alternative) == (slot.site, alternative)
            });
        let value = match before {
            _ if span.width() == 0 => span.low,
            _ if slot.is_count => self.style.count(&mut self.chance, span, self.hints),
            Some(before) if self.style.trend != 0 => {
                self.style
                    .next_in_trend(&mut self.chance, span, before.choice.value)
            }
            None if self.style.trend != 0 && self.style.size == Size::Longest => {
                if self.style.trend > 0 {
                    span.low
                } else {
                    span.high
                }
            }
            _ => self
                .style
                .value(&mut self.chance, span, flavour, self.hints),
        };
        Some(Choice {
            site: slot.site,
            alternative,
            value,
        })
    }

    fn habit(&mut self, slot: &Slot) -> (Flavour, Vec<u32>) {
        let (chance, flavour) = (&mut self.chance, self.style.flavour);
        let habit = self.habits.entry(slot.site).or_insert_with(|| {
            let factors = *chance.pick(&[&[1][..], &[0, 1], &[0, 1, 8]]);
            let widest = slot
                .spans
                .iter()
                .map(|span| natural_weight(*span))
                .max()
                .unwrap_or(1);
            let is_ordinary = chance.below(3) == 0;
            let weight = |span: &Option<Span>| match natural_weight(*span) {
                natural if is_ordinary => u32::from(natural == widest),
                natural => natural * chance.pick(factors),
            };
            let weights = slot.spans.iter().map(weight).collect();
            (
                *chance.pick(&[flavour, flavour, flavour, flavour, Flavour::Uniform]),
                weights,
            )
        });
        habit.clone()
    }

    fn alternative(&mut self, slot: &Slot, weights: &[u32]) -> Option<(usize, Span)> {
        let open = slot
            .spans
            .iter()
            .enumerate()
            .filter_map(|(number, span)| Some((number, (*span)?)));
        let total: u32 = open.clone().map(|(number, _)| weights[number]).sum();
        if total == 0 {
            return Some(*self.chance.pick(&Vec::from_iter(open)));
        }
        let mut left = self.chance.below(total);
        open.into_iter().find(|&(number, _)| {
            left.checked_sub(weights[number])
                .inspect(|rest| left = *rest)
                .is_none()
        })
    }

    /// An earlier value again, or one that stands in a simple relation to it.
    fn echo_of(&mut self, slot: &Slot, others: &[Step]) -> Option<Choice> {
        let recent = &others[others.len().saturating_sub(MEMORY)..];
        let is_own = |step: &&Step| step.choice.site == slot.site;
        let mut models = Vec::from_iter(recent.iter().filter(is_own));
        if models.is_empty() || self.happens(20) {
            models = Vec::from_iter(recent.iter().filter(|step| step.span.form != Form::Word));
        }
        let (last, any) = (*models.last()?, *self.chance.pick(&models));
        let model = *self.chance.pick(&[last, any]);
        let (value, other) = (model.choice.value, self.chance.pick(&models).choice.value);
        let value = match self.chance.below(20) {
            _ if model.span.form == Form::Word => return Some(model.choice),
            0..10 => value,
            10..13 => value + 1,
            13..16 => value - 1,
            16 => -value,
            17 => value + other,
            18 => value - other,
            _ => value * i128::from(2 + self.chance.below(4)),
        };
        let fits = |span: &Option<Span>| {
            span.is_some_and(|span| span.form == model.span.form && span.holds(value))
        };
        let alternative = slot.spans.iter().position(fits)?;
        Some(Choice {
            site: slot.site,
            alternative,
            value,
        })
    }
}

impl Chooser for Drawer<'_> {
    fn begin(&mut self, _: &[Piece], _: &Values, so_far: &Script) -> bool {
        self.answers = so_far.answers;
        // Past its length, a dialogue may be going round and round on this script's habits.
        let is_overdue = self.answers > self.style.length.unwrap_or(MEMORY);
        if self.is_restless || (is_overdue && self.answers.is_multiple_of(8)) {
            self.habits.clear();
            self.style.loosen();
        }
        true
    }

    fn choose(&mut self, slot: &Slot, so_far: &[Step]) -> Option<Choice> {
        if let Some(choice) = self
            .original
            .as_mut()
            .and_then(|original| original.choose(slot, so_far))
        {
            return Some(choice);
        }
        let closers = self.hints.closers(slot.site);
        match self.style.length.filter(|_| !closers.is_empty()) {
            Some(length) if self.answers < length => {
                let mut tries = (0..8).filter_map(|_| self.fresh(slot, so_far));
                tries.find(|choice| !closers.contains(choice)).or_else(|| {
                    self.habits.remove(&slot.site);
                    self.fresh(slot, so_far)
                })
            }
            Some(_) if self.happens(80) => Some(*self.chance.pick(&closers)),
            _ => self.fresh(slot, so_far),
        }
    }
}

/// A range stands for more than a word does.
fn natural_weight(span: Option<Span>) -> u32 {
    if span.is_some_and(|span| span.width() > 0) {
        4
    } else {
        1
    }
}
