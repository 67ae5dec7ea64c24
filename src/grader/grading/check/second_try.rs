//! The one list of other ways to build or start a program, and the loop that tries them.
//!
//! The first way is the one that a student's own machine would use. Another takes its place only as a whole: never for
//! some cases and not for others.

use crate::grader::exercise::InputIs;
use crate::grader::grading::memory;
use crate::grader::grading::rebuilder::Built;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::language::{Misuse, Variant, pseint};
use crate::grader::model::{CheckerKind, End, Outcome, Result, Stopped, until_deadline};
use crate::grader::runner::Executor;
use crate::grader::sandbox::{Program, is_typeable};
use crate::grader::submission::{Choice, FOLDER_WARNING, resolve_command, with_folders};
use crate::grader::text::Locale;
use crate::pseint::Base;

/// On how many passing cases a program is tried with text in its unset variables.
const PAINTED_CASES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum SecondTry {
    /// A bare word of a typed command, such as `build`, is taken for the folder of that name.
    FolderNames,
    /// A PSeInt program counts positions from 0.
    BaseZero,
    /// A program that was too slow is built with `-O2`.
    Optimised,
    /// A source in an old encoding becomes UTF-8, so that what it prints does too.
    Recoded,
    /// Unset variables hold text, which is a very high number. The usual build's pattern is a very low one, which
    /// exposes `int menor;` and suits `int mayor;`. This is the one try that counts if it does worse.
    Painted,
    /// Under `input = "either"`, scripts are typed on a terminal. It comes last, since no other try keeps that.
    Typed,
}

impl SecondTry {
    /// In the order in which they are tried. Each starts from the best attempt before it.
    pub const ALL: &[Self] = &[
        Self::FolderNames,
        Self::BaseZero,
        Self::Optimised,
        Self::Recoded,
        Self::Painted,
        Self::Typed,
    ];
    /// Those that can only help a program, and still pipe its scripts.
    pub const FORGIVING: &[Self] = Self::ALL.split_at(Self::ALL.len() - 2).0;
}

/// Grades the subject again in each of the `ways` that its results give a reason to try, and returns the attempt that counts.
pub fn settle(subject: &Subject, mut attempt: Attempt, ways: &[SecondTry]) -> Result<Attempt> {
    for &way in ways {
        if attempt.results.ran_out_of_time || attempt.is_unsettled {
            break;
        }
        let rival = until_deadline(way.prepare(subject, &attempt))?;
        // Only an optimised build that has passed a case on which the first was too slow gets this far.
        let is_promising = way == SecondTry::Optimised && rival.is_some();
        match rival {
            Some(None) => continue,
            Some(Some(mut rival)) => {
                rival.results = subject.try_all(&rival.program)?;
                if !rival.results.ran_out_of_time {
                    if way.prefers(subject, &rival.results, &attempt.results) {
                        attempt = rival;
                    }
                    continue;
                }
            }
            None => {}
        }
        // The deadline has come. A program that keeps hitting its limits must get its grade, however short the time.
        let is_optional = matches!(way, SecondTry::Painted | SecondTry::FolderNames);
        if !is_optional && (is_promising || !attempt.results.has_reached_a_limit()) {
            return Err(Stopped::Deadline.into());
        }
        attempt.is_unsettled = true;
    }
    Ok(attempt)
}

impl SecondTry {
    /// Makes the program of this try, with no results yet. Returns `None` if `attempt` gives no reason to.
    fn prepare(self, subject: &Subject, attempt: &Attempt) -> Result<Option<Attempt>> {
        let (results, recodes) = (&attempt.results, attempt.treatment.recodes);
        let mut rival = Attempt {
            treatment: attempt.treatment,
            remark: attempt.remark,
            ..Attempt::default()
        };
        let program = match (self, &subject.source) {
            (Self::FolderNames, None) if results.has_fault() => with_folders(subject.command)
                .map(|words| resolve_command(&words))
                .transpose()?,
            (Self::BaseZero, Some(source))
                if may_count_from_zero(subject, source.choice, results) =>
            {
                rival.remark = Some(Locale::base_zero);
                let mut program = attempt.program.clone();
                program.variables.push(pseint::base_variable(Base::Zero));
                Some(program)
            }
            (Self::Optimised, Some(_)) => {
                // One case is enough to spare an endless program a second round of limits.
                let timed_out = results
                    .cases(subject.rules)
                    .filter(|&(_, outcome)| outcome == Outcome::TimeLimit);
                let Some((case, _)) = timed_out.min_by_key(|&(case, _)| case.input.by_size())
                else {
                    return Ok(None);
                };
                let Some((program, tuning)) = optimised(subject)? else {
                    return Ok(None);
                };
                rival.treatment.tuning = Some(tuning);
                rival.remark = Some(Locale::optimised);
                let was_slow = subject
                    .try_one(&results.judge, &program, case, 1)?
                    .outcome
                    .is_right()
                    && !has_stray_access(subject, attempt)?;
                was_slow.then_some(program)
            }
            (Self::Recoded, Some(source))
                if has_wrong_text(results) && source.choice.keeps_old_encoding() =>
            {
                rival.treatment.recodes = true;
                source.builder.try_build(source.choice, rival.treatment)?
            }
            (Self::Painted, Some(source)) => {
                let mut passed = memory::tried(subject, attempt);
                passed.retain(|(_, outcome)| outcome.is_right());
                let is_usual = source.builder.own_build(source.choice).is_none()
                    && attempt.treatment.tuning.is_none();
                if !is_usual || passed.is_empty() || !source.may_read_unset() {
                    return Ok(None);
                }
                let Some((mut program, _)) = source.variant(Variant::Painted, recodes)? else {
                    return Ok(None);
                };
                // To fill the heap too would make a right program use all the memory that it only reserves.
                program.environment = &[];
                let cases = passed.into_iter().map(|(case, _)| case).take(PAINTED_CASES);
                let runner = &mut subject.runner(&program)?;
                let failing = results
                    .judge
                    .first_failure(runner, cases, None, |outcome| !outcome.is_right())?;
                failing.map(|_| program)
            }
            (Self::Typed, _) if differs_when_typed(subject, attempt)? => {
                rival.remark = Some(Locale::typed);
                Some(Program {
                    is_typed_at: true,
                    ..attempt.program.clone()
                })
            }
            _ => None,
        };
        Ok(program.map(|program| Attempt { program, ..rival }))
    }

