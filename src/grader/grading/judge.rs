//! The outcome of one run of one case, with just enough of the run to explain it. It runs nothing.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use super::ending::{bad_end, has_given_up, stderr_before_a_last_read};
use super::evidence::{Evidence, Fault, Stream};
use super::faults;
use crate::grader::compare::{
    Cause, Difference, ExitCodeIs, Expectation, Matcher, Mismatch, Phrases, Readings,
    outline_of_expression,
};
use crate::grader::exercise::Settings;
use crate::grader::language::uncaught::Crash;
use crate::grader::model::{Case, Context, End, Limits, Outcome, Result, Time};
use crate::grader::runner::{Executor, Observed};
use crate::grader::text::Excerpt;

#[derive(Clone, Default)]
pub struct Judge {
    /// How to read the program that it judges. Until that is learned, the program is taken for a version of the reference.
    readings: Arc<Readings>,
    /// The prompts that the assignment dictates, which a comparison of phrases would overlook.
    questions: Option<Arc<Phrases>>,
    strict: bool,
    /// The percentage that a rule earns when its only faults are of wording.
    pub wording_credit: f64,
}

#[derive(Clone)]
pub struct Trial {
    pub outcome: Outcome,
    pub time: Time,
    pub fault: Option<Box<Evidence>>,
    /// How the questions were reworded, where that costs nothing.
    pub rewording: Option<Box<Difference>>,
    /// The program died of one more read after its whole output, which costs nothing.
    pub reads_after_finishing: bool,
    /// The program crashed, though the outcome may be that of a wrong line that it had printed before.
    pub has_crashed: bool,
}

/// A case that a program failed, and how.
#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub trial: Trial,
}

impl Judge {
    /// The judge of an exercise. If `strict`, a reworded question is a fault.
    pub fn new(settings: &Settings, strict: bool) -> Result<Self> {
        let dictated = &settings.dictated_questions;
        let questions = (!dictated.is_empty()).then(|| Phrases::new(dictated));
        let questions = questions
            .transpose()
            .context("exercise.toml: dictated_questions")?;
        Ok(Self {
            readings: Arc::default(),
            questions: questions.map(Arc::new),
            strict,
            wording_credit: settings.wording_credit,
        })
    }

