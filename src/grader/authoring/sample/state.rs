//! Where the reference shows that it has state: it gives one answer different replies at different times.
//!
//! A cash machine pays 80 at one time and refuses it at another, and a stack takes a value until it is full.
//! The dialogues that reach such a change of reply are remembered, so that more can be drawn from there.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::IndexMap;

use crate::grader::pattern::{Choice, Reply, Script, Step};

/// Of a long dialogue, only this many steps are looked at.
const LOOKED_AT: usize = 150;
/// The question that a dialogue asks most is its menu. In a range narrower than this, each value is an option.
const OPTIONS: u128 = 12;
/// What is remembered does not grow with the draws, even if each reply repeats a name that was typed.
const MOST_ANSWERS: usize = 20_000;
const MOST_KINDS: usize = 60;
const STARTS_OF_A_KIND: usize = 8;

/// What an answer asks for: an amount under "withdraw" is another request than one under "deposit".
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Request {
    /// The latest answer to the menu.
    option: Option<Choice>,
    site: usize,
    alternative: usize,
}

/// One step of a dialogue, and what came of it.
#[derive(Clone, Copy)]
pub struct Exchange {
    pub request: Request,
    pub reply: Reply,
    /// The answer picks an option of the menu, and so opens a round.
    pub is_option: bool,
}

/// A dialogue as far as an answer whose reply hangs on the state.
#[derive(Clone)]
pub struct Start {
    pub choices: Vec<Choice>,
    pub answers: usize,
    /// The step of that answer, and its place.
    pub step: Step,
    pub place: usize,
    pub exchange: Exchange,
}

#[derive(Default)]
pub struct State {
    /// The first reply to each value of each request.
    first_replies: HashMap<(Request, i128), Reply>,
    /// The replies that hang on the state, each with the latest dialogues that changed to it.
    starts: IndexMap<(Request, Reply), VecDeque<Start>>,
}

impl State {
    pub fn learn(&mut self, script: &Script) {
        let exchanges = exchanges(script);
        for (exchange, step) in exchanges.iter().zip(&script.steps) {
            let (request, reply) = (exchange.request, exchange.reply);
            let key = (request, step.choice.value);
            match self.first_replies.get(&key) {
                Some(&first) if first != reply && self.starts.len() < MOST_KINDS => {
                    self.starts.entry((request, first)).or_default();
                    self.starts.entry((request, reply)).or_default();
                }
                None if self.first_replies.len() < MOST_ANSWERS => {
                    self.first_replies.insert(key, reply);
                }
                _ => {}
            }
        }
        let mut kinds = HashSet::new();
        for place in self.changes(&exchanges) {
            let (exchange, (end, _)) = (exchanges[place], script.reply_to(place));
            let kind = (exchange.request, exchange.reply);
            // The first of its kind has the shortest way there.
            if !kinds.insert(kind) {
                continue;
            }
            let choices = Vec::from_iter(script.steps[..end].iter().map(|step| step.choice));
            let starts = &mut self.starts[&kind];
            if starts.iter().all(|start| start.choices != choices) {
                starts.push_front(Start {
                    choices,
                    answers: script.answers_through(place),
                    step: script.steps[place],
                    place,
                    exchange,
                });
                starts.truncate(STARTS_OF_A_KIND);
            }
        }
    }

    pub fn decides(&self, request: Request, reply: Reply) -> bool {
        self.starts.contains_key(&(request, reply))
    }

    /// The places where the state decides a reply, and it is not the one that it last gave to that request.
    pub fn changes(&self, exchanges: &[Exchange]) -> Vec<usize> {
        let mut last = HashMap::new();
        let is_change = |&place: &usize| {
            let Exchange { request, reply, .. } = exchanges[place];
            self.decides(request, reply) && last.insert(request, reply) != Some(reply)
        };
        (0..exchanges.len()).filter(is_change).collect()
    }

    /// The kinds of reply take turns, so that a rare one is started from as often as any.
    pub fn start(&self, turn: usize) -> Option<&Start> {
        let kinds = Vec::from_iter(self.starts.values().filter(|starts| !starts.is_empty()));
        let starts = kinds[turn.checked_rem(kinds.len())?];
        starts.get(turn / kinds.len() % starts.len())
    }
}

/// The exchanges of a dialogue, one for each step of its script.
pub fn exchanges(script: &Script) -> Vec<Exchange> {
    let sites = script.by_site().into_iter();
    let menu = sites.min_by_key(|places| Reverse(places.len()));
    let menu = menu.map(|places| script.steps[places[0]].choice.site);
    let mut option = None;
    let exchange = |(place, &Step { choice, span, .. }): (usize, &Step)| {
        let is_option = Some(choice.site) == menu;
        if is_option {
            let value = if span.width() < OPTIONS {
                choice.value
            } else {
                0
            };
            option = Some(Choice { value, ..choice });
        }
        Exchange {
            request: Request {
                option,
                site: choice.site,
                alternative: choice.alternative,
            },
            reply: script.reply_to(place).1,
            is_option,
        }
    };
    let steps = script.steps.iter().take(LOOKED_AT);
    steps.enumerate().map(exchange).collect()
}
