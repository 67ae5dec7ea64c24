//! Makes `-- python3 sol.py` work as typed, though it runs confined and in another folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::grader::language::{Language, python_imports};
use crate::grader::run::{End, Launcher, Limits, Program, Purpose, tool};

/// Each word that names a file or folder becomes an absolute path, and readable.
pub fn resolve(words: &[OsString]) -> Result<Program> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let mut program = tool(name)?;
    allow_modules(&mut program, Path::new(name));
    for word in arguments {
        match std::path::absolute(word).ok().filter(|path| path.exists()) {
            Some(path) => {
                allow_modules(&mut program, &path);
                program.command.push(path.clone().into());
                program.readable.push(path);
            }
            None => {
                let is_source = Language::of(word.as_ref()).is_some()
                    && !word.as_encoded_bytes().contains(&b' ');
                ensure!(
                    !is_source,
                    "cannot run {}: there is no such file",
                    word.display()
                );
                program.command.push(word.clone());
            }
        }
    }
    let is_class = |word: &OsString| Path::new(word).with_extension("class").is_file();
    if Path::new(name).ends_with("java") && arguments.iter().any(is_class) {
        allow_classes(&mut program)?;
    }
    Ok(program)
}

/// Lets a Python script read the neighbours that it imports, and no others.
fn allow_modules(program: &mut Program, script: &Path) {
    let is_python = |path: &Path| Language::of(path) == Some(Language::Python);
    let Some(script) = script.canonicalize().ok().filter(|path| is_python(path)) else {
        return;
    };
    let folder = script.parent().unwrap_or(&script);
    let mut pending = vec![script.clone()];
    while let Some(path) = pending.pop() {
        let source = fs::read(path).unwrap_or_default();
        for name in python_imports(&String::from_utf8_lossy(&source)) {
            let package = Some(folder.join(name)).filter(|path| path.join("__init__.py").is_file());
            let module = package.unwrap_or_else(|| folder.join(format!("{name}.py")));
            if module.exists() && !program.readable.contains(&module) {
                program.readable.push(module.clone());
                program.listable = vec![folder.into()];
                pending.push(module);
            }
        }
    }
}

/// `java Main` looks for its classes in the folder where it was typed.
fn allow_classes(program: &mut Program) -> Result<()> {
    let here = std::env::current_dir()?;
    let files = fs::read_dir(&here)?.flatten().map(|entry| entry.path());
    let is_class = |path: &PathBuf| path.extension().is_some_and(|kind| kind == "class");
    program.readable.extend(files.filter(is_class));
    program.command.splice(1..1, ["-cp".into(), here.into()]);
    Ok(())
}

/// Fails if confinement is what stops a command that crashes in every case.
///
/// An interpreter is tried on an empty script. A lone executable can only be blamed on its libraries.
pub fn check_interpreter(program: &Program, launcher: &Launcher, limits: Limits) -> Result<()> {
    let mut bare = program.clone();
    let arguments = bare.command.split_off(1);
    let has_script = arguments.iter().any(|word| Path::new(word).is_absolute());
    let mut sandbox = launcher.launch(&bare, Purpose::Run)?;
    let run = sandbox.run(
        &Vec::from_iter(has_script.then(|| "/dev/null".into())),
        b"",
        limits,
    )?;
    let complaint = String::from_utf8_lossy(&run.stderr);
    let cannot_start = matches!(run.end, End::Exited(126 | 127));
    let is_denied = complaint.contains("Permission denied") && (has_script || cannot_start);
    ensure!(
        run.end == End::Exited(0) || !(is_denied || complaint.contains("loading shared libraries")),
        "{} cannot run under confinement; try --allow-read PATH or --no-confine\n{complaint}",
        bare.command[0].display(),
    );
    Ok(())
}