    /// The judge of the program that made these `runs`.
    pub fn having_read<'a>(&self, runs: impl Iterator<Item = (&'a Case, &'a Observed)>) -> Self {
        let finished = runs.filter(|(case, observed)| {
            case.reads_results()
                && (bad_end(case, &observed.run).is_none()
                    || case.comparison.exit_code != ExitCodeIs::Required
                    || stderr_before_a_last_read(case, &observed.run).is_some())
        });
        let outputs = finished.filter_map(|(case, observed)| {
            let own = case
                .expected
                .iter()
                .find(|expected| expected.is_exactly(&observed.run.stdout));
            Some((own.or(case.expected.first())?, &observed.run.stdout[..]))
        });
        Self {
            readings: Readings::learn(outputs).into(),
            ..self.clone()
        }
    }

    /// Runs `case` and judges it.
    pub fn try_case(
        &self,
        program: &mut impl Executor,
        case: &Case,
        limits: Limits,
    ) -> Result<Trial> {
        Ok(self.observe(program, case, limits)?.0)
    }

    /// Runs `case`, and returns the judgement with the run that it is of.
    pub fn observe(
        &self,
        program: &mut impl Executor,
        case: &Case,
        limits: Limits,
    ) -> Result<(Trial, Observed)> {
        let try_with = |script: &Case| {
            let mut observed = program.run_soonest(script, limits)?;
            // A warm run is checked by repeating `case` cold. One of the saved script would differ, so it counts as cold.
            observed.is_warm &= script.input.stdin == case.input.stdin;
            Ok((self.judge(case, &observed), observed))
        };
        case.try_either_script(try_with, |(trial, _)| match trial.outcome {
            Outcome::Passed => 0,
            Outcome::Wording => 1,
            _ => 2,
        })
    }

    /// Tries `cases` one by one, and returns the index of the first whose outcome `is_failure`. Given the time of the
    /// `slowest` good run, a hang is not waited for in full.
    pub fn first_failure<'c>(
        &self,
        program: &mut impl Executor,
        cases: impl IntoIterator<Item = &'c Case>,
        slowest: Option<Time>,
        is_failure: fn(Outcome) -> bool,
    ) -> Result<Option<usize>> {
        for (index, case) in cases.into_iter().enumerate() {
            let limits = case.limits();
            let limits = slowest.map_or(limits, |slowest| limits.with_short_timeout(slowest));
            if is_failure(self.try_case(program, case, limits)?.outcome) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether `stdout` would be right for `case`, as this program is read.
    pub fn accepts(&self, case: &Case, stdout: &[u8]) -> bool {
        case.expected.iter().any(|one| match self.readings.of(one) {
            None => one.accepts(stdout),
            reading => one.mismatch_under(reading, stdout).is_none(),
        })
    }

    /// The streams and files of a run that do not pass their goldens. [`Self::judge`] also works out how they differ,
    /// which takes far longer on a large output.
    pub fn wrong_streams(&self, case: &Case, observed: &Observed) -> HashSet<Stream> {
        let mut wrong = HashSet::new();
        if !self.accepts(case, &observed.run.stdout) {
            wrong.insert(Stream::Stdout);
        }
        for (stream, golden, found) in faults::beside_stdout(case, observed, &observed.run.stderr) {
            if !found.is_some_and(|text| golden.accepts(text)) {
                wrong.insert(stream);
            }
        }
        wrong
    }

    /// Judges a run. A case that expects nothing passes any output.
    pub fn judge(&self, case: &Case, observed: &Observed) -> Trial {
        let (run, nothing) = (&observed.run, Matcher::Exact.expect(Vec::new()));
        let exit_code = case.comparison.exit_code;
        if exit_code == ExitCodeIs::Enough && case.status.accepts(run.end) {
            return Trial::passed(run.time);
        }
        let Some(fault) = bad_end(case, run) else {
            return self.judge_output(case, observed, &run.stderr);
        };
        if exit_code != ExitCodeIs::Required && matches!(run.end, End::Exited(_)) {
            let trial = self.judge_output(case, observed, &run.stderr);
            // A program that died is best told that, if its output is wrong.
            if trial.outcome.is_right() || run.end == End::Exited(0) {
                return trial;
            }
        }
        let finished = stderr_before_a_last_read(case, run)
            .filter(|_| !(case.reads_results() && asks_again(case, &run.stdout)))
            .map(|stderr| self.judge_output(case, observed, stderr));
        if let Some(trial) = finished.filter(|trial| trial.outcome.is_right()) {
            return Trial {
                reads_after_finishing: true,
                ..trial
            };
        }
        if fault.0 == Outcome::Crashed && has_given_up(run) && case.checker.is_none() {
            let trial = self.judge_output(case, observed, &run.stderr);
            if has_a_wrong_line(&trial, &run.stdout) {
                return Trial {
                    has_crashed: true,
                    ..trial
                };
            }
        }
        // Any other program that did not end well is told so, whatever it had printed.
        let expected = case.expected.first().unwrap_or(&nothing);
        let pairs = expected.golden.iter().zip(&run.stdout);
        let same = pairs.take_while(|(a, b)| a == b).count();
        Trial::passed(run.time).failed(fault, expected, observed, (same, same))
    }

    /// Judges what a run printed and left, whatever its end. `stderr` is the part of it that the program wrote itself.
    fn judge_output(&self, case: &Case, observed: &Observed, stderr: &[u8]) -> Trial {
        let (stdout, nothing) = (&observed.run.stdout, Matcher::Exact.expect(Vec::new()));
        let mut trial = Trial::passed(observed.run.time);
        let (expected, mismatch) = match case.checker {
            Some(_) => (case.expected.first().unwrap_or(&nothing), None),
            None => closest(&case.expected, &self.readings, stdout).unwrap_or((&nothing, None)),
        };
        let focus = match &mismatch {
            Some(Mismatch { difference, .. }) => {
                (difference.expected.offset, difference.actual.offset)
            }
            None if case.checker.is_some() => (0, 0),
            None => (expected.golden.len(), stdout.len()),
        };
        let faults = faults::of(case, observed, mismatch, stderr);
        // A doubt counts last, since settling it must leave no other fault behind.
        let is_a_doubt = |fault: &Fault| matches!(fault, Fault::Differs(_, difference) if difference.cause == Cause::Doubt);
        if let Some(worst) = faults
            .into_iter()
            .min_by_key(|(outcome, fault)| (*outcome, is_a_doubt(fault)))
        {
            return trial.failed(worst, expected, observed, focus);
        }
        match self
            .check_questions(expected, stdout, stderr)
            .filter(|_| case.checker.is_none())
        {
            Some(Fault::Differs(_, difference)) if !self.strict => {
                trial.rewording = Some(difference.into())
            }
            Some(fault) => {
                return trial.failed((Outcome::Wording, fault), expected, observed, focus);
            }
            None => {}
        }
        trial
    }

    fn check_questions(
        &self,
        expected: &Expectation,
        stdout: &[u8],
        stderr: &[u8],
    ) -> Option<Fault> {
        let required = expected.phrases()?;
        let reworded = self
            .questions
            .as_ref()?
            .rewording(&expected.golden, stdout)?;
        let letters = |text: &[u8]| {
            text.iter()
                .filter(|byte| byte.is_ascii_alphabetic())
                .count()
        };
        let in_phrases: usize = required.find(stdout).map(|at| letters(&stdout[at])).sum();
        Some(match letters(stdout) + letters(stderr) == in_phrases {
            true => Fault::AsksNothing,
            false => Fault::Differs(Stream::Stdout, reworded),
        })
    }
}

impl Trial {
    pub fn passed(time: Time) -> Self {
        Self {
            outcome: Outcome::Passed,
            time,
            fault: None,
            rewording: None,
            reads_after_finishing: false,
            has_crashed: false,
        }
    }

    /// Where the run first differs from its golden, if that is why it failed.
    pub fn difference(&self) -> Option<(&Stream, &Difference)> {
        match &self.fault.as_ref()?.fault {
            Fault::Differs(stream, difference) => Some((stream, difference)),
            _ => None,
        }
    }

    /// Adds a fault, with the evidence to show. `focus` is the place worth showing in the golden, and in the output.
    fn failed(
        self,
        (outcome, fault): (Outcome, Fault),
        expected: &Expectation,
        Observed { run, ruling, .. }: &Observed,
        focus: (usize, usize),
    ) -> Self {
        let evidence = Evidence {
            fault,
            expected: required_part(expected, focus.0),
            expects_all_text: expected.phrases().is_none(),
            is_outline: expected.comparison.matcher.takes_an_expression(),
            stdout: Excerpt::around(&run.stdout, focus.1),
            stderr: Excerpt::around(&run.stderr, run.stderr.len()),
            crash: Crash::of(&run.stderr),
            ruling: ruling.clone(),
        };
        Self {
            outcome,
            has_crashed: outcome == Outcome::Crashed,
            fault: Some(evidence.into()),
            ..self
        }
    }
}

/// Whether the output ends with a line that was printed before. Such a program has not stopped, where prompts are free.
/// If only its prompts can show that it has, they may also stand on one line.
fn asks_again(case: &Case, stdout: &[u8]) -> bool {
    let has_words = |text: &[u8]| text.iter().any(u8::is_ascii_alphabetic);
    let text = stdout.trim_ascii_end();
    let (before, last) = text.split_at(memchr::memrchr(b'\n', text).map_or(0, |at| at + 1));
    let ends_twice = |length: usize| {
        let (before, end) = stdout.split_at(stdout.len() - length);
        has_words(end) && before.ends_with(end)
    };
    (has_words(last) && memchr::memmem::find(before, last).is_some())
        || (case.comparison.key.counts_turns() && (3..stdout.len().min(256)).any(ends_twice))
}

/// Whether something that the program printed is wrong, and its output is not merely unfinished.
fn has_a_wrong_line(trial: &Trial, stdout: &[u8]) -> bool {
    let Some((Stream::Stdout, difference)) = trial.difference() else {
        return false;
    };
    trial.outcome == Outcome::WrongAnswer
        && !difference.cause.is_a_lack()
        && difference.actual.offset < stdout.trim_ascii_end().len()
}

/// The alternative that passes, or else the one that the output comes nearest to.
fn closest<'a>(
    alternatives: &'a [Expectation],
    readings: &Readings,
    stdout: &[u8],
) -> Option<(&'a Expectation, Option<Mismatch>)> {
    if let Some(expected) = alternatives.iter().find(|one| one.is_exactly(stdout)) {
        return Some((expected, None));
    }
    let distance = |mismatch: &Mismatch| {
        (
            !mismatch.is_wording,
            Reverse(mismatch.difference.expected.offset),
        )
    };
    let compared = alternatives
        .iter()
        .map(|one| (one, one.mismatch_under(readings.of(one), stdout)));
    compared.min_by_key(|(_, mismatch)| mismatch.as_ref().map(distance))
}

/// The part of the golden that the student is held to.
fn required_part(expected: &Expectation, focus: usize) -> Excerpt {
    let golden = &expected.golden;
    if expected.comparison.matcher.takes_an_expression() {
        return Excerpt::around(&outline_of_expression(golden), 0);
    }
    let Some(required) = expected.phrases() else {
        return Excerpt::around(golden, focus);
    };
    let (mut lines, mut lines_focus) = (Vec::new(), 0);
    for phrase in required.find(golden) {
        if phrase.start <= focus {
            lines_focus = lines.len();
        }
        lines.extend(golden[phrase].iter().chain(b"\n"));
    }
    Excerpt::around(&lines, lines_focus)
}
