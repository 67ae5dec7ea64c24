//! Three Spanish course assignments as line-oriented programs with byte-exact transcripts.
//!
//! The product is its commands. This library exists so that they can share code, and offers only
//! their entry points.

mod caliz;
mod chance;
mod console;
mod minijuegos;
mod treinta;

pub use caliz::cli::main as caliz_main;
pub use minijuegos::cli::main as minijuegos_main;
pub use treinta::cli::main as treinta_main;
