//! Hundir la flota: sink the machine's four ships before it sinks yours.

mod board;
pub mod dialogue;
mod fleet;
mod grid;
mod rules;
pub mod text;
