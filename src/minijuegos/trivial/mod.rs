//! Trivial: six questions picked by a die, and one more for experts.

pub mod bank;
pub mod dialogue;
mod rules;
pub mod text;
