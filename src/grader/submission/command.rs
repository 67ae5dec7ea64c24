//! Makes `-- python3 sol.py` work as typed, though it runs confined and in another folder.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::tool;
use crate::grader::language::{self, Language};
use crate::grader::model::{Context, Result, ensure};
use crate::grader::sandbox::Program;

/// Turns a typed command into a program. Each word that names a file becomes an absolute path, and readable.
pub fn resolve(words: &[OsString]) -> Result<Program> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let mut program = tool(name)?;
    program.as_typed = vec![(program.command[0].clone().into(), portable(name).into())];
    let mut names = Vec::new();
    for profile in language::profiles() {
        let needs = (profile.needs)(name, arguments)?;
        program.readable.extend(needs.readable);
        program.listable.extend(needs.listable);
        program.variables.extend(needs.variables);
        program.command.splice(1..1, needs.options);
        names.extend(needs.module_at);
    }
    for (at, word) in arguments.iter().enumerate() {
        let path = std::path::absolute(word).ok();
        let is_a_name = names.contains(&at);
        match path.filter(|_| !is_a_name && is_a_path(word, &arguments[..at])) {
            Some(path) => {
                if path.is_file() && Path::new(word).is_relative() {
                    program.as_typed.push((path.clone(), word.clone()));
                }
                program.command.push(path.clone().into());
                program.readable.push(path);
            }
            None => {
                let is_source = Language::of(word.as_ref()).is_some()
                    && !word.as_encoded_bytes().contains(&b' ');
                ensure!(
                    is_a_name || !is_source,
                    "cannot run {}: there is no such file",
                    word.display()
                );
                program.command.push(word.clone());
            }
        }
    }
    Ok(program)
}

/// A bare word such as `build` or `test` is a subcommand, whatever folders lie around, unless it is an
/// option's value or the program itself.
fn is_a_path(word: &OsStr, earlier: &[OsString]) -> bool {
    const ENTRIES: [&str; 3] = ["__main__.py", "index.js", "package.json"];
    let path = Path::new(word);
    if !path.is_dir() || path.file_name() != Some(word) {
        return path.exists();
    }
    match earlier.last() {
        Some(previous) => previous.as_encoded_bytes().starts_with(b"-"),
        None => ENTRIES.iter().any(|entry| path.join(entry).is_file()),
    }
}

/// Rewrites a command so that a bare word that names a folder, such as `build`, means that folder. It is
/// tried when the command fails as typed. `None` if there is no such word.
pub fn with_folders(words: &[OsString]) -> Option<Vec<OsString>> {
    let spelt = |(at, word): (usize, &OsString)| match at > 0
        && Path::new(word).is_dir()
        && !is_a_path(word, &words[1..at])
    {
        true => Path::new(".").join(word).into(),
        false => word.clone(),
    };
    Some(Vec::from_iter(words.iter().enumerate().map(spelt))).filter(|other| other != words)
}

pub const FOLDER_WARNING: &str = "the command does better with its word that names a folder taken for that folder; write ./ before it";

/// What a usage line should call the program on any machine.
fn portable(name: &OsStr) -> &OsStr {
    let path = Path::new(name);
    path.file_name()
        .filter(|_| path.is_absolute())
        .unwrap_or(name)
}
