//! The shop, where tickets buy prizes.

pub mod dialogue;
mod rules;
pub mod text;
