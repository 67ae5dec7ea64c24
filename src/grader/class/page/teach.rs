//! What to teach again: each mistake, its smallest example, who made it, and the teacher's mark on it.

use maud::{Markup, html};

use super::{Page, feedback, folded};
use crate::grader::class::mistakes::Mistake;
use crate::grader::class::student_result::{Grade, first_error, is_part_of_mistake};
use crate::grader::model::{Outcome, RuleResult};
use crate::grader::text::plain;

/// Past these, mistakes are folded away.
const MISTAKES_SHOWN: usize = 5;
/// So many of the other rules that a mistake breaks are named.
const RULES_NAMED: usize = 6;

struct Example {
    student: usize,
    text: String,
    /// The script that the text quotes, on one line.
    input: Option<String>,
    is_hidden: bool,
}

/// The name of a mistake's group in the table's filter.
pub(super) fn group_of(mistake: &Mistake) -> String {
    format!("{}-{}", mistake.id, mistake.exercise)
}

impl Page<'_> {
    pub(super) fn teach(&self) -> Markup {
        let (all, lang) = (self.view.mistakes.len(), self.lang);
        let entries: Vec<_> = (0..all).map(|place| self.mistake(place)).collect();
        html! {
            section #mistakes {
                h2 { (lang.mistakes()) }
                @if all == 0 { p { (lang.no_mistakes()) } }
                (folded(&entries, MISTAKES_SHOWN, lang.other_mistakes()))
            }
        }
    }

    fn grades_of(&self, mistake: &Mistake) -> impl Iterator<Item = (usize, &Grade)> {
        let results = &self.book.columns[mistake.exercise].standings;
        mistake
            .students
            .iter()
            .filter_map(|&student| Some((student, results[student].grade()?)))
    }

    /// The title and the sentence under which the page lists a mistake, and the names of the other rules that it breaks.
    pub(super) fn describe(&self, mistake: &Mistake) -> (String, &str, Vec<String>) {
        let Some((_, grade)) = self.grades_of(mistake).next() else {
            return Default::default();
        };
        let (lang, mut others) = (self.lang, Vec::new());
        let general = |sentence| (lang.outcome(grade.outcome).to_owned(), sentence);
        let gives_no_result = grade.passes_nothing && grade.outcome != Outcome::WrongAnswer;
        let (title, sentence) = match (&grade.obstacle, &broken_rules(grade)[..]) {
            (Some(log), _) => general(first_error(log).lines().next().unwrap_or_default()),
            _ if grade.outcome == Outcome::Wording => general(lang.only_wording()),
            (_, [first, rest @ ..]) if !gives_no_result => {
                others.extend(rest.iter().map(|rule| plain::text(&rule.name)));
                let name = plain::text(&first.name);
                let sentence = if first.rule == name { "" } else { &first.rule };
                (name, sentence)
            }
            _ => general(lang.never_ends_well()),
        };
        (self.in_exercise(mistake.exercise, &title), sentence, others)
    }

    /// Picks the example to show for a mistake: the one with the least input, and then the shortest.
    fn smallest(&self, mistake: &Mistake) -> Option<Example> {
        let example = |student, text: &str, is_hidden| Example {
            student,
            input: feedback::quoted_under(self.lang.input(), text),
            text: text.into(),
            is_hidden,
        };
        let visible = self.grades_of(mistake).filter_map(|(student, grade)| {
            let rules = broken_rules(grade)
                .into_iter()
                .filter(|rule| rule.same_as.is_none());
            let mut texts = rules.map(|rule| &rule.feedback);
            let shown = texts.find(|text| !text.is_empty() && *text != self.lang.hidden_failures());
            Some(example(student, grade.obstacle.as_ref().or(shown)?, false))
        });
        let smallest =
            visible.min_by_key(|own| (own.input.as_ref().map_or(0, String::len), own.text.len()));
        smallest.or_else(|| {
            let (student, grade) = self.grades_of(mistake).next()?;
            let text = self.hidden_example(&self.book.columns[mistake.exercise], grade)?;
            Some(example(student, &text, true))
        })
    }

    fn mistake(&self, place: usize) -> Markup {
        let (mistake, lang) = (&self.view.mistakes[place], self.lang);
        let ((title, sentence, others), example) = (self.describe(mistake), self.smallest(mistake));
        let share = (100 * mistake.students.len()).div_ceil(self.book.totals.len());
        let is_wording = self
            .grades_of(mistake)
            .all(|(_, grade)| grade.outcome == Outcome::Wording);
        let scores = || self.grades_of(mistake).map(|(_, grade)| grade.score);
        let (least, most) = (scores().fold(100.0, f64::min), scores().fold(0.0, f64::max));
        // The one whose example is shown comes first.
        let mut students = mistake.students.clone();
        students.sort_by_key(|&own| {
            example
                .as_ref()
                .is_none_or(|example| own != example.student)
        });
        html! {
            li data-key=(group_of(mistake)) {
                button data-show=(group_of(mistake)) title=(lang.show_them()) disabled {
                    b .count { (students.len()) }
                    span .bar { span class=(if is_wording { "part" } else { "low" }) style={ "width:" (share) "%" } {} }
                }
                div {
                    h3 { (title) } " " span .sentence { (sentence) }
                    " " span .also { (lang.automatic_score()) ": " (least) @if most > least { "–" (most) } "." }
                    @if !others.is_empty() {
                        " " span .also {
                            (lang.also_broken()) " " (others[..others.len().min(RULES_NAMED)].join(", "))
                            @if others.len() > RULES_NAMED { ", …" }
                        }
                    }
                    @if let Some(example) = &example {
                        details .example open[place == 0] {
                            summary {
                                @if example.is_hidden { (lang.hidden_example()) } @else { (lang.smallest_example()) }
                                @if let Some(input) = &example.input { " " code { (input) } }
                            }
                            (feedback::render(&example.text))
                        }
                    }
                    (self.who(&students, mistake.exercise))
                    (self.mistake_form(mistake, None))
                }
            }
        }
    }
}

/// The rules that a program's mistake breaks.
fn broken_rules(grade: &Grade) -> Vec<&RuleResult> {
    let rules = grade.rules.iter();
    rules
        .filter(|rule| is_part_of_mistake(rule.outcome, grade.outcome))
        .collect()
}
