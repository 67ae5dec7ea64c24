//! An interpreter of PSeInt, as its release 20250314 behaves under the Flexible profile.
//!
//! [`lex`] cuts a source into tokens and [`parse`] makes a [`tree`] of them, with every name resolved.
//! [`check`] finds the types that conflict, [`compile`] turns the tree into [`code`], and the
//! [`machine`] runs that in a [`World`]. Only [`streams`] touches the process's input and output.

mod array;
mod builtin;
mod call;
mod cause;
mod check;
mod code;
mod compile;
mod error;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod lex;
mod machine;
mod memory;
mod number;
mod parse;
mod streams;
mod text;
pub mod tree;
mod value;
pub mod world;

pub use call::{Datum, call};
pub use cause::signs;
pub use error::Error;
pub use streams::Streams;

use crate::console::text::{decode_file, tidy};
use cause::Cause;
use world::World;

/// The most bytes in a source.
pub const LONGEST_SOURCE: usize = 2 << 20;

/// The position of the first element of an array, and of the first character of a text.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "i64")]
pub enum Base {
    Zero = 0,
    One = 1,
}

impl TryFrom<i64> for Base {
    type Error = &'static str;

    fn try_from(number: i64) -> Result<Self, Self::Error> {
        match number {
            0 => Ok(Self::Zero),
            1 => Ok(Self::One),
            _ => Err("the base must be 0 or 1"),
        }
    }
}

/// A program that is ready to run.
pub struct Program(code::Code);

impl Program {
    /// Fails with every mistake that can be found without running, in the order of their lines.
    pub fn compile(source: &[u8]) -> Result<Self, Vec<Error>> {
        if source.len() > LONGEST_SOURCE {
            return Err(vec![Error::at(1, Cause::ProgramTooLong)]);
        }
        Self::from_tree(parse(&tidy(&decode_file(source).text))?)
    }

    fn from_tree(tree: tree::Tree) -> Result<Self, Vec<Error>> {
        let kinds = check::check(&tree)?;
        compile::compile(tree, &kinds)
            .map(Self)
            .map_err(|error| vec![error])
    }

    pub fn run(&self, base: Base, world: &mut dyn World) -> Result<(), Error> {
        machine::run(&self.0, base, world, |_| ())
    }
}

/// The tree of a source, or every mistake in its syntax.
pub fn parse(source: &str) -> Result<tree::Tree, Vec<Error>> {
    parse::parse(lex::lex(source)?)
}
