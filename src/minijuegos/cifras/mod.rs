//! Cifras: reach a target by arithmetic on six numbers.

pub mod dialogue;
mod rules;
mod solver;
mod step;
pub mod text;

#[cfg(test)]
mod tests;
