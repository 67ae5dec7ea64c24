//! A run as a terminal showed it, and the place in it that a program has reached. Pure.
//!
//! Pasting loses and adds whitespace, so only the other characters must be what the program prints.

use anyhow::{Result, bail};
use regex::regex;

use crate::grader::text::composed;

const END_OF_INPUT: [&str; 2] = ["^D", "^Z"];

#[derive(Default)]
pub struct Screen {
    /// What was typed at the shell, if the text shows it.
    pub command: Option<String>,
    /// The line of the file at which the text starts.
    pub first_line: usize,
    text: String,
    done: usize,
}

impl Screen {
    /// Splits pasted text into runs, at each shell prompt. If it has prompts, its first line must be one.
    pub fn all(text: &str) -> Vec<Self> {
        // A shell's prompt, such as `$`, `ana@lab:~/p1$` or `C:\p1>`, and the command after it.
        let prompt =
            regex!(r"^\s*(?:\$|\S+@\S+(?: \S+ ?)?[$%#]|(?:PS )?[A-Z]:\\[^>]*>)\s*(|[.a-zA-Z].*)$");
        let text = composed(text).replace('\u{A0}', " ");
        let lines = (1..).zip(text.lines());
        let mut screens = Vec::<Self>::new();
        for (number, line) in lines.skip_while(|(_, line)| line.trim().is_empty()) {
            let command = prompt.captures(line).map(|parts| parts[1].to_owned());
            let has_prompts = screens.first().is_none_or(|first| first.command.is_some());
            let command = command.filter(|command| has_prompts || command.is_empty());
            let is_a_command = command.is_some();
            if is_a_command || screens.is_empty() {
                screens.push(Self {
                    first_line: number + usize::from(is_a_command),
                    command,
                    ..Self::default()
                });
            }
            if let Some(screen) = screens.last_mut().filter(|_| !is_a_command) {
                screen.text.extend([line, "\n"]);
            }
        }
        for screen in &mut screens {
            screen.text = format!("{}\n", screen.text.trim_end());
        }
        screens.retain(|screen| screen.text != "\n");
        screens
    }

    pub fn line(&self) -> usize {
        self.first_line + self.text[..self.done].matches('\n').count()
    }

    fn rest(&self) -> &str {
        &self.text[self.done..]
    }

    /// Goes past what the program has printed.
    pub fn follow(&mut self, printed: &str) -> Result<()> {
        let printed = composed(printed);
        for line in printed.lines() {
            for c in line.chars().filter(|c| !c.is_whitespace()) {
                self.skip_blanks();
                if !self.rest().starts_with(c) {
                    bail!("the reference prints {line:?}, and the run {}", self.has());
                }
                self.done += c.len_utf8();
            }
        }
        for _ in printed[printed.trim_end().len()..].matches('\n') {
            let line = self.rest().split_inclusive('\n').next();
            self.done += line
                .filter(|line| line.trim().is_empty())
                .map_or(0, str::len);
        }
        Ok(())
    }

    /// What was typed where the program waits: the rest of the line. None is the end of the input.
    pub fn typed(&mut self) -> Option<String> {
        let line = self.rest().split_inclusive('\n').next()?.to_owned();
        self.done += line.len();
        (!END_OF_INPUT.contains(&line.trim())).then(|| format!("{}\n", line.trim()))
    }

    pub fn finish(&mut self) -> Result<()> {
        self.skip_blanks();
        match self.rest() {
            "" => Ok(()),
            _ => bail!("the reference ends, and the run {}", self.has()),
        }
    }

    fn skip_blanks(&mut self) {
        self.done = self.text.len() - self.rest().trim_start().len();
    }

    fn has(&self) -> String {
        let start = self.text[..self.done].rfind('\n').map_or(0, |at| at + 1);
        let line = self.text[start..].lines().next();
        line.map_or("has ended".into(), |line| format!("has {line:?}"))
    }
}
