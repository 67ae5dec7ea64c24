//! Finds the choices by which a pattern could have written a script that exists.
//!
//! It follows every reading at once, and merges those that reach one place with the same named values.

use std::collections::{BTreeSet, VecDeque};

use super::choice::{Choice, Chooser, Script, Slot, Step, Value, Values};
use super::notation::{Alternative, Hole, Pattern, Piece};
use super::value::{Form, Number, Span};

/// The most readings that are tried for one script, beyond a few for each of its bytes.
const EFFORT: usize = 300_000;
/// No number of a pattern is written longer.
const LONGEST_NUMBER: usize = 40;

/// Abandons the script unless the pattern can write it, or, in a dialogue, as much of it as is asked for.
pub struct Reader<'a> {
    text: &'a [u8],
    must_reach_the_end: bool,
    has_eof: bool,
    effort: usize,
    /// The choices of all the readings being tried. Each entry points to the choice before it.
    trail: Vec<(Option<usize>, TrailEntry)>,
    found: VecDeque<Choice>,
}

/// A repeat's count is known only after its turns, and is chosen before them.
#[derive(Clone, Copy)]
enum TrailEntry {
    Chose(Choice),
    Opened,
    Closed(Choice),
}

#[derive(Clone)]
struct Reading {
    /// The offset reached in the script. It passes the end by one if a missing last newline was supplied.
    at: usize,
    values: Values,
    last_entry: Option<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(pattern: &Pattern, text: &'a [u8]) -> Self {
        Self {
            text,
            must_reach_the_end: !pattern.is_dialogue(),
            has_eof: pattern.has_eof,
            effort: EFFORT + 4 * text.len(),
            trail: Vec::new(),
            found: VecDeque::new(),
        }
    }

    fn follow(&mut self, pieces: &[Piece], mut readings: Vec<Reading>) -> Vec<Reading> {
        for piece in pieces {
            let mut next = Vec::new();
            for reading in readings {
                next.extend(self.advance(piece, reading));
            }
            if next.len() > 1 {
                let mut seen = BTreeSet::new();
                next.retain(|reading: &Reading| seen.insert((reading.at, reading.values.clone())));
            }
            readings = next;
        }
        readings
    }

    fn advance(&mut self, piece: &Piece, reading: Reading) -> Vec<Reading> {
        if !self.spend(1) {
            return Vec::new();
        }
        match piece {
            Piece::Text(text) => Vec::from_iter(self.past(text, reading)),
            Piece::Hole {
                hole,
                name,
                is_written,
            } => {
                let rest = is_written.then(|| self.text.get(reading.at..).unwrap_or_default());
                let candidates = self.candidates(hole, &reading.values, rest).into_iter();
                let take = |(choice, value): (Choice, Value)| {
                    let mut next =
                        self.past(if *is_written { &value.text } else { "" }, reading.clone())?;
                    if let Some(name) = *name {
                        next.values[name] = Some(value);
                    }
                    Some(self.note_choice(next, hole, TrailEntry::Chose(choice)))
                };
                candidates.filter_map(take).collect()
            }
            Piece::Repeat { count, body } => self.repeat(count, body, reading),
            Piece::Either { site, bodies } => {
                let through = |(alternative, body): (usize, &Vec<Piece>)| {
                    let choice = Choice {
                        site: *site,
                        alternative,
                        value: 0,
                    };
                    let start = self.extend_trail(reading.clone(), TrailEntry::Chose(choice));
                    self.follow(body, vec![start])
                };
                bodies.iter().enumerate().flat_map(through).collect()
            }
        }
    }

    fn repeat(&mut self, count: &Hole, body: &[Piece], reading: Reading) -> Vec<Reading> {
        // Each alternative's first value, and how many turns its first and its last stand for.
        let turns = |(alternative, span): (&Alternative, Option<Span>)| {
            let times = |value| {
                alternative
                    .value(value, &reading.values)
                    .number
                    .units
                    .max(0)
            };
            span.map(|span| (span, times(span.low)..=times(span.high)))
        };
        let spans = count.spans(&reading.values).unwrap_or_default();
        let allowed = Vec::from_iter(count.alternatives.iter().zip(spans).map(turns));
        let most = allowed
            .iter()
            .flatten()
            .map(|(_, turns)| *turns.end())
            .max();
        let (mut readings, mut done) = (
            vec![self.note_choice(reading, count, TrailEntry::Opened)],
            Vec::new(),
        );
        for turn in 0..=most.unwrap_or(-1) {
            if turn > 0 {
                readings = self.follow(body, readings);
            }
            if readings.is_empty() || !self.spend(readings.len()) {
                break;
            }
            let fitting = allowed
                .iter()
                .enumerate()
                .find_map(|(alternative, allowed)| {
                    let (span, _) = allowed
                        .as_ref()
                        .filter(|(_, turns)| turns.contains(&turn))?;
                    Some(Choice {
                        site: count.site,
                        alternative,
                        value: span.clamp(turn),
                    })
                });
            if let Some(choice) = fitting {
                let closed = |reading: &Reading| {
                    self.note_choice(reading.clone(), count, TrailEntry::Closed(choice))
                };
                done.extend(readings.iter().map(closed));
            }
        }
        done
    }

