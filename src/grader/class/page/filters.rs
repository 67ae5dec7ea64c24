//! The search box and the filters above the table.
//!
//! A row names the groups that its student is in, and the script shows the rows of the chosen one.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::teach::group_of;
use super::{BANDS, Page, band, band_name};
use crate::grader::class::gradebook::Total;

impl Page<'_> {
    /// For each student, the groups of the page's filter that they belong to.
    pub(super) fn groups(&self) -> Vec<Vec<String>> {
        let of_student = |(student, total): (usize, &Total)| {
            let mut grades = self.book.results(student).filter_map(|own| own.grade());
            let is_correct = self.is_all_correct(student);
            let named = [
                ("correct", is_correct),
                ("faulty", !is_correct && total.grade.is_some()),
                ("doubt", grades.any(|grade| grade.delivery.doubt.is_some())),
                ("adjusted", self.book.is_adjusted(student)),
                ("late", total.student.is_late),
                ("ungraded", total.grade.is_none()),
            ];
            let named = named.into_iter().filter(|(_, is_in)| *is_in);
            let mut groups: Vec<String> = named.map(|(name, _)| name.into()).collect();
            groups.extend(total.score().map(|score| format!("b{}", band(score))));
            for (exercise, result) in self.book.results(student).enumerate() {
                if result.score().is_some_and(|score| score < 100.0) {
                    groups.push(format!("e{exercise}"));
                }
            }
            groups
        };
        let mut groups: Vec<_> = self
            .book
            .totals
            .iter()
            .enumerate()
            .map(of_student)
            .collect();
        for mistake in &self.view.mistakes {
            for &student in &mistake.students {
                groups[student].push(group_of(mistake));
            }
        }
        groups
    }

    /// Hidden until the script has given them their work.
    pub(super) fn tools(&self, groups: &[Vec<String>]) -> Markup {
        let (lang, used) = (self.lang, groups.iter().flatten().collect::<BTreeSet<_>>());
        // With an exercise, a name in the table opens on that one.
        let option = |group: String, text: &str, exercise: Option<usize>| {
            let exercise = exercise.filter(|_| self.book.only().is_none());
            html! { @if used.contains(&group) { option value=(group) data-exercise=[exercise] { (text) } } }
        };
        let named = [
            ("faulty", lang.faulty()),
            ("correct", lang.all_correct()),
            ("doubt", lang.files_to_review()),
            ("adjusted", lang.adjusted()),
            ("late", lang.late()),
            ("ungraded", lang.ungraded()),
        ];
        html! {
            div #tools hidden {
                input #search type="search" placeholder=(lang.search()) aria-label=(lang.search()) autocomplete="off";
                select #filter aria-label=(lang.filter()) autocomplete="off" {
                    option value="" { (lang.everyone()) }
                    @for (group, text) in named { (option(group.into(), text, None)) }
                    @if self.book.only().is_none() {
                        optgroup label=(lang.exercises()) {
                            @for (exercise, column) in self.book.columns.iter().enumerate() {
                                (option(format!("e{exercise}"), &format!("{} {}", lang.failed(), column.name), Some(exercise)))
                            }
                        }
                    }
                    optgroup label=(lang.mistakes()) {
                        @for mistake in &self.view.mistakes {
                            @let text = format!("{} ({})", self.describe(mistake).0, mistake.students.len());
                            (option(group_of(mistake), &text, Some(mistake.exercise)))
                        }
                    }
                    optgroup label=(lang.score_heading()) {
                        @for band in 0..=BANDS {
                            (option(format!("b{band}"), &format!("{} {}", lang.score_heading(), band_name(band)), None))
                        }
                    }
                }
                label { (lang.below()) " " input #below type="number" min="0" step="any" placeholder="–" autocomplete="off"; }
                output #shown {}
                span .keys { (lang.keys()) }
            }
        }
    }
}
