//! `cotejo`: holds any program to golden files, and tells its author what is wrong.
//!
//! The modules lie in four layers, and each uses only those before it. `docs/internals/architecture.md` has the map.

// Pure: data, and functions on it.
mod call;
mod compare;
mod digest;
mod language;
mod model;
mod pattern;
mod source;
mod text;
mod warnings;

// The machine: files and processes.
mod builtin;
mod disk;
mod exercise;
mod runner;
mod sandbox;
mod submission;
mod workers;

// The features.
mod authoring;
mod class;
mod grading;
mod output;
mod regression;
mod sheet;

// The command line.
pub mod cli;

#[cfg(any(test, fuzzing))]
pub mod fuzz;
