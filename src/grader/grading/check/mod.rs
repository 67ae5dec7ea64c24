//! Grades one submission: builds it, tries every case, finds the clearest example of each mistake, and reports.

mod chance;
mod examination;
mod fault;

mod reference_cache;
mod remarks;
mod report;
mod second_try;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use examination::Examination;
use fault::Step;
use fault::goldens::{self, Audience};
use reference_cache::{ReferenceCache, headline};
use second_try::SecondTry;

use super::{Failure, Judge, explain, memory};
use crate::grader::compare::Mode;
use crate::grader::exercise::{Exercise, Goldens, Origin, PatternFile};
use crate::grader::grading::advice::KeysToTry;
use crate::grader::grading::evidence::{Evidence, Fault, Obstacle};
use crate::grader::grading::explain::{Explanation, Mistake};
use crate::grader::grading::rebuilder::Rebuilder;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::language::Language;
use crate::grader::model::{
    End, Error, Input, Outcome, Report, Result, Stopped, bail, ensure, until_deadline,
};
use crate::grader::runner::{RunOptions, Stroke};
use crate::grader::sandbox::{Host, Launcher, Program, Stage, Stop};
use crate::grader::submission::{Build, Builder, Submission, Treatment, resolve_command};
use crate::grader::text::Locale;
use crate::grader::warnings::Warnings;

/// How many times its time limit a program is given to show that it is slow, and not endless.
const PATIENCE: u32 = 3;

/// The options that decide a grade. `cotejo check --help` describes each.
#[derive(Clone, Debug)]
pub struct Options {
    pub compare: Option<Mode>,
    pub strict: bool,
    pub any_language: bool,
    pub probes: bool,
    pub lang: Locale,
    pub deadline: Option<Duration>,
    pub run: RunOptions,
}

/// An exercise, ready for any number of submissions, from any number of threads.
pub struct Grader {
    pub exercise: Exercise,
    pub options: Options,
    pub host: Host,
    /// The keys that a class's advice is worked out for. A single `check` has none.
    pub keys_to_try: KeysToTry,
    /// Its reports are a class's, which only the teacher reads whole.
    pub is_for_teacher: bool,
    judge: Judge,
    reference: ReferenceCache,
    /// The patterns whose cases students may see, within which a failing case is shrunk.
    patterns: Vec<PatternFile>,
    /// The reference has been tried on every case, so no submission needs to try it again.
    is_validated: AtomicBool,
}

impl Grader {
    /// Loads the exercise. The programs that it grades are kept from reading it, and from reading `secrets`.
    pub fn new(
        origin: Origin,
        options: Options,
        secrets: &[&Path],
        stop: Stop,
        warnings: &Warnings,
    ) -> Result<Self> {
        let exercise = options
            .run
            .load(origin, Goldens::Required, options.compare, warnings)?;
        let settings = &exercise.settings;
        ensure!(
            !options.probes || !settings.probes.is_empty() && settings.reference.is_some(),
            "--probes needs a reference and a [[probe]] in exercise.toml"
        );
        let patterns = exercise.visible_patterns();
        let patterns = patterns.inspect_err(|error| warnings.add(unshrunk(&format!("{error:#}"))));
        Ok(Self {
            judge: Judge::new(settings, options.strict)?,
            host: options.run.host(&exercise, secrets, stop, warnings)?,
            keys_to_try: KeysToTry::default(),
            is_for_teacher: false,
            reference: ReferenceCache::default(),
            patterns: patterns.unwrap_or_default(),
            is_validated: AtomicBool::new(false),
            exercise,
            options,
        })
    }

    /// The languages that a submission may be in. `None` allows all of them, and executables.
    pub fn allowed_languages(&self) -> Option<&[Language]> {
        self.exercise
            .settings
            .languages
            .as_deref()
            .filter(|_| !self.options.any_language)
    }

    pub fn builder<'a>(&'a self, launcher: &'a Launcher) -> Builder<'a> {
        Builder {
            exercise: &self.exercise,
            launcher,
            allowed: self.allowed_languages(),
        }
    }

    /// Tries the reference on every case, before a class is graded or a bundle is made.
    pub fn validate_reference(&self, jobs: usize) -> Result<()> {
        let launcher = self.host.launcher(None)?;
        let subject = self.subject(&launcher, jobs);
        let is_whole = goldens::check(&subject, &self.reference, subject.rules, Audience::Teacher)?;
        self.is_validated.store(is_whole, Ordering::Relaxed);
        Ok(())
    }

