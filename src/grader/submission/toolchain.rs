//! Finds a compiler or interpreter, and what it must read, wherever it is installed.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use crate::grader::disk::read_start;
use crate::grader::language;
use crate::grader::model::{Context, Result, bail};
use crate::grader::sandbox::{Program, find_program, own_executable};
use crate::grader::workers::locked;

/// The program called `name`, which must come from the user and never from a student.
pub fn tool(name: &OsStr) -> Result<Program> {
    static KNOWN: Mutex<BTreeMap<OsString, Program>> = Mutex::new(BTreeMap::new());
    let mut known = locked(&KNOWN);
    if !known.contains_key(name) {
        let mut program = locate(name)?;
        let interpreter =
            shebang(program.command[0].as_ref()).and_then(|words| words.into_iter().next());
        if let Some(interpreter) = interpreter {
            program.reach(locate(interpreter.as_ref())?);
        }
        known.insert(name.into(), program);
    }
    Ok(known[name].clone())
}

fn locate(name: &OsStr) -> Result<Program> {
    if name == language::OWN_TOOL {
        let own = own_executable().context("cannot find this program's own file")?;
        return Ok(Program {
            command: vec![own.clone().into()],
            readable: vec![own],
            ..Program::default()
        });
    }
    let found = find_program(name);
    let Some(found) = found else {
        let shown = name.display();
        if name.as_bytes().contains(&b'/') {
            bail!("cannot run {shown}: there is no such file");
        }
        if Path::new(name).is_file() {
            bail!("cannot find {shown} in PATH; for the one here, write ./{shown}");
        }
        bail!(Machine, "cannot find {shown} in PATH; install it");
    };
    let (program, mut prefixes) = behind_the_shim(&found).unwrap_or((found, Vec::new()));
    let target = program.canonicalize().unwrap_or_else(|_| program.clone());
    prefixes.extend(
        [&program, &target]
            .into_iter()
            .filter_map(|path| prefix_of(path)),
    );
    let installed = prefixes.iter().flat_map(|prefix| parts_of(prefix));
    Ok(Program {
        command: vec![program.clone().into()],
        readable: installed.chain([target]).collect(),
        path: program.parent().map(Into::into).into_iter().collect(),
        ..Program::default()
    })
}

/// A version manager's stand-in needs the user's home and environment, but can say where the real
/// program and its libraries are.
fn behind_the_shim(program: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    let ask = |arguments: &[&str]| {
        let mut command = Command::new(program);
        let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let paths = lines.map(|line| PathBuf::from(OsStr::from_bytes(line)));
        Some(Vec::from_iter(
            paths.filter(|path| path.is_absolute() && path.exists()),
        ))
    };
    let name = program.file_name()?.to_str()?;
    let found = language::profiles().find_map(|profile| (profile.installation)(name, &ask))?;
    let (program, prefixes) = found.split_first()?;
    Some((program.clone(), prefixes.into()))
}

/// `/opt/x` for `/opt/x/bin/tool`, if it looks like an installation.
fn prefix_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent()?;
    let prefix = folder.parent().filter(|prefix| prefix.parent().is_some())?;
    let holds_programs = ["bin", "shims"].iter().any(|name| folder.ends_with(name));
    let has_libraries = ["lib", "lib64", "libexec", "share"]
        .iter()
        .any(|name| prefix.join(name).is_dir());
    (holds_programs && has_libraries).then(|| prefix.into())
}

/// The folders of an installation that programs may read: all of it, or of a home folder only `bin`, `lib`, etc.
fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let home = std::env::home_dir().unwrap_or_default();
    if home.starts_with(prefix) || prefix.ends_with(".local") {
        return ["bin", "include", "lib", "lib64", "libexec"]
            .map(|name| prefix.join(name))
            .into();
    }
    vec![prefix.into()]
}

/// The interpreter that a script's first line names, and its arguments, without any `env`.
pub fn shebang(script: &Path) -> Option<Vec<String>> {
    let start = read_start(script, 256).ok()?;
    let start = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    let words = start.lines().next()?.split_whitespace();
    let words =
        words.skip_while(|word| word.ends_with("/env") || *word == "-S" || word.contains('='));
    Some(words.map(String::from).collect::<Vec<_>>()).filter(|words| !words.is_empty())
}
