//! `index.html`: what needs a person, how the class did, what to teach again, and each student's code beside their failure.
//!
//! All of it is in the markup, escaped by the `html!` macro, and links alone open a student's work.
//! `script.js` only adds searching, sorting, filtering and keys. The page's policy lets that one script
//! run, and loads nothing.
//!
//! A page that is served also has [`forms`], and `marking.js` to send them and to fetch what has changed.

mod example;
mod feedback;
mod filters;
mod forms;
mod overview;
mod queue;
mod review;
mod table;
mod teach;
mod words;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::gradebook::Gradebook;
use super::view::View;
use crate::grader::text::Locale;

const SCRIPTS: [&str; 2] = [include_str!("script.js"), include_str!("marking.js")];
/// Past these, names are folded away.
const NAMES_SHOWN: usize = 4;
/// The spread of grades has one more band, for full marks.
const BANDS: usize = 10;

pub struct Page<'a> {
    view: &'a View<'a>,
    book: &'a Gradebook<'a>,
    lang: Locale,
    /// `None` for the read-only file.
    served: Option<Served>,
}

/// What only a page that is served shows.
pub struct Served {
    /// The page asks the server whether there is a later one.
    pub version: usize,
    /// Why the reports are not up to date, if they are not.
    pub problem: Option<String>,
    /// The files in `kept/` with rows that have gone from `adjustments.csv`.
    pub kept: Vec<String>,
}

impl<'a> Page<'a> {
    pub fn new(view: &'a View<'a>, served: Option<Served>) -> Self {
        Self {
            view,
            book: &view.book,
            lang: view.book.lang,
            served,
        }
    }

    pub fn document(&self) -> String {
        let is_served = self.served.is_some();
        let scripts = if is_served { &SCRIPTS } else { &SCRIPTS[..1] };
        let mut policy = "default-src 'none'; style-src 'unsafe-inline'; script-src".to_owned();
        for script in scripts {
            policy += &format!(
                " 'sha256-{}'",
                BASE64_STANDARD.encode(Sha256::digest(script))
            );
        }
        if is_served {
            policy += "; connect-src 'self'; form-action 'none'; img-src data:";
        }
        let markup = html! {
            (DOCTYPE)
            html lang=(self.lang.pick("es", "en")) {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title()) " · Cotejo" }
                    style { (PreEscaped(include_str!("style.css"))) }
                    @if is_served {
                        // Without an icon, a browser asks the server for one, and is refused.
                        link rel="icon" href="data:,";
                        style { (PreEscaped(include_str!("marking.css"))) }
                    }
                }
                body {
                    (self.main())
                    div #work {
                        @for student in 0..self.book.totals.len() {
                            @if is_served { (self.empty_review(student)) } @else { (self.review(student)) } "\n"
                        }
                    }
                    @if is_served { (self.status()) }
                    @for script in scripts { script type="module" { (PreEscaped(script)) } }
                }
            }
        };
        markup.into_string() + "\n"
    }

    /// All but the students' own work.
    pub fn main(&self) -> Markup {
        let (lang, served) = (self.lang, self.served.as_ref());
        html! {
            main data-version=[served.map(|own| own.version)] data-problem=[served.and_then(|own| own.problem.as_ref())] {
                header {
                    h1 { (self.title()) }
                    nav {
                        a href="#mistakes" { (lang.mistakes()) }
                        a href="#students" { (lang.students()) }
                    }
                }
                (self.queue())
                div #first { (self.overview()) (self.teach()) }
                (self.table())
            }
        }
    }

    fn title(&self) -> String {
        match &self.book.columns[..] {
            [first, _, _, _, _, .., last] => format!("{} … {}", first.name, last.name),
            few => Vec::from_iter(few.iter().map(|column| &*column.name)).join(", "),
        }
    }

    /// `title`, after the name of its exercise if there are several.
    fn in_exercise(&self, exercise: usize, title: &str) -> String {
        match self.book.only() {
            Some(_) => title.into(),
            None => format!("{} · {title}", self.book.columns[exercise].name),
        }
    }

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
                        summary { (others.len()) " " (self.lang.others()) }
                        (links(others))
                    }
                }
            }
        }
    }
}

/// A list of `entries`, with those after the first so many folded away under `title`.
fn folded(entries: &[Markup], shown: usize, title: &str) -> Markup {
    let (first, others) = entries.split_at(entries.len().min(shown));
    html! {
        ol { @for entry in first { (entry) } }
        @if !others.is_empty() {
            details .rare {
                summary { (title) " (" (others.len()) ")" }
                ol { @for entry in others { (entry) } }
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
