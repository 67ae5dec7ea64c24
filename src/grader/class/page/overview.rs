//! How the class did: its figures, the spread of its grades, and the files to look into.

use maud::{Markup, html};

use super::{BANDS, Page, band, band_name, shade};
use crate::grader::class::gradebook::{self, Total};

impl Page<'_> {
    pub(super) fn overview(&self) -> Markup {
        let mut scores = Vec::from_iter(self.book.totals.iter().filter_map(Total::score));
        scores.sort_by(f64::total_cmp);
        html! {
            section #overview {
                h2 { (self.lang.overview()) }
                (self.figures(&scores))
                (self.spread(&scores))
                @if self.book.only().is_none() { (self.means()) }
            }
        }
    }

    /// Whether every exercise passed.
    pub(super) fn is_all_correct(&self, student: usize) -> bool {
        let mut standings = self.book.results(student);
        standings.all(|own| own.grade().is_some_and(|grade| !grade.outcome.is_fault()))
    }

    /// `scores` are in order.
    fn figures(&self, scores: &[f64]) -> Markup {
        let (count, all, lang) = (scores.len(), self.book.totals.len(), self.lang);
        let correct = (0..all).filter(|&student| self.is_all_correct(student));
        let middle = &scores[count.saturating_sub(1) / 2..count.min(count / 2 + 1)];
        let figures = [
            (lang.students(), Some(all as f64)),
            (lang.all_correct(), Some(correct.count() as f64)),
            (lang.mean(), gradebook::mean(scores)),
            (lang.median(), gradebook::mean(middle)),
            (lang.ungraded(), (count < all).then(|| (all - count) as f64)),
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
            div #spread role="group" aria-label=(self.lang.spread()) {
                @for (band, count) in counts.into_iter().enumerate() {
                    @let least = 100 / BANDS * band;
                    @let label = format!("{} {}: {count}", self.lang.score_heading(), band_name(band));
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
                caption { (self.lang.means()) }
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
}
