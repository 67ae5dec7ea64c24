//! Grades one submission: build it, try every case, find the clearest example of each fault, report.

mod advice;
mod commands;
mod fault_attribution;
mod guide;
mod memory;
mod options;
mod remarks;
mod report;
mod second_try;
mod validation;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

pub use advice::KeysToTry;
use advice::{ScoresWithKeys, Watched};
use anyhow::anyhow;
use guide::Guide;
pub use options::{Options, RunOptions};
use second_try::Attempt;

use crate::grader::exercise::{Exercise, Goldens, Origin};
use crate::grader::grading::Judge;
use crate::grader::grading::evidence::{Advice, MemoryFaults, Obstacle, Remark};
use crate::grader::grading::explain::{self, Finding, Subject};
use crate::grader::grading::schedule::{self, Results};
use crate::grader::language::{Language, Variant};
use crate::grader::model::{
    Context, Error, Outcome, Rejection, Report, Result, Stopped, ensure, until_deadline,
};
use crate::grader::runner::Runner;
use crate::grader::sandbox::{Host, Launcher, Program, Scratch, Stage, Stop};
use crate::grader::submission::{self, Build, Builder, Choice, Submission, Treatment};
use crate::grader::warnings::Warnings;

/// An exercise, ready for any number of submissions, from any number of threads.
pub struct Grader {
    pub exercise: Exercise,
    pub options: Options,
    judge: Judge,
    guide: Guide,
    /// The names of the cases on which the reference has been tried, and whose goldens stand.
    validated: Mutex<HashSet<String>>,
    pub host: Host,
    /// None are tried unless a class asks for them.
    pub keys_to_try: KeysToTry,
}

/// All that was learnt about a submission, before it is scored and put into words.
#[derive(Default)]
struct Examination {
    obstacle: Option<Obstacle>,
    results: Results,
    findings: Vec<Finding>,
    counterexample: Option<Vec<u8>>,
    advice: Vec<Advice>,
    /// None for a command, and where no program was found.
    choice: Option<Choice>,
    remarks: Vec<Remark>,
    /// A case that reached the time limit, and passes with more time.
    slow_case: Option<String>,
    memory_faults: Option<MemoryFaults>,
    /// Those decide the rule of `sanitize`, and are not only a hint.
    is_memory_judged: bool,
    /// The deadline came before a second try could be judged.
    is_unsettled: bool,
}

