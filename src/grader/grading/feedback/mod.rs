//! Feedback for a first-year student.
//!
//! A [`Writer`] lays it out, and [`words`] has most of its sentences, in both languages. A student's own bytes
//! appear only drawn as harmless text, and never at the start of a line, where a platform may obey them.

mod call;
mod checker;
mod crash;
mod example;
mod given;
mod memory;
mod redaction;
mod results;
pub mod screen;
mod source;
mod submission;
mod words;

use std::sync::LazyLock;

pub use redaction::Redaction;
use regex::Regex;

use crate::grader::compare::Difference;
use crate::grader::exercise::Exercise;
use crate::grader::grading::evidence::Obstacle;
use crate::grader::language::{self};
use crate::grader::model::{End, Rule, Run};
use crate::grader::sandbox::Scratch;
use crate::grader::text::{Excerpt, Locale, draw, plain};

const BUILD_LOG_LINES: usize = 30;

/// Writes the feedback for one submission. Each text is whole lines, without a final newline.
pub struct Writer<'a> {
    lang: Locale,
    scratch: &'a Scratch,
    redaction: Redaction,
    /// A case that the program passes with more time, so that it is not told of an endless loop.
    pub slow_case: Option<&'a str>,
}

impl<'a> Writer<'a> {
    pub fn new(lang: Locale, exercise: &Exercise, scratch: &'a Scratch) -> Self {
        Self {
            lang,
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
        let usual = if rule.is_on_memory() {
            self.lang.memory_rule()
        } else {
            &rule.name
        };
        plain::text(wanted.as_deref().or(other.as_deref()).unwrap_or(usual))
    }

    pub fn obstacle(&self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::Rejected(rejection) => plain::text(rejection.text(self.lang)),
            Obstacle::BuildFailed(run, only_warnings) => {
                let mut parts = vec![
                    self.lang
                        .quote(self.lang.compiler_says(), self.build_log(run)),
                ];
                if !matches!(run.end, End::Exited(_)) {
                    parts.push(self.lang.build_stopped().into());
                }
                parts.extend(only_warnings.then(|| self.lang.only_warnings().into()));
                parts.join("\n")
            }
        }
    }

    fn build_log(&self, run: &Run) -> Vec<String> {
        let log = run.log();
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

    pub fn rewording(&self, difference: &Difference) -> String {
        format!(
            "{}\n{}",
            self.lang.reworded(),
            self.difference(self.lang.this_question_differs().into(), difference)
        )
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
}

impl Locale {
    /// A [`block`], or with no `lines` the title and the word for nothing.
    pub fn quote(self, title: &str, lines: Vec<String>) -> String {
        if lines.is_empty() {
            return format!("{title} {}", self.nothing());
        }
        block(title, lines)
    }

    /// Quotes the start of `text`.
    pub fn quote_start(self, title: &str, text: &[u8]) -> String {
        self.quote(title, draw::excerpt(&Excerpt::around(text, 0)))
    }
}

/// A title, and under it lines behind a bar, where no platform takes them for commands.
fn block(title: impl Into<String>, lines: Vec<String>) -> String {
    lines.iter().fold(title.into(), |text, line| {
        text + "\n" + format!("  │ {line}").trim_end()
    })
}
