//! Draws thousands of scripts from a pattern, has the reference answer each, and ranks the notable ones.
//!
//! All that it does is counted in draws and never in seconds, so one exercise always gives one result.

mod batch;
mod features;
mod influence;
mod pool;
mod state;
mod threshold;
mod validate_reference;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::time::SystemTime;

use batch::{Sampler, Written};
use pool::{Draw, Pool};
use state::State;
pub use validate_reference::ReferenceValidator;

use crate::grader::exercise::PatternFile;
use crate::grader::language::{Language, Profile};
use crate::grader::model::{Case, Context, Input, Result, Time, bail};
use crate::grader::pattern::{Hints, Script, Unfit};
use crate::grader::runner::Start;
use crate::grader::runner::reference::{AuthoringContext, Oracle};
use crate::grader::workers;

/// The first batch shows how a dialogue ends. After a quarter of the draws, two in three are
/// variations on notable scripts, which finds the rare outputs and the narrow ties.
const FIRST_BATCH: usize = 100;
const BATCH: usize = 250;

pub struct Sample {
    /// The most worth keeping first. The reference has been run twice on each, and under the sanitizers.
    pub cases: Vec<Case>,
    /// How many different scripts were drawn, and how many dialogues were dropped as too long.
    pub scripts: usize,
    pub dropped: usize,
    /// The longest time that the reference took on any of the scripts.
    pub slowest: Time,
    /// The moment at which the reference was last run for this sample.
    pub ended: SystemTime,
}

impl Default for Sample {
    fn default() -> Self {
        Self {
            cases: Vec::new(),
            scripts: 0,
            dropped: 0,
            slowest: Time::default(),
            ended: SystemTime::UNIX_EPOCH,
        }
    }
}

/// `each_batch` sees every different script, as a case. A draw that is one of the `excluded` scripts is dropped.
pub fn sample(
    context: &AuthoringContext,
    file: &PatternFile,
    hints: Hints,
    language: Option<Language>,
    excluded: &HashSet<Input>,
    each_batch: impl FnMut(&[&Case]) -> Result<()>,
) -> Result<Sample> {
    let settings = context.exercise.settings.generate;
    let trials = language.map_or(Profile::DEFAULT.trials, |language| language.trials);
    let sampler = Sampler {
        context,
        file,
        validator: ReferenceValidator::new(context, file)?,
        hints,
        state: State::default(),
        pool: Pool::new(trials.max(settings.cases)),
    };
    sampler
        .run(excluded, each_batch)
        .with_context(|| file.path.clone())
}

impl Sampler<'_> {
    fn run(
        mut self,
        excluded: &HashSet<Input>,
        mut each_batch: impl FnMut(&[&Case]) -> Result<()>,
    ) -> Result<Sample> {
        let mut settings = self.context.exercise.settings.generate;
        // Each draw of a seeded dialogue takes two cold runs, and a new seed makes nearly every one a new game.
        if self.file.pattern.is_dialogue() && self.file.pattern.has_seed() {
            settings.draws = (settings.draws / 10)
                .max(settings.cases)
                .min(settings.draws);
        }
        let bar = workers::bar("Drawing", settings.draws)?;
        let (mut seen, mut sample, mut start) = (HashSet::new(), Sample::default(), 0);
        while start < settings.draws {
            let size = if start == 0 { FIRST_BATCH } else { BATCH };
            let numbers: Vec<_> = (start..settings.draws).take(size).collect();
            let parents = if start >= settings.draws / 4 {
                self.pool.parents()
            } else {
                Vec::new()
            };
            let written = self.write_batch(&numbers, &parents)?;
            let scripts = || written.iter().filter_map(|own| own.script.as_ref().ok());
            sample.dropped += written
                .iter()
                .filter(|own| matches!(own.script, Err(Unfit::TooManyAnswers)))
                .count();
            if start == 0 && self.file.pattern.is_dialogue() {
                self.hints.learn_endings(scripts());
            }
            if self.can_show_state() {
                scripts().for_each(|script| self.state.learn(script));
            }
            if seen.is_empty() && scripts().next().is_none() {
                bail!(barren(&written[0].script, settings.answers));
            }
            let scripts = written
                .iter()
                .filter_map(|own| Some((own, own.script.as_ref().ok()?)));
            let scripts: Vec<_> = scripts
                .filter(|(_, script)| seen.insert(seen.hasher().hash_one(&script.text)))
                .filter(|(_, script)| !excluded.contains(&script.input.normalized()))
                .collect();
            let answered = self.context.each(&scripts, |oracle, (written, script)| {
                self.answer(oracle, written, script)
            })?;
            each_batch(&Vec::from_iter(
                answered.iter().map(|(draw, _)| draw.case()),
            ))?;
            for (draw, time) in answered {
                sample.slowest = sample.slowest.max(time);
                self.pool.offer(draw);
            }
            start += numbers.len();
            bar.set_position(start as u64);
        }
        sample.cases = self.pool.ranked();
        self.validator
            .look_again(&sample.cases, Start::WarmIfPossible)?;
        (sample.scripts, sample.ended) = (seen.len(), SystemTime::now());
        Ok(sample)
    }

    /// A reply that a coin decides would pass for one that the state does.
    fn can_show_state(&self) -> bool {
        self.file.pattern.is_dialogue()
            && !self.file.pattern.has_seed()
            && !self.context.exercise.settings.generate.alternatives
            && self.context.reference.tosses().unwrap_or(1) == 1
    }

    fn answer(
        &self,
        oracle: &mut Oracle,
        written: &Written,
        script: &Script,
    ) -> Result<(Draw, Time)> {
        let case = self
            .validator
            .case(oracle, Start::WarmIfPossible, &script.input)?;
        // What a coin decides must not decide which cases are kept.
        let output = self
            .context
            .reference
            .is_foreseeable(&self.context.exercise)
            .then_some(&case);
        let mut features = features::of(script, output, &self.hints);
        if self.can_show_state() {
            features.extend(features::of_sequels(script, &self.state, written.threshold));
        }
        Ok((
            Draw::new(written.number, script, case, features),
            oracle.slowest,
        ))
    }
}

fn barren(first: &Result<Script, Unfit>, most_answers: usize) -> String {
    match first {
        Err(Unfit::EmptyRange(place)) => place
            .mistake("this range was empty in every draw")
            .to_string(),
        Err(Unfit::Abandoned) => "in every draw a hole wrote a quote that ended its text".into(),
        _ => format!(
            "no dialogue ended within {most_answers} answers; allow the answer that ends it, or raise `answers` in [generate]"
        ),
    }
}
