//! The same lines in any order: the output's lines are put in the golden's, before the texts are compared.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::number::{Commas, Number};
use super::phrases::keep_within;
use super::tokens::{self, Token};
use super::view::View;
use super::{Matcher, Tolerance};
use crate::grader::digest::hash;

/// Among lines sorted by their numbers, how far a line's partner is looked for.
const REACH: usize = 32;

/// What a line is paired by.
struct Key {
    /// The line's index in its text.
    at: usize,
    words: u64,
    numbers: Vec<Number>,
}

/// Each round pairs the lines that those before it have left.
#[derive(Clone, Copy, PartialEq)]
enum Round {
    Bytes,
    /// Its marks too, which tell `2 + 2` from `2 * 2`.
    Marks,
    /// All that the matcher looks at, but for wording.
    Content,
}

pub fn arrange<'a>(
    matcher: &Matcher,
    tolerance: Tolerance,
    golden: &[u8],
    actual: &'a [u8],
) -> View<'a> {
    let (wanted, found) = (lines(golden), lines(actual));
    let (mut partners, mut is_taken) = (vec![None; wanted.len()], vec![false; found.len()]);
    let keys = |round, text: &[u8], lines: &[Range<usize>], is_left: &dyn Fn(usize) -> bool| {
        let (commas, left) = (Commas::of(text), (0..lines.len()).filter(|&at| is_left(at)));
        let key = |at: usize| Key::new(matcher, round, at, &text[lines[at].clone()], commas);
        left.map(key).collect::<Vec<_>>()
    };
    for round in [Round::Bytes, Round::Marks, Round::Content] {
        // With a tolerance, an equal line may be the only one that is near enough to another.
        if round == Round::Bytes && tolerance != Tolerance::default() {
            continue;
        }
        let mut own = keys(round, golden, &wanted, &|at| partners[at].is_none());
        let mut others = keys(round, actual, &found, &|at| !is_taken[at]);
        let columns = telling_columns(&own, tolerance);
        for keys in [&mut own, &mut others] {
            for key in keys.iter_mut() {
                (key.numbers).rotate_left(columns.get(&key.words).copied().unwrap_or(0));
            }
            keys.sort_by(Key::order);
        }
        let mut waiting = HashMap::<_, VecDeque<_>>::new();
        for key in others {
            waiting.entry(key.words).or_default().push_back(key);
        }
        for key in own {
            let queue = waiting.entry(key.words).or_default();
            while (queue.front()).is_some_and(|other| key.has_passed(other, tolerance)) {
                queue.pop_front();
            }
            let mut near = queue.iter().take(REACH);
            let partner = near.position(|other| key.allows(other, tolerance));
            if let Some(partner) = partner.and_then(|place| queue.remove(place)) {
                (partners[key.at], is_taken[partner.at]) = (Some(partner.at), true);
            }
        }
    }

    // A line with no partner faces one that has none either, so that the difference shows.
    let is_blank = |text: &[u8], line: &Range<usize>| text[line.clone()].trim_ascii().is_empty();
    let left = (0..found.len()).filter(|&at| !is_taken[at]);
    let (blank, mut spare): (VecDeque<_>, VecDeque<_>) =
        left.partition(|&at| is_blank(actual, &found[at]));
    let mut order = Vec::new();
    for (line, partner) in wanted.iter().zip(partners) {
        let stand_in = || (!is_blank(golden, line)).then(|| spare.pop_front())?;
        order.extend(partner.or_else(stand_in));
    }
    order.extend(spare);
    order.extend(blank);
    let mut view = View::new(actual);
    for (place, line) in order.iter().map(|&at| &found[at]).enumerate() {
        view.keep(line.clone());
        if place + 1 < order.len() || actual.ends_with(b"\n") {
            view.put(line.end..actual.len().min(line.end + 1), b"\n");
        }
    }
    view
}

/// For each shape of line, the index of the number that best tells such lines apart. They are sorted by it.
fn telling_columns(keys: &[Key], tolerance: Tolerance) -> HashMap<u64, usize> {
    let (mut seen, mut counts) = (HashSet::new(), HashMap::<_, Vec<usize>>::new());
    let has_choice = |key: &&Key| key.numbers.len() > 1 && tolerance != Tolerance::default();
    for key in keys.iter().filter(has_choice) {
        let counts = counts.entry(key.words).or_default();
        counts.resize(key.numbers.len(), 0);
        for (column, value) in key.values().enumerate() {
            let step = match tolerance.absolute > 0.0 {
                true => (value / tolerance.absolute).round(),
                false => value,
            };
            counts[column] += usize::from(seen.insert((key.words, column, step.to_bits())));
        }
    }
    let best = |counts: &[usize]| (0..counts.len()).rev().max_by_key(|&at| counts[at]);
    (counts
        .iter()
        .filter_map(|(&words, counts)| Some((words, best(counts)?))))
    .collect()
}

/// The places of the lines of `text`, without their newlines.
fn lines(text: &[u8]) -> Vec<Range<usize>> {
    let place =
        |(at, line): (usize, &[u8])| at..at + line.len() - usize::from(line.ends_with(b"\n"));
    super::lexer::lines(text).map(place).collect()
}

impl Key {
    fn new(matcher: &Matcher, round: Round, at: usize, line: &[u8], commas: Commas) -> Self {
        if round == Round::Bytes {
            let (words, numbers) = (hash(line), Vec::new());
            return Self { at, words, numbers };
        }
        let mut tokens = tokens::tokens(line, commas);
        if let Some(phrases) = matcher.phrases() {
            keep_within(&mut tokens, phrases.find_loosely(line), |own| &own.place);
        }
        let numbers: Vec<_> = tokens.iter().filter_map(Token::number).cloned().collect();
        let words: Vec<_> = tokens.iter().map(Token::word).collect();
        let marks: Vec<_> = tokens.iter().map(Token::mark).collect();
        let words = match round {
            Round::Marks => hash((words, marks)),
            // In a drawing, the marks are all that there is.
            _ if numbers.is_empty() && !tokens::has_words(&tokens) => hash(marks),
            _ => hash(words.into_iter().flatten().collect::<String>()),
        };
        let words = hash((words, numbers.len()));
        Self { at, words, numbers }
    }

    fn values(&self) -> impl Iterator<Item = f64> {
        self.numbers.iter().map(|number| number.value.approximate())
    }

    fn order(&self, other: &Self) -> std::cmp::Ordering {
        let mut orders = (self.values().zip(other.values())).map(|(a, b)| a.total_cmp(&b));
        let first = orders.find(|order| order.is_ne());
        first.unwrap_or(self.numbers.len().cmp(&other.numbers.len()))
    }

    fn allows(&self, found: &Self, tolerance: Tolerance) -> bool {
        let mut pairs = self.numbers.iter().zip(&found.numbers);
        pairs.all(|(expected, found)| tolerance.allows(expected, found))
    }

    /// Whether `found` is too small for this line, and so for all that come after it.
    fn has_passed(&self, found: &Self, tolerance: Tolerance) -> bool {
        let firsts = self.numbers.first().zip(found.numbers.first());
        firsts.is_some_and(|(own, other)| !tolerance.allows(own, other))
            && found.order(self).is_lt()
    }
}