    /// Grades `submission`, with up to `jobs` cases at once. An error is never the submission's fault.
    pub fn grade(
        &self,
        submission: &Submission,
        deadline: Option<Duration>,
        jobs: usize,
    ) -> Result<Report> {
        let launcher = self.host.launcher(deadline)?;
        let found = match self.build_and_examine(submission, self.subject(&launcher, jobs)) {
            Ok(found) => found,
            Err(error) => Examination {
                obstacle: Some(Obstacle::Rejected(error.into_rejection()?)),
                ..Examination::default()
            },
        };
        let report = report::report(
            &self.exercise,
            self.options.lang,
            &found,
            &launcher.scratch,
            self.is_for_teacher,
        );
        if let Some(times) = launcher.stopwatch.summary() {
            self.host.warnings.add(times);
        }
        let is_undecided = found.attempt.results.is_undecided && found.obstacle.is_none();
        if is_undecided || report.outcome == Outcome::Skipped {
            return Err(Stopped::Deadline.into());
        }
        Ok(report)
    }

    fn subject<'a>(&'a self, launcher: &'a Launcher, jobs: usize) -> Subject<'a> {
        Subject {
            exercise: &self.exercise,
            rules: &self.exercise.rules,
            judge: &self.judge,
            is_reference: false,
            launcher,
            source: None,
            command: &[],
            keys_to_try: &self.keys_to_try,
            jobs,
        }
    }

    fn build_and_examine(&self, submission: &Submission, subject: Subject) -> Result<Examination> {
        let path = match submission {
            Submission::Path(path) => path,
            Submission::Rejected(rejection) => return Err(rejection.clone().into()),
            Submission::Command(command) => {
                ensure!(
                    self.exercise.functions.is_empty(),
                    "this exercise calls functions, so give the source file and not a command"
                );
                return self.examine(
                    &Subject { command, ..subject },
                    resolve_command(command)?,
                    None,
                );
            }
        };
        let builder = self.builder(subject.launcher);
        let choice = builder.choose(path)?;
        subject.launcher.stopwatch.enter(Stage::Build);
        let build = builder.build(&choice, Treatment::default())?;
        let source = Some(Rebuilder::new(builder, &choice));
        let subject = Subject { source, ..subject };
        let mut found = match build {
            Build::Ready(program) => self.examine(&subject, program, None)?,
            Build::Failed(run, Some(lenient)) => {
                self.examine(&subject, lenient, Some(Obstacle::BuildFailed(run, true)))?
            }
            Build::Failed(run, None) => {
                fault::attribute(&subject, &self.reference, Step::Build(&run))?;
                Examination {
                    obstacle: Some(Obstacle::BuildFailed(run, false)),
                    ..Examination::default()
                }
            }
        };
        drop(subject);
        found.read_source(&self.exercise, &choice);
        found.choice = Some(choice);
        Ok(found)
    }

    /// Runs the cases and looks into the failures. With an `obstacle` the program earns nothing, and this is only advice.
    fn examine(
        &self,
        subject: &Subject,
        program: Program,
        obstacle: Option<Obstacle>,
    ) -> Result<Examination> {
        let stopwatch = &subject.launcher.stopwatch;
        stopwatch.enter(Stage::Cases);
        let results = subject.try_all(&program)?;
        if results.all_crashed() {
            until_deadline(fault::attribute(
                subject,
                &self.reference,
                Step::Start(&program),
            ))?;
        }
        let mut attempt = Attempt {
            program,
            results,
            ..Attempt::default()
        };
        let mut found = Examination {
            obstacle,
            ..Examination::default()
        };
        if found.obstacle.is_none() {
            attempt = second_try::settle(subject, attempt, SecondTry::ALL)?;
            if !self.is_validated.load(Ordering::Relaxed) {
                fault::attribute(subject, &self.reference, Step::Cases(&attempt.results))?;
            }
            until_deadline(chance::doubt_other_draws(subject, &mut attempt))?;
            stopwatch.enter(Stage::Memory);
            found.is_memory_judged =
                self.exercise.settings.sanitize && can_earn_the_memory_rule(&attempt.results);
            if found.is_memory_judged {
                found.memory_faults = memory::audit(subject, &attempt)?;
            }
        }
        if !attempt.results.failures.is_empty() {
            stopwatch.enter(Stage::Shrinking);
            found.explanation = self.explain(subject, &attempt)?;
            stopwatch.enter(Stage::Rest);
            found.slow_case =
                until_deadline(slow_case(subject, &attempt, &found.explanation))?.flatten();
        }
        if !found.is_memory_judged {
            stopwatch.enter(Stage::Memory);
            found.memory_faults = memory::find_a_hint(subject, &attempt)?;
        }
        stopwatch.enter(Stage::Rest);
        if self.options.probes && !attempt.results.gave_up {
            let probing = self
                .reference
                .get(subject)
                .and_then(|reference| match reference {
                    Ok(reference) => {
                        explain::probe(subject, &attempt, reference, self.options.lang)
                    }
                    Err(cause) => bail!("--probes needs the {}", headline(cause)),
                });
            found.advice = until_deadline(probing)?.unwrap_or_default();
        }
        Ok(Examination { attempt, ..found })
    }