impl Grader {
    /// Programs are kept from reading the exercise, and `secrets`.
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
        ensure!(
            !options.probes
                || !exercise.settings.probes.is_empty() && exercise.settings.reference.is_some(),
            "--probes needs a reference and a [[probe]] in exercise.toml"
        );
        let judge = Judge::new(&exercise.settings.dictated_questions, options.strict);
        Ok(Self {
            judge: judge.context("exercise.toml: dictated_questions")?,
            guide: Guide::new(&exercise, warnings),
            validated: Mutex::default(),
            host: options.run.host(&exercise, secrets, stop, warnings)?,
            keys_to_try: KeysToTry::default(),
            exercise,
            options,
        })
    }

    /// None allows every language, and executables.
    pub fn allowed_languages(&self) -> Option<&[Language]> {
        self.exercise
            .settings
            .languages
            .as_deref()
            .filter(|_| !self.options.any_language)
    }

    /// Runs up to `jobs` cases at once. An error is never the submission's fault.
    pub fn grade(&self, submission: &Submission, jobs: usize) -> Result<Report> {
        let launcher = self.host.launcher(self.options.deadline)?;
        let examination = match self.examine(submission, &launcher, jobs) {
            Ok(examination) => examination,
            Err(error) => return Ok(self.reject(error.into_rejection()?, &launcher.scratch)),
        };
        let report = report::report(
            &self.exercise,
            &self.options,
            &examination,
            &launcher.scratch,
        );
        if let Some(times) = launcher.stopwatch.summary() {
            self.host.warnings.add(times);
        }
        let is_undecided = examination.results.is_undecided && examination.obstacle.is_none();
        if is_undecided || report.outcome == Outcome::Skipped {
            return Err(Stopped::Deadline.into());
        }
        Ok(report)
    }

    /// The report for a submission that cannot be graded.
    pub fn reject(&self, rejection: Rejection, scratch: &Scratch) -> Report {
        let examination = Examination {
            obstacle: Some(Obstacle::Rejected(rejection)),
            ..Examination::default()
        };
        report::report(&self.exercise, &self.options, &examination, scratch)
    }

    fn examine(
        &self,
        submission: &Submission,
        launcher: &Launcher,
        jobs: usize,
    ) -> Result<Examination> {
        let builder = Builder {
            exercise: &self.exercise,
            launcher,
            allowed: self.allowed_languages(),
        };
        let mut found = Examination::default();
        let path = match submission {
            Submission::Path(path) => path,
            Submission::Command(words) => return Ok(self.examine_command(words, &builder, jobs)?),
        };
        let choice = builder.choose(path)?;
        launcher.stopwatch.enter(Stage::Build);
        let program = match builder.build(&choice, Treatment::default())? {
            Build::Ready(program) => Some(program),
            Build::Failed(run, lenient) => {
                if lenient.is_none() {
                    self.check_build(&builder, &choice, &run)?;
                }
                found.obstacle = Some(Obstacle::BuildFailed(run, lenient.is_some()));
                lenient
            }
        };
        if let Some(program) = program {
            self.examine_program(program, &builder, Some(&choice), jobs, &mut found)?;
        }
        found
            .remarks
            .splice(..0, remarks::on_source(&choice, &found));
        found.choice = Some(choice);
        Ok(found)
    }

    fn examine_command(
        &self,
        words: &[OsString],
        builder: &Builder,
        jobs: usize,
    ) -> Result<Examination> {
        let examine = |words: &[OsString]| {
            let (program, mut found) =
                (submission::resolve_command(words)?, Examination::default());
            self.examine_program(program, builder, None, jobs, &mut found)
                .map(|()| found)
        };
        let first = examine(words)?;
        let Some(words) = submission::with_folders(words).filter(|_| first.results.has_fault())
        else {
            return Ok(first);
        };
        let is_better =
            |second: &Examination| self.merit(&second.results) > self.merit(&first.results);
        let second = until_deadline(examine(&words))?.filter(is_better);
        second
            .iter()
            .for_each(|_| self.host.warnings.add(submission::FOLDER_WARNING));
        Ok(second.unwrap_or(first))
    }

    /// There is no `choice` for a typed command.
    fn examine_program(
        &self,
        program: Program,
        builder: &Builder,
        choice: Option<&Choice>,
        jobs: usize,
        found: &mut Examination,
    ) -> Result<()> {
        let (launcher, program) = (builder.launcher, program.for_grading());
        launcher.stopwatch.enter(Stage::Cases);
        let results = self.try_all(launcher, &program, jobs)?;
        if results.all_crashed() {
            until_deadline(self.check_start(builder, choice, &program))?;
        }
        let mut attempt = Attempt::new(program, results);
        if let (Some(choice), None) = (choice, &found.obstacle) {
            self.try_again(&mut attempt, builder, choice, jobs)?;
            self.try_painted(&mut attempt, builder, choice, jobs)?;
        }
        if found.obstacle.is_none() {
            self.validate_in_time(&attempt.results, launcher, jobs)?;
        }
        launcher.stopwatch.enter(Stage::Memory);
        self.judge_memory(&attempt, builder, choice, found)?;
        let results = &attempt.results;
        let subject = Subject {
            exercise: &self.exercise,
            judge: &self.judge,
            launcher,
            program: &attempt.program,
            results,
        };
        if !results.failures.is_empty() {
            launcher.stopwatch.enter(Stage::Shrinking);
            let guide = until_deadline(self.guide.for_shrinking(&self.exercise, &launcher.host))?;
            let (guide, warnings) = (guide.flatten(), &launcher.host.warnings);
            let can_do_without = guide.is_some();
            (found.findings, found.counterexample) = match explain::explain(&subject, guide) {
                Err(error) if can_do_without && !matches!(error, Error::Stopped(_)) => {
                    warnings.add(guide::unshrunk(&format!("{error:#}")));
                    explain::explain(&subject, None)?
                }
                explained => explained?,
            };
            launcher.stopwatch.enter(Stage::Rest);
            found.slow_case = self.case_that_is_only_slow(&attempt, &found.findings, launcher)?;
        }
        launcher.stopwatch.enter(Stage::Memory);
        self.hint_at_memory(&attempt, builder, choice, found)?;
        launcher.stopwatch.enter(Stage::Rest);
        if self.options.probes && !results.gave_up {
            let probing = || {
                let reference = self.guide.reference(&self.exercise, &launcher.host)?;
                let reference = reference
                    .map_err(|cause| anyhow!("--probes needs the {}", guide::headline(cause)))?;
                let mut advice = explain::probe(&subject, reference)?;
                if let Some(choice) = choice {
                    advice.extend(self.try_optimised(builder, choice, &attempt, jobs)?);
                }
                Ok(advice)
            };
            found.advice = until_deadline(probing())?.unwrap_or_default();
        }
        found.remarks.extend(attempt.remark);
        (found.results, found.is_unsettled) = (attempt.results, attempt.is_unsettled);
        Ok(())
    }

    fn try_all(&self, launcher: &Launcher, program: &Program, jobs: usize) -> Result<Results> {
        let scores_with_keys = ScoresWithKeys::new(&self.keys_to_try, &self.exercise);
        let start = || Ok(Watched(Runner::new(launcher, program)?, &scores_with_keys));
        let mut results = schedule::try_all(&self.exercise, &self.judge, start, jobs)?;
        results.scores_with_keys = scores_with_keys.scores(&results.outcomes);
        Ok(results)
    }

    /// Names the first case that passed, and fails in an optimised build.
    fn try_optimised(
        &self,
        builder: &Builder,
        choice: &Choice,
        attempt: &Attempt,
        jobs: usize,
    ) -> Result<Option<Advice>> {
        let built = builder.build_variant(choice, Variant::Optimised, attempt.is_recoded);
        let Some((optimised, _)) = built? else {
            return Ok(None);
        };
        let again = self
            .try_all(builder.launcher, &optimised.for_grading(), jobs)?
            .outcomes;
        let mut cases = self
            .exercise
            .cases()
            .zip(attempt.results.outcomes.iter().zip(again));
        let changed =
            cases.find(|&(_, (&before, after))| before == Outcome::Passed && after.is_fault());
        Ok(changed.map(|(case, _)| Advice::ChangesWhenOptimised(case.name.clone())))
    }
}
