//! Another grader's cases, or a pasted run, as the files of an ordinary exercise.
//!
//! Each format's file reads its text into a [`Draft`]. No command that a text names is ever run, but for
//! OSTEP's `N.pre`, which is confined.

mod autograding;
mod classroom;
mod command;
mod draft;
mod expression;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod jutge;
mod ostep;
pub mod pasted;
mod vpl;
mod workflow;

use anyhow::{Result, bail};

use crate::grader::language::Language;
pub use draft::Draft;
pub use folder::read_folder;
pub use vpl::Activity;

/// The most bytes in a file to import.
pub const SIZE_LIMIT: u64 = 16 << 20;

/// The format is told by the file's `name`, or else by its text.
pub fn read(name: &str, text: &str, activity: &Activity) -> Result<Draft> {
    let name = name.to_lowercase();
    let name = name.trim_end_matches(".txt");
    // A program's assignments, such as `case = 1`, would pass for VPL's keys.
    if let Some(language) = Language::of(name.as_ref()) {
        bail!(
            "it is a program in {}, and not a file of cases",
            language.name
        );
    }
    let has_line = |is_it: fn(&str) -> bool| text.lines().any(is_it);
    match name.rsplit('.').next() {
        Some("cases") => Ok(vpl::read(text, activity)),
        Some("json") => autograding::read(text),
        Some("yml" | "yaml") => workflow::read(text),
        _ if text.trim_start().starts_with('{') => autograding::read(text),
        _ if has_line(|line| line.starts_with("jobs:")) => workflow::read(text),
        _ if has_line(vpl::opens_a_case) => Ok(vpl::read(text, activity)),
        _ => bail!(
            "it is no vpl_evaluate.cases, autograding.json or workflow; \
             if it is a run as a terminal showed it, add --reference PROGRAM"
        ),
    }
}
