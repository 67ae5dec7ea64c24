//! A person uses a program, and what the terminal showed is kept as a transcript.

use super::document::Document;
use super::notation::write_answer;
use super::{run, step};
use crate::grader::model::{Case, End, Result};
use crate::grader::regression::capture::{MOST_ENDS, Typed, limits_of_a_sitting};
use crate::grader::runner::shell::Shell;

/// What came of a sitting.
pub struct Captured {
    pub text: String,
    /// How the program was stopped, if it did not end by itself. The text then ends with the last answer.
    pub stopped: Option<End>,
}

/// Runs `command`, and returns its transcript. `person` is shown what it prints, and is told whether it waits.
pub fn sit(
    shell: &mut Shell,
    case: &Case,
    command: &str,
    mut person: impl FnMut(&[u8], bool) -> Result<Typed>,
) -> Result<Captured> {
    let (mut screen, mut ends) = (Vec::new(), 0);
    let mut commands = shell.open(case, &[command])?;
    let ending = commands.run(command, limits_of_a_sitting(case), |mut printed| {
        screen.extend(printed);
        let input = loop {
            match person(std::mem::take(&mut printed), true)? {
                Typed::Nothing => {}
                Typed::End => break Vec::new(),
                Typed::Line(line) => {
                    break [line.strip_suffix(b"\n").unwrap_or(&line), b"\n"].concat();
                }
            }
        };
        ends = if input.is_empty() { ends + 1 } else { 0 };
        let follows_a_prompt = screen.last().is_some_and(|&last| last != b'\n');
        screen.extend(write_answer(&input, follows_a_prompt));
        Ok((ends <= MOST_ENDS).then_some(input))
    })?;
    let (status, stopped) = match ending.map(|run| (run.end, run.stdout)) {
        Some((End::Exited(code), printed)) => {
            person(&printed, false)?;
            screen.extend(printed);
            (code, None)
        }
        other => (0, Some(other.map_or(End::WallLimit, |(end, _)| end))),
    };
    let text = step::write(command, &screen, status);
    Ok(Captured { text, stopped })
}

/// Runs the transcript `text` as `case`. Returns the number of the first line that then differs, if any does.
pub fn first_change(shell: &mut Shell, case: &Case, text: &str) -> Result<Option<usize>> {
    let document = Document::parse(&case.name, text.as_bytes())?;
    let revisions = run::revise(shell, case, &document)?;
    Ok(revisions.first().map(|revision| {
        let start = revision.edits.first().map_or(0, |(_, edit)| edit.old.start);
        revision.first_line() + memchr::memchr_iter(b'\n', &revision.old.text()[..start]).count()
    }))
}
