//! The features of a dialogue with a program that has state: what is done next, once the state has shown.

use std::collections::HashSet;

use super::{Family, Features, Notes};
use crate::grader::authoring::sample::state::{Exchange, Request, State, exchanges};
use crate::grader::pattern::{Reply, Script};

/// A wrong state must be printed or used within this many rounds, before others cover it up.
const ROUNDS: usize = 5;

/// `threshold` is the place of a value whose neighbour gets another reply, if one is known.
pub fn of_sequels(script: &Script, state: &State, threshold: Option<usize>) -> Features {
    let (mut notes, exchanges) = (Notes(Features::new()), exchanges(script));
    let kind = |place: usize| (exchanges[place].request, exchanges[place].reply);
    for place in state.changes(&exchanges) {
        let next = rounds(&exchanges[place + 1..]).next();
        notes.add(Family::Changes, (kind(place), next));
    }
    if let Some(place) = threshold.filter(|&place| place < exchanges.len()) {
        let rounds = Vec::from_iter(rounds(&exchanges[place + 1..]).take(ROUNDS));
        // The more kinds of round follow, the likelier it is that one of them prints the state.
        let variety = HashSet::<_>::from_iter(&rounds).len() as i128;
        notes.add_with_merit(Family::Thresholds, (kind(place), rounds.first()), variety);
    }
    notes.0
}

/// Each round, from one answer to the menu to the next, as its last request and the reply to that.
fn rounds(exchanges: &[Exchange]) -> impl Iterator<Item = (Request, Reply)> {
    let rounds = exchanges.chunk_by(|_, next| !next.is_option);
    let lasts = rounds.filter_map(<[_]>::last);
    lasts.map(|last| (last.request, last.reply))
}
