//! What the words of a gap show by themselves, whatever the exercise.

use super::gap::Place;
use crate::grader::compare::prose::{Clause, Token};
use crate::grader::compare::standing::{Standing, figures};
use crate::grader::compare::vocabulary::{
    ANSWERS, CHOOSING, COMPLAINTS, CONJUNCTIONS, NEGATIONS, RANGING,
};

/// One stretch of the output, cut into clauses.
pub struct Gap<'a> {
    pub tokens: &'a [Token],
    /// The stretch's tokens, and all that follow them in the output.
    pub onwards: &'a [Token],
    pub clauses: Vec<Clause>,
    /// How many clauses there are up to the last that may ask.
    pub asking: usize,
    pub place: Place,
    /// The result that follows it, if that is in the same line.
    pub next: Option<&'a Token>,
}

impl Gap<'_> {
    pub fn of(&self, clause: &Clause) -> &[Token] {
        &self.tokens[clause.tokens.clone()]
    }

    /// Where the reference did not wait, the first clause that is not plainly a question.
    pub fn unasked(&self, is_familiar: impl Fn(usize) -> bool) -> Option<usize> {
        let mut is_asking = false;
        let clauses = self.clauses.iter().enumerate();
        let mut clauses = clauses.filter(|_| self.place == Place::Elsewhere);
        let stray = clauses.find(|&(index, clause)| {
            let goes_on = is_asking
                && !self.of(clause)[0].opens_line
                && (clause.mark.is_some() || !clause.has_words);
            is_asking = clause.asks || clause.mark == Some('?') || goes_on;
            !(is_asking || (clause.has_words && is_familiar(index)))
        });
        stray.map(|(_, clause)| clause.tokens.start)
    }

    /// Text straight after a result, in its line, is more of that result unless it asks.
    pub fn run_on(&self, follows_result: bool) -> Option<usize> {
        let first = &self.tokens[0];
        let asks =
            self.clauses[0].may_ask() && (self.clauses[0].has_words || first.is_mark_in(">"));
        (follows_result && !first.opens_line && !asks && !first.is_capitalised()).then_some(0)
    }

    /// The first number that is given as a result would be.
    pub fn number(
        &self,
        is_known: impl Fn(usize) -> bool,
        is_repeated: impl Fn(usize) -> bool,
        has_next: bool,
    ) -> Option<usize> {
        let figures = figures(self.tokens, &self.clauses, self.place == Place::Opening);
        let has_request = self.clauses.iter().any(|clause| clause.asks);
        let told = figures.iter().find(|figure| {
            let clause = &self.clauses[figure.clause];
            let is_before_result = figure.token + 1 == self.tokens.len()
                && !matches!(figure.standing, Standing::Asked | Standing::Label { .. })
                && self.next.is_some_and(|next| next.number().is_some());
            let is_in_menu = clause.has_words && (has_request || figure.clause + 1 < self.asking);
            let is_refused = match figure.standing {
                Standing::Told => {
                    let rest = self.tokens[figure.token..clause.tokens.end].iter().take(4);
                    !(has_request
                        && self.place == Place::Opening
                        && rest.filter_map(Token::word).count() > 0)
                }
                Standing::Plain if clause.has_words => {
                    !(is_in_menu || self.place == Place::Opening || is_repeated(figure.clause))
                }
                Standing::Plain => true,
                Standing::AfterRequest => self.place == Place::Elsewhere && !has_next,
                _ => false,
            };
            is_before_result || (is_refused && !(clause.has_words && is_known(figure.clause)))
        });
        told.map(|figure| figure.token)
    }

    /// What follows the last prompt in its line was printed after the answer, and asks nothing.
    pub fn statement(&self) -> Option<usize> {
        let prompt = &self.clauses[self.asking.checked_sub(1)?];
        let clause = self.clauses.get(self.asking)?;
        let first = &self.of(clause)[0];
        let is_sentence =
            first.is_capitalised() && first.place.len() > 1 && !first.is_word_in(ANSWERS);
        // In lower case it may be more of the prompt, as in `Edad: en años`.
        let complains = first.word().is_some()
            && self
                .of(clause)
                .iter()
                .any(|token| token.is_word_in(COMPLAINTS));
        let leads_into_result = first.word().is_some()
            && clause.tokens.end == self.tokens.len()
            && self.next.is_some_and(|next| !next.is_capitalised());
        // As in `1: Sumar`, `S= Suma` or `¿Sigo? Claro/Nunca`.
        let is_option = (prompt.tokens.len() == 2
            && self.of(prompt)[0].place.len() == 1
            && self.of(prompt)[0].opens_line
            && self.asking > 1)
            || self.of(clause).iter().any(|token| token.is_mark_in("/"));
        (prompt.mark.is_some()
            && !is_option
            && !first.opens_line
            && (is_sentence || complains || leads_into_result))
            .then_some(clause.tokens.start)
    }

    /// Words with no mark after them lead straight into the next result. They may not deny it, offer it
    /// as one of two, or be those that brought in another number just before.
    pub fn turned(&self) -> Option<usize> {
        let (next, (last, others)) = (self.next?, self.clauses.split_last()?);
        let words = |clause| Vec::from_iter(self.of(clause).iter().filter_map(Token::word));
        let own = self.of(last);
        let is_over = last.mark.is_some() || own.last()?.is_mark_in(".!)]");
        let reach = if next.is_capitalised() { 1 } else { 3 };
        let mut near = own
            .iter()
            .filter(|token| token.word().is_some())
            .rev()
            .take(reach);
        let is_next_candidate = next.number().is_some()
            && others.last().is_some_and(|other| {
                self.of(other).last().and_then(Token::number).is_some()
                    && words(other).ends_with(&words(last))
            });
        let is_choice = own
            .iter()
            .rev()
            .take(4)
            .any(|token| token.is_word_in(CHOOSING));
        let is_range =
            matches!(own, [.., from, link] if from.number().is_some() && link.is_word_in(RANGING));
        let is_linked = own.last()?.is_word_in(CONJUNCTIONS) || own.last()?.is_mark_in(",-+*/");
        let is_turned = (near.any(|token| token.is_word_in(NEGATIONS))
            && !(is_choice && next.is_capitalised()))
            || (is_linked
                && !next.is_capitalised()
                && last.has_words
                && own.len() > 1
                && !last.asks)
            || (is_range && next.number().is_some())
            || (own.last()?.is_mark_in("-~")
                && own.len() == 1
                && own[0].place.end == next.place.start)
            || is_next_candidate;
        (!is_over && is_turned).then_some(last.tokens.start)
    }
}
