//! Runs the commands of a transcript with `sh`, on a terminal, one after another in one fresh folder.
//!
//! Each command has a shell of its own, and so its own limits. A shell saves its folder and its exported variables as
//! it ends, and the next one starts from them. [`project`] makes the project's files available.

mod project;
pub mod words;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use project::Project;
use words::Role;

use super::Runner;
use super::path_redaction::PathRedaction;
use super::terminal::no_terminal;
use crate::grader::disk::read_start;
use crate::grader::language::pseint;
use crate::grader::model::{Case, Context, Limits, Result, Run};
use crate::grader::sandbox::{
    Launcher, Program, SYSTEM_PATH, Session, Until, Wiring, find_program,
};
use crate::grader::submission::tool;

const SH: &str = "/bin/sh";
/// The random seed of a transcript that has no `NAME.seed`.
pub const USUAL_SEED: u64 = 0x5EED_5EED_5EED_5EED;

/// One thread's sandbox for transcripts.
pub struct Shell<'a> {
    runner: Runner<'a>,
    start: PathBuf,
    /// Where a shell leaves its exported variables, as commands, and the path of its folder.
    variables_file: PathBuf,
    folder_file: PathBuf,
}

/// The commands of one case, as they are run.
pub struct Commands<'s, 'a> {
    shell: &'s mut Shell<'a>,
    case: &'s Case,
    project: Project,
    search_path: OsString,
    done: usize,
    count: usize,
}

impl<'a> Shell<'a> {
    pub fn new(launcher: &'a Launcher) -> Result<Self> {
        let program = Program {
            command: vec![SH.into()],
            ..Program::default()
        };
        let state = launcher.scratch.folder()?;
        Ok(Self {
            runner: Runner::new(launcher, &program)?,
            start: std::env::current_dir().context("cannot find the current folder")?,
            variables_file: state.join("variables"),
            folder_file: state.join("folder"),
        })
    }

    /// Gives `case` its fresh folder and its environment. `commands` are all those that will be run, in order.
    pub fn open<'s>(&'s mut self, case: &'s Case, commands: &[&str]) -> Result<Commands<'s, 'a>> {
        self.runner.prepare(case, false)?;
        let (seed, start) = (
            case.input.stored_seed.unwrap_or(USUAL_SEED),
            self.start.display(),
        );
        let search_path = search_path(commands)?;
        let mut variables = vec![
            format!("PATH={}", search_path.display()),
            format!("PWD={}", self.runner.sandbox.folder().display()),
            // `python3 -m notas` and `java Notas` name no file.
            format!("PYTHONPATH={start}"),
            format!("CLASSPATH=.:{start}"),
            format!("{}={seed}", pseint::SEED),
        ];
        if let Some(preload) = &self.runner.preload {
            match preload.inherited_variables(seed) {
                Some(own) => variables.extend(own),
                None => self.runner.launcher.host.warnings.add("random seeds are not fixed: the path of the temporary folder has a space or a colon; set TMPDIR"),
            }
        }
        variables.extend(
            case.input
                .env
                .iter()
                .map(|pair| self.runner.paths.reveal(pair)),
        );
        self.runner.sandbox.variables = variables;
        if commands.len() > 1 {
            fs::write(&self.variables_file, "")?;
            fs::write(
                &self.folder_file,
                self.runner.sandbox.folder().as_os_str().as_encoded_bytes(),
            )?;
        }
        Ok(Commands {
            project: Project::new(&self.start, self.runner.sandbox.folder()),
            search_path,
            shell: self,
            case,
            done: 0,
            count: commands.len(),
        })
    }
}

