//! How the class did: its figures, the spread of its grades, and the files to look into.

use maud::{Markup, html};

use super::{BANDS, Page, band, band_name, shade};
use crate::grader::class::gradebook::{self, Total};
use crate::grader::sheet::Doubt;
use crate::grader::text::plain;

impl Page<'_> {
    pub(super) fn overview(&self) -> Markup {
        let mut scores = Vec::from_iter(self.book.totals.iter().filter_map(Total::score));
        scores.sort_by(f64::total_cmp);
        html! {
            section #overview {
                h2 { (self.words.overview) }
                (self.figures(&scores))
                (self.spread(&scores))
                @if self.book.only().is_none() { (self.means()) }
            }
        }
    }

    /// Whether every exercise passed.
    pub(super) fn is_all_correct(&self, student: usize) -> bool {
        let mut standings = self.book.columns.iter().map(|own| &own.standings[student]);
        standings.all(|own| own.grade().is_some_and(|grade| !grade.outcome.is_fault()))
    }

    /// `scores` are in order.
    fn figures(&self, scores: &[f64]) -> Markup {
        let (count, all, words) = (scores.len(), self.book.totals.len(), self.words);
        let correct = (0..all).filter(|&student| self.is_all_correct(student));
        let middle = &scores[count.saturating_sub(1) / 2..count.min(count / 2 + 1)];
        let figures = [
            (words.students, Some(all as f64)),
            (words.all_correct, Some(correct.count() as f64)),
            (words.mean, gradebook::mean(scores)),
            (words.median, gradebook::mean(middle)),
            (words.no_grade, (count < all).then(|| (all - count) as f64)),
        ];
        html! {
            dl {
                @for (label, figure) in figures {
                    @if let Some(figure) = figure { div { dt { (label) } dd { (figure) } } }
                }
            }
        }
    }

    fn spread(&self, scores: &[f64]) -> Markup {
        let mut counts = [0; BANDS + 1];
        scores
            .iter()
            .for_each(|&own| counts[band(own).min(BANDS)] += 1);
        let most = counts.into_iter().fold(1, usize::max);
        html! {
            div #spread role="group" aria-label=(self.words.spread) {
                @for (band, count) in counts.into_iter().enumerate() {
                    @let least = 100 / BANDS * band;
                    @let label = format!("{} {}: {count}", self.words.score, band_name(band));
                    button data-show=[(count > 0).then(|| format!("b{band}"))] aria-label=(label) title=(label) disabled {
                        span { @if count > 0 { (count) } }
                        i class=(shade(least as f64)) style={ "--share:" ((100 * count).div_ceil(most)) } {}
                        small { (least) }
                    }
                }
            }
        }
    }

    fn means(&self) -> Markup {
        html! {
            table #means {
                caption { (self.words.means) }
                @for column in &self.book.columns {
                    @if let Some(mean) = column.mean() {
                        tr {
                            th scope="row" { (column.name) }
                            td { span .bar { span class=(shade(mean)) style={ "width:" (mean) "%" } {} } }
                            td { (mean) }
                        }
                    }
                }
            }
        }
    }

    /// Who has no file for an exercise, or one in doubt.
    pub(super) fn doubts(&self) -> Markup {
        let mut rows = Vec::new();
        for (exercise, column) in self.book.columns.iter().enumerate() {
            let (missing, doubtful): (Vec<_>, _) = column
                .doubts()
                .partition(|(_, doubt)| matches!(doubt, Doubt::Missing(_)));
            for (what, own) in [
                (self.words.missing, missing),
                (self.words.doubtful, doubtful),
            ] {
                let students = Vec::from_iter(own.iter().map(|(student, _)| *student));
                rows.extend((!own.is_empty()).then(|| {
                    html! { tr { th scope="row" { (column.name) } td { (what) } td { (self.who(&students, exercise)) } } }
                }));
            }
        }
        html! {
            @if !rows.is_empty() {
                section #doubts { h2 { (self.words.doubts) } table { @for row in rows { (row) } } }
            }
        }
    }

    /// A student's doubt, where their feedback does not say it already.
    pub(super) fn doubt(&self, doubt: &Doubt) -> Option<String> {
        let files = match doubt {
            Doubt::Missing(_) | Doubt::CommentedOut(_) => return None,
            Doubt::Several(files) => files.join(", "),
            Doubt::Shared(file) | Doubt::Guessed(file) => file.clone(),
        };
        Some(format!("{}: {}", self.words.doubtful, plain::text(&files)))
    }
}
