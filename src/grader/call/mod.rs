//! Calls of a student's function, such as `promedio([1, 2])`. Everything here is pure.
//!
//! A [`Call`] is a name and some [`Value`]s, written as in Python whatever the program's language. A *driver* is a program
//! that reads a call, makes it, and prints what came of it: a [`CallResult`]. [`Driver`] knows how to talk to one, and
//! [`compare`] holds a result to the reference's.

mod compare;
mod driver;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod parse;
mod result;
mod signature;
#[cfg(test)]
mod tests;
mod value;

pub use compare::{CallFault, compare};
pub use driver::{Driver, RESULT_END, RESULT_MARK, Wire};
pub use result::{CallResult, Ending};
pub use signature::{Signature, Type, looks_like_a_length};
pub use value::{Call, Value};