    /// Whether the results of this try take the place of the `earlier` ones.
    fn prefers(self, subject: &Subject, own: &Results, earlier: &Results) -> bool {
        let (merit, earlier_merit) = (subject.merit(own), subject.merit(earlier));
        match self {
            Self::Painted => merit < earlier_merit,
            // A program that is just as wrong under both bases is shown the mistake that is its own.
            Self::BaseZero if merit == earlier_merit => {
                fails_on_an_index(earlier) && !fails_on_an_index(own)
            }
            Self::FolderNames if merit > earlier_merit => {
                subject.launcher.host.warnings.add(FOLDER_WARNING);
                true
            }
            _ => merit > earlier_merit,
        }
    }
}

/// The subject at `-O2`. There is none if the exercise has its own `build`, whose options its limits were set for.
pub fn optimised(subject: &Subject) -> Result<Option<Built>> {
    match &subject.source {
        Some(source) if source.builder.own_build(source.choice).is_none() => {
            source.variant(Variant::Optimised, false)
        }
        _ => Ok(None),
    }
}

/// Whether a failing case goes otherwise on a terminal. The longest is tried, as the likeliest to lose piped lines.
fn differs_when_typed(subject: &Subject, attempt: &Attempt) -> Result<bool> {
    if subject.exercise.settings.input != InputIs::Either {
        return Ok(false);
    }
    let failing = attempt
        .results
        .cases(subject.rules)
        .filter(|(case, outcome)| {
            outcome.is_fault()
                && !case.input.is_call
                && is_typeable(&case.input.stdin)
                && case.checker_with(CheckerKind::Interactor).is_none()
        });
    let Some((case, outcome)) = failing.max_by_key(|&(case, _)| case.input.by_size()) else {
        return Ok(false);
    };
    let mut runner = subject.runner(&attempt.program)?;
    let typed = runner.run_typed(case, case.limits())?;
    let Some(typed) = typed.filter(|run| matches!(run.end, End::Exited(_))) else {
        return Ok(false);
    };
    if outcome.is_limit() {
        return Ok(true);
    }
    let piped = runner.run(case, case.limits())?.run;
    Ok((piped.end, piped.stdout) != (typed.end, typed.stdout))
}

fn has_wrong_text(results: &Results) -> bool {
    results
        .outcomes
        .iter()
        .any(|outcome| matches!(outcome, Outcome::Wording | Outcome::WrongAnswer))
}

fn fails_on_an_index(results: &Results) -> bool {
    let failures = results
        .failures
        .values()
        .chain(results.hidden_failures.values());
    let mut faults = failures.flat_map(|failure| &failure.trial.fault);
    faults.any(|evidence| pseint::blames_an_index(&evidence.stderr.text))
}

/// Whether a PSeInt program may have failed only because it counts positions from 0.
fn may_count_from_zero(subject: &Subject, choice: &Choice, results: &Results) -> bool {
    let depends_on_base = || match (choice.main.language(), choice.main.read_text()) {
        (Some(language), Ok(source)) => (language.depends_on_base)(&source),
        _ => false,
    };
    subject.exercise.settings.pseint_base.is_none()
        && (fails_on_an_index(results) || (results.has_fault() && depends_on_base()))
}

/// Whether the program touches memory that it should not. It then hangs by one build's luck, and is not slow.
fn has_stray_access(subject: &Subject, attempt: &Attempt) -> Result<bool> {
    let found = memory::find_a_hint(subject, attempt)?;
    let mut faults = found.iter().flat_map(|found| &found.faults);
    Ok(faults.any(|fault| {
        matches!(
            fault.misuse,
            Misuse::OutOfBounds | Misuse::UsedAfterFree | Misuse::Unset
        )
    }))
}
