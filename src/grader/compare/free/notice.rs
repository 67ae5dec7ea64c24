//! Which parts of a reference's outputs are its questions, from where it was seen to wait.
//!
//! The last line before a wait is a question unless it tells a result: it has a number that was worked
//! out, or it does not read as a question and differs from case to case. So are the title and the menu
//! that come before the first wait, wherever they come again.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::Questions;
use crate::grader::compare::Repertoire;
use crate::grader::compare::number::{Commas, Value, numbers};
use crate::grader::compare::prose::{self, Token, hash};
use crate::grader::compare::standing::{Standing, figures};

/// A run of the reference on a terminal.
#[derive(Default)]
pub struct Talk {
    pub script: Vec<u8>,
    pub turns: Vec<Turn>,
    /// What it printed after its last wait. None if it was not followed to its end.
    pub ending: Option<Vec<u8>>,
}

pub struct Turn {
    /// Since the wait before.
    pub printed: Vec<u8>,
    /// How much of the script it had been given.
    pub typed: usize,
}

/// What the talks show, taken together. Lines are known by their shapes.
struct Habits<'a> {
    repertoire: &'a Repertoire,
    /// The title, the menu and the first question; and the text of that question.
    opening: HashSet<u64>,
    first_questions: HashSet<Vec<u8>>,
    /// They come after the last wait, or where another case has another line.
    varying: HashSet<u64>,
    /// They hold a number that was worked out.
    computed: HashSet<u64>,
    /// They have followed different answers.
    steady: HashSet<u64>,
}

/// The questions of each golden of each talk.
pub fn notice(talks: &[(&Talk, Vec<&[u8]>)], repertoire: &Repertoire) -> Vec<Vec<Questions>> {
    let habits = Habits::new(talks.iter().map(|(talk, _)| *talk), repertoire);
    let mut known = repertoire.questions.clone();
    for turn in talks.iter().flat_map(|(talk, _)| &talk.turns) {
        for place in habits.questions_in(&turn.printed, turn.typed == 0) {
            known.extend(prose::lines(&read(&turn.printed[place])).map(prose::shape));
        }
    }
    let guess = |questions: &mut Questions, golden: &[u8], start: usize| {
        questions.add_by_text(golden, start, |question, _, plainly_asks| {
            plainly_asks || (prose::has_words(question) && known.contains(&prose::shape(question)))
        });
    };
    let goldens = talks.iter().filter(|(talk, _)| !talk.turns.is_empty());
    let goldens: HashSet<&[u8]> = goldens.flat_map(|(_, goldens)| goldens).copied().collect();
    let may_buffer = shares_a_prompt(&goldens, |questions, golden| guess(questions, golden, 0));
    let of_golden = |talk: &Talk, golden: &[u8], is_only: bool| {
        // Which of several outputs a talk happens to give must not change what is stored.
        let places = talk.places_in(golden).filter(|_| is_only);
        let (mut questions, mut done) = (Questions::default(), 0);
        for (turn, place) in talk.turns.iter().zip(places.iter().flatten()) {
            for own in habits.questions_in(&golden[place.clone()], turn.typed == 0) {
                questions.push(place.start + own.start..place.start + own.end);
            }
            if matches!(golden[..place.end], [] | [.., b'\n']) {
                questions.push(place.end..place.end);
            }
            done = place.end;
        }
        let is_mute = done == 0 && !talk.turns.is_empty();
        if places.is_none() || talk.ending.is_none() || (is_mute && may_buffer) {
            guess(&mut questions, golden, done);
        }
        questions
    };
    let of_talk = |(talk, goldens): &(&Talk, Vec<&[u8]>)| {
        Vec::from_iter((goldens.iter()).map(|golden| of_golden(talk, golden, goldens.len() == 1)))
    };
    talks.iter().map(of_talk).collect()
}

/// Whether a reference that prints nothing until its end has kept its prompts in a buffer, or asks nothing.
///
/// Its first prompt comes before it has read anything, so that is the same in all the `goldens`, and some golden
/// has a result too. `Input is invalid` only reads as a prompt. A lone golden cannot show that, so there the
/// prompt must share its line with what follows.
fn shares_a_prompt(goldens: &HashSet<&[u8]>, guess: impl Fn(&mut Questions, &[u8])) -> bool {
    let (mut prompts, mut has_result) = (HashSet::new(), false);
    for golden in goldens {
        let mut questions = Questions::default();
        guess(&mut questions, golden);
        let Some(first) = questions.places().iter().find(|place| !place.is_empty()) else {
            return false;
        };
        if goldens.len() == 1 && golden.get(first.end) == Some(&b'\n') {
            return false;
        }
        prompts.insert(&golden[..first.end]);
        has_result |= questions.leave_a_result(golden);
    }
    prompts.len() == 1 && has_result
}

