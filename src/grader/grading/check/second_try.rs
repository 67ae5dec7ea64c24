//! Second tries for a program that may have failed only because of how it was built.
//!
//! The first build is the one that a student's own machine makes, so what passes with it stands. A
//! second counts only if it does better, and then as a whole.

use std::cmp::Ordering;

use super::Grader;
use crate::grader::grading::evidence::{Example, Fault, Remark};
use crate::grader::grading::explain::Finding;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::score::score;
use crate::grader::language::{Language, Variant, pseint};
use crate::grader::model::{Case, End, Outcome, Result, Stopped, until_deadline};
use crate::grader::runner::{Runner, Stroke};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::submission::{Builder, Choice, Treatment};
use crate::pseint::Base;

/// How many times its limits a program is given to show that it is slow, and not endless.
const PATIENCE: u32 = 3;

/// The best try so far.
pub(super) struct Attempt {
    pub program: Program,
    pub results: Results,
    pub remark: Option<Remark>,
    /// Its sources were all turned into UTF-8.
    pub is_recoded: bool,
    /// The deadline came before a second try could be judged.
    pub is_unsettled: bool,
    /// An optimised build that did not earn a second try.
    faster: Option<Program>,
}

impl Attempt {
    pub fn new(program: Program, results: Results) -> Self {
        Self {
            program,
            results,
            remark: None,
            is_recoded: false,
            is_unsettled: false,
            faster: None,
        }
    }

    fn has(&self, outcome: Outcome) -> bool {
        self.results.outcomes.contains(&outcome)
    }
}

fn fails_on_an_index(results: &Results) -> bool {
    let failures = results
        .failures
        .values()
        .chain(results.hidden_failures.values());
    let mut faults = failures.flat_map(|(_, trial)| &trial.fault);
    faults.any(|evidence| pseint::blames_an_index(&evidence.stderr.text))
}

/// Whether a PSeInt program may have failed only because it counts positions from 0.
fn may_count_from_zero(results: &Results, choice: &Choice) -> bool {
    let uses_substring = || {
        let source = choice.main.read_text();
        source.is_ok_and(|source| pseint::uses_substring(&source))
    };
    let is_pseint = choice.main.language() == Some(Language::Pseint);
    fails_on_an_index(results) || (is_pseint && results.has_fault() && uses_substring())
}

impl Grader {
    pub(super) fn try_again(
        &self,
        attempt: &mut Attempt,
        builder: &Builder,
        choice: &Choice,
        jobs: usize,
    ) -> Result<()> {
        if attempt.results.ran_out_of_time {
            return Ok(());
        }
        let mut has_improved = false;
        let tries = self.second_tries(attempt, builder, choice, jobs, &mut has_improved);
        if until_deadline(tries)?.is_none() {
            // A program that keeps hitting its limits must get its grade, however short the time.
            if has_improved || !attempt.results.has_reached_a_limit() {
                return Err(Stopped::Deadline.into());
            }
            attempt.is_unsettled = true;
        }
        Ok(())
    }

    /// `is_promising` holds while a try is under way that has done better in some case.
    fn second_tries(
        &self,
        attempt: &mut Attempt,
        builder: &Builder,
        choice: &Choice,
        jobs: usize,
        is_promising: &mut bool,
    ) -> Result<()> {
        let launcher = builder.launcher;
        if self.exercise.settings.pseint_base.is_none()
            && may_count_from_zero(&attempt.results, choice)
        {
            self.try_base_zero(attempt, launcher, jobs)?;
        }
        let mut treatment = Treatment::default();
        // The exercise's own command has the options that its limits were set for.
        if let Some(case) = self.smallest_timed_out(&attempt.results)
            && builder.own_build(choice).is_none()
            && let Some((faster, tuning)) =
                builder.build_variant(choice, Variant::Optimised, false)?
        {
            let faster = faster.for_grading();
            *is_promising = self.is_right_within(1, &faster, case, launcher)?
                && !self.has_stray_access(attempt, builder, choice)?;
            if *is_promising && self.adopt(attempt, &faster, launcher, jobs)? {
                treatment.tuning = Some(tuning);
                attempt.remark = Some(Remark::Optimised);
            }
            (attempt.faster, *is_promising) = (Some(faster), false);
        }
        // A compiler that takes any bytes puts those of an old encoding in what the program prints.
        treatment.recodes = true;
        if (attempt.has(Outcome::Wording) || attempt.has(Outcome::WrongAnswer))
            && choice.keeps_old_encoding()
            && let Some(recoded) = builder.try_build(choice, treatment)?
        {
            attempt.is_recoded = self.adopt(attempt, &recoded.for_grading(), launcher, jobs)?;
        }
        Ok(())
    }

