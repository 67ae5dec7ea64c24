//! Patterns: the scripts that an exercise allows, in a teacher's words. Everything here is pure.
//!
//! `NAME.gen` is a script with holes, such as `{1..99}`. `NAME.ask` has a line for each question of a
//! program: a piece of the question, and then its answer with holes. Each line of `NAME.calls` is a call with holes.
//!
//! A script is a sequence of choices, one for each hole that it fills. A pattern asks a [`Chooser`] for
//! them as it writes. [`Drawer`] makes them up, [`Reader`] finds them in a script that exists, and
//! [`Replay`] repeats a list, which is how [`shrink`] tries a simpler one.

mod choice;
mod draw;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod hints;
mod notation;
mod parse;
mod read;
mod reply;
mod sample;
mod sections;
mod shrink;
pub mod sketch;
mod value;
mod vary;
mod write;

pub use choice::{Choice, Chooser, Replay, Reply, Script, Step};
pub use draw::Drawer;
pub use hints::Hints;
pub use notation::Pattern;
pub use read::Reader;
pub use reply::Opening;
pub use shrink::{Trier, Verdict, shrink};
pub use value::{Form, Number, Span};
pub use write::{Answerer, Partner, Unfit};

#[cfg(test)]
mod tests;
