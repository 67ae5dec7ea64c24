//! What one installation of gcc or g++ can do, and where it keeps its libraries.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::grader::language::Language;
use crate::grader::model::{Context, Result};
use crate::grader::sandbox::Program;
use crate::grader::workers::locked;

/// Whether `compiler` takes `option` without complaint. It is asked once, with no code of a student's.
pub fn knows(compiler: &Program, option: &'static str) -> Result<bool> {
    static KNOWN: Mutex<BTreeMap<(OsString, &str), bool>> = Mutex::new(BTreeMap::new());
    let mut known = locked(&KNOWN);
    let path = &compiler.command[0];
    let key = (path.clone(), option);
    if !known.contains_key(&key) {
        let answer = Command::new(path)
            .args([option, "-E", "-xc", "/dev/null"])
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot start {}", path.display()))?;
        let is_refused = String::from_utf8_lossy(&answer.stderr).contains(option);
        known.insert(key.clone(), !is_refused);
    }
    Ok(known[&key])
}

/// The sets of options to build with, in turn until one works. A compiler that is too old for a dialect's first
/// option has no need of that dialect, and gets one empty set.
pub fn dialects(
    compiler: &Program,
    command: &str,
    language: Language,
) -> Result<&'static [&'static [&'static str]]> {
    let dialects = (language.dialects)(command);
    match dialects.first() {
        Some(first) if knows(compiler, first[0])? => Ok(dialects),
        _ => Ok(&[&[]]),
    }
}

/// A variable that has the linker note, in the program, where `compiler` keeps libraries such as its own libstdc++.
/// None for the system's compiler, whose libraries the loader finds by itself.
pub fn run_path(compiler: &Program) -> Option<OsString> {
    let mut folders: Vec<PathBuf> = Vec::new();
    for place in compiler
        .readable
        .iter()
        .filter(|place| place.as_os_str() != "/usr")
    {
        if place.ends_with("lib") || place.ends_with("lib64") {
            folders.push(place.clone());
        } else {
            folders.extend([place.join("lib64"), place.join("lib")]);
        }
    }
    folders.retain(|folder| folder.is_dir());
    if folders.is_empty() {
        return None;
    }
    let mut variable = OsString::from("LD_RUN_PATH=");
    variable.push(std::env::join_paths(folders).ok()?);
    Some(variable)
}
