//! Finds each exercise of a sheet in what a student hands in.
//!
//! [`sorting`] goes through the ways in turn, each for the exercises that are still missing: the globs of a [`claim`], the
//! [`numbers`] in the files' names, the [`headings`] that cut one file into [`pieces`], and last the [`behaviour`] of what is
//! left. [`check`] grades one delivery so.

mod behaviour;
mod borrowing;
mod check;
mod claim;
mod file;
mod headings;
mod numbers;
mod pieces;
mod python;
mod seam;
mod section;
mod share;
mod sorting;

pub use check::check;
#[cfg(any(test, fuzzing))]
pub use pieces::fuzz;
pub use share::{Doubt, STUDENT_LIMIT, Share};
pub use sorting::{Sheet, Sorted, ensure_fit};

#[cfg(test)]
mod tests;