fn read(text: &[u8]) -> Vec<Token> {
    prose::tokens(text, Commas::Join)
}

/// The lines that show something, each up to its end if it has one.
fn lines(text: &[u8]) -> Vec<(Range<usize>, Vec<Token>)> {
    let mut next = 0;
    let lines = text.split(|&byte| byte == b'\n').map(|line| {
        let start = next;
        next += line.len() + 1;
        (start..start + line.len(), read(line))
    });
    lines.filter(|(_, tokens)| !tokens.is_empty()).collect()
}

impl Talk {
    /// Whether `golden` is what it printed, but for what went to stderr.
    pub fn gives(&self, golden: &[u8]) -> bool {
        self.places_in(golden).is_some()
    }

    /// Where each turn is in `golden`.
    fn places_in(&self, golden: &[u8]) -> Option<Vec<Range<usize>>> {
        let mut at = 0;
        let mut place = |printed: &[u8]| {
            let start = at;
            for line in printed.split_inclusive(|&byte| byte == b'\n') {
                at += if golden[at..].starts_with(line) {
                    line.len()
                } else {
                    0
                };
            }
            start..at
        };
        let places = Vec::from_iter(self.turns.iter().map(|turn| place(&turn.printed)));
        let is_whole = (self.ending.as_ref()).is_none_or(|last| place(last).end == golden.len());
        is_whole.then_some(places)
    }
}

impl<'a> Habits<'a> {
    fn new(talks: impl Iterator<Item = &'a Talk> + Clone, repertoire: &'a Repertoire) -> Self {
        let mut habits = Self {
            repertoire,
            opening: HashSet::new(),
            first_questions: HashSet::new(),
            varying: HashSet::new(),
            computed: HashSet::new(),
            steady: HashSet::new(),
        };
        let (mut at_wait, mut answers, mut values) =
            (HashMap::new(), HashMap::new(), HashMap::new());
        let mut by_question = HashMap::new();
        for talk in talks.clone() {
            let ending = lines(talk.ending.as_deref().unwrap_or_default());
            (habits.varying).extend(ending.iter().map(|(_, line)| prose::shape(line)));
            let given = numbers(&talk.script, Commas::Join);
            let given = HashSet::<Value>::from_iter(given.iter().map(|number| number.value));
            let turns = talk.turns.iter().filter(|turn| !turn.printed.is_empty());
            for (wait, turn) in turns.enumerate() {
                let Some((place, line)) = lines(&turn.printed).pop() else {
                    continue;
                };
                let shape = prose::shape(&line);
                let question = after_statement(&line).map(|at| prose::shape(&line[at..]));
                let alike = question.map(|own| *by_question.entry(own).or_insert(shape));
                let others = [*at_wait.entry(wait).or_insert(shape)]
                    .into_iter()
                    .chain(alike);
                for other in others.filter(|&other| other != shape) {
                    habits.varying.extend([shape, other]);
                }
                let typed = hash(&talk.script[..turn.typed]);
                if *answers.entry((shape, wait)).or_insert(typed) != typed {
                    habits.steady.insert(shape);
                }
                // A prompt may count the answers, or repeat one.
                let is_innocent = |value: &Value| {
                    given.contains(value) || value.count().is_some_and(|count| count <= wait + 1)
                };
                let own = Vec::from_iter(line.iter().filter_map(|t| Some(t.number()?.value)));
                let is_suspect = !own.iter().all(is_innocent);
                let is_finished = place.end < turn.printed.len();
                let key = (shape, Some(wait).filter(|_| !is_finished));
                let (first, was_suspect) = values.entry(key).or_insert((own.clone(), is_suspect));
                if (is_suspect || *was_suspect) && *first != own && turn.typed > 0 {
                    habits.computed.insert(shape);
                }
            }
        }
        for turn in talks.flat_map(|talk| talk.turns.first()) {
            for place in habits.questions_in(&turn.printed, true) {
                habits
                    .opening
                    .insert(prose::shape(&read(&turn.printed[place.clone()])));
                if place.end == turn.printed.len() {
                    habits.first_questions.insert(turn.printed[place].to_vec());
                }
            }
        }
        habits
    }