    /// The values that `rest` may start with; for a hole that writes nothing, all of them.
    fn candidates(
        &mut self,
        hole: &Hole,
        values: &Values,
        rest: Option<&[u8]>,
    ) -> Vec<(Choice, Value)> {
        let mut found = Vec::new();
        for (alternative, span) in hole.spans(values).into_iter().flatten().enumerate() {
            let units = match (span, rest) {
                (Some(span), Some(rest)) => starts_of(rest, span),
                (Some(span), None) if self.spend(span.width().try_into().unwrap_or(usize::MAX)) => {
                    Vec::from_iter(span.low..=span.high)
                }
                _ => continue,
            };
            found.extend(units.into_iter().map(|value| {
                let choice = Choice {
                    site: hole.site,
                    alternative,
                    value,
                };
                (choice, hole.alternatives[alternative].value(value, values))
            }));
        }
        found
    }

    /// Moves `reading` past `text`, if the script goes on with it. The script may lack its last
    /// newline: a typed one often does, and `{eof}` leaves it off.
    fn past(&self, text: &str, reading: Reading) -> Option<Reading> {
        if text.is_empty() {
            return Some(reading);
        }
        let rest = self.text.get(reading.at..)?;
        let may_lack_newline = self.has_eof || !self.text.ends_with(b"\n");
        let is_last = text.as_bytes().strip_suffix(b"\n") == Some(rest);
        let fits = rest.starts_with(text.as_bytes()) || (is_last && may_lack_newline);
        let at = reading.at + text.len();
        fits.then_some(Reading { at, ..reading })
    }

    /// Whether a reading that stops at `at` accounts for the whole script.
    fn is_the_end(&self, at: usize) -> bool {
        let would_lose_newline = self.has_eof && self.text.ends_with(b"\n");
        at > self.text.len() || (at == self.text.len() && !would_lose_newline)
    }

    fn note_choice(&mut self, reading: Reading, hole: &Hole, entry: TrailEntry) -> Reading {
        if hole.is_fixed() {
            reading
        } else {
            self.extend_trail(reading, entry)
        }
    }

    fn extend_trail(&mut self, reading: Reading, entry: TrailEntry) -> Reading {
        self.trail.push((reading.last_entry, entry));
        Reading {
            last_entry: Some(self.trail.len() - 1),
            ..reading
        }
    }

    fn spend(&mut self, amount: usize) -> bool {
        self.effort = self.effort.saturating_sub(amount);
        self.effort > 0
    }
}

impl Chooser for Reader<'_> {
    fn begin(&mut self, pieces: &[Piece], values: &Values, so_far: &Script) -> bool {
        let start = Reading {
            at: so_far.text.len().min(self.text.len()),
            values: values.clone(),
            last_entry: None,
        };
        let readings = self.follow(pieces, vec![start]);
        let is_whole = |reading: &&Reading| !self.must_reach_the_end || self.is_the_end(reading.at);
        let Some(reading) = readings.iter().find(is_whole) else {
            return false;
        };
        let (mut place, mut counts) = (reading.last_entry, Vec::new());
        while let Some((earlier, entry)) = place.map(|place| self.trail[place]) {
            match entry {
                TrailEntry::Closed(count) => counts.push(count),
                TrailEntry::Opened => counts
                    .pop()
                    .into_iter()
                    .for_each(|count| self.found.push_front(count)),
                TrailEntry::Chose(choice) => self.found.push_front(choice),
            }
            place = earlier;
        }
        true
    }

    fn choose(&mut self, _: &Slot, _: &[Step]) -> Option<Choice> {
        self.found.pop_front()
    }
}

/// The values of `span` that the start of `text` may stand for, the longest first.
fn starts_of(text: &[u8], span: Span) -> Vec<i128> {
    let start = String::from_utf8_lossy(&text[..text.len().min(LONGEST_NUMBER)]);
    let mut values = match span.form {
        Form::Word => vec![0],
        Form::Character => Vec::from_iter(start.chars().next().map(|first| first as i128)),
        Form::Number { places, .. } => {
            let length = start.find(|c: char| !c.is_ascii_digit() && c != '-' && c != '.');
            let numbers = (1..=length.unwrap_or(start.len()))
                .rev()
                .filter_map(|length| Number::parse(&start[..length]));
            numbers
                .filter(|number| number.places == places)
                .map(|number| number.units)
                .collect()
        }
    };
    values.retain(|&value| span.holds(value));
    values
}
