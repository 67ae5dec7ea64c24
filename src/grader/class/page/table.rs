//! The students, a row each: by rule for one exercise, and by exercise for a sheet.

use maud::{Markup, html};

use super::{Page, shade};
use crate::grader::class::gradebook::{Column, Total};
use crate::grader::class::student_result::Grade;
use crate::grader::model::{Outcome, RuleResult};
use crate::grader::text::plain;

/// An exercise may have thousands of rules.
const MOST_COLUMNS: usize = 30;

impl Page<'_> {
    pub(super) fn table(&self) -> Markup {
        let (book, lang) = (self.book, self.lang);
        let anyone = book.only().and_then(|column| column.grades().next());
        let rules = anyone.map_or(&[][..], |(_, grade)| &grade.rules);
        let shown = book.only().map(|own| most_broken(own, rules.len()));
        let shown = shown.unwrap_or_default();
        let groups = self.groups();
        let heading = |text: &str| html! { button disabled { span { (text) } } };
        html! {
            section #students {
                h2 { (lang.students()) }
                (self.tools(&groups))
                @if let Some(column) = book.only() { (self.legend(column, shown.len() < rules.len())) }
                div .scroll { table .rules[book.only().is_some()] {
                    thead { tr {
                        th aria-sort="ascending" { (heading(lang.student())) }
                        th { (heading(lang.score_heading())) }
                        @if book.only().is_some() {
                            th { (heading(lang.outcome_heading())) }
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

    fn legend(&self, column: &Column, lacks_rules: bool) -> Markup {
        let lang = self.lang;
        let legend = [
            (KEPT, lang.rule_kept()),
            (BROKEN, lang.rule_broken()),
            (ECHO, lang.echo()),
            (WORDING, self.lang.outcome(Outcome::Wording)),
            (UNTRIED, self.lang.outcome(Outcome::Skipped)),
        ];
        html! {
            p .legend {
                @for ((class, sign), meaning) in legend {
                    span { b class=[class] { (sign) } " " (meaning) } " "
                }
                @if column.grades().any(|(_, grade)| grade.is_advice()) { span { (lang.only_advice()) } " " }
                @if lacks_rules { span { (lang.some_rules()) } }
            }
        }
    }

    fn row(&self, student: usize, groups: &[String], rules: &[usize]) -> Markup {
        let total = &self.book.totals[student];
        let only = self.book.only().map(|own| &own.standings[student]);
        let is_advice = only
            .and_then(|own| own.grade())
            .is_some_and(Grade::is_advice);
        html! {
            tr class=[is_advice.then_some("advice")] data-groups=(groups.join(" ")) data-key=(student) {
                th scope="row" { (self.link(student, None)) (self.lateness(total)) }
                td { @if let Some(score) = total.score() { (score) } (self.sign(self.book.is_adjusted(student))) }
                @if let Some(result) = only {
                    @let grade = result.grade();
                    td { (result.verdict(self.lang)) }
                    @for &place in rules {
                        @let (class, sign) = grade.and_then(|own| own.rules.get(place)).map_or(UNTRIED, cell);
                        td class=[class] { (sign) }
                    }
                } @else {
                    @for exercise in 0..self.book.columns.len() { td { (self.score(student, exercise, false)) } }
                }
            }
        }
    }

    /// The sign of a score that the teacher has adjusted.
    fn sign(&self, is_adjusted: bool) -> Markup {
        html! { @if is_adjusted { abbr title=(self.lang.adjustment()) { "*" } } }
    }

    pub(super) fn lateness(&self, total: &Total) -> Markup {
        html! { @if total.student.is_late { " " small .late { (self.lang.late()) } } }
    }

    /// A link to the student's work for one exercise, which shows its score.
    pub(super) fn score(&self, student: usize, exercise: usize, is_named: bool) -> Markup {
        let column = &self.book.columns[exercise];
        let result = &column.standings[student];
        let unmarked = result.grade().filter(|_| result.marks.is_empty());
        let (class, text) = match (result.score(), unmarked) {
            (None, _) => ("none", self.lang.ungraded().into()),
            (_, Some(grade)) if grade.is_missing() => ("none", "–".into()),
            (Some(score), Some(grade)) if grade.delivery.doubt.is_some() => {
                (shade(score), format!("{score}?"))
            }
            (Some(score), _) => (shade(score), score.to_string()),
        };
        // The keyboard reaches a row's exercises through its name.
        html! {
            a class=(class) href={ "#" (self.anchor(student, Some(exercise))) } tabindex=[(!is_named).then_some(-1)] {
                @if is_named { span { (column.name) } " " }
                (text) (self.sign(!result.marks.is_empty()))
            }
        }
    }
}

/// The places of the rules that are broken most, in the exercise's order.
fn most_broken(column: &Column, rules: usize) -> Vec<usize> {
    let breakers = |place: usize| {
        let results = column
            .grades()
            .filter_map(|(_, grade)| grade.rules.get(place));
        results.filter(|rule| rule.outcome.is_fault()).count()
    };
    let mut places = Vec::from_iter(0..rules);
    places.sort_by_cached_key(|&place| std::cmp::Reverse(breakers(place)));
    places.truncate(MOST_COLUMNS);
    places.sort_unstable();
    places
}

/// What one student did with one rule: the class of a cell of the table, and its symbol for those who cannot tell its
/// colours apart. The commonest has no class, which keeps a large class's page small.
type Cell = (Option<&'static str>, char);
const KEPT: Cell = (None, '✓');
const BROKEN: Cell = (Some("broken"), '✗');
const ECHO: Cell = (Some("echo"), '○');
const WORDING: Cell = (Some("wording"), '≈');
const UNTRIED: Cell = (Some("untried"), '–');

fn cell(rule: &RuleResult) -> Cell {
    match rule.outcome {
        Outcome::Passed => KEPT,
        Outcome::Skipped => UNTRIED,
        Outcome::Wording => WORDING,
        _ if rule.same_as.is_some() => ECHO,
        _ => BROKEN,
    }
}
