//! Turns failures into findings: for each broken rule, its own small example or an earlier one.
//!
//! Every run here is a second run, made only to explain. None changes a score.

mod blame;
mod probes;
mod reduction;
mod replay;
mod shrinker;
mod symptom;

use blame::Blame;
pub use probes::probe;
use reduction::{Failure, Reducer};
pub use shrinker::{Meter, Shrinker};
pub use symptom::Symptom;

use crate::grader::exercise::Exercise;
use crate::grader::grading::Judge;
use crate::grader::grading::evidence::Example;
use crate::grader::grading::schedule::Results;
use crate::grader::model::{Case, Limits, Result, until_deadline};
use crate::grader::pattern::Pattern;
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{Oracle, Reference};
use crate::grader::sandbox::{Launcher, Program, Stage};

/// Only the first few examples are shown on a terminal; more would bury them.
const REPLAYS: usize = 10;

/// A program whose cases have been tried.
pub struct Subject<'a> {
    pub exercise: &'a Exercise,
    pub judge: &'a Judge,
    pub launcher: &'a Launcher,
    pub program: &'a Program,
    pub results: &'a Results,
}

pub struct Finding {
    /// The number of the broken rule.
    pub rule: usize,
    pub example: Example,
}

/// The findings in rule order, and the smallest script that fails outside the hidden rules. Cases are
/// shrunk within the patterns, if there are any and a reference to go with them.
pub fn explain(
    subject: &Subject,
    guide: Option<(&Reference, Vec<&Pattern>)>,
) -> Result<(Vec<Finding>, Option<Vec<u8>>)> {
    let Some(smallest) = subject.smallest_failing() else {
        return Ok((Vec::new(), None));
    };
    let shrinker =
        guide.map(|(reference, patterns)| until_deadline(subject.shrinker(reference, patterns)));
    let mut reducer = Reducer(shrinker.transpose()?.flatten());
    let (mut findings, mut smallest, mut shown) = (Vec::new(), smallest.clone(), 0);
    for (rule, blame) in blame::share_out(subject, &mut reducer)? {
        let example = match blame {
            Blame::SameAs(earlier) => Some(Example::SameAs(earlier)),
            Blame::Own(failure) => {
                if failure.case.input.stdin.len() < smallest.input.stdin.len() {
                    smallest = failure.case.clone();
                }
                shown += 1;
                subject.example(*failure, shown <= REPLAYS)?
            }
        };
        findings.extend(example.map(|example| Finding { rule, example }));
    }
    Ok((findings, Some(reducer.smallest_script(smallest)?)))
}

impl<'a> Subject<'a> {
    fn smallest_failing(&self) -> Option<&'a Case> {
        (self.exercise.cases().zip(&self.results.outcomes))
            .filter(|(case, outcome)| outcome.is_fault() && !case.is_hidden)
            .map(|(case, _)| case)
            .min_by_key(|case| case.input.stdin.len())
    }

    fn shrinker(
        &self,
        reference: &'a Reference,
        patterns: Vec<&'a Pattern>,
    ) -> Result<Shrinker<'a, Runner<'a>>> {
        let oracle = Oracle::new(self.exercise, reference, self.launcher)?;
        let runner = Runner::new(self.launcher, self.program)?;
        Ok(Shrinker::new(
            self.exercise,
            self.judge,
            patterns,
            oracle,
            runner,
            self.results.slowest,
            Meter::Time,
        ))
    }

    fn example(&self, failure: Failure, is_replayed: bool) -> Result<Option<Example>> {
        self.launcher.stopwatch.enter(Stage::Replay);
        let replayed = is_replayed.then(|| until_deadline(replay::replay(self, &failure)));
        self.launcher.stopwatch.enter(Stage::Shrinking);
        let (screen, variation) = replayed.transpose()?.flatten().unwrap_or_default();
        Ok(failure.trial.fault.map(|evidence| Example::Own {
            case: failure.case.into(),
            evidence,
            screen,
            variation,
        }))
    }

    fn short_limits(&self, case: &Case) -> Limits {
        let limits = self.exercise.settings.limits.for_case(case);
        limits.with_short_timeout(self.results.slowest)
    }
}
