//! Cuts the difference between two texts into edits, each of which can be accepted alone.
//!
//! Under a pipe a program's prompts run together on one line, so the unit is not the line but the
//! *phrase*: a line, or the part of one up to a prompt's `:`, `?` or `>`.

use std::time::{Duration, Instant};

use super::pieces::{Edit, Pieces, common, ends_a_prompt, hunks, is_in_a_word};

/// Only texts that are long and shuffled take this long. Their edits are then coarser, and still right.
const PATIENCE: Duration = Duration::from_secs(5);
/// A phrase longer than this is no sentence, and edits this far apart in it are told apart.
const LONG_PHRASE: usize = 1000;
const FAR_APART: usize = 24;

/// The edits that turn `old` into `new`, in order. Without `has_prompts`, every phrase is a whole line.
pub fn edits(old: &[u8], new: &[u8], has_prompts: bool) -> Vec<Edit> {
    let deadline = Some(Instant::now() + PATIENCE);
    let [ours, theirs] = [old, new].map(|text| Pieces::phrases(text, has_prompts));
    let mut edits = Vec::new();
    for hunk in hunks(&ours, &theirs, deadline) {
        let is_paired = hunk.old.len() == hunk.new.len();
        // Phrases that pair off are taken one by one, and others all together.
        let (count, lengths) = if is_paired {
            (hunk.old.len(), (1, 1))
        } else {
            (1, (hunk.old.len(), hunk.new.len()))
        };
        for (a, b) in (hunk.old.start..).zip(hunk.new.start..).take(count) {
            let whole = Edit {
                old: ours.span(a..a + lengths.0),
                new: theirs.span(b..b + lengths.1),
            };
            let is_long = (a..a + lengths.0).any(|at| ours.get(at).len() > LONG_PHRASE);
            if is_paired && !is_long || whole.old.is_empty() || whole.new.is_empty() {
                edits.push(whole);
            } else {
                edits.extend(cut(&ours, &theirs, &whole, is_long, deadline));
            }
        }
    }
    edits.retain(|edit| old[edit.old.clone()] != new[edit.new.clone()]);
    edits
}

/// Where phrases do not pair off, the words that stay show which new text each old phrase has become.
fn cut(
    old: &Pieces,
    new: &Pieces,
    whole: &Edit,
    is_long: bool,
    deadline: Option<Instant>,
) -> Vec<Edit> {
    let ours = Pieces::words(old.text, whole.old.clone());
    let theirs = Pieces::words(new.text, whole.new.clone());
    let (mut cuts, mut done) = (vec![(whole.old.start, whole.new.start)], None);
    for same in common(&ours, &theirs, deadline) {
        let (own, other) = (ours.span(same.old), theirs.span(same.new));
        // Any two texts have spaces and line ends in common.
        let is_telling = |&byte: &u8| is_in_a_word(byte) || ends_a_prompt(byte);
        if !old.text[own.clone()].iter().any(is_telling) {
            continue;
        }
        if let Some((from, other_from)) = done.replace((own.end, other.end)) {
            let ends = old.bounds_in(from + 1..own.start);
            let other_ends = new.bounds_in(other_from + 1..other.start);
            if ends.len() == other_ends.len() {
                cuts.extend(ends.iter().copied().zip(other_ends.iter().copied()));
            }
        }
        let is_far = is_long && own.len() >= FAR_APART;
        let (first, last) = (is_far.then_some(own.start), is_far.then_some(own.end));
        let ends = old.bounds_in(own.start..own.end + 1).iter().copied();
        for at in first.into_iter().chain(ends).chain(last) {
            let other_at = other.start + at - own.start;
            // New text stands alone only as whole lines. Otherwise it belongs to the phrase beside it.
            let would_stand_alone = at == cuts[cuts.len() - 1].0 || at == whole.old.end;
            if is_far || !would_stand_alone || new.text[..other_at].ends_with(b"\n") {
                cuts.push((at, other_at));
            }
        }
    }
    cuts.push((whole.old.end, whole.new.end));
    let between = |two: &[(usize, usize)]| Edit {
        old: two[0].0..two[1].0,
        new: two[0].1..two[1].1,
    };
    cuts.windows(2).map(between).collect()
}