    /// Tries every case on `program`, which takes the attempt's place if it does better.
    fn adopt(
        &self,
        attempt: &mut Attempt,
        program: &Program,
        launcher: &Launcher,
        jobs: usize,
    ) -> Result<bool> {
        let (results, standing) = self.rival(attempt, program, launcher, jobs)?;
        if standing.is_gt() {
            (attempt.program, attempt.results) = (program.clone(), results);
        }
        Ok(standing.is_gt())
    }

    /// A program in PSeInt that is just as wrong under both bases is shown the mistake that is its own.
    fn try_base_zero(&self, attempt: &mut Attempt, launcher: &Launcher, jobs: usize) -> Result<()> {
        let mut program = attempt.program.clone();
        program.variables.push(pseint::base_variable(Base::Zero));
        let (results, standing) = self.rival(attempt, &program, launcher, jobs)?;
        let mends_an_index = fails_on_an_index(&attempt.results) && !fails_on_an_index(&results);
        if standing.is_gt() || (standing.is_eq() && mends_an_index) {
            (attempt.program, attempt.results) = (program, results);
            attempt.remark = Some(Remark::BaseZero);
        }
        Ok(())
    }

    /// The results of `program` in every case, and how they compare with the attempt's.
    fn rival(
        &self,
        attempt: &Attempt,
        program: &Program,
        launcher: &Launcher,
        jobs: usize,
    ) -> Result<(Results, Ordering)> {
        let results = self.try_all(launcher, program, jobs)?;
        if results.ran_out_of_time {
            return Err(Stopped::Deadline.into());
        }
        let standing = self
            .merit(&results)
            .partial_cmp(&self.merit(&attempt.results));
        Ok((results, standing.unwrap_or(Ordering::Less)))
    }

    /// Ranks a try: by its score, and then by how many cases pass and how many fail only in wording.
    pub(super) fn merit(&self, results: &Results) -> (f64, usize, usize) {
        let credit = self.exercise.settings.wording_credit;
        let rules = score(&self.exercise.rules, &results.outcomes, credit);
        let count = |outcome| {
            results
                .outcomes
                .iter()
                .filter(|&&own| own == outcome)
                .count()
        };
        let earned: f64 = rules.iter().map(|rule| rule.earned).sum();
        (earned, count(Outcome::Passed), count(Outcome::Wording))
    }

    /// One case is enough to spare an endless program a second round of limits. Its contents choose it.
    fn smallest_timed_out(&self, results: &Results) -> Option<&Case> {
        let cases = self.exercise.cases().zip(&results.outcomes);
        let timed_out = cases.filter(|&(_, &outcome)| outcome == Outcome::TimeLimit);
        let cases = timed_out.map(|(case, _)| case);
        cases.min_by_key(|case| (case.input.stdin.len(), &case.input))
    }

    /// The name of a case that reached the limit of computing, if more time gives its right result.
    pub(super) fn case_that_is_only_slow(
        &self,
        attempt: &Attempt,
        findings: &[Finding],
        launcher: &Launcher,
    ) -> Result<Option<String>> {
        let is_unexplained = |finding: &&Finding| match &finding.example {
            Example::Own {
                evidence, screen, ..
            } => {
                matches!(evidence.fault, Fault::Ended(End::CpuLimit))
                    && !screen
                        .iter()
                        .flatten()
                        .any(|stroke| *stroke == Stroke::EndOfInput)
            }
            _ => false,
        };
        let failure = |finding: &Finding| {
            let (place, _) = attempt.results.failures.get(&finding.rule)?;
            Some(&self.exercise.rules[finding.rule].cases[*place])
        };
        let cases = findings.iter().filter(is_unexplained).filter_map(failure);
        let Some(case) = cases.min_by_key(|case| (case.input.stdin.len(), &case.input.stdin))
        else {
            return Ok(None);
        };
        let program = attempt.faster.as_ref().unwrap_or(&attempt.program);
        let is_slow = until_deadline(self.is_right_within(PATIENCE, program, case, launcher))?;
        Ok((is_slow == Some(true)).then(|| case.name.clone()))
    }

    /// Whether `program` gives the right result of `case` in so many `times` its limits.
    fn is_right_within(
        &self,
        times: u32,
        program: &Program,
        case: &Case,
        launcher: &Launcher,
    ) -> Result<bool> {
        let mut limits = self.exercise.settings.limits.for_case(case);
        (limits.cpu, limits.wall) = (limits.cpu * times, limits.wall * times);
        let mut runner = Runner::new(launcher, program)?;
        let trial = self.judge.try_case(&mut runner, case, limits)?;
        Ok(matches!(trial.outcome, Outcome::Passed | Outcome::Wording))
    }
}
