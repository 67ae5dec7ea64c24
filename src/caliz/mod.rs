//! El Cáliz de Fuego: choose a school's champion among the students entered.

pub mod cli;
pub mod dialogue;
pub mod rules;
pub mod text;
