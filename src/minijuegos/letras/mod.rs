//! Letras: name an animal with twelve dealt letters.

pub mod dialogue;
mod rules;
pub mod text;
