//! Finds the next answer in a transcript whose text is no longer what the program prints.
//!
//! What was printed is aligned with the coming lines by edit distance. The answer is in the line that the cheapest
//! alignment puts under the prompt. A wrong guess passes nothing: the screen differs either way.

use super::elision::{self, distance};
use crate::grader::regression::pieces::is_in_a_word;

/// The cost of a line that only the program or only the transcript has.
const UNPAIRED: f64 = 0.4;
/// What is added to pass over a line that starts with a prompt of this run, and so holds an answer.
const LOST_ANSWER: f64 = 2.0;
/// The least cost of taking a line's start for an old wording of the prompt. Two unpaired lines cost less.
const REWORDED: f64 = 1.0;
/// The least cost of taking the last printed line for a prompt that used to share the line of its answer.
const MOVED: f64 = 0.1;
/// The most printed lines that are aligned, and how far from their likely place they are looked for.
const MOST_PRINTED: usize = 40;
const REACH: usize = 100;
/// No prompt is looked for beyond this offset in a line.
const LONGEST_PROMPT: usize = 300;

/// A wait at which the program has not printed what the transcript has.
pub struct Wait<'a> {
    /// The transcript's lines from the first that differs, and the whole lines that were printed in their place.
    pub expected: &'a [&'a [u8]],
    pub printed: &'a [&'a [u8]],
    /// The unfinished line at which the program waits. It is empty if the answer goes on a line of its own.
    pub prompt: &'a [u8],
    pub has_elisions: bool,
    /// Where the answer starts in a line, if the line starts with this very prompt.
    pub after_prompt: &'a dyn Fn(&[u8]) -> Option<usize>,
    /// Whether a line starts with any prompt that the program has shown.
    pub has_a_known_prompt: &'a dyn Fn(&[u8]) -> bool,
}

/// A place where an answer may start: its cost, the index of its line, and its offset in that line.
type Split = (f64, usize, usize);

