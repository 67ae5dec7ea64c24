//! The command that starts a submission: one that was just built, or one handed in ready.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::gather::{Entry, SIZE_LIMIT};
use super::{shebang, tool};
use crate::grader::language::{Built, Language, Start, without_version};
use crate::grader::model::{Context, Rejection, Result, ensure, require};
use crate::grader::sandbox::{Program, Scratch};

/// What a `#!` line may name, with any version after it.
const INTERPRETERS: [&str; 14] = [
    "awk", "bash", "dash", "gawk", "ksh", "lua", "node", "perl", "php", "python", "Rscript",
    "ruby", "sh", "zsh",
];

/// The command that starts what was built in `folder`, which it may read.
pub fn built(
    language: Language,
    run: Option<&[String]>,
    folder: &Path,
    main: &str,
    memory_limit: u64,
) -> Result<Program> {
    let in_folder = |word: &str| folder.join(word.trim_start_matches("./"));
    let (mut program, arguments) = if let Some([name, arguments @ ..]) = run {
        let place = |word: &String| match in_folder(word) {
            path if !word.is_empty() && path.exists() => path.into(),
            _ => word.into(),
        };
        let program = if name.starts_with("./") {
            executable(in_folder(name))?
        } else {
            tool(name.as_ref())?
        };
        (program, arguments.iter().map(place).collect())
    } else {
        let main = main.trim_start_matches("./").as_ref();
        match (language.start)(&Built {
            folder,
            main,
            memory_limit,
        }) {
            Start::Executable(path) => (executable(path)?, Vec::new()),
            Start::Interpreted(words) => (tool(language.tool.as_ref())?, words),
            Start::Runtime(name, words) => (tool(&beside_the_tool(language, name)?)?, words),
        }
    };
    program.command.extend(arguments);
    program.readable.push(folder.into());
    Ok(program)
}

/// Copies a ready executable, which may have lost its mode on the way.
pub fn handed_in(entry: &Entry, scratch: &Scratch) -> Result<Program> {
    require(entry.size <= SIZE_LIMIT, || {
        Rejection::too_large(SIZE_LIMIT)
    })?;
    let folder = scratch.folder()?;
    let path = folder.join(entry.name.file_name().unwrap_or_default());
    fs::copy(&entry.path, &path)
        .with_context(|| format!("cannot copy {}", entry.path.display()))?;
    let mut program = executable(path)?;
    if let Some(words) = shebang(&entry.path) {
        let script = std::mem::take(&mut program.command);
        program = interpreter(&words[0])?;
        program
            .command
            .extend(words[1..].iter().map(Into::into).chain(script));
    }
    program.readable.push(folder);
    Ok(program)
}

/// Finds the interpreter of a `#!` line by its name, if that is a known one: a student may not choose a path.
fn interpreter(path: &str) -> Result<Program> {
    let name = path.rsplit('/').next().unwrap_or(path);
    require(INTERPRETERS.contains(&without_version(name)), || {
        Rejection::not_runnable(&format!("#!{path}"))
    })?;
    tool(name.as_ref())
}

/// The command `name` of the installation that has the language's tool, or else any.
fn beside_the_tool(language: Language, name: &str) -> Result<OsString> {
    let tool = tool(language.tool.as_ref())?.command.remove(0);
    let beside = Path::new(&tool).canonicalize()?.with_file_name(name);
    Ok(if beside.is_file() {
        beside.into()
    } else {
        name.into()
    })
}

/// Marks `path` executable, which a confined linker cannot always do.
fn executable(path: PathBuf) -> Result<Program> {
    // Scratch paths are canonical, so any difference is a link that the build has planted.
    let is_plain = path.canonicalize().is_ok_and(|real| real == path) && path.is_file();
    let name = path.file_name().unwrap_or_default().display();
    ensure!(
        is_plain,
        Machine,
        "the build succeeded but made no {name}; check `run` in exercise.toml"
    );
    fs::set_permissions(&path, Permissions::from_mode(0o755))?;
    Ok(Program {
        command: vec![path.into()],
        ..Program::default()
    })
}