    /// The questions in what was printed before one wait.
    fn questions_in(&self, printed: &[u8], is_first: bool) -> Vec<Range<usize>> {
        let mut lines = lines(printed);
        let Some((place, line)) = lines.pop() else {
            return Vec::new();
        };
        let last = match is_first {
            true => (place.end == printed.len() || !is_data(&line)).then_some(place.start),
            false => self.question_in_last(printed, &place, &line),
        };
        let Some(start) = last else {
            return Vec::new();
        };
        let mut places = Vec::from_iter(Some(start..place.end));
        for (above, line) in lines.into_iter().rev().take_while(|_| start == place.start) {
            let shape = prose::shape(&line);
            let is_question = match is_first {
                _ if is_ruler(&line) => true,
                _ if is_data(&line) || !prose::has_words(&line) => false,
                true => !self.varying.contains(&shape) && !self.repertoire.results.has(&line),
                false => self.is_familiar(shape) || prose::clauses(&line)[0].asks,
            };
            match is_question {
                true => places.push(above),
                false if is_first => {}
                false => break,
            }
        }
        places.reverse();
        places
    }

    /// Where the question starts in the last line before a wait.
    fn question_in_last(
        &self,
        printed: &[u8],
        place: &Range<usize>,
        line: &[Token],
    ) -> Option<usize> {
        let (shape, clauses) = (prose::shape(line), prose::clauses(line));
        let (last, is_finished) = (clauses.last()?, place.end < printed.len());
        let has_words = prose::has_words(line);
        if self.computed.contains(&shape) || is_data(line) {
            let own = &line[last.tokens.clone()];
            let asks = last.may_ask() && own.iter().all(|token| token.number().is_none());
            return (asks && clauses.len() > 1).then(|| place.start + own[0].place.start);
        }
        if self.is_familiar(shape) && (has_words || last.may_ask()) {
            return Some(place.start);
        }
        // A result that does not end its line has the usual question after it.
        let usual = self
            .first_questions
            .iter()
            .filter(|text| printed[place.clone()].ends_with(text));
        if let Some(length) = usual.map(Vec::len).max().filter(|&length| length > 2) {
            return Some(place.end - length);
        }
        if let Some(at) = after_statement(line).filter(|_| self.varying.contains(&shape)) {
            return Some(place.start + line[at].place.start);
        }
        let is_steady = has_words
            && !self.varying.contains(&shape)
            && !self.opening.is_empty()
            && (!is_finished || self.steady.contains(&shape));
        let asks = last.mark.is_some() || clauses.iter().any(|clause| clause.asks);
        ((asks || is_steady) && !(is_finished && self.repertoire.results.has(line)))
            .then_some(place.start)
    }

    fn is_familiar(&self, shape: u64) -> bool {
        self.opening.contains(&shape) || self.repertoire.questions.contains(&shape)
    }
}

/// Where the question starts in a line that first says something else, as in `Muy alto. Otra vez:`.
fn after_statement(line: &[Token]) -> Option<usize> {
    let clauses = prose::clauses(line);
    let before_request = clauses.iter().take_while(|clause| !clause.asks).enumerate();
    let is_said = |(_, clause): &(usize, &prose::Clause)| clause.has_words && !clause.may_ask();
    let (last, _) = before_request.filter(is_said).last()?;
    let question = clauses.get(last + 1).filter(|clause| clause.may_ask())?;
    Some(question.tokens.start)
}

/// It tells a number, as in `Saldo: 100`, or is nothing but numbers.
fn is_data(line: &[Token]) -> bool {
    let clauses = prose::clauses(line);
    figures(line, &clauses, false)
        .iter()
        .any(|figure| match figure.standing {
            Standing::Told => true,
            Standing::Plain => !clauses[figure.clause].has_words,
            _ => false,
        })
}

/// As in `=====`.
fn is_ruler(line: &[Token]) -> bool {
    const SHORTEST: usize = 5;
    let is_unbroken = |pair: &[Token]| pair[0].place.end == pair[1].place.start;
    line.len() >= SHORTEST
        && line
            .iter()
            .all(|token| token.is_mark_in("-=*_#~+─═╔╗╚╝┌┐└┘"))
        && line.windows(2).all(is_unbroken)
}