impl Wait<'_> {
    /// The index in `expected` of the line with the answer, and the answer's offset in it. `None` if no line can hold one.
    pub fn answer(&self) -> Option<(usize, usize)> {
        let left_out = self.printed.len().saturating_sub(MOST_PRINTED);
        let first = if self.has_elisions {
            0
        } else {
            left_out.saturating_sub(REACH).min(self.expected.len())
        };
        let expected =
            &self.expected[first..self.expected.len().min(first + MOST_PRINTED + 2 * REACH)];
        let printed = &self.printed[left_out..];
        let lines = || (0..expected.len()).filter(|&at| !self.is_a_mark(expected[at]));
        let mut splits: Vec<Split> = Vec::new();
        let costs = self.align(expected, printed, left_out > 0);
        for at in lines() {
            if let Some((cost, line, offset)) = self.split(expected, at) {
                splits.push((costs[at] + cost, line, offset));
            }
        }
        // A prompt may have gained a newline, so that its answer is still on its old line.
        if let Some((last, before)) = printed.split_last().filter(|_| self.prompt.is_empty()) {
            let costs = self.align(expected, before, left_out > 0);
            for at in lines() {
                if let Some((cost, offset)) = after_old_prompt(expected[at], last.trim_ascii_end())
                    && !expected[at][offset..].trim_ascii().is_empty()
                {
                    splits.push((costs[at] + (MOVED + cost), at, offset));
                }
            }
        }
        let (_, line, offset) = splits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((first + line, offset))
    }

    fn is_a_mark(&self, line: &[u8]) -> bool {
        self.has_elisions && line == elision::MARK
    }

    /// For each number of `expected` lines, the cost of aligning that many with all of `printed`.
    fn align(&self, expected: &[&[u8]], printed: &[&[u8]], may_start_anywhere: bool) -> Vec<f64> {
        let penalty = |line: &&[u8]| LOST_ANSWER * f64::from((self.has_a_known_prompt)(line));
        let penalties: Vec<f64> = expected.iter().map(penalty).collect();
        let skip = |at: usize| {
            if self.is_a_mark(expected[at]) {
                0.0
            } else {
                UNPAIRED + penalties[at]
            }
        };
        let mut costs = vec![0.0];
        for at in 0..expected.len() {
            costs.push(if may_start_anywhere {
                0.0
            } else {
                costs[at] + skip(at)
            });
        }
        for new in printed {
            let mut next = vec![costs[0] + UNPAIRED];
            for (at, old) in expected.iter().enumerate() {
                let added = if self.is_a_mark(old) { 0.0 } else { UNPAIRED };
                let paired = if old == new {
                    0.0
                } else {
                    self.rewording(old, new) + penalties[at]
                };
                next.push(
                    (costs[at] + paired)
                        .min(costs[at + 1] + added)
                        .min(next[at] + skip(at)),
                );
            }
            costs = next;
        }
        costs
    }

    /// The cost of taking `new` for a rewording of `old`. With no prompt to go by, lines of like length are paired.
    fn rewording(&self, old: &[u8], new: &[u8]) -> f64 {
        let lengths = old.len().abs_diff(new.len()) as f64 / old.len().max(new.len()) as f64;
        distance(old, new)
            * if self.prompt.is_empty() {
                0.25 + 0.45 * lengths
            } else {
                0.7
            }
    }

    /// Where the answer is if the line of the prompt is `expected[line]`.
    fn split(&self, expected: &[&[u8]], line: usize) -> Option<Split> {
        if self.prompt.is_empty() {
            return Some((unlikeness_to_an_answer(expected[line]), line, 0));
        }
        if let Some(offset) = (self.after_prompt)(expected[line]) {
            return Some((0.0, line, offset));
        }
        let (cost, offset) = after_old_prompt(expected[line], self.prompt)?;
        // A prompt may have lost its newline, so that its answer is on the next line.
        let is_next = &expected[line][offset..] == b"\n"
            && !expected[line].ends_with(b" \n")
            && expected.get(line + 1).is_some_and(|next| {
                *next != b"\n" && !self.is_a_mark(next) && unlikeness_to_an_answer(next) < UNPAIRED
            });
        if is_next {
            return Some((REWORDED + cost, line + 1, 0));
        }
        Some((REWORDED + cost, line, offset))
    }
}

/// The cost of taking a whole line for an answer. That is usually one word, and has no sign of a prompt or a sentence.
fn unlikeness_to_an_answer(line: &[u8]) -> f64 {
    let text = line.trim_ascii_end();
    if text
        .windows(2)
        .any(|two| b":?>".contains(&two[0]) && two[1] == b' ')
    {
        0.8
    } else if text.last().is_some_and(|last| b":?>.!".contains(last)) {
        0.5
    } else if text.contains(&b' ') {
        0.15
    } else {
        0.0
    }
}

/// The cost of taking the start of `line` for an old wording of `prompt`, and the offset after that start.
fn after_old_prompt(line: &[u8], prompt: &[u8]) -> Option<(f64, usize)> {
    let text = line.strip_suffix(b"\n").unwrap_or(line);
    let splits = (1..=text.len().min(LONGEST_PROMPT)).filter_map(|at| {
        let (old, next) = (&text[..at], text.get(at).copied());
        if next.is_some_and(|next| next == b' ' || is_in_a_word(next) && is_in_a_word(old[at - 1]))
        {
            return None;
        }
        let has_a_sign = old
            .trim_ascii_end()
            .last()
            .is_some_and(|last| b":?>=)]$#".contains(last));
        let distance = distance(old, prompt);
        // A line that is all prompt is more often a heading than a question that was answered with Enter.
        let is_plausible = distance <= 0.5 || has_a_sign && (next.is_some() || old.ends_with(b" "));
        is_plausible.then_some((0.6 * distance + if has_a_sign { 0.0 } else { 0.2 }, at))
    });
    splits.min_by(|one, other| one.0.total_cmp(&other.0))
}
