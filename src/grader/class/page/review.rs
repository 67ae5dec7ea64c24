//! One student's work: for each exercise, the feedback and beside it the code.
//!
//! The style shows only the one that the address points at.

use maud::{Markup, html};

use super::{Page, feedback, shade};
use crate::grader::class::adjustments::Slot;
use crate::grader::class::code::ShownFile;
use crate::grader::class::student_result::Grade;
use crate::grader::sheet::Doubt;
use crate::grader::text::plain;

impl Page<'_> {
    pub fn review(&self, student: usize) -> Markup {
        self.article(student, self.heading(student), |exercise| {
            self.work(student, exercise)
        })
    }

    /// What a page that is served has in place of [`Self::review`], until the student is opened.
    pub(super) fn empty_review(&self, student: usize) -> Markup {
        self.article(student, html! {}, |_| html! {})
    }

    fn article(&self, student: usize, heading: Markup, work: impl Fn(usize) -> Markup) -> Markup {
        html! {
            article id=(self.anchor(student, None)) tabindex="-1" {
                (heading)
                @for exercise in 0..self.book.columns.len() {
                    section id=[self.book.only().is_none().then(|| self.anchor(student, Some(exercise)))] {
                        (work(exercise))
                    }
                }
            }
        }
    }

    fn heading(&self, student: usize) -> Markup {
        let (book, lang) = (self.book, self.lang);
        let (total, count) = (&book.totals[student], book.totals.len());
        let step = |by: usize| format!("#s{}", (student + by) % count);
        let whole = Slot::own(student, None);
        html! {
            header {
                h2 { @if book.only().is_some() { (total.name()) } @else { (self.link(student, None)) } (self.lateness(total)) }
                @if let Some(score) = total.score() { b class=(shade(score)) { (score) } }
                nav {
                    a rel="prev" href=(step(count - 1)) aria-label=(lang.previous()) { "←" }
                    a rel="next" href=(step(1)) aria-label=(lang.next()) { "→" }
                    a .close href="#-" { (lang.close()) }
                }
                @if book.only().is_none() {
                    div .tabs { @for exercise in 0..book.columns.len() { (self.score(student, exercise, true)) } }
                }
            }
            @if book.only().is_none() && (self.served.is_some() || !total.marks.is_empty()) {
                aside {
                    (self.concern(whole))
                    (self.own_form(whole, lang.whole_delivery(), &[]))
                }
            }
        }
    }

    fn work(&self, student: usize, exercise: usize) -> Markup {
        let (column, lang) = (&self.book.columns[exercise], self.lang);
        let (result, own) = (
            &column.standings[student],
            Slot::own(student, Some(exercise)),
        );
        let (grade, score) = (result.grade(), result.score());
        let id = grade.and_then(|grade| grade.mistake.as_ref());
        let mistake = id.and_then(|id| self.view.mistake(exercise, id));
        html! {
            div {
                h3 .name {
                    (column.name) ": " (result.verdict(lang))
                    @if let Some(score) = score { " " b class=(shade(score)) { (score) } }
                    @if let Some(grade) = grade.filter(|grade| Some(grade.score) != score) {
                        " " small { (lang.automatic_score()) ": " (grade.score) }
                    }
                }
                div .notices {
                    @if let Some(files) = grade.and_then(files_in_doubt) { p .doubt { (lang.doubtful()) ": " (files) } }
                    (self.concern(Slot::shared(student, exercise)))
                    (self.concern(own))
                }
                @if let Some(mistake) = mistake {
                    (self.mistake_form(mistake, Some(&result.marks.of_mistake)))
                }
                (self.own_form(own, lang.only_this_student(), grade.map_or(&[], |grade| &grade.delivery.programs)))
                @if let Some(grade) = grade {
                    // The heading stands for the feedback's first line.
                    (feedback::render(grade.feedback.split_once('\n').unwrap_or_default().1))
                    @if let Some(text) = self.hidden_example(column, grade) {
                        div .secret { h4 { (lang.hidden_example()) } (feedback::render(&text)) }
                    }
                } @else {
                    p { (lang.no_grade_help()) }
                }
            }
            div .code { @for source in grade.iter().flat_map(|grade| &grade.delivery.code) { (self.source(source)) } }
        }
    }

    fn concern(&self, slot: Slot) -> Markup {
        html! {
            @if let Some(concern) = self.view.concerns.get(&slot) {
                p .doubt { (concern.words(&self.view.adjustments.of(slot), self.lang)) }
            }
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
                @if source.is_cut { p { (self.lang.file_is_cut()) } }
            }
        }
    }
}

/// The files that a student's doubt is about, where their feedback does not say it already.
fn files_in_doubt(grade: &Grade) -> Option<String> {
    match grade.delivery.doubt.as_ref()? {
        Doubt::Missing(_) | Doubt::CommentedOut(_) => None,
        Doubt::Several(files) => Some(plain::text(&files.join(", "))),
        Doubt::Shared(file) | Doubt::Guessed(file) | Doubt::Joined(file) => Some(plain::text(file)),
    }
}
