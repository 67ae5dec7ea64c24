//! Letras: name an animal with twelve dealt letters.

pub mod dialogue;
pub mod rules;
pub mod text;
