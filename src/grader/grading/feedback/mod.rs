//! Feedback for a first-year student.
//!
//! This file lays it out; [`words`] and [`remarks`] have the sentences, in both languages; [`draw`] and [`screen`] show a
//! student's bytes. Those only ever appear drawn, and never at the start of a line.

mod checker;
mod crash;
mod given;
mod memory;
mod redaction;
mod remarks;
pub mod screen;
mod submission;
mod words;

use std::sync::LazyLock;

use regex::Regex;

use crate::grader::compare::{Cause, Difference, Spot};
use crate::grader::exercise::{Case, CheckerKind, Exercise, Rule};
use crate::grader::grading::evidence::{Advice, Evidence, Example, Fault, Obstacle, Stream};
use crate::grader::language::{self, reports_uncaught_error};
use crate::grader::sandbox::{End, Run, Scratch, Screen, Stroke};
use crate::grader::text::Excerpt;
use crate::grader::text::{Locale, draw, plain};
pub use redaction::Redaction;

const BUILD_LOG_LINES: usize = 30;
/// A probe's script is shown if a student would type it.
const SHORT_SCRIPT: usize = 200;

/// Writes the feedback for one submission. Each text is whole lines, without a final newline.
pub struct Writer<'a> {
    lang: Locale,
    exercise: &'a Exercise,
    scratch: &'a Scratch,
    redaction: Redaction,
    /// A case that the program passes with more time, so that it is not told of an endless loop.
    pub slow_case: Option<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(lang: Locale, exercise: &'a Exercise, scratch: &'a Scratch) -> Self {
        Self {
            lang,
            exercise,
            scratch,
            redaction: Redaction::of(exercise),
            slow_case: None,
        }
    }

    /// The rule in a sentence, or its name if the exercise gives none.
    pub fn sentence(&self, rule: &Rule) -> String {
        let (wanted, other) = self.lang.pick(
            (&rule.sentence, &rule.sentence_en),
            (&rule.sentence_en, &rule.sentence),
        );
        plain::text(wanted.as_ref().or(other.as_ref()).unwrap_or(&rule.name))
    }

    pub fn example(&self, example: &Example) -> String {
        match example {
            Example::SameAs(rule) => self
                .lang
                .same_fault(&plain::text(&self.exercise.rules[*rule].name)),
            Example::Own {
                case,
                evidence,
                screen,
                variation,
            } => {
                // A replay that went another way would not show the fault.
                let screen = screen.as_ref().filter(|_| variation.is_none());
                let mut parts = self.own_example(case, evidence, screen);
                parts.extend(variation.map(|variation| self.lang.varies(variation).into()));
                let redaction = self.redaction.for_example(case, &evidence.stdout.text);
                redaction.apply(&self.steady(&parts.join("\n")))
            }
        }
    }

    fn own_example(
        &self,
        case: &Case,
        evidence: &Evidence,
        screen: Option<&Screen>,
    ) -> Vec<String> {
        let lang = self.lang;
        let mut parts = self.given(case);
        match self.conversation(evidence) {
            Some(conversation) => parts.extend(conversation),
            None => parts.extend(
                self.script(case)
                    .into_iter()
                    .chain(self.run(evidence, screen)),
            ),
        }
        if case.checker_with(CheckerKind::Output).is_some() && !evidence.expected.text.is_empty() {
            parts.push(self.quote(lang.one_right_answer(), draw::excerpt(&evidence.expected)));
        } else if case.checker.is_none() && !matches!(evidence.fault, Fault::AsksNothing) {
            let has_answers = screen.is_some_and(|screen| {
                screen
                    .iter()
                    .any(|stroke| matches!(stroke, Stroke::Typed(_)))
            });
            let title = match has_answers && evidence.expects_all_text {
                _ if evidence.is_outline => lang.expected_outline(),
                _ if case.has_free_questions() => lang.expected_but_for_questions(),
                true => lang.expected_without_answers(),
                false => lang.expected(),
            };
            parts.push(self.quote(title, draw::excerpt(&evidence.expected)));
        }
        parts.push(match &evidence.fault {
            Fault::Differs(stream, difference) if difference.cause == Cause::Bytes => {
                self.byte_difference(stream, difference)
            }
            Fault::Differs(stream, difference) => {
                self.difference(self.place(stream, &difference.actual, screen), difference)
            }
            Fault::MissingFile(name) => lang.missing_file(&plain::text(name)),
            Fault::Rejected => self.rejection(evidence.ruling.as_deref()),
            Fault::Ended(_)
                if evidence
                    .ruling
                    .as_ref()
                    .is_some_and(|ruling| ruling.is_stuck) =>
            {
                lang.both_wait().into()
            }
            Fault::AsksNothing => lang.asks_nothing().into(),
            Fault::Ended(end @ End::Exited(_))
                if case.status.accepts(*end)
                    || evidence.crash.is_some()
                    || reports_uncaught_error(&evidence.stderr.text) =>
            {
                self.crash(evidence.crash.as_ref())
            }
            Fault::Ended(end) => lang.ending(
                *end,
                case.status,
                &self.exercise.settings.limits.for_case(case),
            ),
        });
        parts.extend(self.diagnosis(evidence, screen));
        parts
    }

    /// The run on a terminal, and whatever of the graded one that does not show.
    fn run(&self, evidence: &Evidence, screen: Option<&Screen>) -> Vec<String> {
        let (lang, errors) = (self.lang, evidence.stderr.text.trim_ascii());
        let quote_errors = |title| self.quote(title, draw::excerpt(&evidence.stderr));
        let Some(screen) = screen else {
            let printed = self.quote(lang.printed(), draw::excerpt(&evidence.stdout));
            let errors = (!errors.is_empty()).then(|| quote_errors(lang.printed_on_stderr()));
            return [printed].into_iter().chain(errors).collect();
        };
        let is_crash = |stroke: &Stroke| matches!(stroke, Stroke::Printed(text) if reports_uncaught_error(text));
        let has_crashed = evidence.crash.is_some() || reports_uncaught_error(errors);
        let fails_only_on_a_pipe = has_crashed && !screen.iter().any(is_crash);
        let view = self.quote(
            lang.on_a_terminal(),
            screen::rows(screen, lang.end_of_input()),
        );
        [view]
            .into_iter()
            .chain(fails_only_on_a_pipe.then(|| quote_errors(lang.only_on_a_pipe())))
            .collect()
    }

    /// What the way a run ended usually means.
    fn diagnosis(&self, evidence: &Evidence, screen: Option<&Screen>) -> Option<String> {
        let has_asked_past_the_end =
            screen.is_some_and(|screen| screen.contains(&Stroke::EndOfInput));
        let found_no_input = language::shows(&evidence.stderr.text, |signs| signs.end_of_input);
        let Fault::Ended(end) = evidence.fault else {
            return found_no_input.then(|| self.lang.then_asks_after_the_end().into());
        };
        match end {
            End::OutputLimit | End::CpuLimit | End::WallLimit if has_asked_past_the_end => {
                Some(self.lang.asks_after_the_end().into())
            }
            End::Exited(_) if (has_asked_past_the_end || screen.is_none()) && found_no_input => {
                Some(self.lang.asks_after_the_end().into())
            }
            End::CpuLimit if self.slow_case.is_some() => self
                .slow_case
                .map(|case| self.lang.slow(&plain::text(case))),
            End::OutputLimit | End::CpuLimit => Some(self.lang.endless_loop().into()),
            _ => None,
        }
    }

    /// Lines are counted in what the student is shown, where each answer ends one.
    fn place(&self, stream: &Stream, spot: &Spot, screen: Option<&Screen>) -> String {
        let Some(screen) = screen.filter(|_| *stream == Stream::Stdout) else {
            return self.lang.place(stream, spot.line, spot.column);
        };
        match screen::place_on(screen, spot) {
            Some((line, column)) => self.lang.place_on_the_terminal(line, column),
            None => self.lang.first_difference().into(),
        }
    }

    fn difference(&self, place: String, difference: &Difference) -> String {
        let (lang, spot) = (self.lang, &difference.actual);
        let [expected, actual] = lang.comparison_labels();
        let expected = screen::pointed(expected, &difference.expected);
        let actual = screen::pointed(actual, spot);
        match difference.cause {
            Cause::MissingPhrase => block(lang.cause(Cause::MissingPhrase), vec![expected.0]),
            Cause::Unmatched => lang.cause(Cause::Unmatched),
            Cause::ExtraPhrase => {
                block(place, vec![actual.0, actual.1]) + "\n" + &lang.cause(Cause::ExtraPhrase)
            }
            cause => block(place, vec![expected.0, actual.0, actual.1]) + "\n" + &lang.cause(cause),
        }
    }

    fn byte_difference(&self, stream: &Stream, difference: &Difference) -> String {
        let hex = |label: &str, spot: &Spot| {
            let bytes: Vec<String> = spot
                .after
                .iter()
                .map(|byte| format!("{byte:02X}"))
                .collect();
            if bytes.is_empty() {
                format!("{label}{}", self.lang.nothing())
            } else {
                format!("{label}{}", bytes.join(" "))
            }
        };
        let [expected, actual] = self.lang.comparison_labels();
        let lines = vec![
            hex(expected, &difference.expected),
            hex(actual, &difference.actual),
        ];
        let place = self.lang.byte_place(stream, difference.actual.offset);
        block(place, lines) + "\n" + &self.lang.cause(Cause::Bytes)
    }

    pub fn obstacle(&self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::Rejected(rejection) => plain::text(&self.lang.rejection(rejection)),
            Obstacle::BuildFailed(run, only_warnings) => {
                let mut parts = vec![self.quote(self.lang.compiler_says(), self.build_log(run))];
                if !matches!(run.end, End::Exited(_)) {
                    parts.push(self.lang.build_stopped().into());
                }
                parts.extend(only_warnings.then(|| self.lang.only_warnings().into()));
                parts.join("\n")
            }
        }
    }

    fn build_log(&self, run: &Run) -> Vec<String> {
        let log = [&run.stderr, &run.stdout]
            .map(|bytes| String::from_utf8_lossy(bytes))
            .concat();
        let log = self
            .redaction
            .apply(&self.steady(&log))
            .replace('\t', "    ");
        let end = log
            .match_indices('\n')
            .nth(BUILD_LOG_LINES - 1)
            .map_or(log.len(), |(at, _)| at + 1);
        draw::excerpt(&Excerpt {
            text: log[..end].into(),
            is_cut_before: false,
            is_cut_after: end < log.len(),
        })
    }

    pub fn gave_up(&self) -> String {
        self.lang.gave_up().into()
    }

    pub fn ran_out_of_time(&self) -> String {
        self.lang.ran_out_of_time().into()
    }

    pub fn reads_after_finishing(&self) -> String {
        self.lang.reads_after_finishing().into()
    }

    pub fn rewording(&self, difference: &Difference) -> String {
        format!(
            "{}\n{}",
            self.lang.reworded(),
            self.difference(self.lang.this_question_differs().into(), difference)
        )
    }

    pub fn advice(&self, advice: &Advice) -> String {
        match advice {
            Advice::Probe {
                number,
                script,
                outcome,
            } => {
                let probe = &self.exercise.settings.probes[*number];
                let about = self.lang.pick(
                    &probe.about,
                    probe.about_en.as_ref().unwrap_or(&probe.about),
                );
                let advice = self.lang.probe(&plain::text(about), *outcome);
                match script.len() < SHORT_SCRIPT {
                    true => advice + "\n" + &self.quote(self.lang.input(), draw::script(script)),
                    false => advice,
                }
            }
            Advice::ChangesWhenOptimised(case) => {
                self.lang.changes_when_optimised(&plain::text(case))
            }
        }
    }

    /// Takes out what differs in every run: our folders, and a language's temporary files or ids.
    fn steady(&self, text: &str) -> String {
        static VOLATILE: LazyLock<Vec<Regex>> = LazyLock::new(|| {
            let patterns = language::profiles().flat_map(|profile| profile.signs.volatile);
            let compile = |pattern: &&str| Regex::new(pattern).expect("the pattern is valid");
            patterns.map(compile).collect()
        });
        let without = |text: String, volatile: &Regex| volatile.replace_all(&text, "$1$2").into();
        VOLATILE.iter().fold(self.scratch.scrub(text), without)
    }

    fn quote(&self, title: &str, lines: Vec<String>) -> String {
        match lines.is_empty() {
            true => format!("{title} {}", self.lang.nothing()),
            false => block(title, lines),
        }
    }
}

/// A title, and under it lines behind a bar, where no platform takes them for commands.
fn block(title: impl Into<String>, lines: Vec<String>) -> String {
    lines.iter().fold(title.into(), |text, line| {
        text + "\n" + format!("  │ {line}").trim_end()
    })
}
