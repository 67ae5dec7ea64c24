//! The administrator, who edits the lists of prizes and animals.

pub mod dialogue;
mod rules;
mod text;