    /// Shrinking needs a pattern and a working reference. Without them the cases are shown as they are, for the same grade.
    fn explain(&self, subject: &Subject, attempt: &Attempt) -> Result<Explanation> {
        if !self.patterns.is_empty() {
            match until_deadline(self.reference.get(subject))? {
                Some(Ok(reference)) if reference.is_foreseeable(&self.exercise) => {
                    match explain::explain(subject, attempt, Some(reference), &self.patterns) {
                        Err(Error::Exercise(error) | Error::Machine(error)) => {
                            self.host.warnings.add(unshrunk(&format!("{error:#}")))
                        }
                        explained => return explained,
                    }
                }
                Some(Err(cause)) => self.host.warnings.add(unshrunk(cause)),
                _ => {}
            }
        }
        explain::explain(subject, attempt, None, &[])
    }
}

fn unshrunk(cause: &str) -> String {
    format!(
        "failing cases are shown as they are, and not made smaller: {}",
        headline(cause)
    )
}

/// The rule of `sanitize` needs some right result, since a program that does nothing has no fault to find. It is not
/// looked into for a program that has spent the deadline on its limits, which must still get its grade.
fn can_earn_the_memory_rule(results: &Results) -> bool {
    let is_late = results.ran_out_of_time && results.has_reached_a_limit();
    !is_late && results.outcomes.iter().any(|outcome| outcome.is_right())
}

/// The name of a case that reached the limit of computing, if more time gives its right result.
fn slow_case(
    subject: &Subject,
    attempt: &Attempt,
    explanation: &Explanation,
) -> Result<Option<String>> {
    // A program that goes on asking after the end of its input is told that instead.
    let is_unexplained = |rule: &usize| {
        let Some(Mistake::Own(example)) = explanation.mistakes.get(rule) else {
            return false;
        };
        let is_computing = |own: &Evidence| matches!(own.fault, Fault::Ended(End::CpuLimit));
        let screen = explanation
            .replays
            .get(rule)
            .and_then(|own| own.screen.as_ref());
        example.trial.fault.as_deref().is_some_and(is_computing)
            && !screen.is_some_and(|screen| screen.contains(&Stroke::EndOfInput))
    };
    let failures = attempt
        .results
        .failures
        .iter()
        .filter(|(rule, _)| is_unexplained(rule));
    let Some((_, Failure { case, .. })) = failures.min_by_key(|&(_, own)| own.case.input.by_size())
    else {
        return Ok(None);
    };
    let faster = second_try::optimised(subject)?;
    // The optimised build has had the whole limit too, and no method is that slow on so little input.
    if faster.is_some() && is_small(&case.input) {
        return Ok(None);
    }
    let program = faster
        .as_ref()
        .map_or(&attempt.program, |(program, _)| program);
    let trial = subject.try_one(&attempt.results.judge, program, case, PATIENCE)?;
    Ok(trial.outcome.is_right().then(|| case.name.clone()))
}

/// Whether an input is a few short lines, with no number that could stand for much work, such as a prime to test.
fn is_small(input: &Input) -> bool {
    const MOST_BYTES: usize = 200;
    const MOST_DIGITS: usize = 4;
    let mut numbers = (input.texts()).flat_map(|text| text.split(|byte| !byte.is_ascii_digit()));
    input.by_size().0 <= MOST_BYTES && numbers.all(|digits| digits.len() <= MOST_DIGITS)
}
