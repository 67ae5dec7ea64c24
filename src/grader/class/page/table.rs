//! The students, a row each: by rule for one exercise, and by exercise for a sheet.
//!
//! A row names the groups that its student is in, and the script shows the rows of the chosen one.

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::{Page, band, band_name, shade};
use crate::grader::class::gradebook::{Column, Total};
use crate::grader::class::student_result::Grade;
use crate::grader::model::{Outcome, RuleResult};
use crate::grader::text::plain;

/// An exercise may have thousands of rules.
const MOST_COLUMNS: usize = 30;

impl Page<'_> {
    pub(super) fn table(&self) -> Markup {
        let (book, words) = (self.book, self.words);
        let anyone = book.only().and_then(|column| column.grades().next());
        let rules = anyone.map_or(&[][..], |grade| &grade.rules);
        let shown = book.only().map(|own| most_broken(own, rules.len()));
        let shown = shown.unwrap_or_default();
        let groups = self.groups();
        let heading = |text: &str| html! { button disabled { (text) } };
        html! {
            section #students {
                h2 { (words.students) }
                (self.tools(&groups))
                @if let Some(column) = book.only() { (self.legend(column, shown.len() < rules.len())) }
                div .scroll { table .rules[book.only().is_some()] {
                    thead { tr {
                        th aria-sort="ascending" { (heading(words.student)) }
                        th { (heading(words.score)) }
                        @if book.only().is_some() {
                            th { (heading(words.outcome)) }
                            @for rule in shown.iter().map(|&place| &rules[place]) {
                                th title=(rule.rule) { (heading(&plain::text(&rule.name))) }
                            }
                        } @else {
                            @for column in &book.columns { th { (heading(&column.name)) } }
                        }
                    } }
                    tbody {
                        @for (student, groups) in groups.iter().enumerate() {
                            (self.row(student, groups, &shown)) "\n"
                        }
                    }
                } }
            }
        }
    }

    /// For each student, the groups of the page's filter that they belong to.
    fn groups(&self) -> Vec<Vec<String>> {
        let of_student = |(student, total): (usize, &Total)| {
            let standings = self.book.columns.iter().map(|own| &own.standings[student]);
            let mut grades = standings.filter_map(|own| own.grade());
            let is_correct = self.is_all_correct(student);
            let named = [
                ("correct", is_correct),
                ("faulty", !is_correct && total.grade.is_some()),
                ("doubt", grades.any(|grade| grade.doubt.is_some())),
                ("late", total.student.canvas == Some(true)),
                ("ungraded", total.grade.is_none()),
            ];
            let named = named.into_iter().filter(|(_, is_in)| *is_in);
            let band = total.score().map(|score| format!("b{}", band(score)));
            Vec::from_iter(named.map(|(name, _)| name.into()).chain(band))
        };
        let mut groups = Vec::from_iter(self.book.totals.iter().enumerate().map(of_student));
        for (place, made) in self.mistakes.iter().enumerate() {
            for &student in &made.students {
                groups[student].push(format!("m{place}"));
            }
        }
        groups
    }

    /// Hidden until the script has given them their work.
    fn tools(&self, groups: &[Vec<String>]) -> Markup {
        let (words, used) = (self.words, BTreeSet::from_iter(groups.iter().flatten()));
        let option = |group: String, text: &str| {
            html! { @if used.contains(&group) { option value=(group) { (text) } } }
        };
        let named = [
            ("faulty", words.faulty),
            ("correct", words.all_correct),
            ("doubt", words.doubts),
            ("late", words.late),
            ("ungraded", words.no_grade),
        ];
        html! {
            div #tools hidden {
                input #search type="search" placeholder=(words.search) aria-label=(words.search) autocomplete="off";
                select #filter aria-label=(words.filter) autocomplete="off" {
                    option value="" { (words.everyone) }
                    @for (group, text) in named { (option(group.into(), text)) }
                    optgroup label=(words.mistakes) {
                        @for (place, made) in self.mistakes.iter().enumerate() {
                            (option(format!("m{place}"), &self.describe(made).0))
                        }
                    }
                    optgroup label=(words.score) {
                        @for band in 0..=super::BANDS {
                            (option(format!("b{band}"), &format!("{} {}", words.score, band_name(band))))
                        }
                    }
                }
                output #shown {}
                span .keys { (words.keys) }
            }
        }
    }

    fn legend(&self, column: &Column, lacks_rules: bool) -> Markup {
        let words = self.words;
        let legend = [
            (Cell::Kept, words.kept),
            (Cell::Broken, words.broken),
            (Cell::Echo, words.echo),
            (Cell::Wording, self.lang.outcome(Outcome::Wording)),
            (Cell::Untried, self.lang.outcome(Outcome::Skipped)),
        ];
        html! {
            p .legend {
                @for (cell, meaning) in legend {
                    span { b class=[cell.class()] { (cell.sign()) } " " (meaning) } " "
                }
                @if column.grades().any(is_advice) { span { (words.advice) } " " }
                @if lacks_rules { span { (words.some_rules) } }
            }
        }
    }

    fn row(&self, student: usize, groups: &[String], rules: &[usize]) -> Markup {
        let total = &self.book.totals[student];
        let only = self.book.only().map(|own| own.standings[student].grade());
        html! {
            tr class=[only.flatten().is_some_and(is_advice).then_some("advice")] data-groups=(groups.join(" ")) {
                th scope="row" { (self.link(student, None)) (self.lateness(total)) }
                td { @if let Some(score) = total.score() { (score) } }
                @if let Some(grade) = only {
                    td { (grade.map_or(self.words.no_grade, |grade| grade.verdict(self.lang))) }
                    @for &place in rules {
                        @let cell = grade.and_then(|own| own.rules.get(place)).map_or(Cell::Untried, Cell::of);
                        td class=[cell.class()] { (cell.sign()) }
                    }
                } @else {
                    @for exercise in 0..self.book.columns.len() { td { (self.score(student, exercise, false)) } }
                }
            }
        }
    }

    pub(super) fn lateness(&self, total: &Total) -> Markup {
        html! { @if total.student.canvas == Some(true) { " " small .late { (self.words.late) } } }
    }

    /// A link to the student's work for one exercise, which shows its score.
    pub(super) fn score(&self, student: usize, exercise: usize, is_named: bool) -> Markup {
        let column = &self.book.columns[exercise];
        let (class, text) = match column.standings[student].grade() {
            None => ("none", self.words.no_grade.into()),
            Some(grade) if grade.is_missing() => ("none", "–".into()),
            Some(grade) if grade.doubt.is_some() => {
                (shade(grade.score), format!("{}?", grade.score))
            }
            Some(grade) => (shade(grade.score), grade.score.to_string()),
        };
        // The keyboard reaches a row's exercises through its name.
        html! {
            a class=(class) href={ "#" (self.anchor(student, Some(exercise))) } tabindex=[(!is_named).then_some(-1)] {
                @if is_named { span { (column.name) } " " }
                (text)
            }
        }
    }
}

