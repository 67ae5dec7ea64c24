//! Writes the script that a chooser's choices make of a pattern.

use super::choice::{Chooser, List, Reply, Script, Slot, Step, Value, Values};
use super::notation::{
    Alternative, Body, Bound, Hole, LARGEST_SCRIPT, Mistake, Pattern, Piece, Place, Question,
    normalize_question,
};
use super::value::Form;
use super::value::{Number, Span};
use crate::console::text;
use crate::grader::call::Call;
use crate::grader::model::Result;
use crate::grader::text::teacher;

/// Given what a program has printed since the last answer, the next one; none ends the dialogue.
pub type Answerer<'a> = dyn FnMut(&[u8]) -> Option<Vec<u8>> + 'a;

/// The program whose questions shape a dialogue.
pub trait Partner {
    /// Runs it once, under `seed` if there is one, and calls `answer` each time that it waits for a line.
    fn talk(&mut self, seed: Option<u64>, answer: &mut Answerer) -> Result<()>;
}

/// Why some choices made no script.
#[derive(Debug)]
pub enum Unfit {
    /// Other choices may do better.
    EmptyRange(Place),
    TooManyAnswers,
    Abandoned,
    /// The pattern is at fault.
    Mistake(Mistake),
    /// No line matches this question, which came after this script.
    Unanswered(String, Vec<u8>),
    /// What was written is no call, as this says.
    NoCall(String),
}

impl Pattern {
    /// Writes one script, with the choices of `chooser`. A dialogue talks to `partner`, for up to `most_answers`.
    pub fn write(
        &self,
        chooser: &mut dyn Chooser,
        partner: &mut dyn Partner,
        most_answers: usize,
    ) -> Result<Result<Script, Unfit>> {
        let mut writer = Writer {
            pattern: self,
            chooser,
            values: vec![None; self.names],
            origins: vec![None; self.names],
            script: Script::default(),
            turns: 0,
        };
        let written = match &self.body {
            Body::Script(pieces) => writer.begin(pieces),
            Body::Dialogue(questions) => writer.talk(questions, partner, most_answers)?,
        };
        if self.has_eof {
            writer.script.text.pop_if(|last| *last == b'\n');
        }
        writer.script.input = self.input_of(&writer.script.text);
        Ok(written
            .and_then(|()| check_call(&writer.script))
            .map(|()| writer.script))
    }
}

/// A hole inside a text may write the quote that ends it, and that draw is only left out. Any other call that cannot be
/// read is the pattern's mistake.
fn check_call(script: &Script) -> Result<(), Unfit> {
    if !script.input.is_call {
        return Ok(());
    }
    let call = String::from_utf8_lossy(&script.input.stdin);
    let Err(cause) = Call::parse(&call) else {
        return Ok(());
    };
    let is_a_quote = |step: &Step| {
        step.span.form == Form::Character && b"\"'\\".map(i128::from).contains(&step.choice.value)
    };
    if script.steps.iter().any(is_a_quote) {
        return Err(Unfit::Abandoned);
    }
    Err(Unfit::NoCall(format!(
        "it drew this, which is no call ({cause}):{}",
        teacher::script(&script.input.stdin)
    )))
}

struct Writer<'a> {
    pattern: &'a Pattern,
    chooser: &'a mut dyn Chooser,
    values: Values,
    /// For each named hole, the index of the step that decided its value.
    origins: Vec<Option<usize>>,
    script: Script,
    /// How many times any repeat has gone round. It is bounded, since a count can grow from turn to turn.
    turns: usize,
}

