//! What a program's source says, read from its syntax tree. Everything here is pure.
//!
//! Trees come from tree-sitter, and for PSeInt from its own parser. A [`Grammar`] gives a source's [`tokens`](Grammar::tokens)
//! and its [`Outline`]: the functions, and what each uses and calls. A [`SourceRule`] is checked against the outlines of a
//! program's files.

mod construct;
mod declarations;
mod imports;
mod main_program;
mod outline;
mod program;
mod pseint;
mod python_main;
mod rule;
mod state;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;
mod walk;

pub use construct::Construct;
pub use outline::{Function, Outline};
pub use program::SourceFile;
pub use rule::{Breach, SourceRule, Word};
pub use state::is_stateless;
pub use tokens::TokenKind;
pub use tree::Grammar;
