//! Transcripts: cases that hold what the terminal showed, in `NAME.console` or in a Markdown file.
//!
//! A [`Document`] is such a file, cut into [`Step`]s: each a command, its *screen* and its exit code. The screen does not
//! say which of its text was typed. [`follow`] works that out as the program runs, and [`run`] turns what differs into
//! the same revisions that any other case has.

pub mod capture;
mod document;
mod elision;
mod follow;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod guess;
mod load;
mod notation;
mod run;
mod step;

pub use document::Document;
pub use load::{Found, SUFFIX, find, load};
pub use run::test;
