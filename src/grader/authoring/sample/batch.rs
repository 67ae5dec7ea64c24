//! Writes the scripts of one batch: new ones, variations, and sequels to where the state has shown.

use anyhow::anyhow;

use super::pool::Pool;
use super::state::{Start, State};
use super::{ReferenceValidator, features, threshold};
use crate::grader::exercise::PatternFile;
use crate::grader::model::{Error, Result};
use crate::grader::pattern::{Chooser, Drawer, Hints, Opening, Script, Unfit};
use crate::grader::runner::reference::{AuthoringContext, Oracle};
use crate::grader::text::teacher;

pub struct Sampler<'a> {
    pub context: &'a AuthoringContext,
    pub file: &'a PatternFile,
    pub validator: ReferenceValidator<'a>,
    pub hints: Hints,
    pub state: State,
    pub pool: Pool,
}

/// This many draws go to each start: first to the search for its threshold, and the rest to its sequels.
const DRAWS_FOR_A_START: usize = threshold::MOST_TRIES / 2 + 4;

pub struct Written {
    /// The number of the draw that made the script.
    pub number: usize,
    pub script: Result<Script, Unfit>,
    /// The place of a value whose neighbour gets another reply.
    pub threshold: Option<usize>,
}

impl Sampler<'_> {
    /// Writes a script for each draw in `numbers`. Once the reference shows state, a third of them explore it.
    pub(super) fn write_batch(
        &self,
        numbers: &[usize],
        parents: &[Script],
    ) -> Result<Vec<Written>> {
        let groups = numbers.rchunks_exact(DRAWS_FOR_A_START);
        let groups = groups.take(numbers.len() / 3 / DRAWS_FOR_A_START);
        let starts =
            Vec::from_iter(groups.filter_map(|group| {
                Some((group, self.state.start(group[0] / DRAWS_FOR_A_START)?))
            }));
        let others = &numbers[..numbers.len() - starts.len() * DRAWS_FOR_A_START];
        let mut written = self.context.each(others, |oracle, &number| {
            self.write_one(oracle, number, parents)
        })?;
        let sequels = self.context.each(&starts, |oracle, (group, start)| {
            self.write_sequels(oracle, group, start)
        })?;
        written.extend(sequels.into_iter().flatten());
        Ok(written)
    }

    fn write_one(&self, oracle: &mut Oracle, number: usize, parents: &[Script]) -> Result<Written> {
        let mut drawer = self.drawer(number);
        if !number.is_multiple_of(3) && !parents.is_empty() {
            let most_answers = self.context.exercise.settings.generate.answers;
            let promising =
                |script: &Script| self.pool.lacks(&features::of(script, None, &self.hints));
            drawer = drawer.varying(parents, most_answers, promising);
        }
        Ok(Written {
            number,
            script: self.write(oracle, &mut drawer)?,
            threshold: None,
        })
    }

    fn write_sequels(
        &self,
        oracle: &mut Oracle,
        numbers: &[usize],
        start: &Start,
    ) -> Result<Vec<Written>> {
        let mut tries = 0_usize;
        let sides = threshold::find(start, &self.state, |choices| {
            let mut opening = Opening::new(choices);
            tries += 1;
            self.write(oracle, &mut opening).map(|_| opening.reply)
        })?;
        let sequel = |&number: &usize| {
            let opening = sides
                .as_ref()
                .map_or(&start.choices, |sides| &sides[number % 2]);
            let mut drawer = self.drawer(number).continuing(opening, start.answers);
            Ok(Written {
                number,
                script: self.write(oracle, &mut drawer)?,
                threshold: sides.is_some().then_some(start.place),
            })
        };
        // A draw runs the reference twice, to talk and to answer, and a try runs it once.
        numbers[tries.div_ceil(2)..].iter().map(sequel).collect()
    }

    fn drawer(&self, number: usize) -> Drawer<'_> {
        let settings = self.context.exercise.settings.generate;
        // A hidden pattern would otherwise draw the very scripts of a visible twin, which are excluded.
        let is_hidden = self.context.exercise.hides(&self.file.name);
        let seed = if is_hidden {
            !settings.seed
        } else {
            settings.seed
        };
        Drawer::new(seed, number, &self.hints, settings.answers)
    }

    /// What is the pattern's fault is an error. Any other unfit draw is just left out.
    fn write(
        &self,
        oracle: &mut Oracle,
        chooser: &mut dyn Chooser,
    ) -> Result<Result<Script, Unfit>> {
        match oracle.write(&self.file.pattern, chooser)? {
            Err(Unfit::Mistake(mistake)) => Err(mistake.into()),
            Err(Unfit::Unanswered(question, script)) => Err(unanswered(&question, &script)),
            Err(Unfit::NoCall(cause)) => Err(anyhow!(cause).into()),
            written => Ok(written),
        }
    }
}

fn unanswered(question: &str, script: &[u8]) -> Error {
    let lines = Vec::from_iter(question.trim().lines());
    let question = match lines[lines.len().saturating_sub(5)..].join("\n") {
        question if question.is_empty() => {
            "\n    (it printed nothing: flush the prompt, or give all that one question reads in one answer)".into()
        }
        question => teacher::quoted(question.as_bytes()),
    };
    let after = if script.is_empty() {
        String::new()
    } else {
        format!("\nIt came after these answers:{}", teacher::script(script))
    };
    anyhow!("no line matches this question of the reference:{question}{after}").into()
}
