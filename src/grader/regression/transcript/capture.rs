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
    let ending =
        shell
            .open(case, &[command])?
            .run(command, limits_of_a_sitting(case), |printed| {
                screen.extend(printed);
                let mut typed = person(printed, true)?;
                let input = loop {
                    match typed {
                        Typed::Nothing => typed = person(b"", true)?,
                        Typed::End => break Vec::new(),
                        Typed::Line(line) => {
                            break [line.strip_suffix(b"\n").unwrap_or(&line), b"\n"].concat();
                        }
                    }
                };
                ends = if input.is_empty() { ends + 1 } else { 0 };
                screen.extend(write_answer(
                    &input,
                    screen.last().is_some_and(|&last| last != b'\n'),
                ));
                Ok((ends <= MOST_ENDS).then_some(input))
            })?;
    let (mut status, mut stopped) = (
        0,
        Some(ending.as_ref().map_or(End::WallLimit, |run| run.end)),
    );
    if let (Some(End::Exited(code)), Some(run)) = (stopped, ending) {
        person(&run.stdout, false)?;
        screen.extend(run.stdout);
        (status, stopped) = (code, None);
    }
    Ok(Captured {
        text: step::write(command, &screen, status),
        stopped,
    })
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
