//! Lays out the example of a broken rule: what the program was given, what it did, and where that is wrong.

use super::{Writer, block, screen};
use crate::grader::compare::{Cause, Difference, Spot};
use crate::grader::grading::Failure;
use crate::grader::grading::evidence::{Evidence, Fault, Replayed, Stream};
use crate::grader::language::{self, reports_uncaught_error};
use crate::grader::model::{Case, CheckerKind, End};
use crate::grader::runner::{Screen, Stroke};
use crate::grader::text::{draw, plain};

impl Writer<'_> {
    pub fn example(&self, failure: &Failure, replay: Option<&Replayed>) -> Option<String> {
        let (case, evidence) = (&failure.case, failure.trial.fault.as_ref()?);
        let Replayed {
            screen,
            expected_screen,
            variation,
        } = match replay {
            Some(replay) => replay,
            None => &Replayed::default(),
        };
        // A replay that went another way would not show the fault.
        let screen = screen.as_ref().filter(|_| variation.is_none());
        let mut parts = self.own_example(case, evidence, screen, expected_screen.as_ref());
        parts.extend(variation.map(|remark| remark(self.lang).into()));
        let redaction = self.redaction.for_example(case, &evidence.stdout.text);
        Some(redaction.apply(&self.steady(&parts.join("\n"))))
    }

    fn own_example(
        &self,
        case: &Case,
        evidence: &Evidence,
        screen: Option<&Screen>,
        expected_screen: Option<&Screen>,
    ) -> Vec<String> {
        let lang = self.lang;
        let mut parts = lang.given(case);
        if let (Fault::Call(trouble), Some(call)) = (&evidence.fault, case.input.call()) {
            parts.push(lang.call_trouble(&call, trouble));
            parts.extend(self.call_details(trouble, evidence));
            return parts;
        }
        match self.conversation(evidence) {
            Some(conversation) => parts.extend(conversation),
            None => {
                parts.extend(lang.script(case));
                parts.extend(self.run(evidence, screen));
            }
        }
        if case.checker_with(CheckerKind::Output).is_some() && !evidence.expected.text.is_empty() {
            parts.push(lang.quote(lang.one_right_answer(), draw::excerpt(&evidence.expected)));
        } else if case.checker.is_none()
            && !matches!(evidence.fault, Fault::AsksNothing)
            && !case.is_a_silent_call()
        {
            let has_answers = screen.is_some_and(|screen| {
                screen
                    .iter()
                    .any(|stroke| matches!(stroke, Stroke::Typed(_)))
            });
            let title = match has_answers && evidence.expects_all_text {
                _ if evidence.is_outline => lang.expected_outline(),
                _ if case.reads_results() && !case.comparison.matcher.reads_all_text() => {
                    if has_answers && expected_screen.is_none() {
                        lang.expected_in_your_words_without_answers()
                    } else {
                        lang.expected_in_your_words()
                    }
                }
                _ if case.has_free_questions() => lang.expected_but_for_questions(),
                true => lang.expected_without_answers(),
                false => lang.expected(),
            };
            let rows = expected_screen.map(|screen| screen::rows(screen, lang.end_of_input()));
            parts.push(lang.quote(
                title,
                rows.unwrap_or_else(|| draw::excerpt(&evidence.expected)),
            ));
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
            Fault::Call(_) => String::new(),
            Fault::Ended(end @ End::Exited(_))
                if case.status.accepts(*end)
                    || evidence.crash.is_some()
                    || reports_uncaught_error(&evidence.stderr.text) =>
            {
                self.crash(evidence.crash.as_ref())
            }
            Fault::Ended(end) => lang.ending(*end, case.status, &case.limits()),
        });
        parts.extend(self.diagnosis(evidence, screen));
        parts
    }

    /// The run on a terminal, and whatever of the graded one that does not show.
    fn run(&self, evidence: &Evidence, screen: Option<&Screen>) -> Vec<String> {
        let (lang, errors) = (self.lang, evidence.stderr.text.trim_ascii());
        let quote_errors = |title| lang.quote(title, draw::excerpt(&evidence.stderr));
        let Some(screen) = screen else {
            let printed = lang.quote(lang.printed(), draw::excerpt(&evidence.stdout));
            let errors = (!errors.is_empty()).then(|| quote_errors(lang.printed_on_stderr()));
            return [printed].into_iter().chain(errors).collect();
        };
        let is_crash = |stroke: &Stroke| matches!(stroke, Stroke::Printed(text) if reports_uncaught_error(text));
        let has_crashed = evidence.crash.is_some() || reports_uncaught_error(errors);
        let fails_only_on_a_pipe = has_crashed && !screen.iter().any(is_crash);
        let view = lang.quote(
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

    pub(super) fn difference(&self, place: String, difference: &Difference) -> String {
        let (lang, spot) = (self.lang, &difference.actual);
        if let Some(told) = &difference.told {
            return lang.result(difference.cause, told);
        }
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
}