/// The places of the rules that are broken most, in the exercise's order.
fn most_broken(column: &Column, rules: usize) -> Vec<usize> {
    let breakers = |place: usize| {
        let results = column.grades().filter_map(|grade| grade.rules.get(place));
        results.filter(|rule| rule.outcome.is_fault()).count()
    };
    let mut places = Vec::from_iter(0..rules);
    places.sort_by_cached_key(|&place| std::cmp::Reverse(breakers(place)));
    places.truncate(MOST_COLUMNS);
    places.sort_unstable();
    places
}

/// Whether the rules were only tried as advice, because `-Werror` stopped the build.
fn is_advice(grade: &Grade) -> bool {
    grade.build == Some(false) && grade.logic.is_some()
}

/// What one student did with one rule.
#[derive(Clone, Copy)]
enum Cell {
    Kept,
    Broken,
    Echo,
    Wording,
    Untried,
}

impl Cell {
    fn of(rule: &RuleResult) -> Self {
        match rule.outcome {
            Outcome::Passed => Self::Kept,
            Outcome::Skipped => Self::Untried,
            Outcome::Wording => Self::Wording,
            _ if rule.same_as.is_some() => Self::Echo,
            _ => Self::Broken,
        }
    }

    /// The symbol in a cell of the table, for those who cannot tell its colours apart.
    fn sign(self) -> char {
        match self {
            Self::Kept => '✓',
            Self::Broken => '✗',
            Self::Echo => '○',
            Self::Wording => '≈',
            Self::Untried => '–',
        }
    }

    /// The commonest has none, which keeps a large class's page small.
    fn class(self) -> Option<&'static str> {
        match self {
            Self::Kept => None,
            Self::Broken => Some("broken"),
            Self::Echo => Some("echo"),
            Self::Wording => Some("wording"),
            Self::Untried => Some("untried"),
        }
    }
}
