//! `cotejo class`, on the real binary. The page as a browser shows it is in `tests/browser`.
mod attempts;
mod canvas;
mod chance;
mod classroom;
mod edits;
mod large;
mod layout;
mod matching;
mod reports;
mod reuse;
mod roster;
mod running;
mod sheet;
mod term;
mod unreadable;
mod worksheet;
