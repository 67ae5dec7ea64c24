//! Quién llega primero a 30: two players add 1, 2 or 3 in turn.

pub mod cli;
pub mod dialogue;
pub mod rules;
pub mod text;
