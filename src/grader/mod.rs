//! `cotejo`: holds any program to golden files, and tells its author what is wrong.
//!
//! An [`exercise`] and a [`submission`] go to [`grade`], which [`run`]s each case, has [`compare`]
//! judge it and [`feedback`] explain it. The result is one [`report`], in any format.

mod class;
pub mod cli;
mod compare;
mod evidence;
mod exercise;
mod feedback;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod grade;
mod language;
mod outcome;
mod pack;
mod plain;
mod record;
mod report;
mod run;
mod submission;
mod text_file;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Tells the user of something that does not stop the work.
fn warn(message: &str) {
    say_on_stderr(&format!("warning: {message}"));
}

/// Messages quote names that students chose, so every character is made harmless.
fn say_on_stderr(message: &str) {
    let lines: Vec<_> = message.lines().map(plain::text).collect();
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "cotejo: {}", lines.join("\n  | "));
}

/// Writes a file so that a kill at any moment leaves the old one or the new one.
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = OsString::from(".");
    draft.push(path.file_name().unwrap_or_default());
    draft.push(".part");
    let draft = path.with_file_name(draft);
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}
