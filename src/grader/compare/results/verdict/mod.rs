//! Judges one output under a reading.

mod describe;
mod in_words;
mod lead_in;
mod rest;
mod sentences;
mod values;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::grader::compare::Mismatch;
use crate::grader::compare::results::output::{Item, Output};
use crate::grader::compare::results::phrase::Phrase;
use crate::grader::compare::results::reading::{Answer, Reading};
use crate::grader::compare::results::reference::Results;
use crate::grader::compare::results::script::Script;
use crate::grader::compare::results::value::{Likeness, Strictness};
use crate::grader::compare::results::wordings::Wordings;
use crate::grader::compare::results::words::Words;

/// So many doubts of one case are listed.
const DOUBTS: usize = 12;

/// One output beside its golden.
pub struct Comparing<'a> {
    wordings: &'a Wordings,
    results: &'a Results,
    reading: &'a Reading,
    strictness: Strictness,
    answer: Answer<'a>,
    script: Script,
    golden: Output,
    output: Output,
}

/// A clause by its number, and the value in it if one is meant.
type Place = (usize, Option<Range<usize>>);

/// Something that is not as it should be.
struct Finding {
    likeness: Likeness,
    expected: Option<Place>,
    found: Option<Place>,
    /// It rests on words, so `wordings.toml` may overrule it.
    is_open: bool,
    /// If it is about the label of one value, that value's slot in the golden and in the output.
    slots: Option<[u64; 2]>,
}

impl Finding {
    fn wrong(expected: Option<Place>, found: Option<Place>) -> Self {
        Self {
            likeness: Likeness::Different,
            expected,
            found,
            is_open: false,
            slots: None,
        }
    }

    fn open(likeness: Likeness, expected: Option<usize>, found: usize) -> Self {
        Self {
            likeness,
            expected: expected.map(whole),
            found: Some(whole(found)),
            is_open: true,
            slots: None,
        }
    }
}

fn whole(clause: usize) -> Place {
    (clause, None)
}

fn place(item: &Item) -> Place {
    (item.clause, Some(item.place.clone()))
}

impl<'a> Comparing<'a> {
    pub fn new(
        results: &'a Results,
        wordings: &'a Wordings,
        reading: &'a Reading,
        strictness: Strictness,
        answer: Answer<'a>,
    ) -> Self {
        let script = Script::new(answer.script);
        let golden = results.style.cut(&script, answer.golden);
        let script = results.extended(script, &golden);
        let output = reading.style.cut(&script, answer.output);
        Self {
            wordings,
            results,
            reading,
            strictness,
            answer,
            script,
            golden,
            output,
        }
    }

    /// The first wrong result, or else the first doubt.
    pub fn mismatch(&self) -> Option<Mismatch> {
        let mut findings = match self.results.turn {
            _ if self.strictness.only_numbers => self.in_values(),
            Some(turn) if !self.strictness.has_free_questions => self.in_turns(turn),
            // Sentences come first: both may doubt one 0, and only they know what it stands for.
            _ => [self.in_sentences(), self.in_values()]
                .into_iter()
                .flatten()
                .collect(),
        };
        findings.extend(self.in_the_rest());
        // A clause, or each label in it, is one question for the teacher, since a wording has one meaning.
        let mut doubted = HashSet::new();
        findings.retain(|finding| {
            let is_a_question = finding.is_open && finding.likeness == Likeness::Doubtful;
            !is_a_question
                || doubted.insert((
                    finding.found.as_ref().map(|place| place.0),
                    finding.slots.map(|[_, found]| found),
                ))
        });
        let mut settled = Vec::from_iter(findings.into_iter().map(|finding| self.settle(finding)));
        settled.retain(|finding| finding.likeness != Likeness::Same);
        settled.sort_by_key(|finding| {
            (
                finding.likeness == Likeness::Doubtful,
                finding
                    .expected
                    .as_ref()
                    .map_or(usize::MAX, |place| place.0),
            )
        });
        settled.truncate(DOUBTS);
        Some(self.describe(settled.first()?, &settled))
    }

