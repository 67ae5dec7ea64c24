//! One command of a transcript, and how a run of lines is cut into such steps.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::notation;

#[derive(Default)]
pub struct Step {
    pub command: String,
    /// What the terminal showed: the output of the command, with the answers in it.
    pub screen: Vec<u8>,
    pub status: i32,
    /// The indexes, in the file, of the lines after the command: those of the screen, and then that of the exit code with any blank ones after it.
    pub lines: Range<usize>,
    /// What stands before each of those lines, in a Markdown list or quotation.
    pub margin: String,
    /// It is a Markdown block marked `sh setup`, which only has to succeed.
    pub is_setup: bool,
}

/// Cuts `text` into steps. Its first line has the index `first` in its file.
pub fn parse(text: &str, first: usize) -> Result<Vec<Step>> {
    let mut lines = (first..)
        .zip(text.lines())
        .skip_while(|(_, line)| line.trim().is_empty())
        .peekable();
    let mut steps = Vec::new();
    while let Some((mut index, line)) = lines.next() {
        let place = move || format!("line {}", index + 1);
        let command =
            notation::command_in(line).context("a transcript starts with a command, after \"$ \"");
        let mut command = command.with_context(place)?.to_owned();
        while command.chars().rev().take_while(|&c| c == '\\').count() % 2 == 1
            && let Some((next, more)) = lines.next()
        {
            command = format!("{command}\n{}", more.strip_prefix("> ").unwrap_or(more));
            index = next;
        }
        let command = notation::read(&command).and_then(|bytes| {
            ensure!(
                !bytes.contains(&0),
                "the command holds a NUL byte; save the file as UTF-8"
            );
            String::from_utf8(bytes).context("the command is not UTF-8")
        });
        let mut shown = Vec::new();
        while let Some((_, line)) = lines.next_if(|(_, line)| notation::command_in(line).is_none())
        {
            shown.push(line);
        }
        let mut step = Step {
            command: command.with_context(place)?,
            lines: index + 1..index + 1 + shown.len(),
            ..Step::default()
        };
        // Blank lines after an exit code are no output, since nothing is printed after the end.
        if let Some(last) = shown.iter().rposition(|line| !line.trim().is_empty())
            && let Some(code) = notation::status_in(shown[last])
        {
            step.status = code;
            shown.truncate(last);
        }
        for (at, line) in shown.iter().enumerate() {
            let bytes = notation::read_line(line).and_then(|bytes| {
                let newlines = memchr::memchr_iter(b'\n', &bytes).count();
                let is_whole = bytes.ends_with(b"\n");
                ensure!(
                    newlines == usize::from(is_whole),
                    r"write a new line in place of \x0A"
                );
                ensure!(
                    is_whole || at + 1 == shown.len() && !bytes.is_empty(),
                    "(no-eol) goes after the text of a command's last line"
                );
                Ok(bytes)
            });
            step.screen
                .extend(bytes.with_context(|| format!("line {}", step.lines.start + at + 1))?);
        }
        steps.push(step);
    }
    Ok(steps)
}

/// The lines of a screen, each with its newline.
pub fn lines_of(screen: &[u8]) -> Vec<&[u8]> {
    screen.split_inclusive(|&byte| byte == b'\n').collect()
}

/// The text of a transcript of one command.
pub fn write(command: &str, screen: &[u8], status: i32) -> String {
    let mut lines = vec![notation::write_command(command)];
    lines.extend(lines_of(screen).into_iter().map(notation::write_line));
    if status != 0 {
        lines.push(format!("[{status}]"));
    }
    lines.join("\n") + "\n"
}