impl Writer<'_> {
    fn talk(
        &mut self,
        questions: &[Question],
        partner: &mut dyn Partner,
        most: usize,
    ) -> Result<Result<(), Unfit>> {
        let (mut ending, mut askings) = (Ok(()), vec![Vec::new(); questions.len()]);
        if !self.pattern.opening.is_empty()
            && let Err(unfit) = self.begin(&self.pattern.opening)
        {
            return Ok(Err(unfit));
        }
        partner.talk(
            self.pattern.input_of(&self.script.text).stored_seed,
            &mut |printed| {
                let (start, printed) = (self.script.text.len(), text::decode(printed));
                self.script
                    .replies
                    .push((self.script.steps.len(), Reply::of(&printed)));
                ending = match question_in(&printed, questions) {
                    None => Err(Unfit::Unanswered(
                        printed.into(),
                        self.pattern.input_of(&self.script.text).stdin,
                    )),
                    Some(_) if self.script.answers == most || start > LARGEST_SCRIPT => {
                        Err(Unfit::TooManyAnswers)
                    }
                    Some(number) => {
                        askings[number].push(self.script.steps.len());
                        self.begin(&questions[number].answer)
                    }
                };
                self.script.answers += 1;
                ending.is_ok().then(|| self.script.text[start..].to_vec())
            },
        )?;
        let stretches = |starts: &Vec<usize>| List {
            count: None,
            items: starts.windows(2).map(|pair| pair[0]..pair[1]).collect(),
        };
        self.script.lists.splice(..0, askings.iter().map(stretches));
        Ok(ending)
    }

    fn begin(&mut self, pieces: &[Piece]) -> Result<(), Unfit> {
        match self.chooser.begin(pieces, &self.values, &self.script) {
            true => self.write(pieces),
            false => Err(Unfit::Abandoned),
        }
    }

    fn write(&mut self, pieces: &[Piece]) -> Result<(), Unfit> {
        pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => {
                self.script.text.extend(text.bytes());
                Ok(())
            }
            Piece::Hole {
                hole,
                name,
                is_written,
            } => {
                let (value, origin) = self.fill(hole)?;
                if *is_written {
                    self.script.text.extend(value.text.bytes());
                }
                if let Some(name) = *name {
                    (self.values[name], self.origins[name]) = (Some(value), origin);
                }
                Ok(())
            }
            Piece::Repeat { count, body } => self.repeat(count, body),
            Piece::Either { site, bodies } => {
                let step = self.choose(*site, &vec![Some(Span::WORD); bodies.len()]);
                self.write(&bodies[step.map_or(0, |step| step.choice.alternative)])
            }
        })
    }

    fn repeat(&mut self, hole: &Hole, body: &[Piece]) -> Result<(), Unfit> {
        let ((times, count), mut items) = (self.fill(hole)?, Vec::new());
        let place = self.script.lists.len();
        for _ in 0..times.number.units {
            self.turns += 1;
            if self.turns > 2 * LARGEST_SCRIPT || self.script.text.len() > LARGEST_SCRIPT {
                return Err(Unfit::Mistake(Mistake::too_large(hole.place)));
            }
            let start = self.script.steps.len();
            self.write(body)?;
            items.push(start..self.script.steps.len());
        }
        if count.is_some() {
            // Before the lists inside it, so that shrinking makes the bolder cuts first.
            self.script.lists.insert(place, List { count, items });
        }
        Ok(())
    }

    /// The hole's value, and the step that decided it.
    fn fill(&mut self, hole: &Hole) -> Result<(Value, Option<usize>), Unfit> {
        let unset = || {
            hole.place
                .mistake("a value that it names was not given on the way here")
        };
        let spans = hole
            .spans(&self.values)
            .ok_or_else(|| Unfit::Mistake(unset()))?;
        if let (true, [Some(span)]) = (hole.is_fixed(), &spans[..]) {
            let origin = hole.names().next().and_then(|name| self.origins[name]);
            return Ok((hole.alternatives[0].value(span.low, &self.values), origin));
        }
        let origin = Some(self.script.steps.len());
        let Step { choice, .. } = self
            .choose(hole.site, &spans)
            .ok_or(Unfit::EmptyRange(hole.place))?;
        Ok((
            hole.alternatives[choice.alternative].value(choice.value, &self.values),
            origin,
        ))
    }

    fn choose(&mut self, site: usize, spans: &[Option<Span>]) -> Option<Step> {
        spans.iter().find(|span| span.is_some())?;
        let slot = Slot {
            site,
            is_count: self.pattern.counts[site],
            spans,
        };
        let step = slot.step(self.chooser.choose(&slot, &self.script.steps))?;
        self.script.steps.push(step);
        Some(step)
    }
}

/// The line whose piece ends last in `printed`; the longest, on a tie. An empty piece comes last.
fn question_in(printed: &str, questions: &[Question]) -> Option<usize> {
    let printed = normalize_question(printed);
    let rank = |(number, Question { piece, .. }): (usize, &Question)| {
        let end = printed.rfind(piece)? + piece.len();
        Some((!piece.is_empty(), end, piece.len(), number))
    };
    questions
        .iter()
        .enumerate()
        .filter_map(rank)
        .max()
        .map(|(.., number)| number)
}

impl Hole {
    /// What each alternative allows now. None if a value that it names is missing.
    pub(super) fn spans(&self, values: &Values) -> Option<Vec<Option<Span>>> {
        let span = |alternative: &Alternative| match *alternative {
            Alternative::Word(_) => Some(Some(Span::WORD)),
            Alternative::Copy(name) => values[name].as_ref().map(|_| Some(Span::WORD)),
            Alternative::Range { low, high, form } => {
                let (low, high) = (
                    low.at(form.places(), values)?,
                    high.at(form.places(), values)?,
                );
                Some((low <= high).then_some(Span { low, high, form }))
            }
        };
        self.alternatives.iter().map(span).collect()
    }
}

impl Alternative {
    pub(super) fn value(&self, units: i128, values: &Values) -> Value {
        let (text, places) = match self {
            Self::Copy(name) => return values[*name].clone().expect("its span was found"),
            Self::Word(word) => (word.clone(), 0),
            Self::Range { form, .. } => (form.spell(units), form.places()),
        };
        Value {
            text,
            number: Number { units, places },
        }
    }
}

impl Bound {
    fn at(self, places: u32, values: &Values) -> Option<i128> {
        let named = match self.name {
            Some(name) => values[name].as_ref()?.number.at(places),
            None => 0,
        };
        Some(named.saturating_add(self.offset.at(places)))
    }
}
