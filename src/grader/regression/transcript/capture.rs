//! A person uses a program, and what the terminal showed is kept as a transcript.

use super::document::Document;
use super::notation::write_answer;
use super::{run, step};
use crate::grader::model::{Case, End, Result, bail, ensure};
use crate::grader::regression::capture::{MOST_ENDS, Typed, limits_of_a_sitting};
use crate::grader::runner::shell::Shell;

/// Runs `command`, and returns the text of its transcript. `person` is shown what it prints, and is told whether it waits.
pub fn sit(
    shell: &mut Shell,
    case: &Case,
    command: &str,
    mut person: impl FnMut(&[u8], bool) -> Result<Typed>,
) -> Result<String> {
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
                ensure!(
                    ends <= MOST_ENDS,
                    "the program goes on asking after the end of its input"
                );
                screen.extend(write_answer(
                    &input,
                    screen.last().is_some_and(|&last| last != b'\n'),
                ));
                Ok(Some(input))
            })?;
    let Some(run) = ending else {
        bail!("the program was stopped")
    };
    person(&run.stdout, false)?;
    let End::Exited(code) = run.end else {
        bail!("the program {}", run.end);
    };
    screen.extend(run.stdout);
    Ok(step::write(command, &screen, code))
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
