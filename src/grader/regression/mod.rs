//! Holds a program to its own goldens, for its author.
//!
//! Each case is run, and what it did is set against its files ([`revise`]) or its [`transcript`]. The
//! differences are cut into edits ([`align`]), and edits that are alike ([`likeness`]) are one change.
//! `test` and a dry run accept none of the [`Changes`], `record` all, and `review` those it is told to.

mod align;
mod answers;

pub mod capture;
mod changes;
mod excerpt;
pub mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzz;

mod likeness;

mod pieces;
mod place;
mod record;
mod revise;
mod revision;
mod seen;
mod select;
pub mod show;
pub mod transcript;
mod write;

pub use changes::Changes;
pub use place::{Place, settings_in};
pub use record::record;
pub use revise::{Scope, test};
pub use select::select;