    /// The places of the clauses that hold results, in the golden and in the output, each as the starts of its tokens and its end.
    pub fn result_clauses(&self) -> [Vec<(Vec<usize>, usize)>; 2] {
        let places = |output: &Output, tells: &dyn Fn(usize) -> bool| {
            let clauses = output
                .clauses
                .iter()
                .enumerate()
                .filter(|&(at, _)| tells(at));
            Vec::from_iter(clauses.map(|(_, clause)| {
                (
                    output.tokens[clause.tokens.clone()]
                        .iter()
                        .map(|token| token.place.start)
                        .collect(),
                    clause.place.end,
                )
            }))
        };
        [
            places(&self.golden, &|at| {
                self.results.tells(self.golden.clauses[at].shape)
            }),
            places(&self.output, &|at| self.tells(at)),
        ]
    }

    fn is_result(&self, item: &Item) -> bool {
        self.reading.lists.of_slot.contains_key(&item.slot)
    }

    /// Whether the clause `at` holds a result or is one.
    fn tells(&self, at: usize) -> bool {
        let shape = self.output.clauses[at].shape;
        self.reading.meanings.telling.contains(&shape) || self.holds_a_result(at)
    }

    fn holds_a_result(&self, clause: usize) -> bool {
        (self.output.items_of(clause).iter()).any(|item| self.is_result(item))
    }

    fn counts(&self, item: &Item) -> bool {
        !self.strictness.only_numbers || item.value.number().is_some()
    }

    /// A program that says its result twice in every case is only wordy. One that does so on a tie has a bug.
    fn is_always_repeated(&self, clause: usize) -> bool {
        self.reading
            .habits
            .is_always_repeated(self.output.clauses[clause].shape)
    }

    fn is_explained(&self, clause: usize) -> bool {
        let clause = &self.output.clauses[clause];
        clause.may_ask || self.reading.meanings.explained.contains(&clause.shape)
    }

    /// The tokens that `finding` is about in the golden and in the output, where they are only part of a clause with several results.
    fn labels_in(&self, finding: &Finding) -> [Option<Range<usize>>; 2] {
        let (Some([role, slot]), Some((meant, _)), Some((said, _))) =
            (finding.slots, &finding.expected, &finding.found)
        else {
            return [None, None];
        };
        let part = |output: &Output, clause: usize, slot: u64, lists: &HashMap<u64, usize>| {
            let tokens =
                Phrase::of(output, clause).tokens(slot, |other| lists.contains_key(&other));
            (tokens != output.clauses[clause].tokens).then_some(tokens)
        };
        let lists = &self.reading.lists;
        [
            part(&self.golden, *meant, role, &lists.of_role),
            part(&self.output, *said, slot, &lists.of_slot),
        ]
    }

    /// Applies `wordings.toml`.
    fn settle(&self, finding: Finding) -> Finding {
        let Some((said, _)) = finding
            .found
            .as_ref()
            .filter(|_| finding.is_open && !self.wordings.is_empty())
        else {
            return finding;
        };
        let [of_golden, of_output] = self.labels_in(&finding);
        let of_golden = of_golden.map(|tokens| Words::of(self.golden.fixed(tokens)));
        let meant = of_golden.or_else(|| Some(line(&self.golden, finding.expected.as_ref()?.0)));
        let [clause, around] = match of_output {
            Some(tokens) => {
                let label = Words::of(self.output.fixed(tokens));
                [label.clone(), label]
            }
            None => [self.output.words_of(*said), line(&self.output, *said)],
        };
        let ruling = self.wordings.ruling(&clause, &around, meant.as_ref());
        Finding {
            likeness: ruling.unwrap_or(finding.likeness),
            ..finding
        }
    }
}

/// The words of the line that has this clause.
fn line(output: &Output, clause: usize) -> Words {
    let own = &output.clauses[clause].tokens;
    let start = (own.start.saturating_sub(24)..=own.start)
        .rfind(|&at| output.tokens[at].opens_line)
        .unwrap_or(own.start.saturating_sub(24));
    let end = (own.end..output.tokens.len())
        .take(24)
        .find(|&at| output.tokens[at].opens_line)
        .unwrap_or(output.tokens.len().min(own.end + 24));
    Words::of(output.fixed(start..end))
}
