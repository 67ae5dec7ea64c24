//! What a terminal may show beyond plain text. A pipe gets none of it.

use std::env;
use std::io::{self, IsTerminal};

/// The values are the ANSI codes.
#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Blue = 34,
    Cyan = 36,
}

#[derive(Clone, Copy)]
pub struct Effects {
    /// Output goes to a terminal.
    pub(super) terminal: bool,
    /// Answers are typed at a terminal too, which shows them by itself.
    pub(super) keyboard: bool,
    /// Typewriter text and animations.
    pub(super) motion: bool,
    colour: bool,
}

impl Effects {
    /// What the standard streams, the environment and `--no-delay` allow.
    pub fn detect(no_delay: bool) -> Self {
        let terminal = io::stdout().is_terminal();
        let capable = terminal && env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self {
            terminal,
            keyboard: terminal && io::stdin().is_terminal(),
            motion: capable && !no_delay,
            colour: capable
                && !anstyle_query::no_color()
                && anstyle_query::windows::enable_ansi_colors().unwrap_or(true),
        }
    }

    pub fn paint(self, colour: Colour, text: &str) -> String {
        let body = text.trim_end_matches('\n');
        match self.colour {
            true => format!(
                "\x1B[1;{}m{body}\x1B[0m{}",
                colour as u8,
                &text[body.len()..]
            ),
            false => text.to_owned(),
        }
    }
}
