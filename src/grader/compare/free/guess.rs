//! The questions of a text whose waits were not seen, from its words alone.

use std::collections::HashSet;
use std::ops::Range;

use super::Questions;
use crate::grader::compare::number::Commas;
use crate::grader::compare::prose::{self, Clause, Token};

/// A question has at most this many clauses in its line.
const CLAUSES: usize = 4;

impl Questions {
    /// What plainly asks, and what is likely to. Advice may rest on that, and no grade.
    pub fn guess(golden: &[u8]) -> Self {
        let is_likely = |question: &[Token], next: Option<&Token>, plainly_asks: bool| {
            let is_label = next.is_some_and(|next| !next.opens_line && !next.is_capitalised());
            let is_marked = question.last().is_some_and(|last| last.is_mark_in(":?>"));
            let is_first = golden[..question[0].place.start].trim_ascii().is_empty();
            plainly_asks || (is_marked && prose::has_words(question) && (is_first || !is_label))
        };
        let mut questions = Self::default();
        questions.add_by_text(golden, 0, is_likely);
        if questions.leave_a_result(golden) {
            questions
        } else {
            Self::default()
        }
    }

    /// Where `actual` has these questions of `golden`, whatever their numbers and their wording; and, with
    /// `also_plain_ones`, a clause that plainly asks.
    pub(in crate::grader::compare) fn asked_in(
        &self,
        golden: &[u8],
        actual: &[u8],
        also_plain_ones: bool,
    ) -> Self {
        let shape = |place: &Range<usize>| {
            prose::shape(&prose::tokens(&golden[place.clone()], Commas::Join))
        };
        let known = HashSet::<u64>::from_iter(self.0.iter().map(shape));
        let mut questions = Self::default();
        questions.add_by_text(actual, 0, |question, _, plainly_asks| {
            (also_plain_ones && plainly_asks && prose::clauses(question).len() == 1)
                || (prose::has_words(question) && known.contains(&prose::shape(question)))
        });
        questions
    }

    /// Adds those from `start` on that open a line or follow another question. `is_one` is given a
    /// candidate, what follows it, and whether it plainly asks.
    pub(super) fn add_by_text(
        &mut self,
        golden: &[u8],
        start: usize,
        is_one: impl Fn(&[Token], Option<&Token>, bool) -> bool,
    ) {
        self.push(start..start);
        let text = &golden[start..];
        let tokens = prose::tokens(text, Commas::Join);
        let clauses = prose::clauses(&tokens);
        let (mut at, mut may_start) = (0, true);
        while let Some(first) = clauses.get(at) {
            let from = first.tokens.start;
            let in_line = clauses[at..].iter().take(CLAUSES).enumerate();
            let mut in_line =
                in_line.take_while(|(n, c)| *n == 0 || !tokens[c.tokens.start].opens_line);
            let ends_question = |(_, last): &(usize, &Clause)| {
                let next = tokens.get(last.tokens.end);
                let is_whole_line = next.is_none_or(|next| next.opens_line);
                let ends_in_number = tokens[last.tokens.end - 1].number().is_some();
                let asks =
                    first.asks && (last.mark.is_some() || (is_whole_line && !ends_in_number));
                is_one(&tokens[from..last.tokens.end], next, asks)
            };
            let found = (may_start || tokens[from].opens_line).then(|| in_line.find(ends_question));
            may_start = matches!(found, Some(Some(_)));
            if let Some(Some((more, last))) = found {
                let place = with_space(text, &tokens[from..last.tokens.end]);
                self.push(start + place.start..start + place.end);
                at += more;
            }
            at += 1;
        }
    }
}

/// A prompt ends in one space. Any more may be the start of a result.
fn with_space(text: &[u8], tokens: &[Token]) -> Range<usize> {
    let end = tokens[tokens.len() - 1].place.end;
    tokens[0].place.start..end + usize::from(text.get(end) == Some(&b' '))
}
