//! What to teach again: each mistake, its smallest example, and who made it.

use maud::{Markup, html};

use super::{Page, feedback};
use crate::grader::class::mistakes::{Made, Mistake};
use crate::grader::model::Outcome;
use crate::grader::text::plain;

/// Past these, mistakes are folded away.
const MISTAKES_SHOWN: usize = 5;

impl Page<'_> {
    pub(super) fn teach(&self) -> Markup {
        let (all, words) = (self.mistakes.len(), self.words);
        let list = |places: std::ops::Range<usize>| {
            html! { ol { @for place in places { (self.mistake(place)) } } }
        };
        html! {
            section #mistakes {
                h2 { (words.mistakes) }
                @if all == 0 { p { (words.no_mistakes) } }
                (list(0..all.min(MISTAKES_SHOWN)))
                @if all > MISTAKES_SHOWN {
                    details .rare {
                        summary { (words.other_mistakes) " (" (all - MISTAKES_SHOWN) ")" }
                        (list(MISTAKES_SHOWN..all))
                    }
                }
            }
        }
    }

    /// The title and the sentence under which the page lists a mistake.
    pub(super) fn describe(&self, made: &Made) -> (String, &str) {
        let column = &self.book.columns[made.exercise];
        let (title, sentence) = match made.mistake {
            Mistake::Rule(place) => match column.grades().find_map(|own| own.rules.get(place)) {
                Some(rule) => {
                    let name = plain::text(&rule.name);
                    let sentence = if rule.rule == name { "" } else { &rule.rule };
                    (name, sentence)
                }
                None => Default::default(),
            },
            Mistake::General(outcome) => (
                self.lang.outcome(outcome).into(),
                self.words.general_mistake(outcome),
            ),
        };
        match self.book.only() {
            Some(_) => (title, sentence),
            None => (format!("{} · {title}", column.name), sentence),
        }
    }

    /// Picks the example to show for a mistake: the one with the least input, and then the shortest.
    fn smallest(&self, made: &Made) -> Option<(Option<String>, &str, usize)> {
        let example = |&student: &usize| {
            let grade = self.book.columns[made.exercise].standings[student].grade()?;
            let text = made.mistake.example(grade)?;
            Some((
                feedback::quoted_under(self.lang.input(), text),
                text,
                student,
            ))
        };
        let examples = made.students.iter().filter_map(example);
        examples.min_by_key(|(input, text, _)| (input.as_ref().map_or(0, String::len), text.len()))
    }

    fn mistake(&self, place: usize) -> Markup {
        let (made, words) = (&self.mistakes[place], self.words);
        let ((title, sentence), example) = (self.describe(made), self.smallest(made));
        let share = (100 * made.students.len()).div_ceil(self.book.totals.len());
        let shade = match made.mistake {
            Mistake::General(Outcome::Wording) => "part",
            _ => "low",
        };
        // The one whose example is shown comes first.
        let mut students = made.students.clone();
        students.sort_by_key(|&own| example.as_ref().is_none_or(|(.., maker)| own != *maker));
        html! {
            li {
                button data-show={ "m" (place) } title=(words.show_them) disabled {
                    b .count { (students.len()) }
                    span .bar { span class=(shade) style={ "width:" (share) "%" } {} }
                }
                div {
                    h3 { (title) } " " span .sentence { (sentence) }
                    @if let Some((input, text, _)) = &example {
                        details .example open[place == 0] {
                            summary { (words.example) @if let Some(input) = input { " " code { (input) } } }
                            (feedback::render(text))
                        }
                    }
                    (self.who(&students, made.exercise))
                }
            }
        }
    }
}
