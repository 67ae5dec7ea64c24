//! `index.html`: how the class did, what to teach again, and each student's code beside their failure.
//!
//! All of it is in the markup, escaped by the `html!` macro, and links alone open a student's work.
//! `script.js` only adds searching, sorting, filtering and keys. The page's policy lets that one script
//! run, and loads nothing.

mod feedback;
mod overview;
mod review;
mod table;
mod teach;
mod words;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};
use words::Words;

use super::gradebook::Gradebook;
use super::mistakes::{self, Made};
use crate::grader::text::Locale;

const SCRIPT: &str = include_str!("script.js");
/// Past these, names are folded away.
const NAMES_SHOWN: usize = 4;
/// The spread of grades has one more band, for full marks.
const BANDS: usize = 10;

struct Page<'a> {
    book: &'a Gradebook<'a>,
    mistakes: Vec<Made>,
    lang: Locale,
    words: &'static Words,
}

pub fn render(book: &Gradebook) -> String {
    let page = Page {
        book,
        mistakes: mistakes::of_class(book),
        lang: book.lang,
        words: Words::of(book.lang),
    };
    let title = match &book.columns[..] {
        [first, _, _, _, _, .., last] => format!("{} … {}", first.name, last.name),
        few => Vec::from_iter(few.iter().map(|column| &*column.name)).join(", "),
    };
    let script = BASE64_STANDARD.encode(Sha256::digest(SCRIPT));
    let policy =
        format!("default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script}'");
    let markup = html! {
        (DOCTYPE)
        html lang=(page.words.code) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Cotejo" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                main {
                    header {
                        h1 { (title) }
                        nav {
                            a href="#mistakes" { (page.words.mistakes) }
                            a href="#students" { (page.words.students) }
                        }
                    }
                    div .first { (page.overview()) (page.teach()) (page.doubts()) }
                    (page.table())
                }
                div #work { @for student in 0..book.totals.len() { (page.review(student)) "\n" } }
                script type="module" { (PreEscaped(SCRIPT)) }
            }
        }
    };
    markup.into_string() + "\n"
}

impl Page<'_> {
    /// The HTML anchor of a student's work: all of it, or that for one exercise of a sheet.
    fn anchor(&self, student: usize, exercise: Option<usize>) -> String {
        match exercise.filter(|_| self.book.only().is_none()) {
            Some(exercise) => format!("s{student}-{exercise}"),
            None => format!("s{student}"),
        }
    }

    fn link(&self, student: usize, exercise: Option<usize>) -> Markup {
        html! { a href={ "#" (self.anchor(student, exercise)) } { (self.book.totals[student].name()) } }
    }

    /// Links to the first few, and the others folded away.
    fn who(&self, students: &[usize], exercise: usize) -> Markup {
        let (first, others) = students.split_at(students.len().min(NAMES_SHOWN));
        let links = |students: &[usize]| {
            html! { @for &student in students { (self.link(student, Some(exercise))) " " } }
        };
        html! {
            div .who {
                (links(first))
                @if !others.is_empty() {
                    details {
                        summary { (others.len()) " " (self.words.others) }
                        (links(others))
                    }
                }
            }
        }
    }
}

fn band(score: f64) -> usize {
    (score / 100.0 * BANDS as f64 + 1e-9) as usize
}

fn band_name(band: usize) -> String {
    match 100 / BANDS * band {
        100 => "100".into(),
        least => format!("{least}–{}", least + 100 / BANDS - 1),
    }
}

/// The class that colours a score.
fn shade(score: f64) -> &'static str {
    match score {
        100.0.. => "full",
        50.0.. => "part",
        _ => "low",
    }
}
