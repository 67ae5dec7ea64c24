//! A run as a student would see it: on a terminal, with each line typed when the program waits for it.
//!
//! On a terminal C flushes each line, so this also keeps what a crash would lose in a buffer.

use super::{Pause, Sandbox, is_typeable};
use crate::grader::model::{Limits, Result};

/// More output than this between two answers is not worth showing.
const FLOOD: usize = 8 * 1024;
/// A program that asks this often after the end of its input would ask for ever.
const ENDS_OF_INPUT: usize = 3;
const CTRL_D: u8 = 4;

pub type Screen = Vec<Stroke>;

#[derive(PartialEq)]
pub enum Stroke {
    Printed(Vec<u8>),
    /// A line, without its end.
    Typed(Vec<u8>),
    /// The program asked for a line and there was none left.
    EndOfInput,
    /// The program went on printing, and was stopped.
    Flood,
}

/// There is no screen without a terminal, or if one would change the script.
pub fn replay(
    sandbox: &mut Sandbox,
    arguments: &[String],
    script: &[u8],
    limits: Limits,
) -> Result<Option<Screen>> {
    if !is_typeable(script) {
        return Ok(None);
    }
    let lines = script.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.map(|line| Stroke::Typed(line.strip_suffix(b"\n").unwrap_or(line).into()));
    let mut keys = lines.chain(std::iter::repeat_with(|| Stroke::EndOfInput).take(ENDS_OF_INPUT));
    let mut screen = Screen::new();
    let limits = Limits {
        output: FLOOD,
        ..limits
    };
    let _share = sandbox.wait_for_memory(&limits)?;
    let had_terminal = sandbox.talk(arguments, limits, &mut |printed, pause| {
        screen.push(Stroke::Printed(printed.into()));
        screen.extend((pause == Pause::Flooded).then_some(Stroke::Flood));
        let key = keys.next().filter(|_| pause == Pause::Waiting)?;
        let bytes = match &key {
            Stroke::Typed(line) => [line, &b"\n"[..]].concat(),
            _ => vec![CTRL_D],
        };
        screen.push(key);
        Some(bytes)
    })?;
    Ok(had_terminal.then_some(screen))
}
