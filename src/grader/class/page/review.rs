//! One student's work: for each exercise, the feedback and beside it the code.
//!
//! The style shows only the one that the address points at.

use maud::{Markup, html};

use super::{Page, feedback, shade};
use crate::grader::class::code::ShownFile;
use crate::grader::class::student_result::Grade;

impl Page<'_> {
    pub(super) fn review(&self, student: usize) -> Markup {
        let (book, words) = (self.book, self.words);
        let (total, count) = (&book.totals[student], book.totals.len());
        let step = |by: usize| format!("#s{}", (student + by) % count);
        html! {
            article id=(self.anchor(student, None)) tabindex="-1" {
                header {
                    h2 { (total.name()) (self.lateness(total)) }
                    @if let Some(score) = total.score() { b class=(shade(score)) { (score) } }
                    nav {
                        a rel="prev" href=(step(count - 1)) aria-label=(words.previous) { "←" }
                        a rel="next" href=(step(1)) aria-label=(words.next) { "→" }
                        a .close href="#-" { (words.close) }
                    }
                    @if book.only().is_none() {
                        div .tabs { @for exercise in 0..book.columns.len() { (self.score(student, exercise, true)) } }
                    }
                }
                @for (exercise, column) in book.columns.iter().enumerate() {
                    section id=[book.only().is_none().then(|| self.anchor(student, Some(exercise)))] {
                        @match column.standings[student].grade() {
                            Some(grade) => (self.work(&column.name, grade)),
                            None => div { h3 .name { (column.name) ": " (words.no_grade) } p { (words.no_grade_help) } },
                        }
                    }
                }
            }
        }
    }

    fn work(&self, exercise: &str, grade: &Grade) -> Markup {
        // The heading stands for the feedback's first line.
        let (_, said) = grade.feedback.split_once('\n').unwrap_or_default();
        html! {
            div {
                h3 .name { (exercise) ": " (grade.verdict(self.lang)) " " b class=(shade(grade.score)) { (grade.score) } }
                @if let Some(doubt) = grade.doubt.as_ref().and_then(|doubt| self.doubt(doubt)) {
                    p .doubt { (doubt) }
                }
                (feedback::render(said))
            }
            div .code { @for source in &grade.code { (self.source(source)) } }
        }
    }

    /// The style numbers the lines, so that the numbers are not copied with them.
    fn source(&self, source: &ShownFile) -> Markup {
        html! {
            figure {
                figcaption { (source.name) }
                pre {
                    @for (line, number) in source.lines.iter().zip(1..) {
                        @if source.blamed.contains(&number) { mark { (line) "\n" } } @else { i { (line) "\n" } }
                    }
                }
                @if source.is_cut { p { (self.words.cut) } }
            }
        }
    }
}
