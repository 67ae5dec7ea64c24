//! A pasted run: the reference is run on a terminal, and wherever it waits, the text says what was typed.

pub(super) mod screen;

use screen::Screen;

use super::command;
use super::draft::slug;
use crate::grader::model::{Case, Context, Files, LimitSettings, Result, Status, bail, ensure};
use crate::grader::runner::reference::Flaw;
use crate::grader::runner::{Executor, MOST_ENDS, Runner};
use crate::grader::sandbox::is_typeable;

/// The files of a case for each run in `text`. They are named after `stem`.
pub fn read(
    stem: &str,
    text: &str,
    reference: &mut Runner,
    limits: LimitSettings,
) -> Result<Files> {
    let (mut screens, mut files) = (Screen::all(text), Files::default());
    ensure!(!screens.is_empty(), "it shows no run");
    let name = Some(slug(stem)).filter(|name| !name.is_empty());
    let (name, is_alone) = (name.unwrap_or("ejemplo".into()), screens.len() == 1);
    for (number, screen) in (1..).zip(&mut screens) {
        let case = case(screen, reference, limits);
        let case = case.with_context(|| format!("line {}", screen.line()))?;
        let name = if is_alone {
            name.clone()
        } else {
            format!("{name}-{number}")
        };
        files.contents.extend(case.to_files(&name).contents);
    }
    Ok(files)
}

fn case(screen: &mut Screen, reference: &mut Runner, limits: LimitSettings) -> Result<Case> {
    let command = screen.command.as_deref().filter(|line| !line.is_empty());
    let command = command.map(|line| command::read(&line.replace(".\\", "./")));
    let mut case = Case {
        limit_settings: limits,
        ..Case::default()
    };
    case.input.args = command.transpose()?.unwrap_or_default().arguments;
    let (limits, mut script, mut ends) = (case.limits(), Vec::new(), 0);
    let ending = reference.session(&case, limits)?.talk(|printed| {
        screen.follow(&String::from_utf8_lossy(printed))?;
        let Some(line) = screen.typed() else {
            ends += 1;
            ensure!(
                ends <= MOST_ENDS,
                "the run ends, and the reference goes on asking"
            );
            return Ok(Some(Vec::new()));
        };
        ensure!(
            is_typeable(line.as_bytes()),
            "a terminal cannot take the line before this one"
        );
        script.extend(line.bytes());
        Ok(Some(line.into_bytes()))
    })?;
    screen.follow(&String::from_utf8_lossy(
        &ending.map(|run| run.stdout).unwrap_or_default(),
    ))?;
    screen.finish()?;

    case.input.stdin = script;
    let run = reference.run(&case, limits)?.run;
    case.status = match Flaw::exit_code(&run, Status::SUCCESS) {
        Ok(code) => Status::Code(code),
        Err(flaw) => bail!("with what was typed, the reference {flaw}"),
    };
    case.expected = vec![case.expect(run.stdout)];
    Ok(case)
}
