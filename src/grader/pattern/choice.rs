//! A script as the choices that made it.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::notation::Piece;
use super::value::{Number, Span};
use crate::grader::digest::hash;
use crate::grader::model::Input;

/// A value as it was written, and as a number or a character's code.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value {
    pub text: String,
    pub number: Number,
}

/// The words that a program prints between two waits. Replies that differ only in their numbers are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    /// A hash of them.
    Words(u64),
    /// The program asks for nothing more.
    End,
}

impl Reply {
    pub(super) fn of(printed: &str) -> Self {
        let words = printed.split(|character: char| !character.is_alphabetic());
        Self::Words(hash(BTreeSet::from_iter(
            words.filter(|word| !word.is_empty()),
        )))
    }
}

/// The value of each named hole, such as `$n`, by the number of its name.
pub type Values = Vec<Option<Value>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Choice {
    /// The hole, or the `either`.
    pub site: usize,
    pub alternative: usize,
    pub value: i128,
}

/// A choice as it was made.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub choice: Choice,
    pub span: Span,
    /// How many alternatives it had.
    pub alternatives: usize,
    /// The choice decides how often something is repeated.
    pub is_count: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// All that the pattern wrote, and the input that this stands for.
    pub text: Vec<u8>,
    pub input: Input,
    pub steps: Vec<Step>,
    /// How many answers it holds, if it is a dialogue.
    pub answers: usize,
    /// For each answer of a dialogue: how many choices had been made by then, and what the program had printed.
    pub(super) replies: Vec<(usize, Reply)>,
    pub(super) lists: Vec<List>,
}

/// Stretches of steps that can be taken out: a repeat's turns, or what lies between one asking of a
/// question and the next.
#[derive(Clone, Debug)]
pub(super) struct List {
    /// The step that says how many there are.
    pub count: Option<usize>,
    pub items: Vec<Range<usize>>,
}

/// A choice to be made.
pub struct Slot<'a> {
    pub site: usize,
    pub is_count: bool,
    /// The range of each alternative of the hole, or `None` where it is empty. At least one is not.
    pub spans: &'a [Option<Span>],
}

pub trait Chooser {
    /// Told before a script, or each answer, is written. False abandons the script.
    fn begin(&mut self, _pieces: &[Piece], _values: &Values, _so_far: &Script) -> bool {
        true
    }

    /// A choice that the slot does not allow becomes the nearest that it does; none, the simplest.
    fn choose(&mut self, slot: &Slot, so_far: &[Step]) -> Option<Choice>;
}

impl Script {
    pub fn choices(&self) -> Vec<Choice> {
        self.steps.iter().map(|step| step.choice).collect()
    }

    /// The places of each site's steps, in the order in which the sites first appear.
    pub fn by_site(&self) -> Vec<Vec<usize>> {
        let mut sites = indexmap::IndexMap::<_, Vec<_>>::new();
        for (place, step) in self.steps.iter().enumerate() {
            sites.entry(step.choice.site).or_default().push(place);
        }
        sites.into_values().collect()
    }
}

impl Step {
    /// A number that is free to change, and on which the script's length does not hang.
    pub fn is_quantity(&self) -> bool {
        self.span.form.is_number() && self.span.width() > 0 && !self.is_count
    }
}

impl Slot<'_> {
    pub(super) fn step(&self, wanted: Option<Choice>) -> Option<Step> {
        let allowed = wanted.and_then(|choice| {
            let span = (*self.spans.get(choice.alternative)?)?;
            Some((choice.alternative, span.clamp(choice.value), span))
        });
        let (alternative, value, span) = allowed.or_else(|| {
            let mut spans = self.spans.iter().enumerate();
            spans.find_map(|(number, span)| span.map(|span| (number, span.simplest(), span)))
        })?;
        Some(Step {
            choice: Choice {
                site: self.site,
                alternative,
                value,
            },
            span,
            alternatives: self.spans.len(),
            is_count: self.is_count,
        })
    }
}

/// Makes the choices of a list again. An edit may have put it out of step with the pattern, so it
/// passes over any that stand before the next one for the site at hand.
pub struct Replay {
    choices: Vec<Choice>,
    next: usize,
    /// For each hole, the index of its latest choice.
    last: HashMap<usize, usize>,
}

impl Replay {
    pub fn new(choices: &[Choice]) -> Self {
        let last = choices.iter().map(|choice| choice.site).zip(0..).collect();
        Self {
            choices: choices.into(),
            next: 0,
            last,
        }
    }
}

impl Chooser for Replay {
    fn choose(&mut self, slot: &Slot, _: &[Step]) -> Option<Choice> {
        let mut left = self.next..=*self.last.get(&slot.site)?;
        let place = left.find(|&place| self.choices[place].site == slot.site)?;
        self.next = place + 1;
        Some(self.choices[place])
    }
}