impl Commands<'_, '_> {
    /// Runs the next command. `answer` and the result are those of [`Session::talk`], and stderr is part of what is printed.
    pub fn run(
        &mut self,
        command: &str,
        limits: Limits,
        mut answer: impl FnMut(&[u8]) -> Result<Option<Vec<u8>>>,
    ) -> Result<Option<Run>> {
        let root = self.shell.runner.sandbox.folder().to_owned();
        let (prelude, folder) = self.prelude(&root)?;
        // A shell that has left the case's folder names nothing of the project.
        let (command, mut as_typed) = match folder.strip_prefix(&root) {
            Ok(within) => {
                let prepared = self.project.prepare(command, within)?;
                (prepared.command, prepared.as_typed)
            }
            Err(_) => (command.into(), Vec::new()),
        };
        let words = match self.without_a_shell(&command, &root) {
            Some((program, words)) => {
                if !words[0].contains('/') {
                    as_typed.push((program.clone(), words[0].clone().into()));
                }
                [program.into()]
                    .into_iter()
                    .chain(words[1..].iter().map(Into::into))
                    .collect()
            }
            // The last word is the name that the shell gives itself in its messages.
            None => [SH, "-c", &(prelude + &command), "sh"]
                .map(OsString::from)
                .to_vec(),
        };
        let paths = PathRedaction::new(&root, &as_typed);
        let sandbox = &mut self.shell.runner.sandbox;
        let _share = sandbox.wait_for_memory(&limits)?;
        sandbox.set_command(&words)?;
        let session = Session::on_terminal(sandbox, &[], limits, Wiring::Terminal)?;
        let mut ending = session
            .ok_or_else(no_terminal)?
            .talk_at(Until::Rest, |printed| {
                let mut printed = printed.to_vec();
                paths.hide(&mut printed, self.case);
                answer(&printed)
            })?;
        if let Some(run) = &mut ending {
            paths.hide(&mut run.stdout, self.case);
        }
        self.done += 1;
        Ok(ending)
    }

    /// The program and the words of a case's only command, if a shell would do nothing but start that program. As in
    /// `make`, it is then started directly, which halves the time of a short case.
    fn without_a_shell(&self, command: &str, root: &Path) -> Option<(PathBuf, Vec<String>)> {
        let words =
            words::plain(command).filter(|_| self.count == 1 && self.case.input.env.is_empty())?;
        let program = which::which_in(&words[0], Some(&self.search_path), root).ok()?;
        // Only an ELF file is sure to start without a shell's help.
        (read_start(&program, 4).ok()? == b"\x7FELF").then_some((program, words))
    }

    /// What the next shell runs before its command, and the folder that it is then in.
    fn prelude(&self, root: &Path) -> Result<(String, PathBuf)> {
        let quoted = |text: &str| anyhow::Ok(shlex::try_quote(text)?.into_owned());
        let variables_file = quoted(&self.shell.variables_file.to_string_lossy())?;
        let folder_file = quoted(&self.shell.folder_file.to_string_lossy())?;
        let (mut prelude, mut folder) = (String::new(), root.to_owned());
        if self.done > 0 {
            let saved = fs::read_to_string(&self.shell.folder_file)?;
            let saved = saved.trim_end_matches('\n');
            prelude += &format!("cd {}; . {variables_file}; ", quoted(saved)?);
            folder = saved.into();
        }
        // With a trap the shell outlives its last program, so every `sh` gives an exit code for one that dies of a signal.
        let mut at_exit = String::from(":");
        if self.done + 1 < self.count {
            at_exit = format!("export -p >|{variables_file}; pwd >|{folder_file}");
        }
        prelude += &format!("trap {} EXIT; ", quoted(&at_exit)?);
        Ok((prelude, folder))
    }
}

/// The user's `PATH`. Before it come the real programs behind any version manager's stand-ins that `commands` name, since
/// those stand-ins need the user's home.
fn search_path(commands: &[&str]) -> Result<OsString> {
    let mut folders = Vec::new();
    for word in commands.iter().flat_map(|command| words::words(command)) {
        let name = word.text.as_ref();
        if word.role == Role::Command
            && !word.text.contains('/')
            && let Some(found) = find_program(name)
            && let Ok(real) = tool(name)
            && real.command[0] != found
        {
            folders.extend(real.path);
        }
    }
    let own = std::env::var_os("PATH").unwrap_or_default();
    folders.extend(std::env::split_paths(&own).flat_map(std::path::absolute));
    folders.extend(SYSTEM_PATH.map(PathBuf::from));
    Ok(std::env::join_paths(folders)?)
}
