//! Builds an exercise's checkers and interactors, where no student's program can read them.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::{build_own, lay_out};
use crate::grader::disk::files_under;
use crate::grader::exercise::Exercise;
use crate::grader::model::{Context, End, Result, ensure};
use crate::grader::sandbox::{Host, Launcher, Program, Purpose, Sandbox, Stock};
use crate::grader::submission::tool;
use crate::grader::text::teacher;

/// The tools that the contest format promises to `build` and `run` scripts.
const SCRIPT_TOOLS: [&str; 3] = ["python3", "cc", "c++"];
/// The name under which a checker that is a Python package is imported.
const PACKAGE: &str = "checker_package";

pub fn build_checkers(exercise: &Exercise, host: &Host) -> Result<Stock> {
    if exercise.checkers.contents.is_empty() {
        return Ok(Stock::default());
    }
    let launcher = host.launcher(None)?;
    let bare = Exercise::blank(exercise.origin.clone(), exercise.settings.limits)?;
    let folder = lay_out(&exercise.checkers, &launcher.scratch)?;
    let mut programs = BTreeMap::new();
    for checker in exercise.settings.checkers()? {
        if !programs.contains_key(&checker.path) {
            let program = build(&bare, &folder.join(&checker.path), &launcher);
            programs.insert(
                checker.path.clone(),
                program.with_context(|| checker.to_string())?,
            );
        }
    }
    Ok(Stock {
        programs,
        _scratch: Some(launcher.scratch),
    })
}

/// Builds one in any form that the contest format allows: with its own scripts, as a Python package, or
/// as a submission is built.
fn build(exercise: &Exercise, path: &Path, launcher: &Launcher) -> Result<Program> {
    let root = innermost_folder(path);
    let has = |name: &str| root.join(name).is_file();
    if has("build") || has("run") {
        with_scripts(exercise, &root, launcher)
    } else if has("__main__.py") {
        python_package(&root, launcher)
    } else {
        Ok(build_own(exercise, path, launcher)?.0)
    }
}

/// Goes down from `path` for as long as a folder holds one folder and nothing else.
fn innermost_folder(path: &Path) -> PathBuf {
    let entries: Vec<_> = fs::read_dir(path).into_iter().flatten().flatten().collect();
    match &entries[..] {
        [only] if only.path().is_dir() => innermost_folder(&only.path()),
        _ => path.into(),
    }
}

/// Runs `build`, if there is one, in a copy of `root`. The program is then `run`.
fn with_scripts(exercise: &Exercise, root: &Path, launcher: &Launcher) -> Result<Program> {
    // Through a shell, a script needs no `#!` line.
    let mut program = tool("sh".as_ref())?;
    program
        .command
        .extend(["-c".into(), r#"exec "$0" "$@""#.into()]);
    for name in SCRIPT_TOOLS {
        program.reach(tool(name.as_ref()).unwrap_or_default());
    }
    let mut sandbox = launcher.launch(&program, Purpose::Build)?;
    let folder = sandbox.folder().to_owned();
    copy(root, &sandbox, "".as_ref())?;
    if root.join("build").is_file() {
        make_executable(&folder)?;
        let run = sandbox.run(
            &["./build".into()],
            b"",
            exercise.settings.limits.for_build(),
        )?;
        let log = teacher::quoted(run.log().as_bytes());
        ensure!(
            run.end == End::Exited(0),
            "its build script {}{}",
            run.end,
            launcher.scratch.scrub(&log)
        );
        ensure!(
            folder.join("run").is_file(),
            "its build script made no file called run"
        );
    }
    make_executable(&folder)?;
    program.command.push(folder.join("run").into());
    program.readable.push(folder);
    Ok(program)
}

/// Runs `__main__.py`, which may import the files beside it by name or as `from . import name`.
fn python_package(root: &Path, launcher: &Launcher) -> Result<Program> {
    let mut program = tool("python3".as_ref())?;
    let sandbox = launcher.launch(&program, Purpose::Build)?;
    copy(root, &sandbox, PACKAGE.as_ref())?;
    let folder = sandbox.folder();
    let mut variable = std::ffi::OsString::from("PYTHONPATH=");
    variable.push(std::env::join_paths([folder, &folder.join(PACKAGE)])?);
    program.variables.push(variable);
    program.command.extend(["-m".into(), PACKAGE.into()]);
    program.readable.push(folder.into());
    Ok(program)
}

/// Copies the files under `root` to the folder `within` of the sandbox.
fn copy(root: &Path, sandbox: &Sandbox, within: &Path) -> Result<()> {
    for name in files_under(root)? {
        sandbox
            .create(&within.join(&name))?
            .write_all(&fs::read(root.join(name))?)?;
    }
    Ok(())
}

/// Marks every file executable: an exercise keeps no modes, and a confined build cannot set them.
fn make_executable(folder: &Path) -> Result<()> {
    for name in files_under(folder)? {
        // A link may lead out of the folder.
        if !folder.join(&name).is_symlink() {
            fs::set_permissions(folder.join(name), Permissions::from_mode(0o755))?;
        }
    }
    Ok(())
}
